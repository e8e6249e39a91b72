/* The cases that --answer gives. */
#include "case.h"

/* Returns the question in which the tool asked this one again, or NULL. */
static const test_question *find_repeat(const test_call *call, const test_question *question) {
    for (const test_question *later = question + 1; later < call->questions + call->answered;
         later++) {
        if (later->round > question->round && test_same(&later->shape, &question->shape) &&
            test_same(&later->key, &question->key)) {
            return later;
        }
    }
    return NULL;
}

static uint32_t first_unticked(const test_question *question) {
    heap_arena heap = {0};
    uint32_t found = ELICIT_NO_INDEX;
    for (uint32_t i = elicit_field_count(question->schema); i-- > 0;) {
        const elicit_json_value value =
            test_value_of(&heap, question, cli_buffer_text(&question->response), i);
        found = value.kind == ELICIT_JSON_BOOLEAN && !value.boolean ? i : found;
    }
    heap_arena_free(&heap);
    return found;
}

/* The verdict is about the first response on which a tool must not act, and which was not asked for
 * again; or else about the last. `*doubt` is set if a step of its own may have been taken for
 * asking again. */
static test_case choose_response(test_form *form, test_doubt *doubt) {
    const test_call *const call = form->baseline;
    for (form->position = 0;; form->position++) {
        const test_question *const question = test_question_of(form);
        const test_question *const repeat = find_repeat(call, question);
        test_case chosen = test_case_of_response(form, cli_buffer_text(&question->response), NULL);
        const bool is_valid = test_expects_action(&chosen);
        if (form->position + 1 == call->answered || (!is_valid && repeat == NULL)) {
            chosen.label.field = is_valid ? first_unticked(question) : chosen.label.field;
            return chosen;
        }
        if (!is_valid && question->key.length == 0 &&
            !cli_same_text(question->message, repeat->message)) {
            *doubt = TEST_DOUBT_LIKE_FORM;
        }
        test_case_free(&chosen);
    }
}

/* Takes the call, and returns whether the verdict was about a valid answer. */
static bool judge_call(test_run *run, test_call *call) {
    test_form form = {.baseline = call, .acts_on_decline = run->settings->is_optional};
    test_doubt doubt = TEST_NO_DOUBT;
    test_case tried = choose_response(&form, &doubt);
    tried.call = call;
    call->changes = 1;
    call->changed = form.position;
    test_judge(run, &tried);
    test_allow_for_no(&tried);
    if (tried.verdict.code == 0 && tried.verdict.doubt == TEST_NO_DOUBT) {
        tried.verdict.doubt = doubt;
    }
    const bool is_valid = test_expects_action(&tried);
    if (is_valid) {
        test_keep_reply(run, call, TEST_REPLY_TO_VALID);
    }
    test_report(run, &tried);
    test_report_form(run, &form);
    test_case_free(&tried);
    return is_valid;
}

static void check_revision(test_run *run, elicit_text response) {
    const bool is_stateless = test_is_stateless(&run->client);
    heap_arena heap = {0};
    if (is_stateless ? cli_json_member(&heap, response, "error").kind != ELICIT_JSON_ABSENT
                     : cli_is_word(response, TEST_MISSING)) {
        test_results_trouble(run->results, "--answer has %s, which cannot be sent under %s",
                             is_stateless ? "a JSON-RPC error" : "null, for a missing response",
                             elicit_revision_name(run->client.revision));
    }
    heap_arena_free(&heap);
}

/* Returns whether the line's verdict was about a valid answer. */
static bool run_line(test_run *run, elicit_text line, size_t number) {
    elicit_text script[TEST_MOST_QUESTIONS];
    const size_t length = test_split_line(script, line);
    for (size_t i = 0; i < length; i++) {
        check_revision(run, script[i]);
    }
    test_call *const call =
        test_run_call(run, &(test_plan){.script = script, .script_length = length});
    if (call->count == 0 || call->outcome == TEST_NOT_MADE) {
        test_explain_no_question(run, call);
    } else if (call->lacks_answer) {
        test_results_trouble(run->results, "--answer has no response to question %zu of call %zu",
                             call->answered + 1, number);
    } else {
        if (call->count < length) {
            test_results_note(
                run->results,
                "the responses after number %zu of call %zu, which the tool did not ask for",
                call->count, number);
        }
        return judge_call(run, call);
    }
    test_call_free(call);
    return false;
}

void test_run_script(test_run *run) {
    const elicit_text calls = cli_buffer_text(&run->settings->script);
    size_t number = 0;
    bool has_valid = false;
    for (size_t at = 0; at < calls.len && !test_has_stopped(run);) {
        const char *const end = memchr(calls.ptr + at, '\n', calls.len - at);
        const elicit_text line = {calls.ptr + at, (size_t)(end - calls.ptr) - at};
        has_valid |= run_line(run, line, ++number);
        at += line.len + 1;
    }
    /* A slip in an answer that was meant to be valid makes it one that is rightly refused. */
    if (!has_valid && test_results_status(run->results, 1) == CLI_EXIT_OK) {
        test_results_note(
            run->results,
            "whether the tool ever acts, since --answer has no call whose answers are all valid");
    }
}
