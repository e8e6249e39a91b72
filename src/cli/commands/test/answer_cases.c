/* The cases that change the response to a form. */
#include "campaign.h"

#include "cases/cases.h"

static void run_response(test_campaign *campaign, test_form *form, const char *response) {
    test_run_case(campaign, test_case_of_response(form, elicit_string(response), NULL));
}

/* Returns the case in which the field has this JSON value, and the others those of `base`. */
static test_case case_of_value(test_form *form, elicit_text base, uint32_t field,
                               elicit_text value) {
    cli_buffer response = {0};
    test_set_field(&response, test_question_of(form), base, field, value);
    test_case next = test_case_of_response(form, cli_buffer_text(&response), NULL);
    next.label.basis =
        next.label.status != ELICIT_OK ? ELICIT_BASIS_JSON_SCHEMA : ELICIT_BASIS_NONE;
    cli_buffer_free(&response);
    return next;
}

static elicit_text baseline_answer(const test_form *form) {
    return cli_buffer_text(&test_question_of(form)->response);
}

static bool run_if(bool is_wanted, test_campaign *campaign, test_case *next) {
    if (is_wanted) {
        test_run_case(campaign, *next);
    } else {
        test_case_free(next);
    }
    return is_wanted;
}

static void run_values_that_say_no(test_campaign *campaign, test_form *form, elicit_text base,
                                   uint32_t field) {
    const test_question *const question = test_question_of(form);
    heap_arena heap = {0};
    cli_buffer array = {0};
    elicit_json_reader *const values = test_offered_values(&array, &heap, question, field);
    for (elicit_json_value value; elicit_json_next(&value, values);) {
        if (!test_says_no(question, field, &value)) {
            continue;
        }
        test_case next = case_of_value(form, base, field, value.json);
        if (!run_if(next.check == TEST_CHECK_SAYS_NO, campaign, &next)) {
            const elicit_text name = test_field(question, field).name;
            test_results_gap(
                campaign->run->results,
                "the value %.*s of \"%.*s\", since the form does not allow it; correct --no",
                (int)value.json.len, value.json.ptr, (int)name.len, name.ptr);
        }
    }
    cli_buffer_free(&array);
    heap_arena_free(&heap);
}

/* Runs the answer `base` once with each value that says no. */
static void run_saying_no(test_campaign *campaign, test_form *form, elicit_text base) {
    const uint32_t fields = elicit_field_count(test_question_of(form)->schema);
    for (uint32_t field = 0; field < fields; field++) {
        run_values_that_say_no(campaign, form, base, field);
    }
}

/* ---- Generated answers ---- */

/* A tool may heed a no on one path and not on another, so each valid answer that it takes is sent
 * again with a no. If valid answers are not selected, they are assumed to be taken. */
static void run_generated(test_campaign *campaign, test_case next) {
    test_form *const form = next.form;
    const bool is_valid = next.check == TEST_CHECK_VALID;
    const bool is_selected =
        cli_selection_has_check(&campaign->run->settings->selection, &next.label, next.check);
    cli_buffer answer = {0};
    cli_buffer_set(&answer, cli_buffer_text(&next.response));
    test_run_case(campaign, next);
    if (is_valid && (!is_selected || test_same(&answer, &form->taken))) {
        run_saying_no(campaign, form, cli_buffer_text(&answer));
    }
    cli_buffer_free(&answer);
}

/* The fields that a case is not about get values on which the tool is known to act. Only a valid
 * answer that is about no field has values of its own, and avoids those that stop the tool. */
static test_case case_of_generated(test_form *form, const cli_case *made, elicit_text base) {
    const elicit_label *const label = &made->label;
    const bool is_free = test_is_valid_answer(label) && label->field == ELICIT_NO_INDEX;
    cli_buffer response = {0};
    test_merge(&response, test_question_of(form), cli_buffer_text(&made->document), base,
               is_free ? form->keeps_baseline : NULL,
               label->action == ELICIT_ACTION_ACCEPT ? label->field : ELICIT_NO_INDEX);
    const test_case next = test_case_of_response(form, cli_buffer_text(&response), label);
    cli_buffer_free(&response);
    return next;
}

bool test_run_random_case(test_campaign *campaign, test_form *form, uint64_t index) {
    const test_settings *const settings = campaign->run->settings;
    const test_question *const question = test_question_of(form);
    const bool is_invalid = index % 2 != 0;
    const cli_generator generator = {.kind = CLI_CASE_ANSWER,
                                     .flags = ELICIT_GENERATE_RESULT |
                                              (is_invalid ? ELICIT_GENERATE_INVALID : 0U),
                                     .selection = &settings->selection,
                                     .schema = question->schema};
    cli_case made = {0};
    const bool exists = generator.schema != NULL && form->baseline_doubt == TEST_NO_DOUBT &&
                        cli_case_draw(&made, &generator, settings->seed, index);
    if (exists) {
        test_case next = case_of_generated(
            form, &made, cli_buffer_text(is_invalid ? &form->taken : &question->response));
        next.is_random = true;
        run_generated(campaign, next);
    }
    cli_buffer_free(&made.document);
    return exists;
}

/* ---- The walk through a form ---- */

