/* Typed reads of an answer that validation has kept. */
#include "answer/content.h"
#include "answer/result.h"
#include "form/check.h"
#include "form/model.h"
#include "typed/number.h"

elicit_status elicit_read_result(elicit_action *action, const elicit_answer **answer,
                                 const elicit_schema *schema, elicit_text result,
                                 elicit_arena *arena, elicit_report *report) {
    if (answer != NULL) {
        *answer = NULL;
    }
    /* With nowhere to put the answer, the call is as misused as one with no schema. */
    return elicit_result_check(action, answer, answer != NULL ? schema : NULL, result, arena,
                               report);
}

elicit_status elicit_read_content(const elicit_answer **answer, const elicit_schema *schema,
                                  elicit_text content, elicit_arena *arena, elicit_report *report) {
    if (answer != NULL) {
        *answer = NULL;
    }
    if (!arguments_are_usable(content, arena, report) || answer == NULL || schema == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    call_context context;
    elicit_answer *kept = NULL;
    if (context_open(&context, content, &schema->settings, arena, report)) {
        const json_token opening = elicit_json_slow_value(&context.cursor);
        if (opening.kind != JSON_OBJECT) {
            content_refuse(&context, CAUSE_CONTENT_KIND, opening);
        } else {
            kept = answer_keep(&context, schema);
        }
        if (kept != NULL) {
            elicit_content_check(&context, schema, opening, kept->values);
        }
        json_finish(&context.cursor);
    }
    const elicit_status status = context_close(&context, true);
    *answer = status <= ELICIT_UNCHECKED ? kept : NULL;
    return status;
}

const elicit_value *elicit_answer_find(const elicit_answer *answer, elicit_text name) {
    static const elicit_value absent = {.option = ELICIT_NO_INDEX};
    const uint32_t field = elicit_field_find(answer != NULL ? answer->schema : NULL, name);
    if (answer == NULL || field == ELICIT_NO_INDEX) {
        return NULL;
    }
    return answer->values[field].kind != ELICIT_VALUE_ABSENT ? &answer->values[field] : &absent;
}

elicit_status elicit_answer_get(elicit_value *out, const elicit_answer *answer, uint32_t field) {
    if (out == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    const bool exists = answer != NULL && field < answer->schema->names.count;
    const bool present = exists && answer->values[field].kind != ELICIT_VALUE_ABSENT;
    *out = present ? answer->values[field] : absent_value();
    return exists ? ELICIT_OK : ELICIT_BAD_ARGUMENT;
}

elicit_status elicit_answer_get_or_default(elicit_value *out, const elicit_answer *answer,
                                           uint32_t field) {
    const elicit_status status = elicit_answer_get(out, answer, field);
    if (status == ELICIT_OK && out->kind == ELICIT_VALUE_ABSENT) {
        *out = elicit_field_default(&answer->schema->source, answer->schema->fields[field]);
    }
    return status;
}

elicit_status elicit_value_fixed(int64_t *out, const elicit_value *value, uint32_t decimals) {
    decimal number;
    if (out != NULL) {
        *out = 0;
    }
    const elicit_status status = value_decimal(&number, out, value);
    if (status != ELICIT_OK) {
        return status;
    }
    number.point += number.count != 0 ? decimals : 0;
    if (!elicit_decimal_int64(out, &number)) {
        *out = 0;
        return decimal_is_integer(&number) ? ELICIT_LIMIT : ELICIT_INVALID;
    }
    return ELICIT_OK;
}

elicit_status elicit_value_int64(int64_t *out, const elicit_value *value) {
    return elicit_value_fixed(out, value, 0);
}

elicit_status elicit_value_boolean(bool *out, const elicit_value *value) {
    const bool is_boolean = value != NULL && value->kind == ELICIT_VALUE_BOOLEAN;
    if (out != NULL) {
        *out = is_boolean && value->boolean;
    }
    if (out == NULL || value == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    return is_boolean ? ELICIT_OK : ELICIT_INVALID;
}

elicit_status elicit_value_option(uint32_t *out, const elicit_value *value) {
    if (out != NULL) {
        *out = ELICIT_NO_INDEX;
    }
    if (out == NULL || value == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (value->kind == ELICIT_VALUE_OPTION || value->kind == ELICIT_VALUE_NUMBER ||
        value->kind == ELICIT_VALUE_BOOLEAN) {
        *out = value->option;
    }
    return *out != ELICIT_NO_INDEX ? ELICIT_OK : ELICIT_INVALID;
}
