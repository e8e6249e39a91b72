/* The cases that a run makes by itself. */
#include "cases/cases.h"
#include "run.h"
#include "verdict.h"

/* A check is given up after ten crashes or three hangs. */
enum {
    MOST_RESTART_COST = 30,
    CRASH_COST = 3,
    HANG_COST = 10,
    ALTERED_PLACES = 4
};

static unsigned cost_of(const test_run *run, const test_call *call) {
    if (call->outcome == TEST_ENDED) {
        return CRASH_COST;
    }
    const bool has_timed_out = call->outcome == TEST_TIMED_OUT ||
                               (call->outcome == TEST_AWAITS_URL && !run->client.is_connected);
    return has_timed_out ? HANG_COST : 0;
}

static bool may_be_due_to_state(const test_case *tried) {
    const test_finding finding = tried->verdict.finding;
    return finding == TEST_REFUSED_VALID ||
           (finding == TEST_NO_FINDING && tried->call->count <= tried->form->position);
}

static bool is_selected(const test_run *run, const test_case *next) {
    return cli_selection_has_check(&run->selection, &next->label, test_counted_check(next));
}

/* Tries a case if it is selected, and frees it. */
static void run_case(test_run *run, test_case *next, bool may_shrink) {
    const char *const check = test_checks[test_counted_check(next)].name;
    unsigned *const restart_cost = &run->restart_costs[test_counted_check(next)];
    if (!is_selected(run, next)) {
        test_case_free(next);
        return;
    }
    if (*restart_cost >= MOST_RESTART_COST) {
        cli_results_not_judged(&run->results, "the rest of the check '%s', after many restarts",
                               check);
        cli_results_count(&run->results, check, CLI_CASE_NOT_JUDGED);
        test_case_free(next);
        return;
    }
    test_try(run, next);
    if (may_be_due_to_state(next) && test_restart_if_changed(run, next->form)) {
        test_call_free(next->call);
        test_try(run, next);
    }
    *restart_cost += cost_of(run, next->call);
    if (test_is_valid_answer(&next->label) && next->call->leaves_baseline) {
        test_explore_branch(run, next->call);
    }
    if (next->verdict.finding != TEST_NO_FINDING && may_shrink) {
        test_shrink(run, next);
    }
    if (next->verdict.finding != TEST_NO_FINDING && test_is_valid_answer(&next->label) &&
        next->label.field != ELICIT_NO_INDEX) {
        next->form->keeps_baseline[next->label.field] = true;
    }
    test_allow_for_no(next);
    test_report(run, next);
    test_case_free(next);
}

static bool tries_valid(const test_run *run, const test_form *form) {
    return form->baseline_acts &&
           cli_selection_has_check(&run->selection, &(elicit_label){.action = ELICIT_ACTION_ACCEPT},
                                   TEST_CHECK_VALID);
}

/* The fields that a case is not about get the values on which the tool is known to act: all of
 * them in a case of the walk, and in another those that keep the baseline. */
static void run_generated(test_run *run, const test_form *form, const cli_case *made,
                          bool is_walked) {
    const elicit_label *const label = &made->label;
    const bool is_valid = test_is_valid_answer(label);
    if (is_valid && !form->baseline_acts) {
        return;
    }
    const bool is_answer = label->action == ELICIT_ACTION_ACCEPT;
    const bool is_small =
        !is_answer || (is_walked && (!is_valid || label->field != ELICIT_NO_INDEX));
    const bool keeps_others = !is_small && (is_valid || tries_valid(run, form));
    test_case next = {.form = form, .label = *label};
    test_merge(&next.response, test_question_of(form), cli_buffer_text(&made->document),
               keeps_others ? form->keeps_baseline : NULL,
               is_answer ? label->field : ELICIT_NO_INDEX);
    next.check = test_check_of_response(label, cli_buffer_text(&next.response));
    run_case(run, &next, !is_small);
}

static void report_no_answer(test_run *run, const test_form *form, const cli_case *made) {
    const elicit_text name = test_field(test_question_of(form), made->label.field).name;
    if (made->failure != ELICIT_OK) {
        cli_results_not_judged(&run->results, "answers for which no value of \"%.*s\" was found",
                               (int)name.len, name.ptr != NULL ? name.ptr : "");
    }
}

static void run_walk(test_run *run, const test_form *form, uint32_t flags) {
    cli_case made = {0};
    cli_walk walk = cli_walk_begin(test_question_of(form)->schema, ELICIT_GENERATE_RESULT | flags,
                                   &run->selection);
    while (!test_has_stopped(run) && cli_walk_next(&walk, &made)) {
        run_generated(run, form, &made, true);
    }
    report_no_answer(run, form, &made);
    cli_walk_free(&walk);
    cli_buffer_free(&made.document);
}

static void run_response(test_run *run, const test_form *form, const char *response) {
    test_case next = {.form = form,
                      .label = test_label_of(test_question_of(form), elicit_string(response))};
    next.check = test_check_of_response(&next.label, elicit_string(response));
    cli_buffer_set(&next.response, elicit_string(response));
    run_case(run, &next, false);
}

static elicit_label protocol_label(elicit_code code) {
    return (elicit_label){.status = ELICIT_INVALID,
                          .code = code,
                          .field = ELICIT_NO_INDEX,
                          .basis = ELICIT_BASIS_PROTOCOL};
}

