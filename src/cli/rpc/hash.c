/* Compares objects by their value, and not by how they are written. */
#include "rpc.h"

enum {
    HASHED_LEVELS = 12 /* Each takes a pass over the text */
};

static uint64_t mix(uint64_t a, uint64_t b) {
    const uint64_t mixed = (a * 0x9E3779B97F4A7C15U + b) * 0xD6E8FEB86659FD93U;
    return mixed ^ mixed >> 32;
}

/* A container has only its kind here. */
static uint64_t hash_of_value(const elicit_json_value *value) {
    if (value->kind != ELICIT_JSON_NUMBER) {
        return mix(2 * value->kind + value->boolean, cli_hash(value->string));
    }
    cli_buffer key = cli_id_of(value).key;
    const uint64_t hash = cli_hash(cli_buffer_text(&key));
    cli_buffer_free(&key);
    return hash;
}

/* The hash is the sum of a hash of each value together with the way to it. */
uint64_t cli_json_hash(elicit_text object) {
    struct hashed_level {
        heap_arena heap;
        elicit_json_reader *reader;
        uint64_t place;
        uint64_t count;
    } levels[HASHED_LEVELS] = {0};
    uint64_t sum = 0;
    levels[0].reader = cli_json_object(&levels[0].heap, object);
    for (size_t depth = 1; depth > 0;) {
        struct hashed_level *const level = &levels[depth - 1];
        elicit_json_value value;
        if (!elicit_json_next(&value, level->reader)) {
            heap_arena_free(&level->heap);
            depth--;
            continue;
        }
        const uint64_t place =
            mix(level->place, value.name.ptr != NULL ? cli_hash(value.name) : ++level->count);
        sum += mix(place, hash_of_value(&value));
        if (value.kind >= ELICIT_JSON_ARRAY && depth < HASHED_LEVELS) {
            struct hashed_level *const inner = &levels[depth++];
            *inner = (struct hashed_level){.place = place};
            inner->reader = (value.kind == ELICIT_JSON_ARRAY ? cli_json_array : cli_json_object)(
                &inner->heap, value.json);
        }
    }
    return sum;
}
