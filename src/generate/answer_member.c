#include "generate/answer_member.h"

#include "generate/answer_choices.h"
#include "generate/answer_number.h"
#include "generate/answer_string.h"
#include "generate/draw.h"
#include "generate/quote.h"

enum {
    WALK_CONFUSABLE_FIELDS = 256 /* Each such case reads the name of every field */
};

/* The weights favour the rules that not every field has. */
static const struct {
    elicit_code code;
    uint32_t weight;
} answer_rules[ANSWER_RULE_COUNT] = {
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

elicit_code elicit_generator_rule(uint32_t index) {
    return answer_rules[index].code;
}

static elicit_status answer_boolean(answer_generator *answer, elicit_code code) {
    /* The simplest is true, since a server may act only on that. */
    bool value = elicit_draw_variant(answer->g, 2) == 0;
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
    case ELICIT_FIELD_STRING:
    case ELICIT_FIELD_CHOICE: break;
    }
    return elicit_generator_string(answer, code);
}

static elicit_status answer_of_other_type(answer_generator *answer) {
#define COERCIBLE(json)                                                                            \
    { json, ELICIT_TRAIT_COERCIBLE }
    static const marked_text others[][6] = {
        [ELICIT_FIELD_STRING] = {{"[\"a\"]", 0},
                                 {"[]", 0},
                                 {"{}", 0},
                                 COERCIBLE("0"),
                                 COERCIBLE("true"),
                                 COERCIBLE("1.5")},
        [ELICIT_FIELD_NUMBER] = {{"\"text\"", 0},
                                 {"[]", 0},
                                 {"{}", 0},
                                 COERCIBLE("\"1.5\""),
                                 COERCIBLE("true"),
                                 COERCIBLE("\"NaN\"")},
        [ELICIT_FIELD_INTEGER] = {{"\"text\"", 0},
                                  {"[1]", 0},
                                  {"{}", 0},
                                  COERCIBLE("\"1\""),
                                  COERCIBLE("false"),
                                  COERCIBLE("\"\"")},
        [ELICIT_FIELD_BOOLEAN] = {{"\"text\"", 0},
                                  {"[]", 0},
                                  {"{}", 0},
                                  COERCIBLE("\"false\""),
                                  COERCIBLE("0"),
                                  COERCIBLE("1")},
        [ELICIT_FIELD_CHOICE] =
            {{"-1", 0}, {"[]", 0}, {"{}", 0}, {"1.5", 0}, COERCIBLE("0"), COERCIBLE("true")},
        [ELICIT_FIELD_MULTIPLE_CHOICE] = {{"0", 0},
                                          {"true", 0},
                                          {"{}", 0},
                                          {"\"text\"", 0},
                                          COERCIBLE("\"a,b\""),
                                          COERCIBLE("\"[]\"")},
    };
#undef COERCIBLE
    ASSERT_ROWS(others, KIND_COUNT);
    generator *const g = answer->g;
    const elicit_field_kind kind = answer->field.kind;
    const bool may_be_inside = kind == ELICIT_FIELD_INTEGER || kind == ELICIT_FIELD_MULTIPLE_CHOICE;
    const bool inside = may_be_inside && elicit_draw_variant(g, 2) == 1;
    const generator_mark before = generator_save(g);
    /* A fraction, or an element that is no string. */
    if (inside && answer_of_kind(answer, ELICIT_CODE_TYPE) == ELICIT_OK) {
        return ELICIT_OK;
    }
    generator_restore(g, before);
    elicit_write_raw(&g->out, DRAW_MARKED(g, others[kind]));
    return ELICIT_OK;
}

static elicit_status answer_member(answer_generator *answer, elicit_code code) {
    generator *const g = answer->g;
    const generator_mark before = generator_save(g);
    const size_t start = generator_begin_item(g);
    elicit_status status = ELICIT_OK;
    elicit_basis basis = ELICIT_BASIS_JSON_SCHEMA;
    elicit_quote_text(g, answer->field.name);
    elicit_write_byte(&g->out, ':');
    if (code == ELICIT_CODE_NULL_VALUE) {
        elicit_write_raw(&g->out, "null");
        basis = elicit_generator_may_allow_null(answer) ? ELICIT_BASIS_PROTOCOL : basis;
    } else {
        status =
            code == ELICIT_CODE_TYPE ? answer_of_other_type(answer) : answer_of_kind(answer, code);
    }
    if (status == ELICIT_OK && g->out.length > g->settings.max_bytes) {
        status = ELICIT_LIMIT;
    }
    if (status != ELICIT_OK) {
        generator_restore(g, before);
    } else if (code != ELICIT_CODE_NONE) {
        elicit_generator_label(g, start, ELICIT_INVALID, code, basis);
    }
    return status;
}

