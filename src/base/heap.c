#include "base/heap.h"

static char *heap_item(const heap *array, size_t index) {
    return (char *)array->items + index * array->item_size;
}

static bool heap_precedes(const heap *array, size_t a, size_t b) {
    return array->precedes(heap_item(array, a), heap_item(array, b), array->closure);
}

static void heap_swap(const heap *array, size_t a, size_t b) {
    char *const first = heap_item(array, a);
    char *const second = heap_item(array, b);
    for (size_t i = 0; i < array->item_size; i += 4) {
        const uint32_t word = load32(first + i);
        COPY_WORD(first + i, second + i, 4);
        COPY_WORD(second + i, &word, 4);
    }
}

static void heap_sink(const heap *array, size_t parent, size_t count) {
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && heap_precedes(array, child, child + 1)) {
            child++;
        }
        if (!heap_precedes(array, parent, child)) {
            return;
        }
        heap_swap(array, parent, child);
        parent = child;
    }
}

void elicit_heap_build(const heap *array) {
    for (size_t parent = array->count / 2; parent > 0; parent--) {
        heap_sink(array, parent - 1, array->count);
    }
}

void elicit_heap_restore(const heap *array) {
    heap_sink(array, 0, array->count);
}

void elicit_heap_sort(const heap *array) {
    elicit_heap_build(array);
    for (size_t count = array->count; count > 1; count--) {
        heap_swap(array, 0, count - 1);
        heap_sink(array, 0, count - 1);
    }
}
