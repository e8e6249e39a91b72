/* Arenas and output buffers on the heap, for the command and the bindings.
 *
 * The size of arena that always suffices is far more than real documents take. So these start
 * small, and a call that lacks memory is made again with more. The status is ELICIT_NO_MEMORY only
 * if the system refuses. The macros evaluate their arguments once for each attempt. */
#ifndef HEAP_HEAP_H
#define HEAP_HEAP_H

#include <elicit/elicit.h>

/* ---- Arenas ---- */

/* An arena that grows. What a call kept never moves, and lasts until the arena is reset or freed.
 * All zero is an empty arena. */
typedef struct heap_arena {
    elicit_arena arena;        /* The newest block, which is what a call is given */
    struct heap_block *blocks; /* Newest first. The older blocks hold what earlier calls kept */
} heap_arena;

/* Returns an arena with room for the usual schema and answer of these lengths. */
heap_arena heap_arena_init(size_t schema_bytes, size_t answer_bytes);

/* Drops all that the arena holds, and leaves it as heap_arena_init would, but reuses its memory. */
void heap_arena_reset(heap_arena *heap, size_t schema_bytes, size_t answer_bytes);

void heap_arena_free(heap_arena *heap);

/* Makes a call that uses `&heap->arena`, and assigns its result to `status`:
 *
 *     HEAP_CALL(status, &heap, elicit_compile(&schema, json, NULL, &heap.arena, report)); */
#define HEAP_CALL(status, heap, call)                                                              \
    do {                                                                                           \
        (status) = (call);                                                                         \
    } while ((status) == ELICIT_NO_MEMORY && heap_arena_grow(heap))

/* ---- Buffers ---- */

/* Bytes that grow. All zero is an empty buffer. */
typedef struct heap_buffer {
    char *bytes;
    size_t length;
    size_t capacity;
    bool is_out_of_memory; /* The system has refused to enlarge the buffer */
} heap_buffer;

/* Makes room for `more` bytes after `length`, and for a terminator. Returns the address of that
 * room, or NULL if the system refuses. */
char *heap_buffer_room(heap_buffer *buffer, size_t more);

/* Appends the text and a terminator, unless the system refuses. */
void heap_buffer_add(heap_buffer *buffer, elicit_text text);

elicit_text heap_buffer_text(const heap_buffer *buffer);
void heap_buffer_free(heap_buffer *buffer);

/* Calls one of the library's writers with the given arguments, followed by `(buffer, size,
 * needed)`. The output replaces the buffer's text, which is empty if the call fails:
 *
 *     HEAP_WRITE(status, &shown, elicit_display, text, ELICIT_ONE_LINE); */
#define HEAP_WRITE(status, buffer, writer, ...)                                                    \
    HEAP_CALL_AND_WRITE(status, NULL, buffer, writer, __VA_ARGS__)

/* HEAP_WRITE for a writer that has `&heap->arena` among its arguments. */
#define HEAP_CALL_AND_WRITE(status, heap, buffer, writer, ...)                                     \
    for (size_t needed_ = 0;                                                                       \
         (status) = (writer)(__VA_ARGS__, (buffer)->bytes, (buffer)->capacity, &needed_),          \
                heap_grow_for_writer(heap, buffer, status, needed_);)                              \
    needed_ = 0

/* ---- For the macros. Each returns whether to make the call again. ---- */

bool heap_arena_grow(heap_arena *heap);
bool heap_grow_for_writer(heap_arena *heap, heap_buffer *buffer, elicit_status status,
                          size_t needed);

#endif
