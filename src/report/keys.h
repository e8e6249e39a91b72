/* Finds a name that repeats in an object.
 *
 * A reader tracks the keys that it knows by itself, and pushes the others here. They lie in
 * scratch, so whatever else it takes from scratch must be given back before its next push. */
#ifndef ELICIT_REPORT_KEYS_H
#define ELICIT_REPORT_KEYS_H

#include "report/context.h"

typedef struct key_stack {
    unsigned char *top;
} key_stack;

static inline key_stack keys_open(const call_context *context) {
    return (key_stack){context->workspace.high};
}

void elicit_keys_push(call_context *context, span key);

/* The keys pushed so far, latest first. */
static inline span *keys_pushed(const call_context *context, key_stack list, uint32_t *count) {
    *count = (uint32_t)((size_t)(list.top - context->workspace.high) / sizeof(span));
    return (void *)context->workspace.high;
}

void elicit_keys_check(call_context *context, key_stack list);

/* Halts the call if a key repeats, and frees the list. */
static inline void keys_close(call_context *context, key_stack list) {
    if (UNLIKELY(context->workspace.high != list.top)) {
        elicit_keys_check(context, list);
    }
}

static inline void keys_repeated(call_context *context, span key) {
    elicit_context_halt(context, CAUSE_DUPLICATE_KEY, key, 0);
}

/* Reverses spans that were pushed on scratch, which puts them in document order. */
void elicit_spans_reverse(span *spans, uint32_t count);

#endif
