#include "nearest.h"

#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 40
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, for words of at most LONGEST_WORD bytes. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_WORD + 1] = {0};
    const size_t width = smaller(strlen(b), LONGEST_WORD);
    for (size_t j = 0; j <= width; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            const size_t replaced = diagonal + ((*a | 0x20) != (b[j - 1] | 0x20));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

void cli_nearest_offer(cli_nearest *nearest, const char *candidate) {
    const size_t length = strlen(nearest->word);
    const bool is_prefix = length > 3 && strncmp(nearest->word, candidate, length) == 0;
    const size_t distance = is_prefix ? 1 : edit_distance(nearest->word, candidate);
    if (distance <= 2 && (nearest->best == NULL || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
