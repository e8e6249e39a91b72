#include "generate/draw.h"

/* SplitMix64, after Steele, Lea and Flood. */
static uint64_t splitmix64_next(uint64_t *state) {
    *state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = *state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

elicit_source elicit_source_seed(uint64_t seed, uint64_t index) {
    uint64_t stream = splitmix64_next(&seed) ^ index;
    return (elicit_source){.state = splitmix64_next(&stream), .seeded = true};
}

elicit_source elicit_source_bytes(const void *bytes, size_t size) {
    return (elicit_source){.bytes = bytes, .size = bytes != NULL ? size : 0};
}

elicit_source elicit_source_walk(void) {
    return (elicit_source){.step = 1};
}

void elicit_source_avoid(elicit_source *source, uint32_t traits) {
    if (source != NULL) {
        source->avoided = traits;
    }
}

elicit_source elicit_draw_simplest(generator *g) {
    const elicit_source before = g->source;
    g->source.seeded = false;
    g->source.size = 0;
    return before;
}

uint32_t elicit_draw(generator *g, uint32_t count) {
    elicit_source *const source = &g->source;
    uint32_t bits = 0;
    if (source->seeded) {
        bits = (uint32_t)(splitmix64_next(&source->state) >> 32);
    }
    for (uint32_t range = count - 1; range != 0 && source->size != 0; range >>= 8) {
        bits = bits << 8 | *source->bytes++;
        source->size--;
    }
    return count > 1 ? bits % count : 0;
}

uint32_t elicit_draw_between(generator *g, uint32_t low, uint32_t high) {
    const uint32_t width = high - low;
    if (width == 0) {
        return low;
    }
    switch (elicit_draw(g, 8)) {
    case 0:
    case 1: return low;
    case 2:
    case 3: return high;
    case 4: return low + 1;
    case 5: return high - 1;
    default: return low + elicit_draw(g, width < 32 ? width + 1 : 32);
    }
}

uint32_t elicit_draw_variant(generator *g, uint32_t count) {
    if (!g->varying) {
        return elicit_draw(g, count);
    }
    const uint32_t choice = g->variant / g->radix % count;
    g->radix = count < UINT32_MAX / g->radix ? g->radix * count : UINT32_MAX;
    g->source.variants = g->radix > g->source.variants ? g->radix : g->source.variants;
    return choice;
}

uint32_t elicit_draw_end(generator *g, uint32_t low, uint32_t high) {
    if (!g->varying || low == high) {
        return elicit_draw_between(g, low, high);
    }
    return elicit_draw_variant(g, 2) == 0 ? low : high;
}

const marked_text *elicit_draw_row(generator *g, const marked_text *rows, size_t count) {
    uint32_t allowed = 1;
    for (size_t i = 1; i < count; i++) {
        allowed += !generator_avoids(g, rows[i].traits);
    }
    for (uint32_t ahead = elicit_draw_variant(g, allowed); ahead != 0;) {
        ahead -= !generator_avoids(g, (++rows)->traits);
    }
    return rows;
}

const char *elicit_draw_marked(generator *g, const marked_text *rows, size_t count) {
    const marked_text *const row = elicit_draw_row(g, rows, count);
    g->label.traits |= row->traits;
    return row->text;
}

static bool are_coprime(uint32_t a, uint32_t b) {
    while (b != 0) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

permutation elicit_draw_permutation(generator *g, uint32_t count) {
    permutation order = {.count = count, .stride = 1};
    if (count > 1) {
        order.next = elicit_draw(g, count);
        order.stride += elicit_draw(g, count - 1);
        while (!are_coprime(order.stride, count)) {
            order.stride--;
        }
    }
    return order;
}

permutation elicit_draw_options(generator *g, uint32_t count) {
    if (!g->varying) {
        return elicit_draw_permutation(g, count);
    }
    return (permutation){count, (count - elicit_draw_variant(g, count)) % count, 1};
}
