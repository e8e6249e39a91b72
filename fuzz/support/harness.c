#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *name;
    elicit_text text;
} shown[8];
static size_t shown_count;

static void **allocations;
static size_t allocation_count;
static size_t allocation_capacity;

static uint64_t random_state;

void broken_property(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken property: %s\n", file, line, condition);
    for (size_t i = 0; i < shown_count; i++) {
        fprintf(stderr, "%s: ", shown[i].name);
        fwrite(shown[i].text.ptr, 1, shown[i].text.len, stderr);
        fputc('\n', stderr);
    }
    abort();
}

void show_on_failure(const char *name, elicit_text text) {
    size_t slot = 0;
    while (slot < shown_count && strcmp(shown[slot].name, name) != 0) {
        slot++;
    }
    REQUIRE(slot < LENGTH_OF(shown));
    shown_count += slot == shown_count;
    shown[slot].name = name;
    shown[slot].text = text.len != 0 ? text : elicit_string("(empty)");
}

void *allocate(size_t size) {
    if (allocation_count == allocation_capacity) {
        allocation_capacity = 2 * allocation_capacity + 256;
        void **const grown = realloc(allocations, allocation_capacity * sizeof *allocations);
        REQUIRE(grown != NULL);
        allocations = grown;
    }
    /* ASan allows a read of one byte from malloc(0), so an empty block is the end of a longer one.
     */
    char *const block = malloc(size != 0 ? size : 8);
    REQUIRE(block != NULL);
    allocations[allocation_count++] = block;
    return size != 0 ? block : block + 8;
}

elicit_text copy_text(elicit_text text) {
    char *const copy = allocate(text.len);
    if (text.len != 0) {
        memcpy(copy, text.ptr, text.len);
    }
    return (elicit_text){copy, text.len};
}

void overwrite_copy(elicit_text text) {
    for (size_t i = 0; i < allocation_count; i++) {
        if (allocations[i] == text.ptr) {
            memset(allocations[i], '?', text.len);
        }
    }
}

void free_allocations(void) {
    shown_count = 0;
    while (allocation_count != 0) {
        free(allocations[--allocation_count]);
    }
}

void random_seed(uint64_t seed) {
    random_state = seed;
}

size_t random_below(size_t bound) {
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (size_t)(random_state >> 33) % bound;
}

uint64_t hash_of(elicit_text text) {
    uint64_t hash = text.len;
    for (size_t i = 0; i < text.len; i++) {
        hash = (hash ^ (unsigned char)text.ptr[i]) * UINT64_C(0x100000001B3);
    }
    return hash ^ hash >> 29;
}

bool same_text(elicit_text a, elicit_text b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static char *builder_extend(text_builder *self, size_t more) {
    if (self->bytes == NULL || self->capacity - self->length < more) {
        self->capacity = 4 * (self->length + more) + 256;
        char *const grown = allocate(self->capacity);
        self->bytes = self->bytes != NULL ? memcpy(grown, self->bytes, self->length) : grown;
    }
    self->length += more;
    return self->bytes + self->length - more;
}

void builder_add(text_builder *self, elicit_text text) {
    if (text.len != 0) {
        memcpy(builder_extend(self, text.len), text.ptr, text.len);
    }
}

void builder_add_string(text_builder *self, const char *string) {
    builder_add(self, elicit_string(string));
}

void builder_add_byte(text_builder *self, char byte) {
    *builder_extend(self, 1) = byte;
}

elicit_text builder_text(const text_builder *self) {
    return copy_text((elicit_text){self->bytes, self->length});
}
