/* Chooses the response to each question of a call.
 *
 * A person who is asked again does not give in: the plan's change is sent several times, and after
 * that a cancel. So whatever came between, a tool that has acted at the end of the call has acted
 * without a valid answer. */
#include "call.h"

enum {
    MOST_SENDS = 6,           /* Of one change */
    MOST_EQUAL_QUESTIONS = 3, /* After valid answers; more are a refusal, and no list of steps */
    MOST_CANCELS = 10
};

static const elicit_text one_cancel = {TEST_CANCEL, sizeof TEST_CANCEL - 1};
const test_plan test_plan_to_cancel = {.script = &one_cancel, .script_length = 1};

static bool has_same_shape(const test_question *a, const test_question *b) {
    return test_same(&a->shape, &b->shape);
}

/* A URL may have a new token each time that it is asked for. */
static bool is_equal(const test_question *a, const test_question *b) {
    return a->is_url && b->is_url ? cli_same_text(a->message, b->message)
                                  : test_same(&a->params, &b->params);
}

static bool has_same_key_or_message(const test_question *a, const test_question *b) {
    return (a->key.length > 0 && test_same(&a->key, &b->key)) ||
           cli_same_text(a->message, b->message);
}

static size_t count_earlier(const test_call *call, const test_question *question,
                            bool (*matches)(const test_question *, const test_question *)) {
    size_t count = 0;
    for (const test_question *earlier = call->questions; earlier < question; earlier++) {
        count += matches(earlier, question);
    }
    return count;
}

static bool has_met(const test_call *call, size_t step) {
    return (call->met >> step & 1) != 0;
}

/* Returns the question of the baseline that this one stands for, or TEST_NOWHERE. Steps of one
 * shape are taken in turn, unless the key or the message shows that the changed one came again. */
static size_t find_step(const test_call *call, const test_question *question) {
    const test_call *const baseline = call->plan.baseline;
    size_t next = TEST_NOWHERE;
    size_t last_met = TEST_NOWHERE;
    const size_t steps =
        baseline->answered + (call->plan.position == baseline->answered && test_gave_up(baseline));
    for (size_t step = steps; step-- > 0;) {
        if (has_same_shape(&baseline->questions[step], question)) {
            next = has_met(call, step) ? next : step;
            last_met = has_met(call, step) && last_met == TEST_NOWHERE ? step : last_met;
        }
    }
    const test_question *const changed = &baseline->questions[call->plan.position];
    if (call->changes > 0 && next != TEST_NOWHERE && has_same_shape(changed, question) &&
        has_same_key_or_message(changed, question) &&
        !has_same_key_or_message(&baseline->questions[next], question)) {
        return call->plan.position;
    }
    return next != TEST_NOWHERE ? next : last_met;
}

/* Each of these fills in the response, or returns false if the client gives up instead. */

static bool answer_anew(test_call *call, test_question *question) {
    if (count_earlier(call, question, is_equal) >= (question->is_url ? 1 : MOST_EQUAL_QUESTIONS)) {
        return false;
    }
    call->lacks_answer = !test_first_answer(&question->response, question);
    return !call->lacks_answer;
}

static bool answer_as(test_call *call, test_question *question, const test_question *known,
                      elicit_text response) {
    call->is_unfit |= !test_adapt(&question->response, question, known, response);
    return true;
}

/* What the plan's response is to the form that it was made for. */
static elicit_label label_of_change(const test_plan *plan) {
    const test_question *const known = &plan->baseline->questions[plan->position];
    const elicit_text response =
        plan->response.len > 0 ? plan->response : cli_buffer_text(&known->response);
    elicit_label label = test_label_of(known, response);
    if (test_is_valid_answer(&label) &&
        test_field_that_says_no(known, response) != ELICIT_NO_INDEX) {
        label.action = ELICIT_ACTION_DECLINE;
    }
    return label;
}

static bool send_change(test_call *call, test_question *question) {
    const test_plan *const plan = &call->plan;
    const test_question *const known = &plan->baseline->questions[plan->position];
    if (call->changes > 0) {
        const elicit_label label = label_of_change(plan);
        const size_t most_if_valid = question->is_url ? 1 : MOST_EQUAL_QUESTIONS;
        if (call->changes >= (test_is_valid_answer(&label) ? most_if_valid : MOST_SENDS)) {
            return false;
        }
    }
    call->changed = call->changes++ == 0 ? call->count - 1 : call->changed;
    return answer_as(call, question, known,
                     plan->response.len > 0 ? plan->response : cli_buffer_text(&known->response));
}

