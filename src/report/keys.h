/* Finds a name that repeats in an object.
 *
 * A reader tracks the keys that it knows by itself, and pushes the others here. They lie in
 * scratch, so whatever else it takes from scratch must be given back before its next push. */
#ifndef ELICIT_REPORT_KEYS_H
#define ELICIT_REPORT_KEYS_H

#include "report/job.h"

typedef struct key_list {
    unsigned char *top;
} key_list;

static inline key_list keys_open(const job *task) {
    return (key_list){task->space.high};
}

void elicit_keys_push(job *task, span key);

/* The keys pushed so far, latest first. */
static inline span *keys_pushed(const job *task, key_list list, uint32_t *count) {
    *count = (uint32_t)((size_t)(list.top - task->space.high) / sizeof(span));
    return (void *)task->space.high;
}

void elicit_keys_check(job *task, key_list list);

/* Halts the job if a key repeats, and frees the list. */
static inline void keys_close(job *task, key_list list) {
    if (UNLIKELY(task->space.high != list.top)) {
        elicit_keys_check(task, list);
    }
}

static inline void keys_repeated(job *task, span key) {
    elicit_job_halt(task, CAUSE_DUPLICATE_KEY, key, 0);
}

/* Reverses spans that were pushed on scratch, which puts them in document order. */
void elicit_spans_reverse(span *spans, uint32_t count);

#endif
