/* A binary heap over any array: n log n whatever the input, with no memory and no recursion. */
#ifndef ELICIT_BASE_HEAP_H
#define ELICIT_BASE_HEAP_H

#include "base/base.h"

typedef struct heap {
    void *items;
    size_t count;
    size_t item_size; /* A multiple of 4 */
    bool (*precedes)(const void *a, const void *b, const void *closure);
    const void *closure;
} heap;

/* Puts the item that would sort last at index 0. */
void elicit_heap_build(const heap *array);

/* Restores the heap after its item 0 was replaced. */
void elicit_heap_restore(const heap *array);

void elicit_heap_sort(const heap *array);

#endif
