#include "explore.h"

#include "cases/cases.h"
#include "report.h"
#include "script.h"

enum {
    BUDGET = 96, /* Calls for one search */
    CRASH_COST = 8,
    HANG_COST = 32,
    MOST_WALKED = 24, /* Answers of each kind for one question */
    MOST_DRAWN = 12
};

typedef struct path_search {
    test_run *run;
    test_form first; /* Its path is the call that got furthest */
    int budget;
} path_search;

static bool has_gone_through(const path_search *search, const test_call *call) {
    return test_has_acted(search->run, &search->first, call);
}

/* Takes the answer's call for the path if it gets further. */
static bool attempt(path_search *search, size_t position, elicit_text response) {
    test_call *const path = search->first.path;
    test_call *const call = test_run_call(search->run, &(test_plan){.path = path,
                                                                    .position = position,
                                                                    .response = response,
                                                                    .is_valid = true,
                                                                    .explores = true});
    search->budget -= 1 + CRASH_COST * (call->outcome == TEST_ENDED) +
                      HANG_COST * (call->outcome == TEST_TIMED_OUT);
    const bool is_further =
        has_gone_through(search, call) ||
        (call->count > path->count && call->outcome != TEST_ASKED_AGAIN) ||
        (call->outcome == TEST_RESULT && path->outcome != TEST_RESULT && call->count > position);
    search->first.path = is_further ? call : path;
    test_call_free(is_further ? path : call);
    return is_further;
}

/* The walk changes one field at a time, and random answers change them all. */
static bool try_other_answers(path_search *search, size_t position) {
    const test_question *const question = &search->first.path->questions[position];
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
            test_set(&response, cli_buffer_text(&next.document));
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

static bool can_improve(const path_search *search) {
    const test_call *const path = search->first.path;
    return !has_gone_through(search, path) && search->budget > 0 &&
           !test_has_stopped(search->run) && path->outcome != TEST_AWAITS_URL &&
           path->outcome != TEST_UNANSWERED;
}

static void learn_refusals(test_run *run, test_form *form) {
    test_plan plan = {.path = form->path, .position = form->position};
    test_learn_refusals(run, form, &plan, &plan.response);
}

/* Gives the call that got furthest, starting from `call`, which it takes. */
static test_call *search_path(test_run *run, test_call *call, size_t start, bool *goes_through) {
    path_search search = {.run = run, .first = {.path = call, .position = start}, .budget = BUDGET};
    learn_refusals(run, &search.first);
    search.first.cancelled.length = 0; /* A tool may take a cancel for a yes. */
    for (size_t position = call->count; position > start && can_improve(&search);) {
        position =
            try_other_answers(&search, position - 1) ? search.first.path->count : position - 1;
    }
    *goes_through = run->acted != NULL ? has_gone_through(&search, search.first.path)
                                       : search.first.path->outcome == TEST_RESULT;
    cli_buffer_free(&search.first.declined);
    cli_buffer_free(&search.first.cancelled);
    return search.first.path;
}

static bool goes_through_again(test_run *run, const test_call *path) {
    test_call *const call = test_run_call(run, &(test_plan){.path = path, .is_valid = true});
    const bool has_acted = call->count == path->count && test_has_acted(run, &(test_form){0}, call);
    test_call_free(call);
    return has_acted;
}

/* A tool that refuses to do the same thing twice would refuse every case, for the wrong reason. */
static bool is_repeatable(test_run *run, const test_call *path) {
    if (goes_through_again(run, path)) {
        return true;
    }
    run->restarts = true;
    run->restarts = goes_through_again(run, path);
    if (!run->restarts) {
        cli_results_not_judged(&run->results,
                               "most cases, since the tool takes a valid answer only once");
    }
    return run->restarts;
}

bool test_restart_if_changed(test_run *run, const test_form *form) {
    if (!form->goes_through || test_has_stopped(run) || goes_through_again(run, form->path)) {
        return false;
    }
    const bool is_first = !run->restarts;
    run->restarts = true;
    if (!is_first || !goes_through_again(run, form->path)) {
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

static void report_no_path(test_run *run, test_call *path) {
    const test_form last = {.path = path, .position = path->count - 1};
    test_case tried = {.form = &last,
                       .label = {.field = ELICIT_NO_INDEX, .action = ELICIT_ACTION_ACCEPT}};
    test_set(&tried.response, cli_buffer_text(&test_question_of(&last)->response));
    if (path->outcome == TEST_UNANSWERED) {
        cli_results_not_judged(&run->results, "answers to question %zu, for which none can be made",
                               path->count);
    } else {
        test_try(run, &tried);
        test_report(run, &tried);
    }
    test_case_free(&tried);
}

/* It takes the call. */
static void add_forms(test_run *run, test_call *call, size_t start) {
    bool goes_through = false;
    test_call *const path = search_path(run, call, start, &goes_through);
    if (!goes_through && start == 0 && path->count > 0) {
        report_no_path(run, path);
    }
    goes_through = goes_through && is_repeatable(run, path);
    const size_t first = run->form_count;
    for (size_t i = start; i < path->count && run->form_count < TEST_MOST_FORMS; i++) {
        if (!is_known(run, path, i) && (goes_through || !test_repeats_shape(path, i))) {
            test_form *const form = &run->forms[run->form_count];
            const uint32_t fields = elicit_field_count(path->questions[i].schema);
            *form = (test_form){.path = path,
                                .position = i,
                                .owns_path = run->form_count++ == first,
                                .goes_through = goes_through,
                                .pinned = cli_allocate(fields, sizeof(bool))};
            learn_refusals(run, form);
            test_compare_refusals(form);
        }
    }
    if (run->form_count == first) {
        test_call_free(path);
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
        add_forms(
            run,
            test_run_call(
                run,
                &(test_plan){.path = call, .position = start, .is_valid = true, .explores = true}),
            start);
    }
}
