/* Answers: the plan of each, which is drawn or is the next of a walk. */
#include <elicit/generate.h>

#include "generate/answer_content.h"
#include "generate/answer_member.h"
#include "generate/answer_result.h"
#include "generate/draw.h"

/* The outermost part of a document. */
typedef enum answer_envelope {
    ENVELOPE_CONTENT,
    ENVELOPE_RESULT,
    ENVELOPE_RESPONSE
} answer_envelope;

typedef struct answer_call {
    const elicit_schema *schema;
    answer_envelope envelope;
    uint32_t id;
} answer_call;

enum {
    ANSWER_DEPTH = 3,   /* A result, its content, and a value in that */
    WALK_VARIANTS = 256 /* The most cases for one plan */
};

static elicit_status answer_write(answer_generator *answer, const answer_call *call) {
    switch (call->envelope) {
    case ENVELOPE_CONTENT:
        answer->g->label.action = ELICIT_ACTION_ACCEPT;
        return elicit_generator_content(answer, 0);
    case ENVELOPE_RESULT: return elicit_generator_result(answer, 0);
    default: return elicit_generator_response(answer, call->id);
    }
}

static answer_plan answer_draw_plan(generator *g, const answer_call *call) {
    const bool invalid = generator_has_flag(g, ELICIT_GENERATE_INVALID);
    const uint32_t count = elicit_field_count(call->schema);
    if (call->envelope == ENVELOPE_RESPONSE && !invalid && draw_one_in(g, 12)) {
        return (answer_plan){.subject = ABOUT_ERROR};
    }
    if (call->envelope != ENVELOPE_CONTENT && draw_one_in(g, 6)) {
        return (answer_plan){.subject = ABOUT_RESULT};
    }
    if (!invalid) {
        return (answer_plan){.subject = ABOUT_NOTHING};
    }
    if (count != 0 && !draw_one_in(g, 12)) {
        return (answer_plan){.subject = ABOUT_FIELD, .field = elicit_draw(g, count)};
    }
    return (answer_plan){.subject = draw_one_in(g, 4) ? ABOUT_NON_OBJECT : ABOUT_UNKNOWN_MEMBER};
}

/* The plans of a walk, in order. False past the last. */
static bool answer_plan_at(answer_plan *plan, uint32_t index, const answer_call *call,
                           bool invalid) {
    static const answer_subject valid_start[] = {ABOUT_NOTHING, ABOUT_EVERY_FIELD};
    static const answer_subject valid_end[] = {ABOUT_RESULT, ABOUT_ERROR};
    static const answer_subject invalid_end[] = {ABOUT_NON_OBJECT, ABOUT_UNKNOWN_MEMBER,
                                                 ABOUT_RESULT};
    const uint32_t rules = invalid ? ANSWER_RULE_COUNT : 1;
    const uint32_t start = invalid ? 0 : (uint32_t)COUNT_OF(valid_start);
    const uint32_t end = start + rules * elicit_field_count(call->schema);
    if (index < start) {
        *plan = (answer_plan){.subject = valid_start[index]};
    } else if (index < end) {
        *plan = (answer_plan){ABOUT_FIELD, (index - start) / rules,
                              invalid ? elicit_generator_rule(index % rules) : ELICIT_CODE_NONE};
    } else if (index - end <
               (invalid ? 2U + (call->envelope != ENVELOPE_CONTENT) : (uint32_t)call->envelope)) {
        *plan = (answer_plan){.subject = (invalid ? invalid_end : valid_end)[index - end]};
    } else {
        return false;
    }
    return true;
}

/* Writes the next case that exists, or nothing after the last. */
static elicit_status answer_walk(generator *g, const answer_call *call) {
    const bool invalid = generator_has_flag(g, ELICIT_GENERATE_INVALID);
    const generator_mark empty = generator_save(g);
    for (;;) {
        const uint32_t step = (uint32_t)g->source.step - 1;
        answer_generator answer = {.g = g, .schema = call->schema};
        if (!answer_plan_at(&answer.plan, step / WALK_VARIANTS, call, invalid)) {
            return ELICIT_OK;
        }
        if (answer.plan.subject == ABOUT_FIELD) {
            answer_select_field(&answer, answer.plan.field);
            if (!elicit_generator_has_rule(&answer, answer.plan.code)) {
                g->source.step += WALK_VARIANTS;
                continue;
            }
        }
        g->variant = step % WALK_VARIANTS;
        g->radix = 1;
        /* The most variants that a case of this plan has shown there to be. */
        g->source.variants = g->variant != 0 ? g->source.variants : 1;
        const elicit_status status = answer_write(&answer, call);
        g->source.step += g->variant + 1 < g->source.variants ? 1 : WALK_VARIANTS - g->variant;
        if (status != ELICIT_OK || !answer.no_case) {
            return status;
        }
        generator_restore(g, empty);
    }
}

static elicit_status answer_generate(generator *g, const answer_call *call) {
    if (call->schema == NULL) {
        return ELICIT_BAD_ARGUMENT;
    }
    g->settings = elicit_generator_schema_settings(call->schema);
    if (g->settings.max_depth < ANSWER_DEPTH + (call->envelope == ENVELOPE_RESPONSE ? 1U : 0U)) {
        return ELICIT_LIMIT;
    }
    if (generator_is_walking(g)) {
        return answer_walk(g, call);
    }
    answer_generator answer = {.g = g, .schema = call->schema, .plan = answer_draw_plan(g, call)};
    return answer_write(&answer, call);
}

elicit_status elicit_generate_answer(elicit_source *source, uint32_t flags,
                                     const elicit_schema *schema, elicit_label *label, char *buffer,
                                     size_t size, size_t *needed) {
    const uint32_t known =
        ELICIT_GENERATE_INVALID | ELICIT_GENERATE_MANY_ERRORS | ELICIT_GENERATE_RESULT;
    const answer_call call = {
        schema, (flags & ELICIT_GENERATE_RESULT) != 0 ? ENVELOPE_RESULT : ENVELOPE_CONTENT, 0};
    generator g;
    const bool usable = elicit_generator_open(&g, source, flags, known, buffer, size, needed);
    return elicit_generator_close(&g, usable ? answer_generate(&g, &call) : ELICIT_BAD_ARGUMENT,
                                  source, label);
}

elicit_status elicit_generate_response(elicit_source *source, uint32_t flags, uint32_t id,
                                       const elicit_schema *schema, elicit_label *label,
                                       char *buffer, size_t size, size_t *needed) {
    const uint32_t known = ELICIT_GENERATE_INVALID | ELICIT_GENERATE_MANY_ERRORS;
    const answer_call call = {schema, ENVELOPE_RESPONSE, id};
    generator g;
    const bool usable = elicit_generator_open(&g, source, flags, known, buffer, size, needed);
    return elicit_generator_close(&g, usable ? answer_generate(&g, &call) : ELICIT_BAD_ARGUMENT,
                                  source, label);
}