/* A required field that has no value without a trait gets that trait. */
static elicit_status answer_valid_member(answer_generator *answer) {
    generator *const g = answer->g;
    const uintptr_t avoided = g->source.avoided;
    elicit_status status = ELICIT_OK;
    do {
        answer->refused_traits = 0;
        status = answer_member(answer, ELICIT_CODE_NONE);
        g->source.avoided &= ~(uintptr_t)answer->refused_traits;
    } while (status != ELICIT_OK && answer->refused_traits != 0 && answer->field.required &&
             !g->varying);
    g->source.avoided = avoided;
    return status;
}

/* Adds a member that some parsers take for the current field, after the field's own. */
static bool answer_confusable(answer_generator *answer) {
    generator *const g = answer->g;
    string_sample name;
    if (!elicit_sample_near(&name, answer->field.name, elicit_draw_variant(g, 2) == 0,
                            "\\u0000x") ||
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
    const bool varying = g->varying;
    g->varying = false;
    const elicit_status status = answer_valid_member(answer);
    g->varying = varying;
    if (status != ELICIT_OK) {
        return false;
    }
    const size_t start = generator_begin_item(g);
    elicit_quote_sample(g, &name);
    elicit_write_raw(&g->out, ":\"unchecked\"");
    elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_CONFUSABLE_FIELD,
                           answer_extra_field_basis(answer));
    return true;
}

/* The traits of every way to break the rule. */
static uint32_t answer_rule_traits(const answer_generator *answer, elicit_code code) {
    switch (code) {
    case ELICIT_CODE_REQUIRED:
        return trait_if(answer_has_default(answer), ELICIT_TRAIT_MISSING_DEFAULT);
    case ELICIT_CODE_NULL_VALUE:
        return trait_if(!answer->field.required || elicit_generator_may_allow_null(answer),
                        ELICIT_TRAIT_NULL);
    case ELICIT_CODE_CONFUSABLE_FIELD: return ELICIT_TRAIT_EXTRA_FIELD;
    case ELICIT_CODE_DUPLICATE_CHOICE: return ELICIT_TRAIT_REPEATED_CHOICE;
    default: return 0;
    }
}

ASSERT_KNOWS_UP_TO(ITEMS, CONSTRAINT_KEYWORDS,
                   "make valid answers keep to it, and invalid ones break it");

bool elicit_generator_has_rule(const answer_generator *answer, elicit_code code) {
    const elicit_field *const field = &answer->field;
    if (generator_avoids(answer->g, answer_rule_traits(answer, code))) {
        return false;
    }
    switch (code) {
    case ELICIT_CODE_REQUIRED: return field->required;
    case ELICIT_CODE_NULL_VALUE: return (answer->g->settings.flags & ELICIT_NULL_IS_ABSENT) == 0;
    case ELICIT_CODE_CONFUSABLE_FIELD:
        return !generator_is_walking(answer->g) || answer->index < WALK_CONFUSABLE_FIELDS;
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

elicit_status elicit_generator_member(answer_generator *answer, elicit_code code) {
    elicit_status status = ELICIT_OK;
    switch (code) {
    case ELICIT_CODE_NONE: return answer_valid_member(answer);
    case ELICIT_CODE_REQUIRED: answer->g->label.code = code; break;
    case ELICIT_CODE_CONFUSABLE_FIELD:
        status = answer_confusable(answer) ? ELICIT_OK : ELICIT_INVALID;
        break;
    default: status = answer_member(answer, code);
    }
    answer->g->label.traits |= status == ELICIT_OK ? answer_rule_traits(answer, code) : 0;
    return status;
}

static uint32_t answer_rule_weight(const answer_generator *answer, size_t index) {
    return elicit_generator_has_rule(answer, answer_rules[index].code) ? answer_rules[index].weight
                                                                       : 0;
}

elicit_status elicit_generator_invalid_member(answer_generator *answer) {
    uint32_t total = 0;
    for (size_t i = 0; i < ANSWER_RULE_COUNT; i++) {
        total += answer_rule_weight(answer, i);
    }
    uint32_t chosen = elicit_draw(answer->g, total);
    answer->g->label.field = answer->index;
    for (size_t i = 0; i < ANSWER_RULE_COUNT; i++) {
        const uint32_t weight = answer_rule_weight(answer, i);
        if (weight > chosen && elicit_generator_member(answer, answer_rules[i].code) == ELICIT_OK) {
            return ELICIT_OK;
        }
        chosen -= weight > chosen ? chosen : weight;
    }
    return answer_member(answer, ELICIT_CODE_TYPE);
}
