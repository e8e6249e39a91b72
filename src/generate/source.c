/* Choices, from a seed or from a fuzzer's bytes. */
#include "generate/draft.h"

/* SplitMix64, after Steele, Lea and Flood. */
static uint64_t source_next(uint64_t *state) {
    *state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = *state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

elicit_source elicit_source_seed(uint64_t seed, uint64_t index) {
    uint64_t stream = source_next(&seed) ^ index;
    return (elicit_source){.state = source_next(&stream), .seeded = true};
}

elicit_source elicit_source_bytes(const void *bytes, size_t size) {
    return (elicit_source){.bytes = bytes, .size = bytes != NULL ? size : 0};
}

uint32_t elicit_draw(json_draft *d, uint32_t count) {
    elicit_source *const dice = &d->source;
    uint32_t bits = 0;
    if (dice->seeded) {
        bits = (uint32_t)(source_next(&dice->state) >> 32);
    }
    for (uint32_t range = count - 1; range != 0 && dice->size != 0; range >>= 8) {
        bits = bits << 8 | *dice->bytes++;
        dice->size--;
    }
    return count > 1 ? bits % count : 0;
}

uint32_t elicit_draw_between(json_draft *d, uint32_t low, uint32_t high) {
    const uint32_t width = high - low;
    if (width == 0) {
        return low;
    }
    switch (elicit_draw(d, 8)) {
    case 0:
    case 1: return low;
    case 2:
    case 3: return high;
    case 4: return low + 1;
    case 5: return high - 1;
    default: return low + elicit_draw(d, width < 32 ? width + 1 : 32);
    }
}

static bool are_coprime(uint32_t a, uint32_t b) {
    while (b != 0) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

tour elicit_draw_tour(json_draft *d, uint32_t count) {
    tour order = {.count = count, .stride = 1};
    if (count > 1) {
        order.next = elicit_draw(d, count);
        order.stride += elicit_draw(d, count - 1);
        while (!are_coprime(order.stride, count)) {
            order.stride--;
        }
    }
    return order;
}
