/* Answers: which fields to fill, which rule to break, and the result around the content. */
#include "generate/fill.h"

enum {
    ANSWER_DEPTH = 3 /* A result, its content, and a value in that */
};

static elicit_status answer_boolean(filling *f, elicit_code code) {
    bool value = draw_one_in(f->d, 2);
    if (f->field.option_count == 1) {
        value = text_equal(fill_option(f, 0).value, TEXT_OF("true")) == (code == ELICIT_CODE_NONE);
    } else if (code != ELICIT_CODE_NONE) {
        return ELICIT_INVALID;
    }
    elicit_write_raw(&f->d->out, value ? "true" : "false");
    return ELICIT_OK;
}

static elicit_status answer_of_kind(filling *f, elicit_code code) {
    switch (f->field.kind) {
    case ELICIT_FIELD_NUMBER:
    case ELICIT_FIELD_INTEGER: return elicit_fill_number(f, code);
    case ELICIT_FIELD_BOOLEAN: return answer_boolean(f, code);
    case ELICIT_FIELD_MULTIPLE_CHOICE: return elicit_fill_choices(f, code);
    default: return elicit_fill_string(f, code);
    }
}

static elicit_status answer_of_other_type(filling *f) {
    /* First what a server that coerces would take. */
    static const char *const others[][5] = {
        [ELICIT_FIELD_STRING] = {"0", "true", "1.5", "[\"a\"]", "{}"},
        [ELICIT_FIELD_NUMBER] = {"\"1.5\"", "true", "\"NaN\"", "[]", "{}"},
        [ELICIT_FIELD_INTEGER] = {"\"1\"", "false", "\"\"", "[1]", "{}"},
        [ELICIT_FIELD_BOOLEAN] = {"\"false\"", "0", "1", "[]", "{}"},
        [ELICIT_FIELD_CHOICE] = {"0", "true", "-1", "[]", "{}"},
        [ELICIT_FIELD_MULTIPLE_CHOICE] = {"\"a,b\"", "\"[]\"", "0", "true", "{}"},
    };
    const elicit_field_kind kind = f->field.kind;
    const writer before = f->d->out;
    /* A fraction, or an element that is no string. */
    if ((kind == ELICIT_FIELD_INTEGER || kind == ELICIT_FIELD_MULTIPLE_CHOICE) &&
        draw_one_in(f->d, 2) && answer_of_kind(f, ELICIT_CODE_TYPE) == ELICIT_OK) {
        return ELICIT_OK;
    }
    f->d->out = before;
    elicit_write_raw(&f->d->out, DRAW_FROM(f->d, others[kind]));
    return ELICIT_OK;
}

/* Writes the current field's member with that fault, or nothing if it cannot. */
static elicit_status answer_member(filling *f, elicit_code code) {
    json_draft *const d = f->d;
    const writer before = d->out;
    const size_t start = draft_item(d);
    elicit_status status = ELICIT_OK;
    elicit_draft_text(d, f->field.name);
    elicit_write_byte(&d->out, ':');
    if (code == ELICIT_CODE_NULL_VALUE) {
        elicit_write_raw(&d->out, "null");
    } else {
        status = code == ELICIT_CODE_TYPE ? answer_of_other_type(f) : answer_of_kind(f, code);
    }
    if (status == ELICIT_OK && d->out.length > d->options.max_bytes) {
        status = ELICIT_LIMIT;
    }
    if (status != ELICIT_OK) {
        d->out = before;
    } else if (code != ELICIT_CODE_NONE) {
        elicit_draft_blame(d, start, ELICIT_INVALID, code);
    }
    return status;
}

static elicit_status answer_valid_member(filling *f) {
    if (f->field.required) {
        return answer_member(f, ELICIT_CODE_NONE);
    }
    if (elicit_draw(f->d, 4) != 0) {
        answer_member(f, ELICIT_CODE_NONE);
    }
    return ELICIT_OK;
}

/* Adds a member that some parsers take for the current field, after the field's own. */
static bool answer_confusable(filling *f) {
    json_draft *const d = f->d;
    phrase name;
    if (!elicit_phrase_near(&name, f->field.name, !draw_one_in(d, 2), "\\u0000x") ||
        elicit_field_find(f->schema, phrase_text(&name)) != ELICIT_NO_INDEX) {
        return false;
    }
    /* The label names a field, so the name must resemble no other. */
    for (uint32_t i = 0; i < elicit_field_count(f->schema); i++) {
        elicit_field other;
        elicit_field_get(&other, f->schema, i);
        size_t same = 0;
        while (same < other.name.len && same < name.length && name.bytes[same] != '\0' &&
               ascii_fold(other.name.ptr[same]) == ascii_fold(name.bytes[same])) {
            same++;
        }
        const bool alike = (same == name.length || name.bytes[same] == '\0') &&
                           (same == other.name.len || other.name.ptr[same] == '\0');
        if (alike && (i != f->index || same != other.name.len)) {
            return false;
        }
    }
    if (answer_valid_member(f) != ELICIT_OK) {
        return false;
    }
    const size_t start = draft_item(d);
    elicit_draft_phrase(d, &name);
    elicit_write_raw(&d->out, ":\"unchecked\"");
    elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_CONFUSABLE_FIELD);
    return true;
}

