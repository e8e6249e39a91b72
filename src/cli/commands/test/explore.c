/* Finds the forms of a tool, and valid answers on which it acts. */
#include "run.h"

#include "cases/cases.h"
#include "script.h"
#include "verdict.h"

enum {
    BUDGET = 96, /* Calls for one search */
    CRASH_COST = 8,
    HANG_COST = 32,
    MOST_WALKED = 24, /* Answers of each kind for one question */
    MOST_DRAWN = 12
};

typedef struct baseline_search {
    test_run *run;
    test_form first; /* Its baseline is the call that got furthest */
    int budget;
} baseline_search;

static bool has_acted_on(const baseline_search *search, const test_call *call) {
    return test_has_acted(search->run, &search->first, call);
}

/* Takes the answer's call for the baseline if it gets further. */
static bool attempt(baseline_search *search, size_t position, elicit_text response) {
    test_call *const baseline = search->first.baseline;
    test_call *const call = test_run_call(search->run, &(test_plan){.baseline = baseline,
                                                                    .position = position,
                                                                    .response = response,
                                                                    .is_valid = true,
                                                                    .explores = true});
    search->budget -= 1 + CRASH_COST * (call->outcome == TEST_ENDED) +
                      HANG_COST * (call->outcome == TEST_TIMED_OUT);
    const bool is_further = has_acted_on(search, call) ||
                            (call->count > baseline->count && call->outcome != TEST_ASKED_AGAIN) ||
                            (call->outcome == TEST_RESULT && baseline->outcome != TEST_RESULT &&
                             call->count > position);
    search->first.baseline = is_further ? call : baseline;
    test_call_free(is_further ? baseline : call);
    return is_further;
}

/* The walk changes one field at a time, and random answers change them all. */
static bool try_other_answers(baseline_search *search, size_t position) {
    const test_question *const question = &search->first.baseline->questions[position];
    if (question->schema == NULL) {
        return false;
    }
    const cli_selection plain = {.undisputed = true};
    const cli_generator generator = {.kind = CLI_CASE_ANSWER,
                                     .flags = ELICIT_GENERATE_RESULT,
                                     .selection = &plain,
                                     .schema = question->schema};
    cli_walk walk = cli_walk_begin(question->schema, generator.flags, &plain);
    cli_case next = {0};
    cli_buffer response = {0};
    bool is_further = false;
    for (uint64_t i = 0; i < MOST_WALKED + MOST_DRAWN && !is_further && search->budget > 0; i++) {
        const bool is_walked = i < MOST_WALKED;
        if ((is_walked ? cli_walk_next(&walk, &next) : cli_case_draw(&next, &generator, 0, i)) &&
            test_is_valid_answer(&next.label)) {
            cli_buffer_set(&response, cli_buffer_text(&next.document));
            if (is_walked && next.label.field != ELICIT_NO_INDEX) {
                test_merge(&response, question, cli_buffer_text(&next.document), NULL,
                           next.label.field);
            }
            is_further = attempt(search, position, cli_buffer_text(&response));
        }
    }
    cli_buffer_free(&response);
    cli_buffer_free(&next.document);
    cli_walk_free(&walk);
    return is_further;
}

static bool can_improve(const baseline_search *search) {
    const test_call *const baseline = search->first.baseline;
    return !has_acted_on(search, baseline) && search->budget > 0 &&
           !test_has_stopped(search->run) && baseline->outcome != TEST_AWAITS_URL &&
           baseline->outcome != TEST_UNANSWERED;
}

static void learn_refusals(test_run *run, test_form *form) {
    test_plan plan = {.baseline = form->baseline, .position = form->position};
    test_learn_refusals(run, form, &plan, &plan.response);
}

/* Gives the call that got furthest, starting from `call`, which it takes. */
static test_call *search_baseline(test_run *run, test_call *call, size_t start,
                                  bool *baseline_acts) {
    baseline_search search = {
        .run = run, .first = {.baseline = call, .position = start}, .budget = BUDGET};
    learn_refusals(run, &search.first);
    search.first.cancelled.length = 0; /* A tool may take a cancel for a yes. */
    for (size_t position = call->count; position > start && can_improve(&search);) {
        position =
            try_other_answers(&search, position - 1) ? search.first.baseline->count : position - 1;
    }
    *baseline_acts = run->acted != NULL ? has_acted_on(&search, search.first.baseline)
                                        : search.first.baseline->outcome == TEST_RESULT;
    cli_buffer_free(&search.first.declined);
    cli_buffer_free(&search.first.cancelled);
    return search.first.baseline;
}

static bool baseline_acts_again(test_run *run, const test_call *baseline) {
    test_call *const call =
        test_run_call(run, &(test_plan){.baseline = baseline, .is_valid = true});
    const bool has_acted =
        call->count == baseline->count && test_has_acted(run, &(test_form){0}, call);
    test_call_free(call);
    return has_acted;
}

