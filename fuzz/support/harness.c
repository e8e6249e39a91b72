#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *name;
    elicit_text text;
} shown[8];
static size_t shown_count;

static void **held;
static size_t held_count;
static size_t held_room;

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

void *hold(size_t size) {
    if (held_count == held_room) {
        held_room = 2 * held_room + 256;
        void **const grown = realloc(held, held_room * sizeof *held);
        REQUIRE(grown != NULL);
        held = grown;
    }
    /* ASan would let one byte of an empty block be read, so that is the end of a longer one. */
    char *const block = malloc(size != 0 ? size : 8);
    REQUIRE(block != NULL);
    held[held_count++] = block;
    return size != 0 ? block : block + 8;
}

elicit_text hold_text(elicit_text text) {
    char *const copy = hold(text.len);
    if (text.len != 0) {
        memcpy(copy, text.ptr, text.len);
    }
    return (elicit_text){copy, text.len};
}

void scribble_over(elicit_text text) {
    for (size_t i = 0; i < held_count; i++) {
        if (held[i] == text.ptr) {
            memset(held[i], '?', text.len);
        }
    }
}

void release_all(void) {
    shown_count = 0;
    while (held_count != 0) {
        free(held[--held_count]);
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

static char *rope_extend(rope *self, size_t more) {
    if (self->bytes == NULL || self->room - self->length < more) {
        self->room = 4 * (self->length + more) + 256;
        char *const grown = hold(self->room);
        self->bytes = self->bytes != NULL ? memcpy(grown, self->bytes, self->length) : grown;
    }
    self->length += more;
    return self->bytes + self->length - more;
}

void rope_add(rope *self, elicit_text text) {
    if (text.len != 0) {
        memcpy(rope_extend(self, text.len), text.ptr, text.len);
    }
}

void rope_add_string(rope *self, const char *string) {
    rope_add(self, elicit_string(string));
}

void rope_add_byte(rope *self, char byte) {
    *rope_extend(self, 1) = byte;
}

elicit_text rope_text(const rope *self) {
    return hold_text((elicit_text){self->bytes, self->length});
}
