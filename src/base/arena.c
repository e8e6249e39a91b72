#include "base/workspace.h"

elicit_arena elicit_arena_init(void *memory, size_t size) {
    size = memory != NULL ? size : 0;
    if (WORKSPACE_GAP != 0) {
        UNPOISON(memory, size);
    }
    return (elicit_arena){.memory = memory, .size = size};
}

size_t elicit_arena_mark(const elicit_arena *arena) {
    return arena != NULL ? arena->used : 0;
}

void elicit_arena_rewind(elicit_arena *arena, size_t mark) {
    if (arena != NULL && mark < arena->used) {
        UNPOISON(arena->memory + mark, arena->used - mark);
        arena->used = mark;
    }
}

size_t elicit_arena_peak(const elicit_arena *arena) {
    return arena != NULL ? arena->peak : 0;
}

size_t elicit_arena_size(size_t schema_bytes, size_t answer_bytes) {
    const size_t fixed = ELICIT_ARENA_SIZE(0, 0);
    const size_t per_schema_byte = ELICIT_ARENA_SIZE(1, 0) - fixed;
    const size_t per_answer_byte = ELICIT_ARENA_SIZE(0, 1) - fixed;
    if (schema_bytes > (SIZE_MAX - fixed) / per_schema_byte ||
        answer_bytes > (SIZE_MAX - ELICIT_ARENA_SIZE(schema_bytes, 0)) / per_answer_byte) {
        return SIZE_MAX;
    }
    return ELICIT_ARENA_SIZE(schema_bytes, answer_bytes);
}