/* The questions of one round share its state. */
static void run_altered_states(test_run *run, const test_form *form) {
    const test_question *const question = test_question_of(form);
    const elicit_label label = protocol_label(ELICIT_CODE_STATE_MISMATCH);
    if (!question->has_state || (form->position > 0 && question[-1].round == question->round)) {
        return;
    }
    for (uint32_t place = 1; place <= ALTERED_PLACES; place++) {
        run_case(run,
                 &(test_case){.form = form,
                              .label = label,
                              .check = TEST_CHECK_ALTERED_STATE,
                              .altered_place = place},
                 false);
    }
}

static void run_fixed_cases(test_run *run, const test_form *form) {
    const test_question *const question = test_question_of(form);
    const bool has_answers = question->schema != NULL &&
                             test_label_of(question, cli_buffer_text(&question->response)).action ==
                                 ELICIT_ACTION_ACCEPT;
    if (has_answers) {
        run_walk(run, form, 0);
        run_walk(run, form, ELICIT_GENERATE_INVALID);
    } else {
        if (question->is_url && form->baseline_acts) {
            run_response(run, form, TEST_ACCEPT);
        }
        run_response(run, form, TEST_DECLINE);
        run_response(run, form, TEST_CANCEL);
        run_response(run, form, "{}");
    }
    /* An entry of `inputResponses` cannot be an error, and a call cannot go without its reply. */
    run_response(run, form, test_is_stateless(&run->client) ? TEST_MISSING : TEST_ERROR);
    run_altered_states(run, form);
}

/* The forms take turns, and so do valid and invalid answers. False if there is no such case. */
static bool run_random_case(test_run *run, uint64_t index) {
    const test_form *const form = &run->forms[index / 2 % run->form_count];
    const cli_generator generator = {.kind = CLI_CASE_ANSWER,
                                     .flags = ELICIT_GENERATE_RESULT |
                                              (index % 2 != 0 ? ELICIT_GENERATE_INVALID : 0U),
                                     .selection = &run->selection,
                                     .schema = test_question_of(form)->schema};
    cli_case made = {0};
    const bool exists = generator.schema != NULL && form->baseline_acts &&
                        cli_case_draw(&made, &generator, run->seed, index);
    if (exists) {
        run_generated(run, form, &made, false);
    }
    cli_buffer_free(&made.document);
    return exists;
}

/* A valid answer may lead to a form that is new, whose fixed cases then come next. */
static void run_forms(test_run *run) {
    bool has_none[2 * TEST_MOST_FORMS] = {false};
    size_t finished = 0;
    size_t without_cases = 0;
    for (uint64_t index = 0, left = run->count; !test_has_stopped(run);) {
        const size_t turns = 2 * run->form_count;
        if (finished < run->form_count) {
            const test_form *const form = &run->forms[finished++];
            do {
                run_fixed_cases(run, form);
            } while (test_restart_if_changed(run, form));
            continue;
        }
        if (left == 0 || without_cases == turns) {
            break;
        }
        bool *const is_empty = &has_none[index % turns];
        if (!*is_empty && run_random_case(run, index)) {
            left--;
        } else if (!*is_empty) {
            *is_empty = true;
            without_cases++;
        }
        index++;
    }
}

static void run_without_modes(test_run *run, const test_form *form, uint32_t modes) {
    const size_t errors = run->capability_errors;
    test_case next = {.form = form,
                      .label = protocol_label(ELICIT_CODE_CAPABILITY),
                      .check = TEST_CHECK_CAPABILITY,
                      .withheld_modes = modes};
    if (form == NULL || test_has_stopped(run) || !is_selected(run, &next)) {
        return;
    }
    test_try(run, &next);
    if (run->acted != NULL && next.call->count == 0 && test_has_acted(run, form, next.call)) {
        next.verdict.why_not_judged =
            "whether the tool may act unasked, as it does for a client that it "
            "cannot ask";
    }
    if (run->capability_errors > errors && next.verdict.finding == TEST_NO_FINDING) {
        cli_results_count(&run->results, test_checks[next.check].name, CLI_CASE_FAILED);
    } else {
        test_report(run, &next);
    }
    test_case_free(&next);
}

static const test_form *first_form_in(const test_run *run, bool is_url) {
    for (const test_form *form = run->forms; form < run->forms + run->form_count; form++) {
        if (test_question_of(form)->is_url == is_url) {
            return form;
        }
    }
    return NULL;
}

/* A run with no form has met only the error that asks for a URL. */
static void run_capabilities(test_run *run) {
    const test_form no_form = {.baseline = cli_allocate(1, sizeof(test_call))};
    const bool has_forms = run->form_count > 0;
    run_without_modes(run, has_forms ? &run->forms[0] : &no_form, TEST_BOTH_MODES);
    if (cli_revision_has(run->client.revision, HAS_URL_MODE)) {
        run_without_modes(run, first_form_in(run, false), ELICIT_CAN_FORM);
        run_without_modes(run, has_forms ? first_form_in(run, true) : &no_form, ELICIT_CAN_URL);
    }
    test_call_free(no_form.baseline);
}

void test_run_campaign(test_run *run) {
    if (test_explore(run)) {
        run_forms(run);
        run_capabilities(run);
    }
}