/* A tool that refuses to do the same thing twice would refuse every case, for the wrong reason. */
static bool is_repeatable(test_run *run, const test_call *baseline) {
    if (baseline_acts_again(run, baseline)) {
        return true;
    }
    run->restarts = true;
    run->restarts = baseline_acts_again(run, baseline);
    if (!run->restarts) {
        cli_results_not_judged(&run->results,
                               "most cases, since the tool takes a valid answer only once");
    }
    return run->restarts;
}

bool test_restart_if_changed(test_run *run, const test_form *form) {
    if (!form->baseline_acts || test_has_stopped(run) || baseline_acts_again(run, form->baseline)) {
        return false;
    }
    const bool is_first = !run->restarts;
    run->restarts = true;
    if (!is_first || !baseline_acts_again(run, form->baseline)) {
        cli_results_trouble(&run->results,
                            "the tool no longer asks, or no longer takes the answer that it took "
                            "at first, even on a new connection; reset what it keeps, or raise "
                            "its limits");
    }
    return !test_has_stopped(run);
}

static bool is_known(const test_run *run, const test_call *call, size_t position) {
    for (const test_form *form = run->forms; form < run->forms + run->form_count; form++) {
        if (form->position == position &&
            test_same(&test_question_of(form)->shape, &call->questions[position].shape)) {
            return true;
        }
    }
    return false;
}

static void report_no_baseline(test_run *run, test_call *baseline) {
    const test_form last = {.baseline = baseline, .position = baseline->count - 1};
    test_case tried = {.form = &last,
                       .label = {.field = ELICIT_NO_INDEX, .action = ELICIT_ACTION_ACCEPT}};
    cli_buffer_set(&tried.response, cli_buffer_text(&test_question_of(&last)->response));
    tried.check = test_check_of_response(&tried.label, cli_buffer_text(&tried.response));
    if (baseline->outcome == TEST_UNANSWERED) {
        cli_results_not_judged(&run->results, "answers to question %zu, for which none can be made",
                               baseline->count);
    } else {
        test_try(run, &tried);
        test_report(run, &tried);
    }
    test_case_free(&tried);
}

/* It takes the call. */
static void add_forms(test_run *run, test_call *call, size_t start) {
    bool baseline_acts = false;
    test_call *const baseline = search_baseline(run, call, start, &baseline_acts);
    if (!baseline_acts && start == 0 && baseline->count > 0) {
        report_no_baseline(run, baseline);
    }
    baseline_acts = baseline_acts && is_repeatable(run, baseline);
    const size_t first = run->form_count;
    for (size_t i = start; i < baseline->count && run->form_count < TEST_MOST_FORMS; i++) {
        if (!is_known(run, baseline, i) && (baseline_acts || !test_repeats_shape(baseline, i))) {
            test_form *const form = &run->forms[run->form_count];
            const uint32_t fields = elicit_field_count(baseline->questions[i].schema);
            *form = (test_form){.baseline = baseline,
                                .position = i,
                                .owns_baseline = run->form_count++ == first,
                                .baseline_acts = baseline_acts,
                                .keeps_baseline = cli_allocate(fields, sizeof(bool))};
            learn_refusals(run, form);
            test_compare_refusals(form);
        }
    }
    if (run->form_count == first) {
        test_call_free(baseline);
    }
}

static void check_base(test_run *run, const test_call *call, size_t length) {
    for (size_t i = 0; i < length && i < call->count; i++) {
        const test_question *const question = &call->questions[i];
        const elicit_label label = test_label_of(question, cli_buffer_text(&question->response));
        if (!test_is_valid_answer(&label)) {
            cli_results_trouble(
                &run->results, "--base is no valid answer to question %zu: %s%s", i + 1,
                label.status != ELICIT_OK ? "it breaks the rule " : "it does not accept",
                label.status != ELICIT_OK && label.code != ELICIT_CODE_NONE
                    ? elicit_explain(label.code)->name
                    : "");
        }
    }
}

bool test_explore(test_run *run) {
    elicit_text base[TEST_MOST_QUESTIONS];
    const size_t length = test_split_call(base, cli_buffer_text(&run->base));
    test_call *const call = test_run_call(
        run,
        &(test_plan){.script = base, .script_length = length, .is_valid = true, .explores = true});
    check_base(run, call, length);
    if (call->count > 0) {
        add_forms(run, call, 0);
        return true;
    }
    const bool has_url = call->outcome == TEST_AWAITS_URL;
    if (has_url) {
        cli_results_not_judged(&run->results,
                               "what the tool does once a person has opened its URL");
    } else {
        test_never_asked(run, call);
    }
    test_call_free(call);
    return has_url;
}

void test_explore_branch(test_run *run, const test_call *call) {
    size_t start = 0;
    while (start < call->count && is_known(run, call, start)) {
        start++;
    }
    if (start < call->count && run->form_count == TEST_MOST_FORMS) {
        cli_results_not_judged(&run->results, "the forms after the first %d", TEST_MOST_FORMS);
    } else if (start < call->count) {
        add_forms(run,
                  test_run_call(run, &(test_plan){.baseline = call,
                                                  .position = start,
                                                  .is_valid = true,
                                                  .explores = true}),
                  start);
    }
}
