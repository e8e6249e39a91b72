#include "option_index.h"

#include <stdlib.h>
#include <string.h>

static int compare_values(const void *a, const void *b) {
    const elicit_text first = ((const ask_option_name *)a)->text;
    const elicit_text second = ((const ask_option_name *)b)->text;
    if (first.len != second.len) {
        return first.len < second.len ? -1 : 1;
    }
    return first.len == 0 ? 0 : memcmp(first.ptr, second.ptr, first.len);
}

static int compare_words(const void *a, const void *b) {
    return ask_compare_words(((const ask_option_name *)a)->text,
                             ((const ask_option_name *)b)->text);
}

static void merge_equal_words(ask_option_index *index, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const ask_option_name word = index->words[i];
        ask_option_name *last = i > 0 ? &index->words[index->word_count - 1] : NULL;
        if (last == NULL || compare_words(last, &word) != 0) {
            index->words[index->word_count++] = word;
        } else if (last->option != word.option) {
            last->option = ELICIT_NO_INDEX;
        }
    }
}

ask_option_index ask_index_options(const ask_field *field) {
    const size_t count = field->model.option_count;
    ask_option_index index = {.option_count = field->model.option_count,
                              .is_numbered = field->is_numbered,
                              .values = cli_allocate(count, sizeof(ask_option_name)),
                              .words = cli_allocate(2 * count, sizeof(ask_option_name))};
    for (uint32_t i = 0; i < count; i++) {
        elicit_option option = {0};
        (void)elicit_option_get(&option, field->schema, field->index, i);
        index.values[i] = index.words[i] = (ask_option_name){option.value, i};
        index.words[count + i] = (ask_option_name){option.label, i};
    }
    qsort(index.values, count, sizeof(ask_option_name), compare_values);
    qsort(index.words, 2 * count, sizeof(ask_option_name), compare_words);
    merge_equal_words(&index, 2 * count);
    return index;
}

void ask_option_index_free(ask_option_index *index) {
    free(index->values);
    free(index->words);
}

static uint32_t find_name(elicit_text text, const ask_option_name *names, size_t count,
                          int (*compare)(const void *, const void *)) {
    const ask_option_name *found =
        bsearch(&(ask_option_name){.text = text}, names, count, sizeof *names, compare);
    return found != NULL ? found->option : ELICIT_NO_INDEX;
}

uint32_t ask_find_option(const ask_option_index *index, elicit_text typed) {
    const elicit_text word = ask_trim(typed);
    const uint32_t number = index->is_numbered ? ask_ordinal(word, index->option_count) : 0;
    if (number > 0) {
        return number - 1;
    }
    uint32_t found = find_name(typed, index->values, index->option_count, compare_values);
    if (found == ELICIT_NO_INDEX) {
        found = find_name(word, index->values, index->option_count, compare_values);
    }
    return found != ELICIT_NO_INDEX
               ? found
               : find_name(word, index->words, index->word_count, compare_words);
}
