#include "call.h"

#include <elicit/message.h>

#include <stdlib.h>

enum {
    MOST_EQUAL_QUESTIONS = 3 /* While exploring; more are a refusal, and no list of steps */
};

static bool has_same_shape(const test_question *a, const test_question *b) {
    return test_same(&a->shape, &b->shape);
}

/* A URL may have a new token each time that it is asked for. */
static bool is_equal(const test_question *a, const test_question *b) {
    return test_same(&a->key, &b->key) &&
           (a->is_url && b->is_url ? cli_same_text(a->message, b->message)
                                   : test_same(&a->params, &b->params));
}

static size_t count_earlier(const test_call *call, const test_question *question,
                            bool (*matches)(const test_question *, const test_question *)) {
    size_t count = 0;
    for (const test_question *earlier = call->questions; earlier < question; earlier++) {
        count += matches(earlier, question);
    }
    return count;
}

/* The baseline's question of this shape that follows `skipped` others of it, or NULL. */
static const test_question *find_in_baseline(const test_call *baseline,
                                             const test_question *question, size_t skipped) {
    for (size_t i = 0; i < baseline->count; i++) {
        if (has_same_shape(&baseline->questions[i], question) && skipped-- == 0) {
            return &baseline->questions[i];
        }
    }
    return NULL;
}

static test_outcome answer_anew(test_question *question) {
    return test_first_answer(&question->response, question) ? TEST_RESULT : TEST_UNANSWERED;
}

static test_outcome follow_script(const test_call *call, const test_plan *plan,
                                  test_question *question) {
    if (call->count > plan->script_length) {
        return count_earlier(call, question, has_same_shape) > 0 ? TEST_ASKED_AGAIN
                                                                 : TEST_UNANSWERED;
    }
    cli_buffer_set(&question->response, plan->script[call->count - 1]);
    return TEST_RESULT;
}

static test_outcome follow_baseline(test_call *call, const test_plan *plan,
                                    test_question *question) {
    const size_t position = call->count - 1;
    if (plan->response.ptr != NULL && position == plan->position) {
        cli_buffer_set(&question->response, plan->response);
        return TEST_RESULT;
    }
    if (plan->explores && position >= plan->position) {
        return count_earlier(call, question, is_equal) >=
                       (question->is_url ? 1 : MOST_EQUAL_QUESTIONS)
                   ? TEST_ASKED_AGAIN
                   : answer_anew(question);
    }
    const size_t repeats = count_earlier(call, question, has_same_shape);
    const test_question *const known = find_in_baseline(plan->baseline, question, repeats);
    const bool has_changed = known != NULL && known->schema != NULL &&
                             !cli_same_text(known->schema_json, question->schema_json) &&
                             test_label_of(question, cli_buffer_text(&known->response)).status;
    if (known != NULL && !has_changed) {
        cli_buffer_set(&question->response, cli_buffer_text(&known->response));
        return TEST_RESULT;
    }
    /* A tool may ask again with another form, such as one of only the fields that were wrong. */
    if (known == NULL &&
        (repeats > 0 || (!plan->is_valid && position > plan->position &&
                         test_share_a_field(question, &call->questions[plan->position])))) {
        return TEST_ASKED_AGAIN;
    }
    call->leaves_baseline = true;
    return answer_anew(question);
}

elicit_text test_respond(test_call *call, const test_plan *plan, elicit_text key,
                         elicit_text params, size_t round, bool has_state) {
    if (call->outcome == TEST_RESULT && call->count == TEST_MOST_QUESTIONS) {
        call->outcome = TEST_ASKED_AGAIN;
    }
    if (call->outcome != TEST_RESULT) {
        return elicit_string(TEST_CANCEL);
    }
    test_question *const question = &call->questions[call->count++];
    test_question_init(question, key, params);
    question->round = round;
    question->has_state = has_state;
    if ((plan->withheld_modes & (question->is_url ? ELICIT_CAN_URL : ELICIT_CAN_FORM)) != 0) {
        call->outcome = TEST_UNANSWERED;
    } else {
        call->outcome =
            plan->script != NULL && (!plan->explores || call->count <= plan->script_length)
                ? follow_script(call, plan, question)
                : follow_baseline(call, plan, question);
    }
    if (call->outcome == TEST_ASKED_AGAIN) {
        test_question_free(&call->questions[--call->count]);
        return elicit_string(TEST_CANCEL);
    }
    if (call->outcome == TEST_UNANSWERED) {
        cli_buffer_set(&question->response, elicit_string(TEST_CANCEL));
    }
    return cli_buffer_text(&question->response);
}

bool test_repeats_shape(const test_call *call, size_t position) {
    return count_earlier(call, &call->questions[position], has_same_shape) > 0;
}

bool test_accepted_url(const test_call *call) {
    for (size_t i = 0; i < call->count; i++) {
        const test_question *const question = &call->questions[i];
        if (question->is_url &&
            test_label_of(question, cli_buffer_text(&question->response)).action ==
                ELICIT_ACTION_ACCEPT) {
            return true;
        }
    }
    return false;
}

void test_add_script(cli_buffer *out, const test_call *call) {
    cli_buffer_add(out, elicit_string(call->count != 1 ? "[" : ""));
    for (size_t i = 0; i < call->count; i++) {
        cli_buffer_add(out, elicit_string(i > 0 ? "," : ""));
        cli_buffer_add(out, cli_buffer_text(&call->questions[i].response));
    }
    cli_buffer_add(out, elicit_string(call->count != 1 ? "]" : ""));
}

void test_call_free(test_call *call) {
    if (call != NULL) {
        for (size_t i = 0; i < call->count; i++) {
            test_question_free(&call->questions[i]);
        }
        cli_buffer_free(&call->reply);
        cli_buffer_free(&call->log);
        free(call);
    }
}
