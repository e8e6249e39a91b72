/* Finds the forms of a tool, and valid answers on which it acts. */
#include "case.h"

#include "cases/cases.h"

#include <stdlib.h>

enum {
    BUDGET = 96, /* Calls for one search */
    CRASH_COST = 8,
    HANG_COST = 32,
    MOST_WALKED = 24, /* Answers of each kind for one question */
    MOST_DRAWN = 12,
    MOST_SHOWN_BYTES = 200,
    FIRST_HOLD_MS = 100 /* Over HTTP, long enough to see whether the call had ended already */
};

static bool is_taken(const test_call *call) {
    return call->has_acted && call->count > 0 && !test_gave_up(call);
}

/* ---- The search for a baseline ---- */

typedef struct baseline_search {
    test_run *run;
    test_call *furthest;
    int budget;
} baseline_search;

/* Keeps the answer's call if it gets further. */
static bool attempt(baseline_search *search, size_t position, elicit_text response) {
    test_call *const old = search->furthest;
    if (test_field_that_says_no(&old->questions[position], response) != ELICIT_NO_INDEX) {
        return false;
    }
    test_call *const call = test_run_call(search->run, &(test_plan){.baseline = old,
                                                                    .position = position,
                                                                    .response = response,
                                                                    .explores = true});
    search->budget -=
        1 + CRASH_COST * (call->outcome == TEST_CRASHED) +
        HANG_COST * (call->outcome == TEST_TIMED_OUT || call->outcome == TEST_STILL_WORKING);
    const bool is_further = is_taken(call) ||
                            (!test_gave_up(call) && call->answered > old->answered) ||
                            (!test_gave_up(call) && call->outcome == TEST_RESULT &&
                             old->outcome != TEST_RESULT && call->count > position);
    search->furthest = is_further ? call : old;
    test_call_free(is_further ? old : call);
    return is_further;
}

/* The walk changes one field at a time, and random answers change them all. */
static bool try_other_answers(baseline_search *search, size_t position) {
    const test_question *const question = &search->furthest->questions[position];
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
    bool *const can_say_no = test_fields_that_can_say_no(question);
    bool is_further = false;
    for (uint64_t i = 0; i < MOST_WALKED + MOST_DRAWN && !is_further && search->budget > 0; i++) {
        const bool is_walked = i < MOST_WALKED;
        if ((is_walked ? cli_walk_next(&walk, &next) : cli_case_draw(&next, &generator, 0, i)) &&
            test_is_valid_answer(&next.label)) {
            test_merge(&response, question, cli_buffer_text(&next.document),
                       cli_buffer_text(&question->response),
                       next.label.field != ELICIT_NO_INDEX ? NULL : can_say_no, next.label.field);
            is_further = !test_same(&response, &question->response) &&
                         attempt(search, position, cli_buffer_text(&response));
        }
    }
    free(can_say_no);
    cli_buffer_free(&response);
    cli_buffer_free(&next.document);
    cli_walk_free(&walk);
    return is_further;
}

static bool can_improve(const baseline_search *search) {
    const test_call *const call = search->furthest;
    return !is_taken(call) && search->budget > 0 && !test_has_stopped(search->run) &&
           call->outcome != TEST_AWAITS_URL && !call->lacks_answer;
}

/* Returns the call that got furthest, starting from `call`, which it takes. */
static test_call *search_baseline(test_run *run, test_call *call, size_t start) {
    baseline_search search = {.run = run, .furthest = call, .budget = BUDGET};
    for (size_t position = call->answered; position > start && can_improve(&search);) {
        const bool was_asked_again =
            test_gave_up(search.furthest) && test_repeats_shape(search.furthest, position - 1);
        const bool is_further = !was_asked_again && try_other_answers(&search, position - 1);
        position = is_further ? search.furthest->answered : position - 1;
    }
    return search.furthest;
}

/* ---- The baseline as a control ---- */

static bool acts_again(test_run *run, const test_call *baseline) {
    test_call *const call = test_run_call(run, &(test_plan){.baseline = baseline});
    const bool has_acted = is_taken(call) && call->count == baseline->count;
    test_call_free(call);
    return has_acted;
}

