#include "report/job.h"

#include "report/report.h"

/* What a cause does to the verdict: a status, or one of these two. */
enum {
    EFFECT_WARNING = ELICIT_OK,
    EFFECT_NEAR_MISS = ELICIT_BAD_ARGUMENT + 1
};
enum {
    EFFECT_UNCHECKED = ELICIT_UNCHECKED,
    EFFECT_INVALID = ELICIT_INVALID,
    EFFECT_BAD_SCHEMA = ELICIT_BAD_SCHEMA,
    EFFECT_BAD_JSON = ELICIT_BAD_JSON,
    EFFECT_LIMIT = ELICIT_LIMIT,
    EFFECT_NO_MEMORY = ELICIT_NO_MEMORY
};

static const struct {
    uint8_t code;
    uint8_t effect;
} cause_effects[CAUSE_COUNT] = {
#define CAUSE(name, code, effect, text, hint)                                                      \
    [CAUSE_##name] = {ELICIT_CODE_##code, EFFECT_##effect},
#include "report/causes.def"
#undef CAUSE
};

elicit_code elicit_cause_code(cause why) {
    return (elicit_code)cause_effects[why].code;
}

bool elicit_cause_is_near_miss(uint32_t why) {
    return why < CAUSE_COUNT && cause_effects[why].effect == EFFECT_NEAR_MISS;
}

static elicit_status raise_status(job *task, cause why) {
    const bool tolerant = (task->given->flags & ELICIT_TOLERANT) != 0;
    const elicit_status near_miss = tolerant ? ELICIT_OK : ELICIT_BAD_SCHEMA;
    const uint8_t effect = cause_effects[why].effect;
    const elicit_status status = effect == EFFECT_NEAR_MISS ? near_miss : (elicit_status)effect;
    if (status > task->status) {
        task->status = status;
    }
    return status;
}

static void fill_diagnostic(elicit_diagnostic *out, const job *task, const finding *found,
                            bool error) {
    memset(out, 0, sizeof *out);
    out->code = elicit_cause_code(found->why);
    out->severity = error ? ELICIT_SEVERITY_ERROR : ELICIT_SEVERITY_WARNING;
    out->keyword = found->keyword;
    out->field = task->field;
    out->offset = found->at.offset;
    out->length = found->at.length;
    out->limit_offset = found->limit.offset;
    out->limit_length = found->limit.length;
    out->detail[DETAIL_CAUSE] = found->why;
    out->detail[DETAIL_NAME] = task->field_name;
    out->detail[DETAIL_SCHEMA] = task->schema_start;
    out->detail[DETAIL_NUMBER] = found->number;
}

void elicit_job_find(job *task, const finding *found) {
    if (job_halted(task)) {
        return;
    }
    const bool error = raise_status(task, found->why) > ELICIT_UNCHECKED;
    if (task->report != NULL &&
        (error || (task->muted & code_bit(elicit_cause_code(found->why))) == 0)) {
        elicit_diagnostic diagnostic;
        fill_diagnostic(&diagnostic, task, found, error);
        elicit_report_add(task->report, &diagnostic);
    }
}

void elicit_job_note(job *task, cause why, span at) {
    elicit_job_find(task, &(finding){.why = why, .at = at});
}

/* The error that ends a job takes the place of all else in its report. */
static void record_only(job *task, cause why, span at, uint32_t number) {
    elicit_report *const report = task->report;
    raise_status(task, why);
    if (report == NULL) {
        return;
    }
    report->total = report->errors = 1;
    report->count = report->capacity != 0;
    if (report->count != 0) {
        fill_diagnostic(report->diagnostics, task,
                        &(finding){.why = why, .at = at, .number = number}, true);
    }
}

void elicit_job_halt(job *task, cause why, span at, uint32_t number) {
    if (!job_halted(task)) {
        elicit_json_fail(&task->json, JSON_STOPPED, at.offset);
        record_only(task, why, at, number);
    }
}

void elicit_job_conclude(job *task) {
    static const uint8_t fault_causes[] = {
        [JSON_TOO_DEEP] = CAUSE_TOO_DEEP,
        [JSON_EMPTY] = CAUSE_EMPTY,
        [JSON_CUT_SHORT] = CAUSE_CUT_SHORT,
        [JSON_NO_VALUE] = CAUSE_NO_VALUE,
        [JSON_NO_KEY] = CAUSE_NO_KEY,
        [JSON_NO_COLON] = CAUSE_NO_COLON,
        [JSON_NO_COMMA_OR_BRACE] = CAUSE_NO_COMMA_OR_BRACE,
        [JSON_NO_COMMA_OR_BRACKET] = CAUSE_NO_COMMA_OR_BRACKET,
        [JSON_TRAILING_COMMA] = CAUSE_TRAILING_COMMA,
        [JSON_TRAILING_TEXT] = CAUSE_TRAILING_TEXT,
        [JSON_BAD_NUMBER] = CAUSE_BAD_NUMBER,
        [JSON_OPEN_STRING] = CAUSE_OPEN_STRING,
        [JSON_RAW_CONTROL] = CAUSE_RAW_CONTROL,
        [JSON_BAD_ESCAPE] = CAUSE_BAD_ESCAPE,
        [JSON_BAD_UTF8] = CAUSE_BAD_UTF8,
        [JSON_LONE_SURROGATE] = CAUSE_LONE_SURROGATE,
    };
    const json_cursor *const json = &task->json;
    if (json->fault > JSON_STOPPED) {
        const bool on_a_byte = json->fault != JSON_EMPTY && json->fault != JSON_CUT_SHORT;
        job_leave_field(task);
        record_only(task, (cause)fault_causes[json->fault], (span){json->fault_at, on_a_byte},
                    task->given->max_depth);
    }
    if (task->report != NULL) {
        elicit_report_order(task->report);
    }
}
