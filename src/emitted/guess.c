#include "emitted/guess.h"

uint32_t elicit_emitted_slot(elicit_text text, uint16_t seed, uint16_t bits) {
    return text_is_usable(text) && bits >= 1 && bits <= 32 ? emitted_slot(text, seed, bits) : 0;
}
