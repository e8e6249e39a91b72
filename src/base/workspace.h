/* One call's view of the caller's arena.
 *
 *     | earlier calls | kept, grows up ->      free      <- scratch, grows down |
 *                                       low            high
 *
 * Kept memory outlives a call that succeeds, and scratch does not. The arena itself changes only
 * when the workspace is closed, which is how a failed call gives everything back.
 *
 * Blocks are not adjacent. What must grow in one piece is an array (kept) or a stack (scratch), and
 * grows only while it is the latest block at its end. Only this file moves `low` and `high`. */
#ifndef ELICIT_BASE_WORKSPACE_H
#define ELICIT_BASE_WORKSPACE_H

#include "base/base.h"

enum {
    WORKSPACE_ALIGN = 8,
/* ELICIT_CHECKED puts a poisoned gap before each block, and leaves it poisoned until the arena is
 * rewound or initialised again. Any other build gives the caller all of its memory back usable. */
#if defined(ELICIT_ASAN) && defined(ELICIT_CHECKED)
    WORKSPACE_GAP = 8,
#else
    WORKSPACE_GAP = 0,
#endif
    /* So many free bytes are poisoned at each end. All of a large arena would take too long. */
    WORKSPACE_POISONED = 16384
};

typedef struct call_workspace {
    unsigned char *low;
    unsigned char *high;
    size_t opened_with; /* Free bytes at the start */
    size_t least_free;
} call_workspace;

static inline size_t workspace_round(size_t size) {
    return (size + (WORKSPACE_ALIGN - 1)) & ~(size_t)(WORKSPACE_ALIGN - 1);
}

static inline size_t workspace_room(const call_workspace *workspace) {
    return (size_t)((uintptr_t)workspace->high - (uintptr_t)workspace->low);
}

/* ---- Opening and closing ---- */

static inline size_t workspace_padding(const elicit_arena *arena) {
    return (0 - ((uintptr_t)arena->memory + arena->used)) % WORKSPACE_ALIGN;
}

static inline call_workspace workspace_open(elicit_arena *arena) {
    const size_t room = arena->size - arena->used;
    const size_t padding = workspace_padding(arena);
    if (UNLIKELY(room <= padding)) {
        /* Even a block of no size has an address, and the arena's memory may be NULL. */
        unsigned char *const nowhere = (void *)arena;
        return (call_workspace){nowhere, nowhere, 0, 0};
    }
    const size_t usable = (room - padding) & ~(size_t)(WORKSPACE_ALIGN - 1);
    const size_t edge = usable < WORKSPACE_POISONED ? usable : WORKSPACE_POISONED;
    unsigned char *const low = arena->memory + arena->used + padding;
    POISON(low, edge);
    POISON(low + usable - edge, edge);
    return (call_workspace){low, low + usable, usable, usable};
}

static inline void workspace_unpoison(const call_workspace *workspace, const elicit_arena *arena,
                                      bool keep) {
    unsigned char *const start = arena->memory + arena->used + workspace_padding(arena);
    const size_t size = workspace->opened_with;
    const size_t taken = size - workspace->least_free;
    const size_t edge = size - taken < WORKSPACE_POISONED ? size : taken + WORKSPACE_POISONED;
    const size_t spared = keep && WORKSPACE_GAP != 0 ? (size_t)(workspace->low - start) : 0;
    const size_t top = size - edge > spared ? size - edge : spared;
    UNPOISON(start + spared, edge - spared);
    UNPOISON(start + top, size - top);
}

static inline void workspace_close(const call_workspace *workspace, elicit_arena *arena,
                                   bool keep) {
    const size_t reached = arena->used + (workspace->opened_with - workspace->least_free);
    if (workspace->opened_with != 0) {
        workspace_unpoison(workspace, arena, keep);
        if (keep) {
            arena->used = (size_t)(workspace->low - arena->memory);
        }
    }
    if (reached > arena->peak) {
        arena->peak = reached;
    }
}

/* ---- Blocks. A function that takes memory gives NULL or false if there is no room. ---- */

static inline bool workspace_claim(call_workspace *workspace, size_t size) {
    const size_t room = workspace_room(workspace);
    if (UNLIKELY(size > room)) {
        return false;
    }
    if (room - size < workspace->least_free) {
        workspace->least_free = room - size;
    }
    return true;
}