bool test_restart_if_changed(test_run *run, const test_form *form) {
    if (form->baseline_doubt != TEST_NO_DOUBT || test_has_stopped(run) ||
        acts_again(run, form->baseline)) {
        return false;
    }
    const bool is_first = !run->restarts;
    run->restarts = true;
    if (!is_first || !acts_again(run, form->baseline)) {
        test_results_trouble(run->results,
                             "the tool no longer asks, or no longer takes the answer that it took "
                             "at first, even on a new connection%s; "
                             "give --before to restore what it needs, or raise its limits",
                             run->before_failure.bytes);
    }
    return !test_has_stopped(run);
}

/* Returns why refusals prove nothing on this baseline, and states that. */
static test_doubt doubt_of_baseline(test_run *run, const test_call *baseline, size_t start) {
    if (is_taken(baseline)) {
        test_keep_reply(run, baseline, TEST_REPLY_TO_VALID);
        return TEST_NO_DOUBT;
    }
    if (test_has_stopped(run)) {
        return TEST_DOUBT_NO_BASELINE;
    }
    if (baseline->outcome == TEST_AWAITS_URL || test_accepted_url(baseline, 0)) {
        test_results_note(run->results, "what the tool does once a person has opened its URL");
        return TEST_DOUBT_URL;
    }
    heap_arena heap = {0};
    const elicit_text reply = cli_text_start(test_reply_text(&heap, baseline), MOST_SHOWN_BYTES);
    if (baseline->lacks_answer) {
        test_results_gap(run->results,
                         "answers to question %zu, since none can be made for its form; if the "
                         "form is valid, give one with --base",
                         baseline->answered + 1);
    } else if (test_has_broken_server(baseline)) {
        run->first_failure.when = "after a valid answer";
        test_results_gap(run->results,
                         "what the tool does with other answers, since the server survived no "
                         "valid one; mend that, or give answers that it takes with --base");
    } else if (baseline->outcome == TEST_STILL_WORKING) {
        test_results_gap(run->results, "whether the tool acts, since its call kept answering and "
                                       "did not end; raise --timeout");
    } else {
        test_results_gap(
            run->results,
            "whether refusals%s mean anything, since the tool acted on no valid answer either%s; "
            "check %s, or give answers that it takes with --base%s (its reply was: %.*s)",
            start > 0 ? " of a later form" : "", run->before_failure.bytes,
            run->settings->probe.kind != NULL ? "--probe" : "--acted",
            start > 0 ? ", or name the value that leads to that form with --no" : "",
            reply.len > 0 ? (int)reply.len : 4, reply.len > 0 ? reply.ptr : "none");
    }
    heap_arena_free(&heap);
    return TEST_DOUBT_NO_BASELINE;
}

/* ---- Forms ---- */

static bool acts_on_decline(test_run *run, const test_form *form, cli_buffer *reply) {
    test_call *const call =
        test_run_call(run, &(test_plan){.baseline = form->baseline,
                                        .position = form->position,
                                        .response = elicit_string(TEST_DECLINE)});
    const bool has_acted = call->has_acted;
    test_write_reply_content(reply, call);
    test_call_free(call);
    return has_acted;
}

static void learn_default(test_run *run, test_form *form) {
    cli_buffer again = {0};
    form->acts_on_decline = acts_on_decline(run, form, &form->default_reply);
    if (!form->acts_on_decline || !acts_on_decline(run, form, &again) ||
        !test_same(&again, &form->default_reply)) {
        form->default_reply.length = 0;
    }
    cli_buffer_free(&again);
}

static bool is_known(const test_forms *forms, const test_call *call, size_t position) {
    for (const test_form *form = forms->list; form < forms->list + forms->count; form++) {
        if (form->position == position &&
            test_same(&test_question_of(form)->shape, &call->questions[position].shape)) {
            return true;
        }
    }
    return false;
}

static void add_form(test_forms *forms, test_form made) {
    const test_question *const question = test_question_of(&made);
    if (forms->count == TEST_MOST_FORMS) {
        test_results_gap(
            forms->run->results,
            "the forms after the first %d; name the values that lead to some of them with --no",
            TEST_MOST_FORMS);
        return;
    }
    test_form *const form = &forms->list[forms->count++];
    *form = made;
    form->number = ++forms->run->form_count;
    form->keeps_baseline = test_fields_that_can_say_no(question);
    form->shows_in_reply = cli_allocate(elicit_field_count(question->schema), sizeof(bool));
    cli_buffer_set(&form->taken, cli_buffer_text(&question->response));
    if (forms->run->settings->is_optional && question->schema != NULL) {
        learn_default(forms->run, form);
    }
}

