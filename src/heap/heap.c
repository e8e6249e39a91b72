#include "heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_BLOCK_BYTES = 2560,
    LARGE_BLOCK_BYTES = 1024 * 1024, /* From here on a block doubles; a smaller one quadruples */
    SPARE_BUFFER_BYTES = 256
};

/* The arena's bytes follow this header. */
typedef struct heap_block {
    struct heap_block *next;
} heap_block;

static bool add_block(heap_arena *heap, size_t size) {
    heap_block *const block = malloc(sizeof *block + size);
    if (block != NULL) {
        block->next = heap->blocks;
        *heap = (heap_arena){elicit_arena_init(block + 1, size), block};
    }
    return block != NULL;
}

static void free_blocks(heap_block *block) {
    while (block != NULL) {
        heap_block *const next = block->next;
        free(block);
        block = next;
    }
}

heap_arena heap_arena_init(size_t schema_bytes, size_t answer_bytes) {
    heap_arena heap = {0};
    heap_arena_reset(&heap, schema_bytes, answer_bytes);
    return heap;
}

void heap_arena_reset(heap_arena *heap, size_t schema_bytes, size_t answer_bytes) {
    /* A document that is past the limit is refused before it takes any memory. */
    const size_t size = LEAST_BLOCK_BYTES +
                        (schema_bytes <= ELICIT_MAX_BYTES ? 3 * schema_bytes : 0) +
                        (answer_bytes <= ELICIT_MAX_BYTES ? answer_bytes : 0);
    if (heap->blocks == NULL || heap->arena.size < size) {
        heap_arena_free(heap);
        (void)add_block(heap, size); /* If the system refuses, the arena grows from nothing */
        return;
    }
    free_blocks(heap->blocks->next);
    heap->blocks->next = NULL;
    heap->arena = elicit_arena_init(heap->blocks + 1, heap->arena.size);
}

void heap_arena_free(heap_arena *heap) {
    free_blocks(heap->blocks);
    *heap = (heap_arena){0};
}

bool heap_arena_grow(heap_arena *heap) {
    const size_t size = heap->arena.size;
    if (size == 0) {
        return add_block(heap, LEAST_BLOCK_BYTES);
    }
    /* A block that holds nothing is freed first, so that the next can take its address space. */
    if (elicit_arena_mark(&heap->arena) == 0) {
        heap_block *const empty = heap->blocks;
        *heap = (heap_arena){.blocks = empty->next};
        free(empty);
    }
    return size < SIZE_MAX / 4 && (add_block(heap, size * (size < LARGE_BLOCK_BYTES ? 4 : 2)) ||
                                   add_block(heap, size + size / 4));
}

char *heap_buffer_room(heap_buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->length <= more) {
        const bool fits = more < SIZE_MAX / 4 && buffer->length < SIZE_MAX / 4;
        const size_t capacity = buffer->length + buffer->length / 2 + more + SPARE_BUFFER_BYTES;
        char *const bytes = fits ? realloc(buffer->bytes, capacity) : NULL;
        if (bytes == NULL) {
            buffer->is_out_of_memory = true;
            return NULL;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->length;
}

void heap_buffer_add(heap_buffer *buffer, elicit_text text) {
    char *const room = heap_buffer_room(buffer, text.len);
    if (room != NULL) {
        memcpy(room, text.len > 0 ? text.ptr : "", text.len);
        room[text.len] = '\0';
        buffer->length += text.len;
    }
}

elicit_text heap_buffer_text(const heap_buffer *buffer) {
    return (elicit_text){buffer->bytes != NULL ? buffer->bytes : "", buffer->length};
}

void heap_buffer_free(heap_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (heap_buffer){0};
}

bool heap_grow_for_writer(heap_arena *heap, heap_buffer *buffer, elicit_status status,
                          size_t needed) {
    buffer->length = status <= ELICIT_UNCHECKED && needed > 0 ? needed - 1 : 0;
    if (status != ELICIT_NO_MEMORY) {
        return false;
    }
    if (needed > buffer->capacity) {
        return heap_buffer_room(buffer, needed) != NULL;
    }
    return heap != NULL && heap_arena_grow(heap);
}
