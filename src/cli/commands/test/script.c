#include "script.h"

#include "base/terminal.h"
#include "input/input.h"
#include "output/printer.h"
#include "verdict.h"

#include <string.h>

void test_add_compact(cli_buffer *buffer, elicit_text json) {
    char *room = cli_buffer_room(buffer, json.len);
    bool is_quoted = false;
    bool is_escaped = false;
    for (size_t i = 0; i < json.len; i++) {
        const char byte = json.ptr[i];
        if (is_quoted || strchr(" \t\r\n", byte) == NULL) {
            *room++ = byte;
        }
        is_quoted ^= byte == '"' && !is_escaped;
        is_escaped = byte == '\\' && !is_escaped;
    }
    *room = '\0';
    buffer->length = (size_t)(room - buffer->bytes);
}

bool test_is_json(const cli_document *document) {
    heap_arena heap = {0};
    elicit_diagnostic diagnostic = {0};
    elicit_report report = elicit_report_init(&diagnostic, 1);
    elicit_json_reader *reader = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &heap, elicit_json_open(&reader, document->text, NULL, &heap.arena, &report));
    if (status != ELICIT_OK) {
        char message[400] = "";
        size_t line = 0;
        size_t column = 0;
        const char *const note = cli_layout_note(document, &diagnostic);
        (void)elicit_locate(&line, &column, document->text, diagnostic.offset);
        (void)elicit_describe(&diagnostic, ELICIT_PART_MESSAGE, document->text, document->text,
                              message, sizeof message, NULL);
        cli_error("%s:%zu:%zu: %s%s%s", cli_file_name(document->file),
                  document->line > 0 ? document->line : line, column, message,
                  note != NULL ? "; " : "", note != NULL ? note : "");
    }
    heap_arena_free(&heap);
    return status == ELICIT_OK;
}

/* Bare content would be sent as a result with no action, be refused, and so pass. */
static const char *fault_of(heap_arena *heap, const elicit_json_value *response) {
    static const char *const names[] = {"action", "content", "error", "_meta"};
    elicit_json_reader *const members = cli_json_object(heap, response->json);
    bool is_response =
        response->kind == ELICIT_JSON_NULL ||
        (response->kind == ELICIT_JSON_OBJECT && members != NULL && members->count == 0);
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        is_response |= cli_json_find(members, names[i]).kind != ELICIT_JSON_ABSENT;
    }
    return is_response ? NULL
                       : "this is no response; write {\"action\": \"accept\", \"content\": {...}}";
}

static bool add_call(cli_buffer *calls, const cli_document *document) {
    cli_buffer call = {0};
    heap_arena heap = {0};
    const bool is_array = cli_json_array(&heap, document->text) != NULL;
    cli_buffer_add(&call, elicit_string(is_array ? "" : "["));
    test_add_compact(&call, document->text);
    cli_buffer_add(&call, elicit_string(is_array ? "\n" : "]\n"));
    elicit_json_reader *const responses = cli_json_array(&heap, cli_buffer_text(&call));
    const char *fault =
        responses == NULL || responses->count == 0 || responses->count > TEST_MOST_QUESTIONS
            ? "a call takes from 1 to 32 responses; for several calls, give one on each line of a "
              ".jsonl file"
            : NULL;
    for (elicit_json_value response; fault == NULL && elicit_json_next(&response, responses);) {
        fault = fault_of(&heap, &response);
    }
    if (fault != NULL) {
        cli_error("%s:%zu: %s", cli_file_name(document->file),
                  document->line > 0 ? document->line : 1, fault);
    }
    cli_buffer_add(calls, cli_buffer_text(&call));
    cli_buffer_free(&call);
    heap_arena_free(&heap);
    return fault == NULL;
}

bool test_read_script(cli_buffer *calls, const char *path, bool by_line) {
    cli_input input;
    bool is_usable = true;
    cli_input_open(&input, path, by_line || cli_names_lines(path));
    while (is_usable && cli_input_next(&input)) {
        is_usable = test_is_json(&input.document) && add_call(calls, &input.document);
    }
    return cli_input_close(&input) && is_usable;
}

/* The question in which the tool asked this one again, or NULL. */
static const test_question *find_repeat(const test_call *call, const test_question *question) {
    for (const test_question *later = question + 1; later < call->questions + call->count;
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
        if (test_field(question, i).kind == ELICIT_FIELD_BOOLEAN &&
            test_value_of(&heap, question, cli_buffer_text(&question->response), i).kind ==
                ELICIT_JSON_BOOLEAN &&
            !test_value_of(&heap, question, cli_buffer_text(&question->response), i).boolean) {
            found = i;
        }
    }
    heap_arena_free(&heap);
    return found;
}

/* The verdict is about the first response that is no valid answer and was not asked for again, or
 * else about the last. Says why it cannot be judged if a step of its own may have been taken for
 * asking again. */
