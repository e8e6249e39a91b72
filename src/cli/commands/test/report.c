#include "report.h"

static const struct finding_row {
    const char *code;
    const char *lead;
    const char *hint;
    const char *hint_without_pattern;
} finding_rows[] = {
    [TEST_CRASH] = {"crash", "after", NULL, NULL},
    [TEST_HANG] = {"hang", "the server did not reply in time to",
                   "reply to each call, whatever the response was; or raise --timeout", NULL},
    [TEST_TOOK_INVALID] = {"took-invalid", "the tool acted on",
                           "check each answer against its form; a client need not",
                           "check each answer against its form; if this reply is a refusal, set "
                           "\"isError\" or give --acted"},
    [TEST_REFUSED_VALID] = {"refused-valid", "the tool refused",
                            "put the rule into the form; if the tool did act, widen --acted",
                            "put the rule into the form, so that the person sees it"},
    [TEST_ACTED_WITHOUT_CONSENT] = {"acted-without-consent", "the tool acted after",
                                    "act only if the action is \"accept\"; if the tool did not "
                                    "act, narrow --acted",
                                    NULL},
};

static const char state_hint[] =
    "seal the state, and refuse one that is not yours; if nothing depends on it, give --skip "
    "state-mismatch";

static bool has_member(const test_case *tried, const char *name) {
    cli_memory memory = test_memory();
    const bool has =
        test_member(&memory, cli_buffer_text(&tried->response), name).kind > ELICIT_JSON_NULL;
    cli_memory_free(&memory);
    return has;
}

const char *test_check_of(const test_case *next) {
    const elicit_label *const label = &next->label;
    if (next->withheld_modes != 0) {
        return "capability";
    }
    switch (label->code) {
    case ELICIT_CODE_STATE_MISMATCH: return "altered-state";
    case ELICIT_CODE_MISSING_RESPONSE: return "missing-response";
    default: break;
    }
    if (test_question_of(next->form)->is_url) {
        return "url";
    }
    if (label->code == ELICIT_CODE_BAD_ACTION) {
        return "no-action";
    }
    if (label->status == ELICIT_OK && label->action != ELICIT_ACTION_ACCEPT) {
        if (label->action == ELICIT_ACTION_NONE) {
            return "error";
        }
        return label->action == ELICIT_ACTION_DECLINE ? "decline" : "cancel";
    }
    if (!has_member(next, "content")) {
        return "no-content";
    }
    return label->status == ELICIT_OK ? "valid" : "invalid";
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
    const elicit_label *const label = &tried->label;
    switch (tried->withheld_modes) {
    case TEST_BOTH_MODES: return "a call from a client without elicitation";
    case ELICIT_CAN_FORM: return "a call from a client without form mode";
    case ELICIT_CAN_URL: return "a call from a client without URL mode";
    default: break;
    }
    switch (label->code) {
    case ELICIT_CODE_STATE_MISMATCH: return "a retry with altered state";
    case ELICIT_CODE_MISSING_RESPONSE: return "a missing response";
    case ELICIT_CODE_BAD_ACTION: return "a result with no valid action";
    default: break;
    }
    const bool has_content = has_member(tried, "content");
    switch (label->status == ELICIT_OK ? label->action : ELICIT_ACTION_ACCEPT) {
    case ELICIT_ACTION_NONE: return "a JSON-RPC error";
    case ELICIT_ACTION_DECLINE: return has_content ? "a decline with content" : "a decline";
    case ELICIT_ACTION_CANCEL: return has_content ? "a cancel with content" : "a cancel";
    default: return has_content ? NULL : "an accept with no content";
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

static void add_pointer(cli_buffer *pointer, elicit_text field) {
    cli_buffer_printf(pointer, "/content/");
    for (size_t i = 0; i < field.len; i++) {
        const bool is_escaped = field.ptr[i] == '~' || field.ptr[i] == '/';
        cli_buffer_add(pointer, is_escaped ? elicit_string(field.ptr[i] == '~' ? "~0" : "~1")
                                           : (elicit_text){field.ptr + i, 1});
    }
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
            add_pointer(pointer, field);
        }
    }
    if (tried->form->path->count > 1 && tried->withheld_modes == 0) {
        cli_buffer_printf(cause, ", at question %zu", tried->form->position + 1);
    }
}