/* It takes the call. A question that was only asked again is no form of its own. */
static void add_forms(test_forms *forms, test_call *call, size_t start) {
    test_call *const baseline = search_baseline(forms->run, call, start);
    const test_doubt doubt = doubt_of_baseline(forms->run, baseline, start);
    const size_t first = forms->count;
    const size_t count = test_has_broken_server(baseline) ? 0 : baseline->count;
    for (size_t i = start; i < count && i <= baseline->answered; i++) {
        if (!is_known(forms, baseline, i) &&
            (doubt == TEST_NO_DOUBT || !test_repeats_shape(baseline, i))) {
            add_form(forms, (test_form){.baseline = baseline,
                                        .position = i,
                                        .owns_baseline = forms->count == first,
                                        .baseline_doubt = doubt});
        }
    }
    if (forms->count == first) {
        test_call_free(baseline);
    } else {
        /* A tool that refuses to do the same thing twice would refuse every case. */
        (void)test_restart_if_changed(forms->run, &forms->list[first]);
    }
}

static void check_base(test_run *run, const test_call *call, size_t length) {
    for (size_t i = 0; i < length && i < call->count; i++) {
        const test_question *const question = &call->questions[i];
        const elicit_label label = test_label_of(question, cli_buffer_text(&question->response));
        if (!test_is_valid_answer(&label)) {
            test_results_trouble(
                run->results, "--base is no valid answer to question %zu: %s%s", i + 1,
                label.status != ELICIT_OK ? "it breaks the rule " : "it does not accept",
                label.status != ELICIT_OK && label.code != ELICIT_CODE_NONE
                    ? elicit_explain(label.code)->name
                    : "");
        }
    }
}

static bool has_field(const test_forms *forms, elicit_text name) {
    for (const test_form *form = forms->list; form < forms->list + forms->count; form++) {
        if (elicit_field_find(test_question_of(form)->schema, name) != ELICIT_NO_INDEX) {
            return true;
        }
    }
    return false;
}

void test_check_no_values(const test_forms *forms) {
    heap_arena heap = {0};
    elicit_json_reader *const names =
        cli_json_object(&heap, cli_buffer_text(&forms->run->settings->no_values));
    for (elicit_json_value named; elicit_json_next(&named, names);) {
        if (!has_field(forms, named.name)) {
            test_results_gap(
                forms->run->results,
                "the value of %.*s that says no, since no form had that field; correct --no",
                (int)named.name_json.len, named.name_json.ptr);
        }
    }
    heap_arena_free(&heap);
}

bool test_explore(test_forms *forms) {
    test_run *const run = forms->run;
    elicit_text base[TEST_MOST_QUESTIONS];
    const size_t length = test_split_line(base, cli_buffer_text(&run->settings->base));
    test_call *const call =
        test_run_call(run, &(test_plan){.script = base,
                                        .script_length = length,
                                        .explores = true,
                                        .hold_ms = run->client.link->is_http ? FIRST_HOLD_MS : 0});
    check_base(run, call, length);
    if (call->count > 0) {
        test_explain_lost_answer(run, call);
        add_forms(forms, call, 0);
        return forms->count > 0 && !test_has_stopped(run);
    }
    const bool has_url = call->outcome == TEST_AWAITS_URL;
    if (has_url) {
        (void)doubt_of_baseline(run, call, 0);
    } else {
        test_explain_no_question(run, call);
    }
    test_call_free(call);
    return has_url;
}

void test_explore_branch(test_forms *forms, const test_call *call) {
    size_t start = 0;
    while (start < call->count && is_known(forms, call, start)) {
        start++;
    }
    if (start < call->count && start <= call->answered &&
        !(start == call->answered && test_repeats_shape(call, start))) {
        add_forms(
            forms,
            test_run_call(forms->run,
                          &(test_plan){.baseline = call, .position = start, .explores = true}),
            start);
    }
}

void test_forms_free(test_forms *forms) {
    for (test_form *form = forms->list; form < forms->list + forms->count; form++) {
        test_call_free(form->owns_baseline ? form->baseline : NULL);
        free(form->keeps_baseline);
        free(form->shows_in_reply);
        cli_buffer_free(&form->taken);
        cli_buffer_free(&form->default_reply);
        cli_table_free(&form->sent);
    }
}
