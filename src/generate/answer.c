/* Answers: which fields to fill, which rule to break, and the result around the content. */
#include <elicit/generate.h>

#include "generate/answer_choices.h"
#include "generate/answer_number.h"
#include "generate/answer_string.h"
#include "generate/draw.h"
#include "generate/quote.h"

enum {
    ANSWER_DEPTH = 3 /* A result, its content, and a value in that */
};

static elicit_status answer_boolean(answer_generator *answer, elicit_code code) {
    bool value = draw_one_in(answer->g, 2);
    if (answer->field.option_count == 1) {
        value = text_equal(answer_option(answer, 0).value, TEXT_OF("true")) ==
                (code == ELICIT_CODE_NONE);
    } else if (code != ELICIT_CODE_NONE) {
        return ELICIT_INVALID;
    }
    elicit_write_raw(&answer->g->out, value ? "true" : "false");
    return ELICIT_OK;
}

static elicit_status answer_of_kind(answer_generator *answer, elicit_code code) {
    switch (answer->field.kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return elicit_generator_number(answer, code);
    case ELICIT_FIELD_BOOLEAN: return answer_boolean(answer, code);
    case ELICIT_FIELD_MULTIPLE_CHOICE: return elicit_generator_choices(answer, code);
    default: return elicit_generator_string(answer, code);
    }
}

static elicit_status answer_of_other_type(answer_generator *answer) {
    /* Each row starts with values that a server which coerces types would accept. */
    static const char *const others[][5] = {
        [ELICIT_FIELD_STRING] = {"0", "true", "1.5", "[\"a\"]", "{}"},
        [ELICIT_FIELD_NUMBER] = {"\"1.5\"", "true", "\"NaN\"", "[]", "{}"},
        [ELICIT_FIELD_INTEGER] = {"\"1\"", "false", "\"\"", "[1]", "{}"},
        [ELICIT_FIELD_BOOLEAN] = {"\"false\"", "0", "1", "[]", "{}"},
        [ELICIT_FIELD_CHOICE] = {"0", "true", "-1", "[]", "{}"},
        [ELICIT_FIELD_MULTIPLE_CHOICE] = {"\"a,b\"", "\"[]\"", "0", "true", "{}"},
    };
    const elicit_field_kind kind = answer->field.kind;
    const writer before = answer->g->out;
    /* A fraction, or an element that is no string. */
    if ((kind == ELICIT_FIELD_INTEGER || kind == ELICIT_FIELD_MULTIPLE_CHOICE) &&
        draw_one_in(answer->g, 2) && answer_of_kind(answer, ELICIT_CODE_TYPE) == ELICIT_OK) {
        return ELICIT_OK;
    }
    answer->g->out = before;
    elicit_write_raw(&answer->g->out, DRAW_FROM(answer->g, others[kind]));
    return ELICIT_OK;
}

/* Writes the current field's member so that it breaks only the rule of `code`. On failure it writes
 * nothing. */
static elicit_status answer_member(answer_generator *answer, elicit_code code) {
    generator *const g = answer->g;
    const writer before = g->out;
    const size_t start = generator_begin_item(g);
    elicit_status status = ELICIT_OK;
    elicit_quote_text(g, answer->field.name);
    elicit_write_byte(&g->out, ':');
    if (code == ELICIT_CODE_NULL_VALUE) {
        elicit_write_raw(&g->out, "null");
    } else {
        status =
            code == ELICIT_CODE_TYPE ? answer_of_other_type(answer) : answer_of_kind(answer, code);
    }
    if (status == ELICIT_OK && g->out.length > g->settings.max_bytes) {
        status = ELICIT_LIMIT;
    }
    if (status != ELICIT_OK) {
        g->out = before;
    } else if (code != ELICIT_CODE_NONE) {
        elicit_generator_label(g, start, ELICIT_INVALID, code);
    }
    return status;
}

static elicit_status answer_valid_member(answer_generator *answer) {
    if (answer->field.required) {
        return answer_member(answer, ELICIT_CODE_NONE);
    }
    if (elicit_draw(answer->g, 4) != 0) {
        answer_member(answer, ELICIT_CODE_NONE);
    }
    return ELICIT_OK;
}

