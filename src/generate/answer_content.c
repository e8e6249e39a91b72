#include "generate/answer_content.h"

#include "generate/answer_member.h"
#include "generate/draw.h"
#include "generate/quote.h"

static elicit_status content_subject_member(answer_generator *answer) {
    generator *const g = answer->g;
    const answer_plan *const plan = &answer->plan;
    if (!generator_is_walking(g)) {
        return elicit_generator_invalid_member(answer);
    }
    g->varying = true;
    answer->no_case = elicit_generator_member(answer, plan->code) != ELICIT_OK;
    g->varying = false;
    g->label.field = answer->index;
    return ELICIT_OK;
}

static elicit_status content_other_member(answer_generator *answer) {
    if (answer->field.required) {
        return elicit_generator_member(answer, ELICIT_CODE_NONE);
    }
    if (answer->plan.subject == ABOUT_EVERY_FIELD || elicit_draw(answer->g, 4) != 0) {
        elicit_generator_member(answer, ELICIT_CODE_NONE);
    } else if ((answer->g->settings.flags & ELICIT_NULL_IS_ABSENT) != 0 &&
               draw_wanted_trait(answer->g, 2, ELICIT_TRAIT_NULL)) {
        generator_begin_item(answer->g);
        elicit_quote_text(answer->g, answer->field.name);
        elicit_write_raw(&answer->g->out, ":null");
    }
    return ELICIT_OK;
}

/* Whether a name that starts with "+" resembles no field's. */
static bool content_has_free_names(answer_generator *answer) {
    for (uint32_t i = 0; i < elicit_field_count(answer->schema); i++) {
        answer_select_field(answer, i);
        if (answer->field.name.len != 0 && answer->field.name.ptr[0] == '+') {
            return false;
        }
    }
    return true;
}

/* An open form accepts members that it did not ask for. Their names start with `prefix`. Under a
 * lowered limit, the room is left to the fields. */
static void content_extra_members(answer_generator *answer, const char *prefix) {
    static const char *const values[] = {"true", "-1.5", "\"text\"", "[]", "[\"a\",\"b\"]"};
    enum {
        MANY = 100
    };
    generator *const g = answer->g;
    if (elicit_schema_is_closed(answer->schema) || generator_avoids(g, ELICIT_TRAIT_EXTRA_FIELD) ||
        g->settings.max_bytes != ELICIT_MAX_BYTES || !draw_one_in(g, 16) ||
        !content_has_free_names(answer)) {
        return;
    }
    g->label.traits |= ELICIT_TRAIT_EXTRA_FIELD;
    for (uint32_t left = draw_one_in(g, 8) ? MANY : 1; left != 0; left--) {
        generator_begin_item(g);
        elicit_write_byte(&g->out, '"');
        elicit_write_raw(&g->out, prefix);
        elicit_write_unsigned(&g->out, left);
        elicit_write_raw(&g->out, "\":");
        elicit_write_raw(&g->out, DRAW_FROM(g, values));
    }
}

/* The first field from `index` on that the content may hold. A walk has a case for every field, so
 * each case must pass quickly over those that it leaves out. */
static uint32_t content_next_field(const answer_generator *answer, uint32_t index) {
    const answer_plan *const plan = &answer->plan;
    if (!generator_is_walking(answer->g) || plan->subject == ABOUT_EVERY_FIELD) {
        return index;
    }
    const uint32_t required = elicit_generator_next_required(answer->schema, index);
    return plan->subject == ABOUT_FIELD && plan->field >= index && plan->field < required
               ? plan->field
               : required;
}

/* Writes the content up to its closing brace. */
static elicit_status content_fields(answer_generator *answer) {
    const answer_plan *const plan = &answer->plan;
    permutation order = {.count = elicit_field_count(answer->schema), .stride = 1};
    if (draw_one_in(answer->g, 4)) {
        order = elicit_draw_permutation(answer->g, order.count);
    }
    elicit_write_byte(&answer->g->out, '{');
    content_extra_members(answer, "+first");
    for (uint32_t i = content_next_field(answer, 0); i < order.count && !answer->no_case;
         i = content_next_field(answer, i + 1)) {
        answer_select_field(answer, generator_is_walking(answer->g) ? i : permutation_next(&order));
        const elicit_status status = plan->subject == ABOUT_FIELD && answer->index == plan->field
                                         ? content_subject_member(answer)
                                         : content_other_member(answer);
        if (status != ELICIT_OK) {
            answer->g->label.field = answer->index;
            return status;
        }
    }
    content_extra_members(answer, "+last");
    return ELICIT_OK;
}

/* Adds a member whose name resembles no field's. A closed form refuses any such member, and the
 * protocol refuses one whose value is an object. */
static bool content_unknown_member(answer_generator *answer) {
    generator *const g = answer->g;
    const bool closed = elicit_schema_is_closed(answer->schema);
    if (!content_has_free_names(answer) || !generator_take_traits(g, ELICIT_TRAIT_EXTRA_FIELD)) {
        return false;
    }
    const size_t start = generator_member(g, "+extra", closed ? "true" : "{}");
    elicit_generator_label(g, start, ELICIT_INVALID,
                           closed ? ELICIT_CODE_UNKNOWN_FIELD : ELICIT_CODE_TYPE,
                           closed ? answer_extra_field_basis(answer) : ELICIT_BASIS_PROTOCOL);
    return true;
}

elicit_status elicit_generator_content(answer_generator *answer, size_t start) {
    /* With no required field, a server that takes these for "no content" has a valid answer. */
    static const marked_text non_objects[] = {
        {"\"text\"", 0},
        {"true", 0},
        {"[]", ELICIT_TRAIT_COERCIBLE},
        {"\"{}\"", ELICIT_TRAIT_COERCIBLE},
        {"0", ELICIT_TRAIT_COERCIBLE},
    };
    generator *const g = answer->g;
    const answer_subject subject = answer->plan.subject;
    const generator_mark before = generator_save(g);
    const elicit_status status = content_fields(answer);
    if (status != ELICIT_OK) {
        return status;
    }
    if (subject == ABOUT_NON_OBJECT ||
        (subject == ABOUT_UNKNOWN_MEMBER && !content_unknown_member(answer))) {
        generator_restore(g, before);
        g->varying = generator_is_walking(g);
        elicit_write_raw(&g->out, DRAW_MARKED(g, non_objects));
        g->varying = false;
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_TYPE,
                               ELICIT_BASIS_JSON_SCHEMA);
        return ELICIT_OK;
    }
    elicit_write_byte(&g->out, '}');
    if (g->label.code == ELICIT_CODE_REQUIRED) {
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_REQUIRED,
                               ELICIT_BASIS_JSON_SCHEMA);
    }
    return ELICIT_OK;
}
