/* Finds a name or an option. A processor cannot predict an automaton's path, so a hash first
 * guesses the result. A wrong guess costs one comparison, and the automaton then decides. */
#ifndef ELICIT_EMITTED_GUESS_H
#define ELICIT_EMITTED_GUESS_H

#include <elicit/emitted.h>

#include "base/base.h"

static HOT_INLINE uint64_t load32_little(const char *at) {
    const unsigned char *const bytes = (const unsigned char *)at;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Emitted files hold its results, so it is the same on every platform and in every release. */
static HOT_INLINE uint32_t emitted_slot(elicit_text text, uint32_t seed, uint32_t bits) {
    uint64_t hash = text.len;
    if (LIKELY(text.len >= 4)) {
        const size_t last = text.len - 4;
        hash += (load32_little(text.ptr) << 32 | load32_little(text.ptr + last)) +
                (load32_little(text.ptr + last / 2) << 13);
    } else {
        for (size_t i = 0; i < text.len; i++) {
            hash = hash << 8 | (unsigned char)text.ptr[i];
        }
    }
    return (uint32_t)(hash * (UINT64_C(0x9E3779B97F4A7C15) * (2 * seed + 1)) >> (64 - bits));
}

/* For the inside of a string that has no escape. */
static HOT_INLINE uint32_t emitted_recognise(const elicit_emitted_words *words, elicit_text text) {
    if (FOR_SPEED && LIKELY(words->guesses != NULL)) {
        const uint32_t guess = words->guesses[emitted_slot(text, words->seed, words->bits)];
        if (LIKELY(words->texts[guess].len == text.len &&
                   bytes_equal(words->texts[guess].ptr, text.ptr, text.len))) {
            return guess;
        }
    }
    return words->automaton((const unsigned char *)text.ptr);
}

#endif
