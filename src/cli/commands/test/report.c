#include "verdict.h"

static const struct finding_row {
    cli_code code;
    const char *lead;
    const char *hint;
    const char *hint_without_pattern;
} finding_rows[] = {
    [TEST_CRASH] = {CLI_CODE_CRASH, "after", NULL, NULL},
    [TEST_HANG] = {CLI_CODE_HANG, "the server did not reply in time to",
                   "reply to each call, whatever the response was; or raise --timeout", NULL},
    [TEST_TOOK_INVALID] = {CLI_CODE_TOOK_INVALID, "the tool acted on",
                           "check each answer against its form; a client need not",
                           "check each answer against its form; if this reply is a refusal, set "
                           "\"isError\" or give --acted"},
    [TEST_REFUSED_VALID] = {CLI_CODE_REFUSED_VALID, "the tool refused",
                            "put the rule into the form; if the tool did act, widen --acted",
                            "put the rule into the form, so that the person sees it"},
    [TEST_ACTED_WITHOUT_CONSENT] = {CLI_CODE_ACTED_WITHOUT_CONSENT, "the tool acted after",
                                    "act only if the action is \"accept\"; if the tool did not "
                                    "act, narrow --acted",
                                    NULL},
};

static const char state_hint[] =
    "seal the state, and refuse one that is not yours; if nothing depends on it, give --skip "
    "state-mismatch";

static bool has_content(elicit_text response) {
    heap_arena heap = {0};
    const bool has = cli_json_member(&heap, response, "content").kind > ELICIT_JSON_NULL;
    heap_arena_free(&heap);
    return has;
}

test_check test_check_of_response(const elicit_label *label, elicit_text response) {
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
    if (!has_content(response)) {
        return TEST_CHECK_NO_CONTENT;
    }
    return label->status == ELICIT_OK ? TEST_CHECK_VALID : TEST_CHECK_INVALID;
}

test_check test_counted_check(const test_case *tried) {
    const bool is_response = tried->check < TEST_CHECK_MISSING_RESPONSE;
    return is_response && test_question_of(tried->form)->is_url ? TEST_CHECK_URL : tried->check;
}

static void describe_answer(cli_buffer *text, const test_case *tried, elicit_text field) {
    const elicit_label *const label = &tried->label;
    const char *const rule = label->status != ELICIT_OK ? elicit_explain(label->code)->name : NULL;
    if (field.ptr == NULL) {
        cli_buffer_printf(text, "%s%s",
                          rule != NULL ? "an answer that breaks the rule " : "a valid answer",
                          rule != NULL ? rule : "");
    } else if (rule == NULL || label->code == ELICIT_CODE_REQUIRED) {
        cli_buffer_printf(text, rule == NULL ? "a valid answer for " : "an answer that lacks ");
        cli_buffer_add_quoted(text, field);
    } else {
        cli_buffer_printf(text, "an answer whose ");
        cli_buffer_add_quoted(text, field);
        cli_buffer_printf(text, " breaks the rule %s", rule);
    }
}

/* NULL for an answer with content. */
static const char *fixed_description(const test_case *tried) {
    static const char *const descriptions[] = {
#define CHECK(id, name, description, meaning) description,
#include "checks.def"
#undef CHECK
    };
    switch (tried->withheld_modes) {
    case TEST_BOTH_MODES: return "a call from a client without elicitation";
    case ELICIT_CAN_FORM: return "a call from a client without form mode";
    case ELICIT_CAN_URL: return "a call from a client without URL mode";
    default: break;
    }
    const bool is_filled = has_content(cli_buffer_text(&tried->response));
    switch (tried->check) {
    case TEST_CHECK_DECLINE: return is_filled ? "a decline with content" : "a decline";
    case TEST_CHECK_CANCEL: return is_filled ? "a cancel with content" : "a cancel";
    default: return descriptions[tried->check];
    }
}

static void add_traits(cli_buffer *text, uint32_t traits) {
    const char *separator = " (";
    for (uint32_t trait = 1; trait != 0; trait <<= 1) {
        if ((traits & trait) != 0 && cli_trait_name(trait) != NULL) {
            cli_buffer_printf(text, "%s%s", separator, cli_trait_name(trait));
            separator = ", ";
        }
    }
    cli_buffer_printf(text, "%s", separator[0] == ',' ? ")" : "");
}

static void describe(cli_buffer *cause, cli_buffer *pointer, const test_case *tried) {
    const char *const fixed = fixed_description(tried);
    if (tried->verdict.finding == TEST_CRASH) {
        cli_buffer_printf(cause, "the server %s ", tried->call->reply.bytes);
    }
    cli_buffer_printf(cause, "%s %s", finding_rows[tried->verdict.finding].lead,
                      fixed != NULL ? fixed : "");
    if (fixed == NULL) {
        const elicit_text field =
            test_field(test_question_of(tried->form), tried->label.field).name;
        describe_answer(cause, tried, field);
        add_traits(cause, tried->label.traits);
        if (field.ptr != NULL) {
            cli_buffer_printf(pointer, "/content");
            cli_buffer_add_pointer(pointer, field);
        }
    }
    if (tried->form->baseline->count > 1 && tried->withheld_modes == 0) {
        cli_buffer_printf(cause, ", at question %zu", tried->form->position + 1);
    }
}