/* Whether the field has the rule at all. It may yet be impossible to break it alone. */
static bool answer_has_rule(const filling *f, elicit_code code) {
    const elicit_field *const field = &f->field;
    switch (code) {
    case ELICIT_CODE_REQUIRED: return field->required;
    case ELICIT_CODE_NULL_VALUE: return (f->d->options.flags & ELICIT_NULL_IS_ABSENT) == 0;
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

static bool answer_break(filling *f, elicit_code code) {
    if (code == ELICIT_CODE_REQUIRED) {
        f->d->label.code = code;
        return true;
    }
    return code == ELICIT_CODE_CONFUSABLE_FIELD ? answer_confusable(f)
                                                : answer_member(f, code) == ELICIT_OK;
}

static elicit_status answer_faulty_member(filling *f) {
    /* With their weights, which favour the rules that not every field has. */
    static const struct {
        elicit_code code;
        uint32_t weight;
    } rules[] = {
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
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        total += answer_has_rule(f, rules[i].code) ? rules[i].weight : 0;
    }
    uint32_t chosen = elicit_draw(f->d, total);
    f->d->label.field = f->index;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        const uint32_t weight = answer_has_rule(f, rules[i].code) ? rules[i].weight : 0;
        if (weight > chosen && answer_break(f, rules[i].code)) {
            return ELICIT_OK;
        }
        chosen -= weight > chosen ? chosen : weight;
    }
    return answer_member(f, ELICIT_CODE_TYPE);
}

/* Adds a member that no field resembles, since it starts as none
 * does. A closed form refuses any, and every form refuses an object. */
static bool answer_stranger(filling *f) {
    json_draft *const d = f->d;
    const bool closed = elicit_schema_is_closed(f->schema);
    for (uint32_t i = 0; i < elicit_field_count(f->schema); i++) {
        elicit_field_get(&f->field, f->schema, i);
        if (f->field.name.len != 0 && f->field.name.ptr[0] == '+') {
            return false;
        }
    }
    const size_t start = draft_member(d, "+extra", closed ? "true" : "{}");
    elicit_draft_blame(d, start, ELICIT_INVALID,
                       closed ? ELICIT_CODE_UNKNOWN_FIELD : ELICIT_CODE_TYPE);
    return true;
}

/* Writes an object in which the field at `faulty`, if there is one, has the fault. */
static elicit_status answer_fields(filling *f, uint32_t faulty) {
    tour order = {.count = elicit_field_count(f->schema), .stride = 1};
    if (draw_one_in(f->d, 4)) {
        order = elicit_draw_tour(f->d, order.count);
    }
    elicit_write_byte(&f->d->out, '{');
    for (uint32_t i = 0; i < order.count; i++) {
        f->index = tour_next(&order);
        elicit_field_get(&f->field, f->schema, f->index);
        const elicit_status status =
            f->index == faulty ? answer_faulty_member(f) : answer_valid_member(f);
        if (status != ELICIT_OK) {
            f->d->label.field = f->index;
            return status;
        }
    }
    return ELICIT_OK;
}

/* `start` is where the content starts, or the member that holds it. */
static elicit_status answer_content(filling *f, size_t start, bool invalid) {
    static const char *const non_objects[] = {"[]", "\"{}\"", "0", "true"};
    json_draft *const d = f->d;
    const writer before = d->out;
    const uint32_t count = elicit_field_count(f->schema);
    const bool in_field = invalid && count != 0 && !draw_one_in(d, 12);
    const elicit_status status = answer_fields(f, in_field ? elicit_draw(d, count) : count);
    if (status != ELICIT_OK) {
        return status;
    }
    if (invalid && !in_field && (draw_one_in(d, 4) || !answer_stranger(f))) {
        d->out = before;
        elicit_write_raw(&d->out, DRAW_FROM(d, non_objects));
        elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_TYPE);
        return ELICIT_OK;
    }
    elicit_write_byte(&d->out, '}');
    if (d->label.code == ELICIT_CODE_REQUIRED) {
        elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_REQUIRED);
    }
    return ELICIT_OK;
}

static elicit_status answer_result(filling *f, bool invalid) {
    static const char *const non_actions[] = {"\"Accept\"", "\"reject\"", "\"\"", "true", "null"};
    json_draft *const d = f->d;
    elicit_status status = ELICIT_OK;
    elicit_write_byte(&d->out, '{');
    if (!draw_one_in(d, 12)) {
        const bool action_last = draw_one_in(d, 4);
        elicit_write_raw(&d->out, action_last ? "" : "\"action\":\"accept\"");
        status = answer_content(f, draft_member(d, "content", ""), invalid);
        elicit_write_raw(&d->out, action_last ? ",\"action\":\"accept\"" : "");
    } else if (invalid) {
        const size_t start = draft_member(d, "action", DRAW_FROM(d, non_actions));
        elicit_draft_blame(d, start, ELICIT_INVALID, ELICIT_CODE_BAD_ACTION);
    } else {
        draft_member(d, "action", draw_one_in(d, 2) ? "\"cancel\"" : "\"decline\"");
    }
    elicit_write_byte(&d->out, '}');
    return status;
}

elicit_status elicit_generate_answer(elicit_source *dice, uint32_t flags,
                                     const elicit_schema *schema, elicit_label *label, char *buffer,
                                     size_t size, size_t *needed) {
    const uint32_t known = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_RESULT;
    json_draft d;
    if (!elicit_draft_open(&d, dice, flags, known, buffer, size, needed) || schema == NULL) {
        return elicit_draft_close(&d, ELICIT_BAD_ARGUMENT, dice, label);
    }
    d.options = elicit_fill_settings(schema);
    filling f = {.d = &d, .schema = schema};
    const bool invalid = draft_has(&d, ELICIT_GENERATE_INVALID);
    elicit_status status = ELICIT_LIMIT;
    if (d.options.max_depth >= ANSWER_DEPTH) {
        status = draft_has(&d, ELICIT_GENERATE_RESULT) ? answer_result(&f, invalid)
                                                       : answer_content(&f, 0, invalid);
    }
    return elicit_draft_close(&d, status, dice, label);
}