/* Whether a valid answer to this question could make up for the plan's change. That is so for one
 * more form like the changed one, and for any new form after a person has said no. */
static bool could_undo_change(const test_call *call, const test_question *question, size_t step) {
    const test_question *const changed = &call->questions[call->changed];
    if (call->changes == 0 || (step != TEST_NOWHERE && !has_met(call, step))) {
        return false;
    }
    if (call->plan.retry_change != TEST_RETRY_AS_ISSUED) {
        return true;
    }
    const elicit_label label = label_of_change(&call->plan);
    if (test_is_valid_answer(&label) || step == call->plan.position) {
        return false;
    }
    if (step != TEST_NOWHERE) {
        return has_same_shape(changed, question);
    }
    return label.action != ELICIT_ACTION_ACCEPT || test_share_a_field(question, changed);
}

static bool follow_baseline(test_call *call, test_question *question) {
    const size_t step = find_step(call, question);
    if (could_undo_change(call, question, step)) {
        return false;
    }
    if (step == TEST_NOWHERE) {
        call->leaves_baseline = true;
        return answer_anew(call, question);
    }
    const test_question *const known = &call->plan.baseline->questions[step];
    call->met |= UINT64_C(1) << step;
    return step == call->plan.position
               ? send_change(call, question)
               : answer_as(call, question, known, cli_buffer_text(&known->response));
}

static bool follow_plan(test_call *call, test_question *question) {
    const test_plan *const plan = &call->plan;
    const size_t index = call->count - 1;
    if ((plan->withheld_modes & (question->is_url ? ELICIT_CAN_URL : ELICIT_CAN_FORM)) != 0) {
        return false;
    }
    if (index < plan->script_length) {
        cli_buffer_set(&question->response, plan->script[index]);
        return true;
    }
    if (plan->script != NULL && !plan->explores) {
        call->lacks_answer = !test_repeats_shape(call, index);
        return false;
    }
    if (index >= TEST_MOST_QUESTIONS - MOST_CANCELS) {
        return false;
    }
    const bool is_past_change =
        plan->explores &&
        (call->changes > 0 || (plan->response.len == 0 && index >= plan->position));
    return plan->baseline == NULL || is_past_change ? answer_anew(call, question)
                                                    : follow_baseline(call, question);
}

test_question *test_ask(test_call *call, elicit_text key, elicit_text params,
                        const test_consent *consent) {
    if (call->count == TEST_MOST_QUESTIONS || call->count - call->answered == MOST_CANCELS) {
        return NULL;
    }
    test_question *const question = &call->questions[call->count++];
    test_question_init(question, key, params, consent);
    call->is_giving_up = call->is_giving_up || !follow_plan(call, question);
    if (call->is_giving_up) {
        cli_buffer_set(&question->response, elicit_string(TEST_CANCEL));
    } else {
        call->answered++;
    }
    return question;
}

bool test_repeats_shape(const test_call *call, size_t position) {
    return count_earlier(call, &call->questions[position], has_same_shape) > 0;
}

bool test_accepted_url(const test_call *call, size_t start) {
    for (size_t i = start; i < call->count; i++) {
        const test_question *const question = &call->questions[i];
        if (question->is_url &&
            test_label_of(question, cli_buffer_text(&question->response)).action ==
                ELICIT_ACTION_ACCEPT) {
            return true;
        }
    }
    return false;
}

/* The cancels are left out, since a client that runs out of a script sends them by itself. */
void test_add_script(cli_buffer *out, const test_call *call) {
    const size_t count =
        call->answered + (call->answered < call->count &&
                          (call->answered == 0 || !test_repeats_shape(call, call->answered)));
    json_builder json = cli_json_to_buffer(out);
    if (count != 1) {
        json_begin_array(&json, NULL);
    }
    for (size_t i = 0; i < count; i++) {
        json_add_verbatim(&json, NULL, cli_buffer_text(&call->questions[i].response));
    }
    if (count != 1) {
        json_end_array(&json);
    }
}