static const char *hint_for(const test_run *run, const test_case *tried) {
    const struct finding_row *const row = &finding_rows[tried->verdict.finding];
    if (tried->verdict.finding == TEST_REFUSED_VALID && !tried->form->baseline_acts) {
        return "it acted on none that was tried; give one that it takes with --base, and check "
               "--acted";
    }
    if (tried->verdict.finding == TEST_TOOK_INVALID && tried->altered_place > 0) {
        return state_hint;
    }
    return run->acted == NULL && row->hint_without_pattern != NULL ? row->hint_without_pattern
                                                                   : row->hint;
}

/* A result that is one text is shown as that text. */
static elicit_text received_by(heap_arena *heap, const test_call *call) {
    if (call->outcome != TEST_RESULT && call->outcome != TEST_FAILURE) {
        return elicit_string(call->outcome == TEST_ASKED_AGAIN ? "the question again" : NULL);
    }
    const elicit_text reply = cli_buffer_text(&call->reply);
    elicit_json_reader *const content =
        cli_json_array(heap, cli_json_member(heap, reply, "content").json);
    elicit_json_value item;
    const elicit_text text = elicit_json_next(&item, content) && content->count == 1
                                 ? cli_json_member(heap, item.json, "text").string
                                 : (elicit_text){0};
    return text.len > 0 ? text : reply;
}

static void add_finding(test_run *run, const test_case *tried) {
    cli_buffer cause = {0};
    cli_buffer pointer = {0};
    heap_arena heap = {0};
    describe(&cause, &pointer, tried);
    cli_results_add(
        &run->results,
        &(verdict_finding){
            .code = finding_rows[tried->verdict.finding].code,
            .check = test_checks[test_counted_check(tried)].name,
            .severity = tried->verdict.is_warning ? ELICIT_SEVERITY_WARNING : ELICIT_SEVERITY_ERROR,
            .parts = {[FINDING_POINTER] = cli_buffer_text(&pointer),
                      [FINDING_CAUSE] = cli_buffer_text(&cause),
                      [FINDING_HINT] = elicit_string(hint_for(run, tried)),
                      [FINDING_BASIS] = elicit_string(cli_basis_name(tried->label.basis)),
                      [FINDING_SENT] = cli_buffer_text(&tried->response),
                      [FINDING_RECEIVED] = received_by(&heap, tried->call),
                      [FINDING_LOG] = cli_buffer_text(&tried->call->log),
                      [FINDING_REPLAY] = cli_buffer_text(&tried->replay)}});
    heap_arena_free(&heap);
    cli_buffer_free(&pointer);
    cli_buffer_free(&cause);
}

/* A reason not to judge that took the place of `refused-valid` is about one field. */
static void add_why_not_judged(test_run *run, const test_case *tried, const char *why_not_judged) {
    const elicit_text field = test_field(test_question_of(tried->form), tried->label.field).name;
    cli_buffer text = {0};
    if (tried->verdict.finding == TEST_REFUSED_VALID && field.ptr != NULL) {
        cli_buffer_add_quoted(&text, field);
        cli_buffer_printf(&text, ": ");
    }
    cli_buffer_printf(&text, "%s", why_not_judged);
    cli_results_not_judged(&run->results, "%s", text.bytes);
    cli_buffer_free(&text);
}

void test_report(test_run *run, const test_case *tried) {
    const test_verdict *const verdict = &tried->verdict;
    const bool is_allowed = verdict->finding == TEST_REFUSED_VALID && run->allows_refused_valid;
    const char *const why_not_judged =
        is_allowed ? "valid answers that the tool refused" : verdict->why_not_judged;
    cli_case_result result = CLI_CASE_PASSED;
    if (test_has_stopped(run) && verdict->finding != TEST_CRASH && verdict->finding != TEST_HANG) {
        return;
    }
    if (why_not_judged != NULL) {
        add_why_not_judged(run, tried, why_not_judged);
        result = CLI_CASE_NOT_JUDGED;
    } else if (verdict->finding != TEST_NO_FINDING) {
        add_finding(run, tried);
        result = verdict->is_warning && !run->results.denies_warnings ? CLI_CASE_NOT_JUDGED
                                                                      : CLI_CASE_FAILED;
    }
    if (tried->withheld_modes == 0) {
        run->responses++;
        run->judged_responses += result != CLI_CASE_NOT_JUDGED;
    }
    cli_results_count(&run->results, test_checks[test_counted_check(tried)].name, result);
    cli_results_progress(&run->results);
}
