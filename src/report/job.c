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

static void record_finding(job *task, const finding *found) {
    const bool error = raise_status(task, found->why) > ELICIT_UNCHECKED;
    const elicit_code code = elicit_cause_code(found->why);
    if (task->report == NULL || (!error && (task->muted & code_bit(code)) != 0)) {
        return;
    }
    const elicit_diagnostic diagnostic = {
        .code = code,
        .severity = error ? ELICIT_SEVERITY_ERROR : ELICIT_SEVERITY_WARNING,
        .keyword = found->keyword,
        .field = task->field,
        .offset = found->at.offset,
        .length = found->at.length,
        .limit_offset = found->limit.offset,
        .limit_length = found->limit.length,
        .detail = {[DETAIL_CAUSE] = found->why,
                   [DETAIL_NAME] = task->field_name,
                   [DETAIL_SCHEMA] = task->schema_start,
                   [DETAIL_NUMBER] = found->number},
    };
    elicit_report_add(task->report, &diagnostic);
}

void elicit_job_find(job *task, const finding *found) {
    if (!job_halted(task)) {
        record_finding(task, found);
    }
}

void elicit_job_note(job *task, cause why, span at) {
    elicit_job_find(task, &(finding){.why = why, .at = at});
}

void elicit_job_count(job *task, cause why) {
    raise_status(task, why);
}

static void record_only(job *task, cause why, span at, uint32_t number) {
    if (task->report != NULL) {
        task->report->count = task->report->total = task->report->errors = 0;
    }
    record_finding(task, &(finding){.why = why, .at = at, .number = number});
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
