/* Finds a name that repeats in an object.
 *
 * A reader tracks the keys that it knows by itself, and pushes the others on a stack in scratch. */
#ifndef ELICIT_REPORT_KEYS_H
#define ELICIT_REPORT_KEYS_H

#include "report/context.h"

/* Its items are the spans of keys, with their quotes. */
typedef scratch_stack key_stack;

void elicit_keys_push(call_context *context, key_stack *keys, span key);

static inline span keys_item(const key_stack *keys, uint32_t index) {
    return *(const span *)stack_item(keys, index, sizeof(span));
}

/* Halts the call if a key repeats, and frees the stack, which is not empty. */
void elicit_keys_check(call_context *context, const key_stack *keys);

/* The same with no more scratch and far less code, but slower for thousands of keys. */
void elicit_keys_check_in_place(call_context *context, const key_stack *keys);

/* Those two, for any stack. */
static inline void keys_close_in_place(call_context *context, const key_stack *keys) {
    if (UNLIKELY(keys->count != 0)) {
        elicit_keys_check_in_place(context, keys);
    }
}

static inline void keys_close(call_context *context, const key_stack *keys) {
    if (!WITH_FAST_PATHS) {
        keys_close_in_place(context, keys);
    } else if (UNLIKELY(keys->count != 0)) {
        elicit_keys_check(context, keys);
    }
}

static inline void keys_repeated(call_context *context, span key) {
    elicit_context_halt(context, CAUSE_DUPLICATE_KEY, key, 0);
}

#endif
