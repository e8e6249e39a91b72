#include "report/keys.h"

#include "base/names.h"
#include "json/string.h"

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