/* Adds a member that some parsers take for the current field, after the field's own. */
static bool answer_confusable(answer_generator *answer) {
    generator *const g = answer->g;
    string_sample name;
    if (!elicit_sample_near(&name, answer->field.name, !draw_one_in(g, 2), "\\u0000x") ||
        elicit_field_find(answer->schema, sample_text(&name)) != ELICIT_NO_INDEX) {
        return false;
    }
    /* The label names a field, so the name must resemble no other. */
    for (uint32_t i = 0; i < elicit_field_count(answer->schema); i++) {
        elicit_field other;
        elicit_field_get(&other, answer->schema, i);
        size_t same = 0;
        while (same < other.name.len && same < name.length && name.bytes[same] != '\0' &&
               ascii_fold(other.name.ptr[same]) == ascii_fold(name.bytes[same])) {
            same++;
        }
        const bool alike = (same == name.length || name.bytes[same] == '\0') &&
                           (same == other.name.len || other.name.ptr[same] == '\0');
        if (alike && (i != answer->index || same != other.name.len)) {
            return false;
        }
    }
    if (answer_valid_member(answer) != ELICIT_OK) {
        return false;
    }
    const size_t start = generator_begin_item(g);
    elicit_quote_sample(g, &name);
    elicit_write_raw(&g->out, ":\"unchecked\"");
    elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_CONFUSABLE_FIELD);
    return true;
}

/* Whether the field has the rule at all. It may still be impossible to break that rule alone. */
static bool answer_has_rule(const answer_generator *answer, elicit_code code) {
    const elicit_field *const field = &answer->field;
    switch (code) {
    case ELICIT_CODE_REQUIRED: return field->required;
    case ELICIT_CODE_NULL_VALUE: return (answer->g->settings.flags & ELICIT_NULL_IS_ABSENT) == 0;
    case ELICIT_CODE_ENUM: return field->option_count != 0;
    case ELICIT_CODE_MIN_LENGTH: return field->min_length != 0;
    case ELICIT_CODE_MAX_LENGTH: return field->max_length != ELICIT_UNBOUNDED;
    case ELICIT_CODE_FORMAT: return field->format != ELICIT_FORMAT_NONE;
    case ELICIT_CODE_PATTERN: return field->pattern.ptr != NULL;
    case ELICIT_CODE_MINIMUM: return field->minimum.ptr != NULL;
    case ELICIT_CODE_MAXIMUM: return field->maximum.ptr != NULL;
    case ELICIT_CODE_MULTIPLE_OF: return field->multiple_of.ptr != NULL;
    case ELICIT_CODE_MIN_ITEMS: return field->min_items != 0;
    case ELICIT_CODE_MAX_ITEMS: return field->max_items != ELICIT_UNBOUNDED;
    case ELICIT_CODE_DUPLICATE_CHOICE: return field->unique_items;
    default: return true;
    }
}

static bool answer_break_rule(answer_generator *answer, elicit_code code) {
    if (code == ELICIT_CODE_REQUIRED) {
        answer->g->label.code = code;
        return true;
    }
    return code == ELICIT_CODE_CONFUSABLE_FIELD ? answer_confusable(answer)
                                                : answer_member(answer, code) == ELICIT_OK;
}

static elicit_status answer_invalid_member(answer_generator *answer) {
    /* The weights favour the rules that not every field has. */
    static const struct {
        elicit_code code;
        uint32_t weight;
    } weighted_codes[] = {
        {ELICIT_CODE_TYPE, 3},
        {ELICIT_CODE_REQUIRED, 2},
        {ELICIT_CODE_NULL_VALUE, 1},
        {ELICIT_CODE_CONFUSABLE_FIELD, 1},
        {ELICIT_CODE_ENUM, 4},
        {ELICIT_CODE_MIN_LENGTH, 4},
        {ELICIT_CODE_MAX_LENGTH, 4},
        {ELICIT_CODE_FORMAT, 4},
        {ELICIT_CODE_PATTERN, 4},
        {ELICIT_CODE_MINIMUM, 4},
        {ELICIT_CODE_MAXIMUM, 4},
        {ELICIT_CODE_MULTIPLE_OF, 4},
        {ELICIT_CODE_MIN_ITEMS, 4},
        {ELICIT_CODE_MAX_ITEMS, 4},
        {ELICIT_CODE_DUPLICATE_CHOICE, 4},
    };
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(weighted_codes); i++) {
        total += answer_has_rule(answer, weighted_codes[i].code) ? weighted_codes[i].weight : 0;
    }
    uint32_t chosen = elicit_draw(answer->g, total);
    answer->g->label.field = answer->index;
    for (size_t i = 0; i < COUNT_OF(weighted_codes); i++) {
        const uint32_t weight =
            answer_has_rule(answer, weighted_codes[i].code) ? weighted_codes[i].weight : 0;
        if (weight > chosen && answer_break_rule(answer, weighted_codes[i].code)) {
            return ELICIT_OK;
        }
        chosen -= weight > chosen ? chosen : weight;
    }
    return answer_member(answer, ELICIT_CODE_TYPE);
}

/* Adds a member whose name resembles no field's, because no field's name starts with "+". A closed
 * form refuses any such member, and every form refuses one whose value is an object. */
