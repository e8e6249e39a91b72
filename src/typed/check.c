#include "typed/check.h"

#include "form/choices.h"
#include "form/format.h"
#include "form/hint.h"
#include "form/model.h"
#include "typed/meant.h"
#include "typed/shortcut.h"
#include "json/decimal.h"
#include "json/writer.h"

static elicit_problem problem_of(elicit_reason reason, elicit_keyword keyword) {
    return (elicit_problem){.reason = reason, .keyword = keyword};
}

static bool field_takes(const form_field *field, const elicit_value *value) {
    const json_kind kind = field_json_kind(field);
    switch (value->kind) {
    case ELICIT_VALUE_ABSENT: return true;
    case ELICIT_VALUE_TEXT: return kind != JSON_ARRAY && text_is_usable(value->text);
    case ELICIT_VALUE_NUMBER: return kind == JSON_NUMBER && text_is_usable(value->text);
    case ELICIT_VALUE_INTEGER: return kind == JSON_NUMBER;
    case ELICIT_VALUE_BOOLEAN: return kind == JSON_BOOLEAN;
    case ELICIT_VALUE_OPTION: return kind != JSON_ARRAY && field->options != NULL;
    case ELICIT_VALUE_CHOICES:
        return kind == JSON_ARRAY && (value->choices != NULL || value->choice_count == 0);
    default: return false;
    }
}

/* ---- Single values ---- */

static elicit_text typed_text(typed_value *out, const schema_source *source,
                              const form_field *field, const elicit_value *value) {
    writer digits;
    switch (value->kind) {
    case ELICIT_VALUE_BOOLEAN: return value->boolean ? TEXT_OF("true") : TEXT_OF("false");
    case ELICIT_VALUE_OPTION: return option_text(source, field, value->option);
    case ELICIT_VALUE_INTEGER:
        elicit_writer_open(&digits, out->digits, sizeof out->digits, NULL);
        elicit_write_integer(&digits, value->integer);
        return (elicit_text){out->digits, digits.length};
    default: return value->text.len != 0 ? value->text : TEXT_OF("");
    }
}

/* Whether the text is a number but for a comma in place of its point. */
static bool has_decimal_comma(elicit_text text) {
    const char *const comma = memchr(text.ptr, ',', text.len);
    if (comma == NULL) {
        return false;
    }
    const elicit_text before = {text.ptr, (size_t)(comma - text.ptr)};
    bool digits = before.len + 1 < text.len;
    for (size_t i = before.len + 1; i < text.len; i++) {
        digits &= ascii_is_digit(text.ptr[i]);
    }
    return digits && elicit_decimal_is_number(before);
}

/* Whether the text is a number whose point may part the thousands, as in "25.000" or "1.000.000".
 */
static bool has_grouping_point(elicit_text text) {
    size_t length = text.len;
    while (length > 4 && text.ptr[length - 4] == '.' && ascii_is_digit(text.ptr[length - 3]) &&
           ascii_is_digit(text.ptr[length - 2]) && ascii_is_digit(text.ptr[length - 1])) {
        length -= 4;
    }
    return length != text.len && elicit_decimal_is_number((elicit_text){text.ptr, length}) &&
           text.ptr[text.ptr[0] == '-'] != '0';
}

/* Checks that the text is a value of its kind at all, and counts the code points of a string. */
static elicit_reason read_typed_text(scalar *value, const form_field *field) {
    const elicit_text text = value->text;
    if (value->kind == JSON_BOOLEAN) {
        return text_equal(text, TEXT_OF("true")) || text_equal(text, TEXT_OF("false"))
                   ? ELICIT_REASON_NONE
                   : ELICIT_REASON_NOT_BOOLEAN;
    }
    if (value->kind == JSON_STRING) {
        return elicit_count_points(&value->points, text) ? ELICIT_REASON_NONE
                                                         : ELICIT_REASON_NOT_UTF8;
    }
    if (elicit_decimal_is_number(text)) {
        return ELICIT_REASON_NONE;
    }
    if (has_decimal_comma(text)) {
        return ELICIT_REASON_DECIMAL_COMMA;
    }
    return field->kind == ELICIT_FIELD_INTEGER ? ELICIT_REASON_NOT_INTEGER
                                               : ELICIT_REASON_NOT_NUMBER;
}

static elicit_problem first_problem(const form_field *field, keyword_set broken) {
    const elicit_keyword keyword = first_keyword(broken);
    return problem_of(elicit_broken_keyword(keyword, (elicit_format)field->format).reason, keyword);
}

