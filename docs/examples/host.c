/* Shows the form of the request in the first argument, and prints the result to send back. */
#include <elicit/message.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_FIELDS = 16,
    MAX_LINE = 256,
    MAX_REQUEST = 8192
};

/* Prints a server's text with its control characters made visible, and then `after`. */
static void show(elicit_text text, const char *after) {
    char safe[MAX_LINE];
    const bool whole = elicit_display(text, ELICIT_ONE_LINE, safe, sizeof safe, NULL) == ELICIT_OK;
    (void)fprintf(stderr, "%s%s%s", safe, whole ? "" : "...", after);
}

static void draw(const elicit_schema *schema, uint32_t index) {
    elicit_field field;
    elicit_option option;
    if (elicit_field_get(&field, schema, index) != ELICIT_OK) {
        return;
    }
    show(field.title.len > 0 ? field.title : field.name, field.required ? " (required)\n" : "\n");
    for (uint32_t i = 0; elicit_option_get(&option, schema, index, i) == ELICIT_OK; i++) {
        (void)fputs("  Option: ", stderr);
        show(option.value, "\n");
    }
    if (field.default_value.text.len > 0) {
        (void)fputs("  Default: ", stderr);
        show(field.default_value.text, "\n");
    }
}

/* Reads lines into `line` until one fits the field. Returns false at the end of the input, and
 * for a line that is too long to hold. */
static bool ask(const elicit_schema *schema, uint32_t index, elicit_arena *arena, char *line,
                elicit_value *value) {
    draw(schema, index);
    while (fgets(line, MAX_LINE, stdin) != NULL && strchr(line, '\n') != NULL) {
        const elicit_text typed = {line, strcspn(line, "\r\n")};
        *value = (elicit_value){.kind = typed.len > 0 ? ELICIT_VALUE_TEXT : ELICIT_VALUE_DEFAULT,
                                .text = typed};
        elicit_problem problem = {0};
        const elicit_status status = elicit_field_check(schema, index, value, arena, &problem);
        if (status == ELICIT_OK || status == ELICIT_UNCHECKED) {
            return true;
        }
        char sentence[MAX_LINE];
        const elicit_status written =
            elicit_problem_describe(&problem, sentence, sizeof sentence, NULL);
        (void)fprintf(stderr, "  ! %s%s\n", sentence, written == ELICIT_OK ? "" : "...");
    }
    return false;
}

int main(int argc, char **argv) {
    static char memory[ELICIT_ARENA_SIZE(MAX_REQUEST, MAX_FIELDS * MAX_LINE)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_options options = {
        .flags = ELICIT_TOLERANT, .max_bytes = MAX_REQUEST, .max_fields = MAX_FIELDS};
    const elicit_client client = {.revision = ELICIT_REVISION_2025_11_25,
                                  .capabilities = ELICIT_CAN_FORM};
    const elicit_request *request = NULL;
    elicit_status status = elicit_read_request(&request, elicit_string(argc == 2 ? argv[1] : NULL),
                                               &client, &options, &arena, NULL);
    if (status != ELICIT_OK) {
        (void)fprintf(stderr, "The request is refused: %s\n", elicit_status_name(status));
        return 1;
    }
    show(request->message, "\n");

    static char lines[MAX_FIELDS][MAX_LINE];
    elicit_value values[MAX_FIELDS];
    const elicit_schema *const schema = request->schema;
    const uint32_t count = elicit_field_count(schema);
    uint32_t filled = 0;
    while (filled < count && ask(schema, filled, &arena, lines[filled], &values[filled])) {
        filled++;
    }

    char result[MAX_REQUEST];
    if (filled == count) {
        status =
            elicit_build_answer(schema, values, count, &arena, NULL, result, sizeof result, NULL);
    } else {
        status = elicit_build_action(ELICIT_ACTION_CANCEL, result, sizeof result, NULL);
    }
    return (status != ELICIT_OK && status != ELICIT_UNCHECKED) || puts(result) < 0;
}
