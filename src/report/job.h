/* One call's work on one document: its cursor, its memory and its verdict so far.
 *
 *     job task;
 *     if (job_open(&task, text, &limits, arena, report)) { ...read through task.json... }
 *     return job_close(&task, false);
 *
 * A fault that ends the call (no memory, a limit, a repeated key) halts the job, which stops the
 * cursor. The readers' loops then end by themselves, and later findings are ignored. */
#ifndef ELICIT_REPORT_JOB_H
#define ELICIT_REPORT_JOB_H

#include "base/settings.h"
#include "base/workspace.h"
#include "report/finding.h"
#include "json/cursor.h"

typedef struct job {
    json_cursor json;
    workspace space;
    const settings *given;
    elicit_arena *arena;
    elicit_report *report; /* NULL if only the status is wanted */
    uint64_t muted;        /* The code_bit of each warning that the report should not get */
    uint64_t match_work;   /* The pattern engine's count */
    elicit_status status;
    /* What findings are about for now; see the DETAIL_ words. */
    uint32_t field;
    uint32_t field_name;
    uint32_t schema_start;
} job;

/* Adds a finding to the verdict and to the report. */
void elicit_job_find(job *task, const finding *found);
void elicit_job_note(job *task, cause why, span at);

/* Ends the job with this one finding. */
COLD void elicit_job_halt(job *task, cause why, span at, uint32_t number);

/* Turns the cursor's fault into the one finding, and puts the report in order. */
void elicit_job_conclude(job *task);

static inline bool job_halted(const job *task) {
    return json_stopped(&task->json);
}

static inline void job_leave_field(job *task) {
    task->field = ELICIT_NO_INDEX;
    task->field_name = 0;
}

/* Memory that the call keeps, and scratch. With no room, they halt the job and give NULL. */
static inline void *job_keep(job *task, size_t size) {
    void *const memory = workspace_keep(&task->space, size);
    if (UNLIKELY(memory == NULL)) {
        elicit_job_halt(task, CAUSE_NO_MEMORY, (span){0, 0}, 0);
    }
    return memory;
}

static inline void *job_scratch(job *task, size_t size) {
    void *const memory = workspace_scratch(&task->space, size);
    if (UNLIKELY(memory == NULL)) {
        elicit_job_halt(task, CAUSE_NO_MEMORY, (span){0, 0}, 0);
    }
    return memory;
}

/* Empties the report, so it comes first in every call. False if one of the three is misused. */
static inline bool job_arguments_fit(elicit_text text, const elicit_arena *arena,
                                     elicit_report *report) {
    if (report != NULL) {
        report->count = report->total = report->errors = 0;
        if (report->diagnostics == NULL && report->capacity != 0) {
            return false;
        }
    }
    return text_is_usable(text) && arena != NULL && arena->used <= arena->size;
}

/* Borrows every argument until job_close, which must follow either way. False if it has halted. */
static HOT_INLINE bool job_open(job *task, elicit_text text, const settings *given,
                                elicit_arena *arena, elicit_report *report) {
    task->space = workspace_open(arena);
    json_open(&task->json, text, given->max_depth,
              workspace_scratch(&task->space, JSON_BATCH * sizeof(jsmntok_t)));
    task->given = given;
    task->arena = arena;
    task->report = report;
    task->muted = 0;
    task->match_work = 0;
    task->status = ELICIT_OK;
    task->schema_start = 0;
    job_leave_field(task);
    if (UNLIKELY(text.len > given->max_bytes)) {
        elicit_job_halt(task, CAUSE_TOO_LARGE, (span){0, 0}, given->max_bytes);
    } else if (UNLIKELY(task->json.batch == NULL)) {
        elicit_job_halt(task, CAUSE_NO_MEMORY, (span){0, 0}, 0);
    }
    return !job_halted(task);
}

/* Gives the status. With `keep`, a call that succeeds leaves what it kept in the arena. */
static HOT_INLINE elicit_status job_close(job *task, bool keep) {
    if (job_halted(task) || (task->report != NULL && task->report->total != 0)) {
        elicit_job_conclude(task);
    }
    workspace_close(&task->space, task->arena, keep && task->status <= ELICIT_UNCHECKED);
    return task->status;
}

#endif
