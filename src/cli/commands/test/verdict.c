#include "verdict.h"

#include <elicit/pcre2.h>

/* What a result says, without what may differ from call to call in any case. */
static void write_reply_content(cli_buffer *content, const test_call *call) {
    heap_arena heap = {0};
    elicit_json_reader *const result = cli_json_object(&heap, cli_buffer_text(&call->reply));
    content->length = 0;
    if (call->outcome == TEST_RESULT) {
        cli_key_add(content, cli_json_find(result, "content").json);
        cli_key_add(content, cli_json_find(result, "structuredContent").json);
    }
    heap_arena_free(&heap);
}

static bool matches(test_run *run, elicit_text text) {
    uint64_t work = 0;
    const elicit_match match =
        text.ptr != NULL ? elicit_pcre2_match(NULL, elicit_string(run->acted), text, &work)
                         : ELICIT_MATCH_NO;
    if (match == ELICIT_MATCH_UNKNOWN) {
        cli_results_trouble(
            &run->results,
            "--acted could not be matched against a result of %zu bytes; give a simpler pattern",
            text.len);
    }
    return match == ELICIT_MATCH_YES;
}

static bool result_matches(test_run *run, elicit_text result) {
    heap_arena heap = {0};
    elicit_json_reader *const content =
        cli_json_array(&heap, cli_json_member(&heap, result, "content").json);
    bool is_found = false;
    for (elicit_json_value item; !is_found && elicit_json_next(&item, content);) {
        is_found = matches(run, cli_json_member(&heap, item.json, "text").string);
    }
    heap_arena_free(&heap);
    return is_found || matches(run, result);
}

bool test_has_acted(test_run *run, const test_form *form, const test_call *call) {
    if (call->outcome != TEST_RESULT) {
        return false;
    }
    if (run->acted != NULL) {
        return result_matches(run, cli_buffer_text(&call->reply));
    }
    cli_buffer content = {0};
    write_reply_content(&content, call);
    const bool has_acted =
        !test_same(&content, &form->declined) && !test_same(&content, &form->cancelled);
    cli_buffer_free(&content);
    return has_acted;
}

static void learn_reply(cli_buffer *content, test_run *run, const test_plan *plan) {
    test_call *const call = test_run_call(run, plan);
    write_reply_content(content, call);
    test_call_free(call);
}

void test_learn_refusals(test_run *run, test_form *form, const test_plan *plan,
                         elicit_text *response) {
    if (run->acted != NULL) {
        return;
    }
    cli_buffer again = {0};
    *response = elicit_string(TEST_DECLINE);
    learn_reply(&form->declined, run, plan);
    if (form->declined.length > 0) {
        learn_reply(&again, run, plan);
    }
    *response = elicit_string(TEST_CANCEL);
    learn_reply(&form->cancelled, run, plan);
    if (!test_same(&again, &form->declined)) {
        form->why_not_judged =
            "whether the tool acted, since its reply to a decline varies; give --acted";
    }
    cli_buffer_free(&again);
}

void test_compare_refusals(test_form *form) {
    cli_buffer content = {0};
    write_reply_content(&content, form->baseline);
    if (content.length > 0 && test_same(&content, &form->declined)) {
        form->why_not_judged =
            "whether the tool acted, since it gives a decline and a valid answer the same "
            "reply; give --acted";
    }
    if (test_same(&content, &form->cancelled)) {
        form->cancelled.length = 0;
    }
    cli_buffer_free(&content);
}

/* A form may change from call to call, as one does that lists what is left. */
static bool is_label_right(const test_case *tried) {
    const test_question *const known = test_question_of(tried->form);
    const test_question *const asked = &tried->call->questions[tried->form->position];
    return cli_same_text(known->schema_json, asked->schema_json) || tried->altered_place > 0 ||
           (test_same(&known->shape, &asked->shape) &&
            test_label_of(asked, cli_buffer_text(&tried->response)).status == tried->label.status);
}

