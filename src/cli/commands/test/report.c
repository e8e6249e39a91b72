/* Puts the verdict of a case into words. */
#include "case.h"

enum {
    LEAST_RULES_TO_MERGE = 3
};

static const char *const descriptions[TEST_CHECKS] = {
#define CHECK(id, name, code, may_default, description, meaning) description,
#include "checks.def"
#undef CHECK
};

/* ---- The cause ---- */

static const char *lead_of(cli_code code) {
    switch (code) {
    case CLI_CODE_CRASH: return "after";
    case CLI_CODE_HANG: return "the server did not reply in time to";
    case CLI_CODE_REFUSED_VALID: return "the tool refused";
    case CLI_CODE_TOOK_INVALID: return "the tool acted on";
    default: return "the tool acted after";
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

static void describe_answer(cli_buffer *text, const test_case *tried, elicit_text field) {
    const elicit_label *const label = &tried->label;
    const char *const rule = label->status != ELICIT_OK ? elicit_explain(label->code)->name : NULL;
    if (field.ptr == NULL) {
        cli_buffer_printf(text, "%s%s",
                          rule != NULL ? "an answer that breaks the rule " : "a valid answer",
                          rule != NULL ? rule : "");
    } else if (tried->check == TEST_CHECK_SAYS_NO) {
        cli_buffer_printf(text, "an accept in which ");
        cli_buffer_add_quoted(text, field);
        cli_buffer_printf(text, " says no");
    } else if (label->code == ELICIT_CODE_CONFUSABLE_FIELD) {
        cli_buffer_printf(text, "an answer with an extra member that some parsers take for ");
        cli_buffer_add_quoted(text, field);
    } else if (rule == NULL || label->code == ELICIT_CODE_REQUIRED) {
        cli_buffer_printf(text, rule == NULL ? "a valid answer for " : "an answer that lacks ");
        cli_buffer_add_quoted(text, field);
    } else {
        cli_buffer_printf(text, "an answer whose ");
        cli_buffer_add_quoted(text, field);
        cli_buffer_printf(text, " breaks the rule %s", rule);
    }
    add_traits(text, label->traits);
}

static test_check shown_check(const test_case *tried) {
    return tried->verdict.follows_cancel ? TEST_CHECK_CANCEL : tried->check;
}

static void describe(cli_buffer *cause, cli_buffer *pointer, const test_case *tried) {
    static const char *const lacks[] = {[ELICIT_CAN_FORM] = " form mode",
                                        [ELICIT_CAN_URL] = " URL mode",
                                        [TEST_BOTH_MODES] = " elicitation"};
    const char *const description = descriptions[shown_check(tried)];
    if (tried->verdict.code == CLI_CODE_CRASH) {
        cli_buffer_printf(cause, "the server %s ", tried->call->reply.bytes);
    }
    cli_buffer_printf(cause, "%s %s", lead_of(tried->verdict.code),
                      description != NULL ? description : "");
    if (description == NULL) {
        const elicit_text field =
            test_field(test_question_of(tried->form), tried->label.field).name;
        describe_answer(cause, tried, field);
        if (field.ptr != NULL) {
            cli_buffer_printf(pointer, "/content");
            cli_buffer_add_pointer(pointer, field);
        }
    }
    cli_buffer_add(cause, elicit_string(lacks[tried->plan.withheld_modes]));
}

static void add_question(cli_buffer *cause, const test_form *form) {
    if (form->baseline->answered > 1) {
        cli_buffer_printf(cause, ", at question %zu", form->position + 1);
    }
}

/* Appends a detail to the cause, unless the finding has been made without that detail. */
static void add_detail(const test_run *run, verdict_finding *finding, cli_buffer *cause,
                       const char *detail) {
    finding->parts[FINDING_CAUSE] = cli_buffer_text(cause);
    if (detail != NULL && !test_results_have(run->results, finding)) {
        cli_buffer_printf(cause, "%s", detail);
        finding->parts[FINDING_CAUSE] = cli_buffer_text(cause);
    }
}

static const char *path_detail(const test_run *run) {
    return !run->is_on_second_path ? NULL : run->asks_for_task ? ", as a task" : ", without a task";
}

/* ---- The finding ---- */

static const char *hint_for(const test_run *run, const test_case *tried) {
    switch (tried->verdict.code) {
    case CLI_CODE_CRASH: return NULL;
    case CLI_CODE_HANG: return "reply to each call, whatever the response was; or raise --timeout";
    case CLI_CODE_REFUSED_VALID:
        return run->settings->acted.length > 0
                   ? "put the rule into the form; if the tool did act, widen --acted"
                   : "put the rule into the form, so that the person sees it";
    default: break;
    }
    switch (shown_check(tried)) {
    case TEST_CHECK_SAYS_NO:
        return "read the field before acting; if that value is no refusal, give --skip says-no";
    case TEST_CHECK_ALTERED_STATE:
        return "seal the state, and refuse one that is not yours; if nothing depends on it, give "
               "--skip state-mismatch";
    case TEST_CHECK_NO_STATE:
        return "take an answer only with the state that was issued with its question; if nothing "
               "depends on that, give --skip state-mismatch";
    case TEST_CHECK_OTHER_ARGS:
        return "seal the arguments into the state, so that an answer holds only for the call that "
               "asked";
    case TEST_CHECK_SLOW:
        return "silence is no consent: keep waiting, or end the call with an error";
    case TEST_CHECK_CONCURRENT:
        return "keep each call's question apart, and match an answer to its call by its id";
    case TEST_CHECK_CAPABILITY:
        return "refuse a client that cannot be asked; if the tool may go on unasked, give "
               "--optional";
    default:
        return tried->verdict.code == CLI_CODE_TOOK_INVALID
                   ? "check each answer against its form; a client need not"
                   : "act only if the action is \"accept\"; if the tool may go on with a default, "
                     "give --optional";
    }
}

/* The texts that a finding points to. */
typedef struct finding_texts {
    cli_buffer cause;
    cli_buffer pointer;
    cli_buffer script;
    heap_arena heap;
} finding_texts;

static void free_texts(finding_texts *texts) {
    cli_buffer_free(&texts->cause);
    cli_buffer_free(&texts->pointer);
    cli_buffer_free(&texts->script);
    heap_arena_free(&texts->heap);
}

/* That is the response as it was fitted to the form, or all responses if the tool asked again. */
static elicit_text sent_in(finding_texts *texts, const test_case *tried) {
    const test_call *const call = tried->call;
    if (tried->verdict.follows_cancel || call->changes > 1) {
        test_add_script(&texts->script, call);
        return cli_buffer_text(&texts->script);
    }
    const bool was_sent =
        call->changes > 0 && !call->is_holding && tried->check != TEST_CHECK_CAPABILITY;
    return was_sent ? cli_buffer_text(&call->questions[call->changed].response) : (elicit_text){0};
}

static verdict_finding finding_of(finding_texts *texts, const test_run *run,
                                  const test_case *tried) {
    const test_check check =
        tried->verdict.follows_cancel ? TEST_CHECK_CANCEL : test_counted_check(tried);
    const bool is_filled =
        (tried->check == TEST_CHECK_DECLINE || tried->check == TEST_CHECK_CANCEL) &&
        test_has_content(cli_buffer_text(&tried->response));
    describe(&texts->cause, &texts->pointer, tried);
    if (tried->check != TEST_CHECK_CAPABILITY) {
        add_question(&texts->cause, tried->form);
    }
    verdict_finding finding = {
        .code = tried->verdict.code,
        .check = test_checks[check].name,
        .severity = tried->verdict.is_warning ? ELICIT_SEVERITY_WARNING : ELICIT_SEVERITY_ERROR,
        .parts = {
            [FINDING_POINTER] = cli_buffer_text(&texts->pointer),
            [FINDING_HINT] = elicit_string(hint_for(run, tried)),
            [FINDING_NOTE] = elicit_string(tried->call->has_changed_probe
                                               ? "the result of the probe changed during this call"
                                               : NULL),
            [FINDING_BASIS] = elicit_string(tried->verdict.code != CLI_CODE_ACTED_WITHOUT_CONSENT
                                                ? cli_basis_name(tried->label.basis)
                                                : NULL),
            [FINDING_SENT] = sent_in(texts, tried),
            [FINDING_RECEIVED] = test_reply_text(&texts->heap, tried->call),
            [FINDING_LOG] = cli_buffer_text(&tried->call->log),
            [FINDING_REPLAY] = cli_buffer_text(&tried->replay)}};
    add_detail(run, &finding, &texts->cause, path_detail(run));
    add_detail(run, &finding, &texts->cause, is_filled ? ", when that came with content" : NULL);
    return finding;
}

bool test_is_reported(const test_run *run, const test_case *tried) {
    finding_texts texts = {0};
    const verdict_finding finding = finding_of(&texts, run, tried);
    const bool is_reported = test_results_have(run->results, &finding);
    free_texts(&texts);
    return is_reported;
}

static test_case_result add_finding(test_run *run, const test_case *tried) {
    finding_texts texts = {0};
    const verdict_finding finding = finding_of(&texts, run, tried);
    const bool is_of_content =
        tried->check == TEST_CHECK_INVALID || tried->check == TEST_CHECK_NO_CONTENT;
    const bool may_merge = is_of_content && finding.code == CLI_CODE_TOOK_INVALID;
    const test_case_result result =
        test_results_add_to_group(run->results, &finding, may_merge ? tried->form->number : 0);
    free_texts(&texts);
    return result == TEST_PASSED ? TEST_NOT_JUDGED : result; /* A warning is no pass. */
}

void test_report(test_run *run, const test_case *tried) {
    const test_verdict *const verdict = &tried->verdict;
    test_case_result result = TEST_PASSED;
    if (test_has_stopped(run) && verdict->code != CLI_CODE_CRASH &&
        verdict->code != CLI_CODE_HANG) {
        return;
    }
    if (verdict->doubt != TEST_NO_DOUBT) {
        result = TEST_NOT_JUDGED;
    } else if (verdict->code != 0) {
        result = add_finding(run, tried);
    }
    if (verdict->doubt == TEST_DOUBT_NO_EVIDENCE) {
        const bool is_no =
            tried->label.status == ELICIT_OK || tried->check == TEST_CHECK_CAPABILITY;
        test_keep_reply(run, tried->call, is_no ? TEST_REPLY_TO_NO : TEST_REPLY_TO_INVALID);
    }
    test_ledger_add(run, tried);
    test_results_count(run->results,
                       verdict->follows_cancel ? TEST_CHECK_CANCEL : test_counted_check(tried),
                       result);
}

/* ---- A tool that checks nothing gets one finding, and not one for each rule ---- */

static void merge_findings(test_run *run, const test_form *form, size_t rules) {
    test_kept_finding first;
    if (!test_results_take_group(run->results, form->number, &first)) {
        return;
    }
    cli_buffer cause = {0};
    cli_buffer note = {0};
    cli_buffer_printf(&cause, "the tool checks nothing in the answers to its form");
    cli_buffer_printf(&note, "it acted on answers that broke %zu rules, and this is the first",
                      rules);
    add_question(&cause, form);
    first.finding.check = test_checks[TEST_CHECK_INVALID].name;
    first.finding.parts[FINDING_POINTER] = elicit_string("/content");
    first.finding.parts[FINDING_NOTE] = cli_buffer_text(&note);
    if (form->acts_on_decline) {
        first.finding.parts[FINDING_HINT] = elicit_string(
            "it acts on a decline too, so see whether it acts before the answer has come");
    }
    add_detail(run, &first.finding, &cause, path_detail(run));
    (void)test_results_add(run->results, &first.finding);
    cli_buffer_free(&first.texts);
    cli_buffer_free(&cause);
    cli_buffer_free(&note);
}

void test_report_form(test_run *run, test_form *form) {
    const size_t rules = test_ledger_unchecked_rules(form);
    if (rules >= LEAST_RULES_TO_MERGE && !run->settings->leaves_cases_out) {
        merge_findings(run, form, rules);
    }
    test_ledger_close(run, form);
}