static elicit_problem check_typed_single(typed_value *out, call_context *context,
                                         const schema_source *source, const form_field *field,
                                         const elicit_value *value) {
    if (value->kind == ELICIT_VALUE_OPTION && value->option >= field_option_count(field)) {
        return first_problem(field, keyword_bit(field->options->keyword));
    }
    out->single.text = typed_text(out, source, field, value);
    if (out->single.text.len > context->settings->max_bytes) {
        return problem_of(ELICIT_REASON_PAST_LIMIT, ELICIT_KEYWORD_NONE);
    }
    if (value->kind == ELICIT_VALUE_TEXT && field->kind == ELICIT_FIELD_INTEGER &&
        has_grouping_point(out->single.text)) {
        return problem_of(ELICIT_REASON_AMBIGUOUS_POINT, ELICIT_KEYWORD_TYPE);
    }
    elicit_problem problem = problem_of(read_typed_text(&out->single, field), ELICIT_KEYWORD_TYPE);
    if (problem.reason != ELICIT_REASON_NONE) {
        problem.detail =
            out->single.kind == JSON_NUMBER ? elicit_character_hint(out->single.text) : HINT_NONE;
        return problem;
    }
    const value_check result = elicit_check_scalar(context, source, field, &out->single);
    if (result.long_exponent) {
        return problem_of(ELICIT_REASON_PAST_LIMIT, ELICIT_KEYWORD_NONE);
    }
    if (first_keyword(result.broken) == ELICIT_KEYWORD_FORMAT &&
        field->format == ELICIT_FORMAT_DATE_TIME && elicit_lacks_offset(out->single.text)) {
        return problem_of(ELICIT_REASON_NO_OFFSET, ELICIT_KEYWORD_FORMAT);
    }
    if (result.broken == 0 && result.unchecked) {
        return problem_of(ELICIT_REASON_UNCHECKED, ELICIT_KEYWORD_PATTERN);
    }
    problem = first_problem(field, result.broken);
    if (problem.keyword == ELICIT_KEYWORD_FORMAT) {
        problem.detail = elicit_format_hint(out->single.text, (elicit_format)field->format);
    }
    return problem;
}

/* ---- Any value ---- */

static elicit_status reason_status(elicit_reason reason) {
    switch (reason) {
    case ELICIT_REASON_NONE: return ELICIT_OK;
    case ELICIT_REASON_UNCHECKED: return ELICIT_UNCHECKED;
    case ELICIT_REASON_PAST_LIMIT: return ELICIT_LIMIT;
    default: return ELICIT_INVALID;
    }
}

elicit_status elicit_typed_check(typed_value *out, call_context *context,
                                 const elicit_schema *schema, uint32_t index,
                                 const elicit_value *value, elicit_problem *problem) {
    const form_field *const field = schema->fields[index];
    const elicit_value field_default = elicit_field_default(&schema->source, field);
    const elicit_value meant = elicit_value_meant(value, &field_default);

    elicit_problem found = {0};
    *out = (typed_value){.single.kind = field_json_kind(field)};
    if (!field_takes(field, &meant) || !elicit_value_is_coherent(&meant)) {
        *problem = (elicit_problem){.field = index};
        return ELICIT_BAD_ARGUMENT;
    }
    if (meant.kind == ELICIT_VALUE_ABSENT) {
        out->single.kind = JSON_NONE;
        if (bitset_has(schema->required, index)) {
            found = problem_of(ELICIT_REASON_REQUIRED, ELICIT_KEYWORD_REQUIRED);
        }
    } else if (meant.kind == ELICIT_VALUE_CHOICES) {
        out->choices = meant.choices;
        out->choice_count = meant.choice_count;
        found = first_problem(
            field, elicit_check_choices(context, field, meant.choices, meant.choice_count));
    } else {
        found = check_typed_single(out, context, &schema->source, field, &meant);
    }

    if (context_halted(context)) {
        *problem = no_problem();
        return context->status;
    }
    if (found.reason != ELICIT_REASON_NONE) {
        const span limit = broken_limit(field, found.keyword);
        *problem = (elicit_problem){
            .reason = found.reason,
            .keyword = found.keyword,
            .field = index,
            .detail = found.detail,
            .cause = hint_reason((hint_id)found.detail),
            .limit = {limit.length != 0 ? schema->source.text + limit.offset : NULL, limit.length}};
    }
    return reason_status(found.reason);
}

elicit_status elicit_field_check(const elicit_schema *schema, uint32_t field,
                                 const elicit_value *value, elicit_arena *arena,
                                 elicit_problem *problem) {
    elicit_problem unwanted;
    problem = problem != NULL ? problem : &unwanted;
    *problem = no_problem();
    if (!arguments_are_usable(TEXT_OF(""), arena, NULL) || value == NULL ||
        field >= elicit_field_count(schema)) {
        return ELICIT_BAD_ARGUMENT;
    }
    if (WITH_FAST_PATHS && !value->is_default &&
        elicit_typed_shortcut(schema, schema->fields[field], value)) {
        return ELICIT_OK;
    }
    call_context context;
    typed_value typed;
    const elicit_status status =
        context_open(&context, TEXT_OF(""), &schema->settings, arena, NULL)
            ? elicit_typed_check(&typed, &context, schema, field, value, problem)
            : context.status;
    context_close(&context, false);
    return status;
}
