#include "generate/answer_result.h"

#include "generate/answer_content.h"
#include "generate/draw.h"

typedef enum result_content {
    RESULT_ANSWER, /* What the plan describes */
    RESULT_ABSENT,
    RESULT_NULL
} result_content;

typedef struct result_shape {
    const char *json; /* Of "action"; NULL to leave that member out */
    elicit_action action;
    result_content content;
    bool has_meta;
} result_shape;

static const result_shape usual_result = {"\"accept\"", ELICIT_ACTION_ACCEPT, RESULT_ANSWER, false};

/* In both tables the accepts with no content come last, since not every form allows them. */
enum {
    RESULTS_WITHOUT_CONTENT = 2
};

static const result_shape valid_results[] = {
    {"\"decline\"", ELICIT_ACTION_DECLINE, RESULT_ABSENT, false},
    {"\"cancel\"", ELICIT_ACTION_CANCEL, RESULT_ABSENT, false},
    {"\"decline\"", ELICIT_ACTION_DECLINE, RESULT_ANSWER, false},
    {"\"cancel\"", ELICIT_ACTION_CANCEL, RESULT_ANSWER, false},
    {"\"decline\"", ELICIT_ACTION_DECLINE, RESULT_NULL, false},
    {"\"accept\"", ELICIT_ACTION_ACCEPT, RESULT_ANSWER, true},
    {"\"accept\"", ELICIT_ACTION_ACCEPT, RESULT_ABSENT, false},
    {"\"accept\"", ELICIT_ACTION_ACCEPT, RESULT_NULL, false},
};

static const result_shape invalid_results[] = {
    {NULL, ELICIT_ACTION_NONE, RESULT_ANSWER, false},
    {NULL, ELICIT_ACTION_NONE, RESULT_ABSENT, false},
    {"\"Accept\"", ELICIT_ACTION_NONE, RESULT_ANSWER, false},
    {"\"reject\"", ELICIT_ACTION_NONE, RESULT_ANSWER, false},
    {"\"\"", ELICIT_ACTION_NONE, RESULT_ABSENT, false},
    {"true", ELICIT_ACTION_NONE, RESULT_ANSWER, false},
    {"null", ELICIT_ACTION_NONE, RESULT_ABSENT, false},
    {"\"accept\"", ELICIT_ACTION_ACCEPT, RESULT_ABSENT, false},
    {"\"accept\"", ELICIT_ACTION_ACCEPT, RESULT_NULL, false},
};

/* What an accept with no content lacks. */
typedef struct required_fields {
    uint32_t count;
    uint32_t first;
    uint32_t traits;
} required_fields;

static required_fields result_required_fields(answer_generator *answer) {
    required_fields required = {0, ELICIT_NO_INDEX, 0};
    bool all_have_defaults = true;
    for (uint32_t i = elicit_field_count(answer->schema); i-- != 0;) {
        answer_select_field(answer, i);
        if (answer->field.required) {
            required.count++;
            required.first = i;
            all_have_defaults &= answer_has_default(answer);
        }
    }
    required.traits = required.count == 0
                          ? (uint32_t)ELICIT_TRAIT_NO_CONTENT
                          : trait_if(all_have_defaults, ELICIT_TRAIT_MISSING_DEFAULT);
    return required;
}

static result_shape result_draw_shape(generator *g, required_fields required) {
    const bool invalid = generator_has_flag(g, ELICIT_GENERATE_INVALID);
    const bool may_lack_content =
        !generator_avoids(g, required.traits) && invalid == (required.count != 0) &&
        (required.count <= 1 || generator_has_flag(g, ELICIT_GENERATE_MANY_ERRORS));
    const size_t count = invalid ? COUNT_OF(invalid_results) : COUNT_OF(valid_results);
    g->varying = generator_is_walking(g);
    const uint32_t row =
        elicit_draw_variant(g, (uint32_t)count - (may_lack_content ? 0U : RESULTS_WITHOUT_CONTENT));
    g->varying = false;
    return invalid ? invalid_results[row] : valid_results[row];
}

static void result_write_action(generator *g, const result_shape *shape) {
    if (shape->json != NULL) {
        const size_t start = generator_member(g, "action", shape->json);
        if (shape->action == ELICIT_ACTION_NONE) {
            elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_BAD_ACTION,
                                   ELICIT_BASIS_PROTOCOL);
        }
    }
}

elicit_status elicit_generator_result(answer_generator *answer, size_t start) {
    generator *const g = answer->g;
    required_fields required = {0};
    result_shape shape = usual_result;
    if (answer->plan.subject == ABOUT_RESULT) {
        required = result_required_fields(answer);
        shape = result_draw_shape(g, required);
    }
    const bool action_last = draw_one_in(g, 4);
    elicit_status status = ELICIT_OK;
    elicit_write_byte(&g->out, '{');
    if (shape.has_meta || draw_one_in(g, 16)) {
        /* Its members must not be taken for the result's own. */
        generator_member(g, "_meta",
                         "{\"example.com/trace\":{\"action\":\"other\",\"content\":1}}");
    }
    if (draw_wanted_trait(g, 16, ELICIT_TRAIT_EXTRA_FIELD)) {
        generator_member(g, "+extra", "[{\"action\":\"accept\"},null]");
    }
    if (!action_last) {
        result_write_action(g, &shape);
    }
    if (shape.content == RESULT_ANSWER) {
        status = elicit_generator_content(answer, generator_member(g, "content", ""));
    } else if (shape.content == RESULT_NULL) {
        generator_member(g, "content", "null");
    }
    if (action_last) {
        result_write_action(g, &shape);
    }
    elicit_write_byte(&g->out, '}');
    g->label.action = shape.action;
    if (shape.json == NULL) {
        elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_BAD_ACTION,
                               ELICIT_BASIS_PROTOCOL);
    } else if (shape.action == ELICIT_ACTION_ACCEPT && shape.content != RESULT_ANSWER) {
        g->label.traits |= required.traits;
        g->label.field = required.first;
        if (required.count != 0) {
            elicit_generator_label(g, start, ELICIT_INVALID, ELICIT_CODE_REQUIRED,
                                   ELICIT_BASIS_PROTOCOL);
        }
    }
    return status;
}

elicit_status elicit_generator_response(answer_generator *answer, uint32_t id) {
    static const char *const errors[] = {
        "{\"code\":-32603,\"message\":\"Internal error\"}",
        "{\"code\":-32602,\"message\":\"Invalid params\"}",
        "{\"code\":-32601,\"message\":\"Method not found\"}",
        "{\"code\":-1,\"message\":\"\",\"data\":{\"action\":\"accept\",\"content\":{}}}",
    };
    generator *const g = answer->g;
    elicit_status status = ELICIT_OK;
    elicit_write_raw(&g->out, "{\"jsonrpc\":\"2.0\",\"id\":");
    elicit_write_unsigned(&g->out, id);
    if (answer->plan.subject == ABOUT_ERROR) {
        g->varying = generator_is_walking(g);
        generator_member(g, "error", DRAW_VARIANT(g, errors));
        g->varying = false;
    } else {
        status = elicit_generator_result(answer, generator_member(g, "result", ""));
    }
    elicit_write_byte(&g->out, '}');
    return status;
}
