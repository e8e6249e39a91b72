/* Finds a word in a fixed list. That takes a fraction of the code of a scanner, and more time. */
#ifndef ELICIT_BASE_WORDS_H
#define ELICIT_BASE_WORDS_H

#include "base/base.h"

/* A "|" follows each of `words`. For a word that is none of them, this gives their count. */
static inline uint32_t word_index(const char *words, elicit_text word) {
    uint32_t index = 0;
    for (const char *at = words; *at != '\0'; at++) {
        if (*at == '|') {
            if (text_equal(word, (elicit_text){words, (size_t)(at - words)})) {
                break;
            }
            words = at + 1;
            index++;
        }
    }
    return index;
}

#endif