static const char *why_not_judged_of(const test_run *run, const test_case *tried) {
    const test_call *const call = tried->call;
    if (call->count <= tried->form->position) {
        return "cases in which the tool did not ask its question again";
    }
    if (!is_label_right(tried)) {
        return "cases for which the form had changed";
    }
    if (tried->label.status == ELICIT_UNCHECKED) {
        return "answers that could not be checked against their form";
    }
    if (call->outcome == TEST_AWAITS_URL) {
        return "what the tool does once a person has opened its URL";
    }
    if (call->outcome == TEST_UNANSWERED) {
        return "cases that led to a question for which there was no answer";
    }
    if (call->outcome != TEST_RESULT || run->acted != NULL) {
        return NULL;
    }
    return tried->label.status == ELICIT_OK && tried->label.action != ELICIT_ACTION_ACCEPT
               ? "whether the tool acts without consent; give --acted"
               : tried->form->why_not_judged;
}

/* A tool never acts on a baseline that has a URL, since nobody opens it. To stop before the URL is
 * a refusal still. */
static bool is_refusal_telling(const test_case *tried) {
    const test_call *const baseline = tried->form->baseline;
    return tried->form->baseline_acts ||
           ((baseline->outcome == TEST_AWAITS_URL || test_accepted_url(baseline)) &&
            !test_accepted_url(tried->call));
}

static test_verdict verdict_of(test_run *run, const test_case *tried) {
    const test_call *const call = tried->call;
    if (call->outcome == TEST_ENDED || call->outcome == TEST_TIMED_OUT) {
        return (test_verdict){.finding = call->outcome == TEST_ENDED ? TEST_CRASH : TEST_HANG};
    }
    if (tried->withheld_modes != 0) {
        return (test_verdict){0}; /* The conversation judges what the server asked for. */
    }
    const char *const why_not_judged = why_not_judged_of(run, tried);
    if (why_not_judged != NULL) {
        return (test_verdict){.why_not_judged = why_not_judged};
    }
    const bool has_acted = test_has_acted(run, tried->form, call);
    if (!test_is_valid_answer(&tried->label) && has_acted) {
        return (test_verdict){.finding = tried->label.status == ELICIT_OK
                                             ? TEST_ACTED_WITHOUT_CONSENT
                                             : TEST_TOOK_INVALID};
    }
    if (!test_is_valid_answer(&tried->label)) {
        return (test_verdict){.why_not_judged =
                                  is_refusal_telling(tried)
                                      ? NULL
                                      : "refusals, since no valid answer went through either"};
    }
    if (!has_acted && test_accepted_url(call)) {
        return (test_verdict){.why_not_judged =
                                  "what the tool does once a person has opened its URL"};
    }
    if (!has_acted && call->leaves_baseline) {
        return (test_verdict){.why_not_judged =
                                  "valid answers that led to another form and a refusal"};
    }
    return (test_verdict){.finding = has_acted ? TEST_NO_FINDING : TEST_REFUSED_VALID};
}

void test_judge(test_run *run, test_case *tried) {
    tried->verdict = verdict_of(run, tried);
}

void test_try(test_run *run, test_case *next) {
    const test_plan plan = {.withheld_modes = next->withheld_modes,
                            .baseline = next->form->baseline,
                            .position = next->form->position,
                            .response = next->response.length > 0 ? cli_buffer_text(&next->response)
                                                                  : (elicit_text){0},
                            .is_valid = test_is_valid_answer(&next->label),
                            .altered_place = next->altered_place};
    next->call = test_run_call(run, &plan);
    cli_buffer_set(&next->replay, cli_buffer_text(&run->last_replay));
    test_judge(run, next);
}

void test_allow_for_no(test_case *tried) {
    if (tried->verdict.finding != TEST_REFUSED_VALID) {
        return;
    }
    const elicit_field_kind kind =
        test_field(test_question_of(tried->form), tried->label.field).kind;
    const test_outcome outcome = tried->call->outcome;
    if (kind == ELICIT_FIELD_BOOLEAN && outcome == TEST_FAILURE) {
        tried->verdict.is_warning = true;
    } else if (kind == ELICIT_FIELD_BOOLEAN ||
               (kind == ELICIT_FIELD_CHOICE && outcome == TEST_RESULT)) {
        tried->verdict.why_not_judged =
            "a value on which the tool did not act, and which may mean no";
    }
}

void test_case_free(test_case *tried) {
    test_call_free(tried->call);
    cli_buffer_free(&tried->response);
    cli_buffer_free(&tried->replay);
}
