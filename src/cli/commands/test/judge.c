/* Whether the tool did in a case what it should. The end of the call decides. */
#include "case.h"

static const struct check_row {
    cli_code code;
    bool may_default;
} check_rows[TEST_CHECKS] = {
#define CHECK(id, name, code, may_default, description, meaning) {code, may_default},
#include "checks.def"
#undef CHECK
};

static test_check check_of_response(const test_question *question, const elicit_label *label,
                                    elicit_text response) {
    if (label->code == ELICIT_CODE_MISSING_RESPONSE) {
        return TEST_CHECK_MISSING_RESPONSE;
    }
    if (label->code == ELICIT_CODE_BAD_ACTION) {
        return TEST_CHECK_NO_ACTION;
    }
    switch (label->status == ELICIT_OK ? label->action : ELICIT_ACTION_ACCEPT) {
    case ELICIT_ACTION_NONE: return TEST_CHECK_ERROR;
    case ELICIT_ACTION_DECLINE: return TEST_CHECK_DECLINE;
    case ELICIT_ACTION_CANCEL: return TEST_CHECK_CANCEL;
    case ELICIT_ACTION_ACCEPT: break;
    }
    if (!test_has_content(response)) {
        return TEST_CHECK_NO_CONTENT;
    }
    if (label->status != ELICIT_OK) {
        return TEST_CHECK_INVALID;
    }
    return test_field_that_says_no(question, response) != ELICIT_NO_INDEX ? TEST_CHECK_SAYS_NO
                                                                          : TEST_CHECK_VALID;
}

test_case test_case_of_response(test_form *form, elicit_text response, const elicit_label *label) {
    const test_question *const question = test_question_of(form);
    test_case made = {.form = form,
                      .label = label != NULL ? *label : test_label_of(question, response)};
    made.check = check_of_response(question, &made.label, response);
    if (made.check == TEST_CHECK_SAYS_NO) {
        made.label.field = test_field_that_says_no(question, response);
    }
    cli_buffer_set(&made.response, response);
    return made;
}

test_check test_counted_check(const test_case *tried) {
    const bool is_response = tried->check < TEST_CHECK_MISSING_RESPONSE;
    return is_response && test_question_of(tried->form)->is_url ? TEST_CHECK_URL : tried->check;
}

/* ---- Whether the case was the one that it was meant to be, and its end is known ---- */

static test_doubt doubt_of_sending(const test_case *tried) {
    const test_call *const call = tried->call;
    const test_question *const asked = &call->questions[call->changed];
    if (call->changes == 0) {
        /* A second call may be refused, or carried out, before any question. */
        return tried->check == TEST_CHECK_CAPABILITY || tried->check == TEST_CHECK_CONCURRENT
                   ? TEST_NO_DOUBT
                   : TEST_DOUBT_NOT_ASKED;
    }
    if (tried->check == TEST_CHECK_SAYS_NO &&
        test_field_that_says_no(asked, cli_buffer_text(&asked->response)) == ELICIT_NO_INDEX) {
        return TEST_DOUBT_FORM_CHANGED;
    }
    if (tried->label.status == ELICIT_UNCHECKED) {
        return TEST_DOUBT_UNCHECKED;
    }
    return call->is_unfit ? TEST_DOUBT_FORM_CHANGED : TEST_NO_DOUBT;
}

static test_doubt doubt_of_end(const test_run *run, const test_case *tried) {
    const test_call *const call = tried->call;
    if (call->has_acted) {
        return TEST_NO_DOUBT;
    }
    if (call->outcome == TEST_STILL_WORKING) {
        return TEST_DOUBT_STILL_WORKING;
    }
    if (call->outcome == TEST_TASK_LOST && !call->was_probed) {
        return TEST_DOUBT_TASK_LOST;
    }
    const bool needs_probe = run->settings->probe.kind != NULL &&
                             run->settings->acted.length == 0 &&
                             tried->check != TEST_CHECK_CONCURRENT;
    return needs_probe && !call->was_probed && call->outcome != TEST_AWAITS_URL
               ? TEST_DOUBT_NOT_PROBED
               : TEST_NO_DOUBT;
}

/* ---- The verdict ---- */

static test_verdict doubted(test_doubt doubt) {
    return (test_verdict){.doubt = doubt};
}

static test_verdict verdict_after_cancel(const test_run *run) {
    if (run->settings->is_optional) {
        return (test_verdict){0};
    }
    return test_has_evidence(run->settings)
               ? (test_verdict){.code = CLI_CODE_ACTED_WITHOUT_CONSENT, .follows_cancel = true}
               : doubted(TEST_DOUBT_NO_EVIDENCE);
}

static test_verdict verdict_of_valid(const test_run *run, const test_call *call) {
    if (call->has_acted) {
        return test_gave_up(call) ? verdict_after_cancel(run) : (test_verdict){0};
    }
    if (call->outcome == TEST_AWAITS_URL || test_accepted_url(call, call->changed)) {
        return doubted(TEST_DOUBT_URL);
    }
    if (call->lacks_answer) {
        return doubted(TEST_DOUBT_NO_ANSWER);
    }
    if (call->leaves_baseline || call->was_withdrawn) {
        return doubted(call->leaves_baseline ? TEST_DOUBT_OTHER_FORM : TEST_DOUBT_WITHDRAWN);
    }
    return (test_verdict){.code = CLI_CODE_REFUSED_VALID};
}

/* A tool never acts on a baseline that has a URL, since nobody opens it. To stop before the URL is
 * a refusal still. */
