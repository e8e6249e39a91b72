#include "report/context.h"

#include "report/report.h"

/* What a cause does to the status: a status, or one of these two. */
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

elicit_code elicit_cause_code(cause_id cause) {
    return (elicit_code)cause_effects[cause].code;
}

bool elicit_cause_is_near_miss(uint32_t cause) {
    return cause < CAUSE_COUNT && cause_effects[cause].effect == EFFECT_NEAR_MISS;
}

static elicit_status raise_status(call_context *context, cause_id cause) {
    const bool tolerant = (context->settings->flags & ELICIT_TOLERANT) != 0;
    const elicit_status near_miss = tolerant ? ELICIT_OK : ELICIT_BAD_SCHEMA;
    const uint8_t effect = cause_effects[cause].effect;
    const elicit_status status = effect == EFFECT_NEAR_MISS ? near_miss : (elicit_status)effect;
    if (status > context->status) {
        context->status = status;
    }
    return status;
}

static void fill_diagnostic(elicit_diagnostic *out, const call_context *context,
                            const pending_diagnostic *found, bool error) {
    memset(out, 0, sizeof *out);
    out->code = elicit_cause_code(found->cause);
    out->severity = error ? ELICIT_SEVERITY_ERROR : ELICIT_SEVERITY_WARNING;
    out->keyword = found->keyword;
    out->field = context->field_index;
    out->offset = found->at.offset;
    out->length = found->at.length;
    out->limit_offset = found->limit.offset;
    out->limit_length = found->limit.length;
    out->detail[DETAIL_CAUSE] = found->cause;
    out->detail[DETAIL_NAME] = context->field_name;
    out->detail[DETAIL_SCHEMA] = context->schema_start;
    out->detail[DETAIL_NUMBER] = found->number;
}

void elicit_diagnose_pending(call_context *context, const pending_diagnostic *found) {
    if (context_halted(context)) {
        return;
    }
    const bool error = raise_status(context, found->cause) > ELICIT_UNCHECKED;
    if (context->report != NULL &&
        (error || (context->muted & code_bit(elicit_cause_code(found->cause))) == 0)) {
        elicit_diagnostic diagnostic;
        fill_diagnostic(&diagnostic, context, found, error);
        elicit_report_add(context->report, &diagnostic);
    }
}

void elicit_diagnose(call_context *context, cause_id cause, span at) {
    elicit_diagnose_pending(context, &(pending_diagnostic){.cause = cause, .at = at});
}

/* The error that ends a job takes the place of all else in its report. */
static void record_only(call_context *context, cause_id cause, span at, uint32_t number) {
    elicit_report *const report = context->report;
    raise_status(context, cause);
    if (report == NULL) {
        return;
    }
    report->total = report->errors = 1;
    report->count = report->capacity != 0;
    if (report->count != 0) {
        fill_diagnostic(report->diagnostics, context,
                        &(pending_diagnostic){.cause = cause, .at = at, .number = number}, true);
    }
}

void elicit_context_halt(call_context *context, cause_id cause, span at, uint32_t number) {
    if (!context_halted(context)) {
        elicit_json_fail(&context->cursor, JSON_STOPPED, at.offset);
        record_only(context, cause, at, number);
    }
}

void elicit_context_conclude(call_context *context) {
    static const uint8_t json_error_causes[] = {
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
    const json_cursor *const cursor = &context->cursor;
    if (cursor->error > JSON_STOPPED) {
        const bool on_a_byte = cursor->error != JSON_EMPTY && cursor->error != JSON_CUT_SHORT;
        context_leave_field(context);
        record_only(context, (cause_id)json_error_causes[cursor->error],
                    (span){cursor->error_at, on_a_byte}, context->settings->max_depth);
    }
    if (context->report != NULL) {
        elicit_report_order(context->report);
    }
}
