#include "report/context.h"

#include "report/hint.h"
#include "report/report.h"
#include "json/string.h"

/* Raises the call's status to what the cause calls for, and gives whether that is an error. */
static bool raise_status(call_context *context, cause_effect effect) {
    elicit_status status = (elicit_status)effect;
    if (effect == EFFECT_NEAR_MISS) {
        status = (context->settings->flags & ELICIT_TOLERANT) != 0 ? ELICIT_OK : ELICIT_BAD_SCHEMA;
    } else if (effect == EFFECT_ADVICE) {
        status = ELICIT_OK;
    }
    if (status > context->status) {
        context->status = status;
    }
    return status > ELICIT_UNCHECKED;
}

static HOT_INLINE void fill_diagnostic(elicit_diagnostic *out, const call_context *context,
                                       const pending_diagnostic *pending, bool error) {
    memset(out, 0, sizeof *out);
    out->code = elicit_cause_code(pending->cause);
    out->severity = error ? ELICIT_SEVERITY_ERROR : ELICIT_SEVERITY_WARNING;
    out->keyword = pending->keyword;
    out->field = context->field_index;
    out->offset = pending->at.offset;
    out->length = pending->at.length;
    out->limit_offset = pending->limit.offset;
    out->limit_length = pending->limit.length;
    out->detail[DETAIL_CAUSE] = pending->cause;
    out->detail[DETAIL_NAME] = context->field_name;
    out->detail[DETAIL_SCHEMA] = context->schema_start;
    out->detail[DETAIL_NUMBER] = pending->number;
    out->request = context->request_index;
    if (out->code == ELICIT_CODE_UNSAFE_URL || (WITH_ADVICE && out->code == ELICIT_CODE_FORMAT)) {
        out->cause = hint_reason(pending->number);
    }
}

void elicit_diagnose_pending(call_context *context, const pending_diagnostic *pending) {
    if (context_halted(context)) {
        return;
    }
    const cause_effect effect = elicit_cause_effect(pending->cause);
    const bool error = raise_status(context, effect);
    if (context->report != NULL && (effect != EFFECT_ADVICE || wants_advice(context))) {
        elicit_diagnostic diagnostic;
        fill_diagnostic(&diagnostic, context, pending, error);
        elicit_report_add(context->report, &diagnostic);
        if (WITH_FAST_PATHS && context->has_log) {
            elicit_report_add(&context->report[1], &diagnostic);
        }
    }
}

void elicit_diagnose(call_context *context, cause_id cause, span at) {
    elicit_diagnose_pending(context, &(pending_diagnostic){.cause = cause, .at = at});
}

void elicit_diagnose_keyword(call_context *context, cause_id cause, elicit_keyword keyword,
                             span at) {
    elicit_diagnose_pending(context,
                            &(pending_diagnostic){.cause = cause, .keyword = keyword, .at = at});
}

/* The error that ends a call takes the place of all else in its report. */
static void record_only(call_context *context, cause_id cause, span at, uint32_t number) {
    elicit_report *const report = context->report;
    raise_status(context, elicit_cause_effect(cause));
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
    static const cause_id json_error_causes[] = {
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
        record_only(context, json_error_causes[cursor->error], (span){cursor->error_at, on_a_byte},
                    context->settings->max_depth);
    }
    if (context->report != NULL) {
        elicit_report_order(context->report);
    }
}

elicit_text elicit_context_string(call_context *context, json_token string) {
    const elicit_text raw = span_text(context->cursor.text, json_inside(string.at));
    if (!string.escaped) {
        return raw;
    }
    char *const decoded = context_scratch(context, raw.len);
    return decoded != NULL ? (elicit_text){decoded, elicit_string_decode(decoded, raw)}
                           : TEXT_OF("");
}