static inline void *workspace_keep(call_workspace *workspace, size_t size) {
    const size_t taken = WORKSPACE_GAP + workspace_round(size);
    if (!workspace_claim(workspace, taken)) {
        return NULL;
    }
    ASSUME(workspace->low != NULL);
    unsigned char *const block = workspace->low + WORKSPACE_GAP;
    POISON(workspace->low, taken);
    UNPOISON(block, size);
    workspace->low += taken;
    return block;
}

static inline void *workspace_take_high(call_workspace *workspace, size_t size, size_t gap) {
    const size_t taken = workspace_round(size) + gap;
    if (!workspace_claim(workspace, taken)) {
        return NULL;
    }
    workspace->high -= taken;
    ASSUME(workspace->high != NULL);
    POISON(workspace->high, taken);
    UNPOISON(workspace->high, size);
    return workspace->high;
}

static inline void *workspace_scratch(call_workspace *workspace, size_t size) {
    return workspace_take_high(workspace, size, WORKSPACE_GAP);
}

/* ---- Marks. Releasing one frees all the scratch taken since, so they nest. ---- */

typedef struct scratch_mark {
    unsigned char *high;
} scratch_mark;

static inline scratch_mark workspace_mark(const call_workspace *workspace) {
    return (scratch_mark){workspace->high};
}

static inline void workspace_release(call_workspace *workspace, scratch_mark mark) {
    ASSERT(mark.high >= workspace->high);
    POISON(workspace->high, (size_t)(mark.high - workspace->high));
    workspace->high = mark.high;
}

/* The same for kept memory. */
typedef struct kept_mark {
    unsigned char *low;
} kept_mark;

static inline kept_mark workspace_mark_kept(const call_workspace *workspace) {
    return (kept_mark){workspace->low};
}

static inline void workspace_release_kept(call_workspace *workspace, kept_mark mark) {
    ASSERT(mark.low <= workspace->low);
    POISON(mark.low, (size_t)(workspace->low - mark.low));
    workspace->low = mark.low;
}

/* ---- Arrays. One starts as a kept block of any size, even 0, and `end` is just past it. ---- */

static inline size_t workspace_slack(const call_workspace *workspace, const void *end) {
    const size_t slack = (size_t)(workspace->low - (const unsigned char *)end);
    ASSERT(slack < WORKSPACE_ALIGN); /* Or else something has been kept after the array */
    return slack;
}

static inline bool workspace_extend(call_workspace *workspace, void *end, size_t size) {
    const size_t taken = workspace_round(size - workspace_slack(workspace, end));
    if (!workspace_claim(workspace, taken)) {
        return false;
    }
    UNPOISON(end, size);
    workspace->low += taken;
    return true;
}

/* For a loop that fills an array before it knows by how much. Gives how many of `size` bytes it may
 * write at `end`. workspace_commit must follow, with that number and the number written. */
static inline size_t workspace_reserve(const call_workspace *workspace, void *end, size_t size) {
    const size_t room = workspace_room(workspace) + workspace_slack(workspace, end);
    const size_t reserved = size < room ? size : room;
    UNPOISON(end, reserved);
    return reserved;
}

static inline void workspace_commit(call_workspace *workspace, void *end, size_t reserved,
                                    size_t written) {
    ASSERT(written <= reserved);
    POISON(end, reserved);
    workspace_extend(workspace, end, written);
}

/* ---- Stacks. Their items have one size, a multiple of WORKSPACE_ALIGN. ---- */

typedef struct scratch_stack {
    scratch_mark start; /* Release this to free the stack */
    uint32_t count;
} scratch_stack;

static inline scratch_stack workspace_stack(const call_workspace *workspace) {
    return (scratch_stack){workspace_mark(workspace), 0};
}

/* The item that was pushed as number `index`. The last one is the start of them all, latest first.
 */
static inline void *stack_item(const scratch_stack *stack, uint32_t index, size_t item_size) {
    ASSERT(index < stack->count);
    return stack->start.high - WORKSPACE_GAP - ((size_t)index + 1) * item_size;
}

static inline void *workspace_push(call_workspace *workspace, scratch_stack *stack,
                                   size_t item_size) {
    ASSERT(item_size % WORKSPACE_ALIGN == 0);
    /* Scratch that was taken since the last push has been released. */
    ASSERT(workspace->high == (stack->count != 0 ? stack_item(stack, stack->count - 1, item_size)
                                                 : stack->start.high));
    void *const item =
        workspace_take_high(workspace, item_size, stack->count == 0 ? WORKSPACE_GAP : 0);
    stack->count += item != NULL;
    return item;
}

#endif