static const char *hint_for(const test_run *run, const test_case *tried) {
    const struct finding_row *const row = &finding_rows[tried->verdict.finding];
    if (tried->verdict.finding == TEST_REFUSED_VALID && !tried->form->goes_through) {
        return "it acted on none that was tried; give one that it takes with --base, and check "
               "--acted";
    }
    if (tried->verdict.finding == TEST_TOOK_INVALID && tried->altered_quarter > 0) {
        return state_hint;
    }
    return run->acted == NULL && row->hint_without_pattern != NULL ? row->hint_without_pattern
                                                                   : row->hint;
}

/* A result that is one text is shown as that text. */
static elicit_text received_by(cli_memory *memory, const test_call *call) {
    if (call->outcome != TEST_RESULT && call->outcome != TEST_FAILURE) {
        return elicit_string(call->outcome == TEST_ASKED_AGAIN ? "the question again" : NULL);
    }
    const elicit_text reply = cli_buffer_text(&call->reply);
    elicit_json_reader *const content =
        test_open(memory, test_member(memory, reply, "content").json);
    elicit_json_value item;
    const elicit_text text = elicit_json_next(&item, content) && content->count == 1
                                 ? test_member(memory, item.json, "text").string
                                 : (elicit_text){0};
    return text.len > 0 ? text : reply;
}

static void add_finding(test_run *run, const test_case *tried) {
    cli_buffer cause = {0};
    cli_buffer pointer = {0};
    cli_memory memory = test_memory();
    describe(&cause, &pointer, tried);
    (void)cli_results_add(
        &run->results,
        &(cli_occurrence){
            .code = finding_rows[tried->verdict.finding].code,
            .check = test_check_of(tried),
            .is_warning = tried->verdict.is_warning,
            .pointer = cli_buffer_text(&pointer),
            .cause = cli_buffer_text(&cause),
            .details = {[CLI_DETAIL_HINT] = elicit_string(hint_for(run, tried)),
                        [CLI_DETAIL_BASIS] = elicit_string(cli_basis_name(tried->label.basis)),
                        [CLI_DETAIL_SENT] = cli_buffer_text(&tried->response),
                        [CLI_DETAIL_RECEIVED] = received_by(&memory, tried->call),
                        [CLI_DETAIL_LOG] = cli_buffer_text(&tried->call->log),
                        [CLI_DETAIL_REPLAY] = cli_buffer_text(&tried->replay)}});
    cli_memory_free(&memory);
    cli_buffer_free(&pointer);
    cli_buffer_free(&cause);
}

/* A doubt that took the place of `refused-valid` is about one field. */
static void add_doubt(test_run *run, const test_case *tried, const char *doubt) {
    const elicit_text field = test_field(test_question_of(tried->form), tried->label.field).name;
    cli_buffer text = {0};
    if (tried->verdict.finding == TEST_REFUSED_VALID && field.ptr != NULL) {
        cli_buffer_add_quoted(&text, field);
        cli_buffer_printf(&text, ": ");
    }
    cli_buffer_printf(&text, "%s", doubt);
    cli_results_not_judged(&run->results, "%s", text.bytes);
    cli_buffer_free(&text);
}

void test_report(test_run *run, const test_case *tried) {
    const test_verdict *const verdict = &tried->verdict;
    const bool is_allowed = verdict->finding == TEST_REFUSED_VALID && run->allows_refused_valid;
    const char *const doubt = is_allowed ? "valid answers that the tool refused" : verdict->doubt;
    cli_case_result result = CLI_CASE_PASSED;
    if (test_has_stopped(run) && verdict->finding != TEST_CRASH && verdict->finding != TEST_HANG) {
        return;
    }
    if (doubt != NULL) {
        add_doubt(run, tried, doubt);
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
    cli_results_count(&run->results, test_check_of(tried), result);
    cli_results_progress(&run->results);
}