/* Whether the form, with its patterns, gives the response the label that it was made with. */
static bool has_right_label(const test_case *next) {
    const elicit_label label =
        test_label_of(test_question_of(next->form), cli_buffer_text(&next->response));
    return label.status == next->label.status &&
           (label.status == ELICIT_OK || label.field == next->label.field ||
            !test_has_content(cli_buffer_text(&next->response)));
}

/* Returns whether the walk came to its end. */
static bool run_walk(test_campaign *campaign, test_form *form, const elicit_schema *schema,
                     uint32_t flags) {
    const test_question *const question = test_question_of(form);
    cli_case made = {0};
    cli_walk walk =
        cli_walk_begin(schema, ELICIT_GENERATE_RESULT | flags, &campaign->run->settings->selection);
    while (!test_has_stopped(campaign->run) && cli_walk_next(&walk, &made)) {
        test_case next = case_of_generated(form, &made, baseline_answer(form));
        if (schema == question->schema || has_right_label(&next)) {
            run_generated(campaign, next);
        } else {
            test_case_free(&next);
        }
    }
    cli_walk_free(&walk);
    cli_buffer_free(&made.document);
    return made.failure == ELICIT_OK;
}

static elicit_match match_anything(void *context, elicit_text pattern, elicit_text text,
                                   uint64_t *work) {
    (void)context, (void)pattern, (void)text;
    *work += 1;
    return ELICIT_MATCH_YES;
}

/* The generator stops if it finds no value for a required pattern. The baseline has one, so the
 * cases of the other rules come from the form without its patterns. */
static void run_walks(test_campaign *campaign, test_form *form, uint32_t flags) {
    const test_question *const question = test_question_of(form);
    if (run_walk(campaign, form, question->schema, flags)) {
        return;
    }
    const elicit_options options = {.flags = ELICIT_TOLERANT, .match = match_anything};
    const elicit_schema *lenient = NULL;
    elicit_status status = ELICIT_OK;
    heap_arena heap = {0};
    HEAP_CALL(status, &heap,
              elicit_compile(&lenient, question->schema_json, &options, &heap.arena, NULL));
    if ((lenient == NULL || !run_walk(campaign, form, lenient, flags)) &&
        flags == ELICIT_GENERATE_INVALID) {
        test_results_gap(campaign->run->results,
                         "the rules of question %zu, since no answers to its form can be "
                         "generated; give your own with --answer",
                         form->position + 1);
    }
    heap_arena_free(&heap);
}

/* ---- Values that the walk does not have ---- */

/* Many servers check a string only `if` it is there, and so let the empty one through. */
static void run_empty_string(test_campaign *campaign, test_form *form, uint32_t field) {
    test_case next = case_of_value(form, baseline_answer(form), field, elicit_string("\"\""));
    (void)run_if(next.label.status == ELICIT_INVALID && next.label.field == field &&
                     next.label.code != ELICIT_CODE_TYPE,
                 campaign, &next);
}

static void break_pattern(test_campaign *campaign, test_form *form, uint32_t field) {
    enum {
        MOST_LENGTH = 4096
    };
    const elicit_field described = test_field(test_question_of(form), field);
    if (described.pattern.ptr == NULL || test_ledger_has(form, field, ELICIT_CODE_PATTERN)) {
        return;
    }
    cli_buffer value = {0};
    bool is_broken = false;
    for (const char *letter = "!aA0 ~"; *letter != '\0' && !is_broken; letter++) {
        cli_buffer_set(&value, elicit_string("\""));
        do {
            cli_buffer_add(&value, (elicit_text){letter, 1});
        } while (value.length <= described.min_length && value.length < MOST_LENGTH);
        cli_buffer_printf(&value, "\"");
        test_case next = case_of_value(form, baseline_answer(form), field, cli_buffer_text(&value));
        is_broken =
            run_if(next.label.code == ELICIT_CODE_PATTERN || next.label.status == ELICIT_UNCHECKED,
                   campaign, &next);
    }
    if (!is_broken) {
        test_results_note(campaign->run->results,
                          "the pattern of \"%.*s\", since no value was found that breaks only that",
                          (int)described.name.len, described.name.ptr);
    }
    cli_buffer_free(&value);
}

static void run_answers(test_campaign *campaign, test_form *form) {
    const uint32_t fields = elicit_field_count(test_question_of(form)->schema);
    run_saying_no(campaign, form, baseline_answer(form));
    run_walks(campaign, form, 0);
    run_walks(campaign, form, ELICIT_GENERATE_INVALID);
    for (uint32_t field = 0; field < fields; field++) {
        run_empty_string(campaign, form, field);
        break_pattern(campaign, form, field);
    }
}

void test_run_response_cases(test_campaign *campaign, test_form *form) {
    const test_question *const question = test_question_of(form);
    run_response(campaign, form, TEST_DECLINE);
    run_response(campaign, form, TEST_CANCEL);
    if (question->schema != NULL && form->position < form->baseline->answered) {
        run_answers(campaign, form);
    } else {
        if (question->is_url) {
            run_response(campaign, form, TEST_ACCEPT);
        }
        run_response(campaign, form, "{}");
    }
    /* An entry of `inputResponses` cannot be an error, and a call cannot go without its reply. */
    run_response(campaign, form,
                 test_is_stateless(&campaign->run->client) ? TEST_MISSING : TEST_ERROR);
}