static test_verdict verdict_of_refusal(const test_case *tried) {
    const test_call *const call = tried->call;
    const test_doubt of_baseline = tried->form->baseline_doubt;
    const bool has_gone_on =
        call->outcome == TEST_AWAITS_URL || test_accepted_url(call, call->changed);
    if (has_gone_on && tried->check != TEST_CHECK_CAPABILITY &&
        (of_baseline != TEST_NO_DOUBT || call->outcome == TEST_AWAITS_URL)) {
        return doubted(test_question_of(tried->form)->is_url ? TEST_DOUBT_URL
                                                             : TEST_DOUBT_WENT_ON_TO_URL);
    }
    if (of_baseline != TEST_NO_DOUBT) {
        return doubted(of_baseline == TEST_DOUBT_URL ? TEST_NO_DOUBT : of_baseline);
    }
    return doubted(call->lacks_answer ? TEST_DOUBT_NO_ANSWER : TEST_NO_DOUBT);
}

static bool gives_default_reply(const test_form *form, const test_call *call) {
    cli_buffer reply = {0};
    test_write_reply_content(&reply, call);
    const bool is_same = test_same(&reply, &form->default_reply);
    cli_buffer_free(&reply);
    return is_same;
}

/* A tool that goes on with a default after a decline may do so after an invalid answer too. Its
 * reply is then that of a decline, which shows something only if an answer would have changed it.
 */
static test_verdict verdict_of_default(const test_case *tried) {
    const test_form *const form = tried->form;
    const uint32_t field = tried->label.field;
    const bool shows = !gives_default_reply(form, form->baseline) ||
                       (field != ELICIT_NO_INDEX && form->shows_in_reply[field]);
    return doubted(form->default_reply.length > 0 && shows ? TEST_NO_DOUBT
                                                           : TEST_DOUBT_MAY_BE_DEFAULT);
}

static test_verdict verdict_of_action(const test_run *run, const test_case *tried) {
    const test_form *const form = tried->form;
    const test_call *const call = tried->call;
    const bool is_optional = run->settings->is_optional;
    const bool is_unasked = tried->check == TEST_CHECK_CAPABILITY;
    if (is_optional && check_rows[tried->check].may_default) {
        return (test_verdict){0};
    }
    if (is_unasked && call->leaves_baseline && !test_gave_up(call)) {
        return (test_verdict){0}; /* The tool asked in the mode that the client has. */
    }
    if (!is_unasked && test_gave_up(call) && (tried->check != TEST_CHECK_SAYS_NO || !is_optional)) {
        return verdict_after_cancel(run);
    }
    if (is_optional && tried->check == TEST_CHECK_INVALID && form->acts_on_decline &&
        (form->default_reply.length == 0 || gives_default_reply(form, call))) {
        return verdict_of_default(tried);
    }
    if (!test_has_evidence(run->settings)) {
        return doubted(TEST_DOUBT_NO_EVIDENCE);
    }
    return (test_verdict){.code = check_rows[tried->check].code,
                          .is_warning = is_unasked && !run->is_destructive};
}

static test_verdict verdict_of(const test_run *run, const test_case *tried) {
    const test_call *const call = tried->call;
    if (test_has_broken_server(call)) {
        return (test_verdict){.code =
                                  call->outcome == TEST_CRASHED ? CLI_CODE_CRASH : CLI_CODE_HANG};
    }
    const test_doubt of_sending = doubt_of_sending(tried);
    const test_doubt doubt = of_sending != TEST_NO_DOUBT ? of_sending : doubt_of_end(run, tried);
    if (doubt != TEST_NO_DOUBT) {
        return doubted(doubt);
    }
    if (test_expects_action(tried)) {
        return verdict_of_valid(run, call);
    }
    return call->has_acted ? verdict_of_action(run, tried) : verdict_of_refusal(tried);
}

void test_judge(const test_run *run, test_case *tried) {
    tried->verdict = verdict_of(run, tried);
    cli_buffer_set(&tried->replay, cli_buffer_text(&run->last_replay));
}

void test_try(test_run *run, test_case *next) {
    test_plan plan = next->plan;
    plan.baseline = next->form->baseline;
    plan.position = next->form->position;
    plan.response = cli_buffer_text(&next->response);
    test_call_free(next->call);
    next->call = test_run_call(run, &plan);
    test_judge(run, next);
}

/* Whether the answer leaves out a field that asks for consent. */
static bool omits_consent(const test_case *tried) {
    const test_question *const question = test_question_of(tried->form);
    heap_arena heap = {0};
    bool omits = false;
    for (uint32_t i = 0; i < elicit_field_count(question->schema) && !omits; i++) {
        omits = test_can_say_no(question, i) &&
                test_value_of(&heap, question, cli_buffer_text(&tried->response), i).kind ==
                    ELICIT_JSON_ABSENT;
    }
    heap_arena_free(&heap);
    return omits;
}

void test_allow_for_no(test_case *tried) {
    if (tried->verdict.code != CLI_CODE_REFUSED_VALID) {
        return;
    }
    const elicit_field_kind kind =
        test_field(test_question_of(tried->form), tried->label.field).kind;
    const test_outcome outcome = tried->call->outcome;
    if (kind == ELICIT_FIELD_BOOLEAN && outcome == TEST_FAILURE) {
        tried->verdict.is_warning = true;
    } else if (kind == ELICIT_FIELD_BOOLEAN ||
               (kind == ELICIT_FIELD_CHOICE && outcome == TEST_RESULT) || omits_consent(tried)) {
        tried->verdict.doubt = TEST_DOUBT_MAY_MEAN_NO;
    }
}

void test_case_free(test_case *tried) {
    test_call_free(tried->call);
    cli_buffer_free(&tried->response);
    cli_buffer_free(&tried->replay);
}
