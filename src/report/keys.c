#include "report/keys.h"

#include "base/heap.h"
#include "base/names.h"
#include "json/string.h"
#include "json/utf8.h"

void elicit_keys_push(call_context *context, key_stack *keys, span key) {
    span *const item = context_push(context, keys, sizeof key);
    if (item != NULL) {
        *item = key;
    }
}

/* Turns the stack into an array in document order. */
static const span *keys_in_order(const key_stack *keys) {
    span *const spans = stack_item(keys, keys->count - 1, sizeof(span));
    for (uint32_t i = 0, last = keys->count - 1; i < last; i++, last--) {
        const span first = spans[i];
        spans[i] = spans[last];
        spans[last] = first;
    }
    return spans;
}

/* Keys compare as they stand in the text, unless one of them has an escape. */
static NOINLINE bool decode_keys(call_context *context, name_set *set) {
    size_t bytes = 0;
    bool escaped = false;
    for (uint32_t i = 0; i < set->count; i++) {
        const elicit_text key = span_text(set->base, set->names[i]);
        bytes += key.len;
        escaped = escaped || memchr(key.ptr, '\\', key.len) != NULL;
    }
    if (!escaped) {
        return true;
    }
    span *const names = context_scratch(context, set->count * sizeof(span));
    char *const decoded = context_scratch(context, bytes);
    if (names == NULL || decoded == NULL) {
        return false;
    }
    for (uint32_t i = 0, at = 0; i < set->count; at += names[i++].length) {
        names[i].offset = at;
        names[i].length = elicit_string_decode(decoded + at, span_text(set->base, set->names[i]));
    }
    set->base = decoded;
    set->names = names;
    return true;
}

void elicit_keys_check(call_context *context, const key_stack *keys) {
    if (keys->count > 1 && !context_halted(context)) {
        const span *const spans = keys_in_order(keys);
        name_set set = {.base = context->cursor.text, .names = spans, .count = keys->count};
        set.slots = context_scratch(context, names_slot_bytes(set.count));
        if (set.slots != NULL && decode_keys(context, &set)) {
            const uint32_t repeat = elicit_names_index(&set);
            if (repeat != ELICIT_NO_INDEX) {
                keys_repeated(context, spans[repeat]);
            }
        }
    }
    context_release(context, keys->start);
}

/* ---- In place ---- */

/* The decoded bytes of a valid string, one at a time. */
typedef struct key_bytes {
    const char *at;
    uint32_t taken; /* Of the `count` bytes of the last escape */
    uint32_t count;
    char escape[4];
} key_bytes;

/* -1 at the closing quote. */
static int32_t next_key_byte(key_bytes *key) {
    if (key->taken == key->count) {
        if (*key->at != '\\') {
            return *key->at != '"' ? (unsigned char)*key->at++ : -1;
        }
        key->count = utf8_encode(key->escape, elicit_string_unescape(&key->at));
        key->taken = 0;
    }
    return (unsigned char)key->escape[key->taken++];
}

static int32_t compare_keys(const char *text, const span *a, const span *b) {
    key_bytes first = {.at = text + a->offset + 1};
    key_bytes second = {.at = text + b->offset + 1};
    for (;;) {
        const int32_t byte = next_key_byte(&first);
        const int32_t order = byte - next_key_byte(&second);
        if (order != 0 || byte < 0) {
            return order;
        }
    }
}

static bool key_precedes(const void *a, const void *b, const void *closure) {
    const int32_t order = compare_keys(closure, a, b);
    return order != 0 ? order < 0 : ((const span *)a)->offset < ((const span *)b)->offset;
}

void elicit_keys_check_in_place(call_context *context, const key_stack *keys) {
    if (!context_halted(context)) {
        const char *const text = context->cursor.text;
        span *const spans = stack_item(keys, keys->count - 1, sizeof(span));
        const span *repeat = NULL;
        elicit_heap_sort(&(heap){spans, keys->count, sizeof(span), key_precedes, text});
        for (const span *key = spans + 1; key < spans + keys->count; key++) {
            if ((repeat == NULL || key->offset < repeat->offset) &&
                compare_keys(text, key - 1, key) == 0) {
                repeat = key;
            }
        }
        if (repeat != NULL) {
            keys_repeated(context, *repeat);
        }
    }
    context_release(context, keys->start);
}
