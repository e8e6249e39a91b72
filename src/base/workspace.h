/* One call's view of the caller's arena. What the call keeps grows up from the bottom, and scratch
 * grows down from the top, so scratch never leaves a hole. The arena itself changes only when the
 * workspace is closed, which is how a failed call gives everything back. */
#ifndef ELICIT_BASE_WORKSPACE_H
#define ELICIT_BASE_WORKSPACE_H

#include "base/base.h"

enum {
    WORKSPACE_ALIGN = 8
};

/* Saving `low` or `high` and storing it back frees what was taken from that end in between. */
typedef struct workspace {
    unsigned char *low;
    unsigned char *high;
    size_t opened_with; /* Free bytes at the start */
    size_t least_free;
} workspace;

static inline size_t workspace_round(size_t size) {
    return (size + (WORKSPACE_ALIGN - 1)) & ~(size_t)(WORKSPACE_ALIGN - 1);
}

static inline workspace workspace_open(elicit_arena *arena) {
    const size_t room = arena->size - arena->used;
    const size_t padding = (0 - ((uintptr_t)arena->memory + arena->used)) % WORKSPACE_ALIGN;
    if (UNLIKELY(room <= padding)) {
        /* Even a block of no size has an address, and the arena's memory may be NULL. */
        unsigned char *const nowhere = (void *)arena;
        return (workspace){nowhere, nowhere, 0, 0};
    }
    const size_t usable = (room - padding) & ~(size_t)(WORKSPACE_ALIGN - 1);
    unsigned char *const low = arena->memory + arena->used + padding;
    return (workspace){low, low + usable, usable, usable};
}

static inline void workspace_close(const workspace *space, elicit_arena *arena, bool keep) {
    const size_t reached = arena->used + (space->opened_with - space->least_free);
    if (keep && space->opened_with != 0) {
        arena->used = (size_t)(space->low - arena->memory);
    }
    if (reached > arena->peak) {
        arena->peak = reached;
    }
}

static inline size_t workspace_room(const workspace *space) {
    return (size_t)((uintptr_t)space->high - (uintptr_t)space->low);
}

static inline bool workspace_claim(workspace *space, size_t size) {
    const size_t room = workspace_room(space);
    if (UNLIKELY(size > room)) {
        return false;
    }
    space->least_free = room - size < space->least_free ? room - size : space->least_free;
    return true;
}

/* Both give NULL if there is no room. Blocks whose size is a multiple of WORKSPACE_ALIGN are
 * adjacent, so a run of calls builds an array. */
static inline void *workspace_keep(workspace *space, size_t size) {
    size = workspace_round(size);
    if (!workspace_claim(space, size)) {
        return NULL;
    }
    ASSUME(space->low != NULL);
    space->low += size;
    return space->low - size;
}

static inline void *workspace_scratch(workspace *space, size_t size) {
    size = workspace_round(size);
    if (!workspace_claim(space, size)) {
        return NULL;
    }
    space->high -= size;
    ASSUME(space->high != NULL);
    return space->high;
}

#endif