static bool answer_unknown_member(answer_generator *answer) {
    generator *const g = answer->g;
    const bool closed = elicit_schema_is_closed(answer->schema);
    for (uint32_t i = 0; i < elicit_field_count(answer->schema); i++) {
        elicit_field_get(&answer->field, answer->schema, i);
        if (answer->field.name.len != 0 && answer->field.name.ptr[0] == '+') {
            return false;
        }
    }
    const size_t start = generator_member(g, "+extra", closed ? "true" : "{}");
    elicit_generator_label(g, start, ELICIT_INVALID,
                           closed ? ELICIT_CODE_UNKNOWN_FIELD : ELICIT_CODE_TYPE);
    return true;
}

/* Writes the content up to its closing brace. The field at index `invalid_field`, if there is one,
 * breaks a rule. */
static elicit_status answer_fields(answer_generator *answer, uint32_t invalid_field) {
    permutation order = {.count = elicit_field_count(answer->schema), .stride = 1};
    if (draw_one_in(answer->g, 4)) {
        order = elicit_draw_permutation(answer->g, order.count);
    }
    elicit_write_byte(&answer->g->out, '{');
    for (uint32_t i = 0; i < order.count; i++) {
        answer->index = permutation_next(&order);
        elicit_field_get(&answer->field, answer->schema, answer->index);
        const elicit_status status = answer->index == invalid_field ? answer_invalid_member(answer)
                                                                    : answer_valid_member(answer);
        if (status != ELICIT_OK) {
            answer->g->label.field = answer->index;
            return status;
        }
    }
    return ELICIT_OK;
}

/* `start` is where the content starts, or the member that holds it. */
static elicit_status answer_content(answer_generator *answer, size_t start, bool invalid) {
    static const char *const non_objects[] = {"[]", "\"{}\"", "0", "true"};
    generator *const g = answer->g;
    const writer before = g->out;
    const uint32_t count = elicit_field_count(answer->schema);
    const bool in_field = invalid && count != 0 && !draw_one_in(g, 12);
    const elicit_status status = answer_fields(answer, in_field ? elicit_draw(g, count) : count);
    if (status != ELICIT_OK) {
        return status;
    }
    if (invalid && !in_field && (draw_one_in(g, 4) || !answer_unknown_member(answer))) {
        g->out = before;
        elicit_write_raw(&g->out, DRAW_FROM(g, non_objects));
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_TYPE);
        return ELICIT_OK;
    }
    elicit_write_byte(&g->out, '}');
    if (g->label.code == ELICIT_CODE_REQUIRED) {
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_REQUIRED);
    }
    return ELICIT_OK;
}

static elicit_status answer_result(answer_generator *answer, bool invalid) {
    static const char *const non_actions[] = {"\"Accept\"", "\"reject\"", "\"\"", "true", "null"};
    generator *const g = answer->g;
    elicit_status status = ELICIT_OK;
    elicit_write_byte(&g->out, '{');
    if (!draw_one_in(g, 12)) {
        const bool action_last = draw_one_in(g, 4);
        elicit_write_raw(&g->out, action_last ? "" : "\"action\":\"accept\"");
        status = answer_content(answer, generator_member(g, "content", ""), invalid);
        elicit_write_raw(&g->out, action_last ? ",\"action\":\"accept\"" : "");
    } else if (invalid) {
        const size_t start = generator_member(g, "action", DRAW_FROM(g, non_actions));
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_BAD_ACTION);
    } else {
        generator_member(g, "action", draw_one_in(g, 2) ? "\"cancel\"" : "\"decline\"");
    }
    elicit_write_byte(&g->out, '}');
    return status;
}

elicit_status elicit_generate_answer(elicit_source *dice, uint32_t flags,
                                     const elicit_schema *schema, elicit_label *label, char *buffer,
                                     size_t size, size_t *needed) {
    const uint32_t known = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_RESULT;
    generator g;
    if (!elicit_generator_open(&g, dice, flags, known, buffer, size, needed) || schema == NULL) {
        return elicit_generator_close(&g, ELICIT_BAD_ARGUMENT, dice, label);
    }
    g.settings = elicit_generator_schema_settings(schema);
    answer_generator answer = {.g = &g, .schema = schema};
    const bool invalid = generator_has_flag(&g, ELICIT_GENERATE_INVALID);
    elicit_status status = ELICIT_LIMIT;
    if (g.settings.max_depth >= ANSWER_DEPTH) {
        status = generator_has_flag(&g, ELICIT_GENERATE_RESULT)
                     ? answer_result(&answer, invalid)
                     : answer_content(&answer, 0, invalid);
    }
    return elicit_generator_close(&g, status, dice, label);
}