static const char *choose_response(test_form *form, elicit_label *label) {
    const test_call *const call = form->baseline;
    const char *why_not_judged = NULL;
    for (size_t i = 0; i < call->count; i++) {
        const test_question *const question = &call->questions[i];
        const test_question *const repeat = find_repeat(call, question);
        form->position = i;
        *label = test_label_of(question, cli_buffer_text(&question->response));
        if (!test_is_valid_answer(label) && repeat == NULL) {
            return NULL;
        }
        if (!test_is_valid_answer(label) && question->key.length == 0 &&
            !cli_same_text(question->message, repeat->message)) {
            why_not_judged =
                "whether a like form with another message was the question again, or the next";
        }
    }
    label->field = first_unticked(test_question_of(form));
    return why_not_judged;
}

/* Gives whether the verdict was about a valid answer. */
static bool judge_call(test_run *run, test_call *call, elicit_text *script) {
    test_form form = {.baseline = call, .baseline_acts = true};
    test_case tried = {.form = &form, .call = call};
    const char *const why_not_judged = choose_response(&form, &tried.label);
    cli_buffer_set(&tried.response, cli_buffer_text(&test_question_of(&form)->response));
    tried.check = test_check_of_response(&tried.label, cli_buffer_text(&tried.response));
    cli_buffer_set(&tried.replay, cli_buffer_text(&run->last_replay));
    test_check_alive(run);
    if (call->outcome == TEST_RESULT) {
        test_learn_refusals(run, &form,
                            &(test_plan){.script = script, .script_length = form.position + 1},
                            &script[form.position]);
    }
    test_judge(run, &tried);
    test_allow_for_no(&tried);
    if (tried.verdict.finding == TEST_NO_FINDING && why_not_judged != NULL) {
        tried.verdict.why_not_judged = why_not_judged;
    }
    test_report(run, &tried);
    cli_buffer_free(&form.declined);
    cli_buffer_free(&form.cancelled);
    test_case_free(&tried);
    return test_is_valid_answer(&tried.label);
}

size_t test_split_call(elicit_text responses[TEST_MOST_QUESTIONS], elicit_text line) {
    heap_arena heap = {0};
    size_t count = 0;
    elicit_json_reader *const reader = cli_json_array(&heap, line);
    for (elicit_json_value response; elicit_json_next(&response, reader);) {
        responses[count++] = response.json;
    }
    heap_arena_free(&heap);
    return count;
}

static void check_revision(test_run *run, elicit_text response) {
    const bool is_stateless = test_is_stateless(&run->client);
    heap_arena heap = {0};
    if (is_stateless ? cli_json_member(&heap, response, "error").kind != ELICIT_JSON_ABSENT
                     : cli_is_word(response, TEST_MISSING)) {
        cli_results_trouble(&run->results, "--answer has %s, which cannot be sent under %s",
                            is_stateless ? "a JSON-RPC error" : "null, for a missing response",
                            elicit_revision_name(run->client.revision));
    }
    heap_arena_free(&heap);
}

/* As judge_call. */
static bool run_line(test_run *run, elicit_text line, size_t number) {
    elicit_text script[TEST_MOST_QUESTIONS];
    const size_t length = test_split_call(script, line);
    for (size_t i = 0; i < length; i++) {
        check_revision(run, script[i]);
    }
    test_call *const call =
        test_run_call(run, &(test_plan){.script = script, .script_length = length});
    if (call->count == 0 || call->outcome == TEST_NOT_MADE) {
        test_never_asked(run, call);
        test_call_free(call);
    } else if (call->outcome == TEST_UNANSWERED) {
        cli_results_trouble(&run->results, "--answer has no response to question %zu of call %zu",
                            call->count, number);
        test_call_free(call);
    } else {
        if (call->count < length) {
            cli_results_not_judged(&run->results,
                                   "the responses after number %zu of call %zu, which the tool did "
                                   "not ask for",
                                   call->count, number);
        }
        return judge_call(run, call, script);
    }
    return false;
}

void test_run_script(test_run *run, elicit_text calls) {
    size_t number = 0;
    bool has_valid = false;
    for (size_t at = 0; at < calls.len && !test_has_stopped(run);) {
        const char *const end = memchr(calls.ptr + at, '\n', calls.len - at);
        const elicit_text line = {calls.ptr + at, (size_t)(end - calls.ptr) - at};
        has_valid |= run_line(run, line, ++number);
        at += line.len + 1;
    }
    /* A slip in an answer that was meant to be valid makes it one that is rightly refused. */
    if (!has_valid && cli_results_status(&run->results) == CLI_EXIT_OK) {
        cli_results_not_judged(&run->results,
                               "whether the tool ever acts, since --answer has no call whose "
                               "answers are all valid");
    }
}
