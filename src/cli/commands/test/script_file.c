/* Reads the responses of --answer and --base. Each document is one call: a response, or an array of
 * the responses to its questions in turn. */
#include "input/input.h"
#include "output/printer.h"
#include "settings.h"

static size_t line_of(const cli_document *document, size_t offset, size_t *column) {
    size_t line = 0;
    (void)elicit_locate(&line, column, document->text, (uint32_t)offset);
    return document->line > 0 ? document->line : line;
}

bool test_is_json(const cli_document *document, elicit_text part) {
    heap_arena heap = {0};
    elicit_diagnostic diagnostic = {0};
    elicit_report report = elicit_report_init(&diagnostic, 1);
    elicit_json_reader *reader = NULL;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &heap, elicit_json_open(&reader, part, NULL, &heap.arena, &report));
    if (status != ELICIT_OK) {
        char message[400] = "";
        size_t column = 0;
        const size_t line =
            line_of(document, (size_t)(part.ptr - document->text.ptr) + diagnostic.offset, &column);
        const char *const note =
            part.len == document->text.len ? cli_layout_note(document, &diagnostic) : NULL;
        (void)elicit_describe(&diagnostic, ELICIT_PART_MESSAGE, part, part, message, sizeof message,
                              NULL);
        cli_error("%s:%zu:%zu: %s%s%s", cli_file_name(document->file), line, column, message,
                  note != NULL ? "; " : "", note != NULL ? note : "");
    }
    heap_arena_free(&heap);
    return status == ELICIT_OK;
}

/* Bare content would be sent as a result with no action, be refused, and so pass. */
static bool is_response(heap_arena *heap, const elicit_json_value *value) {
    static const char *const names[] = {"action", "content", "error", "_meta"};
    elicit_json_reader *const members = cli_json_object(heap, value->json);
    bool is_found = value->kind == ELICIT_JSON_NULL || (members != NULL && members->count == 0);
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        is_found |= cli_json_find(members, names[i]).kind != ELICIT_JSON_ABSENT;
    }
    return is_found;
}

/* Returns NULL, or what is wrong with a line. */
static const char *fault_of(heap_arena *heap, elicit_text line) {
    elicit_json_reader *const responses = cli_json_array(heap, line);
    if (responses == NULL || responses->count == 0 || responses->count > TEST_MOST_QUESTIONS) {
        return "a call takes from 1 to 64 responses; for several calls, give one on each line of a "
               ".jsonl file";
    }
    for (elicit_json_value response; elicit_json_next(&response, responses);) {
        if (!is_response(heap, &response)) {
            return "this is no response; write {\"action\": \"accept\", \"content\": {...}}";
        }
    }
    return NULL;
}

bool test_add_script_line(cli_buffer *script, const cli_document *document, elicit_text part) {
    heap_arena heap = {0};
    json_builder json = cli_json_to_buffer(script);
    const size_t start = script->length;
    const bool is_array = cli_json_array(&heap, part) != NULL;
    cli_buffer_add(script, elicit_string(is_array ? "" : "["));
    cli_json_add_compact(&json, NULL, part);
    cli_buffer_add(script, elicit_string(is_array ? "\n" : "]\n"));
    const char *const fault =
        fault_of(&heap, (elicit_text){script->bytes + start, script->length - start});
    if (fault != NULL) {
        size_t column = 0;
        cli_error("%s:%zu: %s", cli_file_name(document->file),
                  line_of(document, (size_t)(part.ptr - document->text.ptr), &column), fault);
    }
    heap_arena_free(&heap);
    return fault == NULL;
}

bool test_read_script(cli_buffer *script, const char *path, bool by_line) {
    cli_input input;
    bool is_usable = true;
    cli_input_open(&input, path, by_line || cli_names_lines(path));
    while (is_usable && cli_input_next(&input)) {
        is_usable = test_is_json(&input.document, input.document.text) &&
                    test_add_script_line(script, &input.document, input.document.text);
    }
    return cli_input_close(&input) && is_usable;
}

size_t test_split_line(elicit_text responses[TEST_MOST_QUESTIONS], elicit_text line) {
    heap_arena heap = {0};
    size_t count = 0;
    elicit_json_reader *const reader = cli_json_array(&heap, line);
    for (elicit_json_value response; elicit_json_next(&response, reader);) {
        responses[count++] = response.json;
    }
    heap_arena_free(&heap);
    return count;
}
