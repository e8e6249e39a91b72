/* The library's side of cases.py, for a target that the command is not built for. A line of input
 * is "KINDS FLAGS REVISION SCHEMA ANSWER", with each document in hexadecimal after an "x". KINDS is
 * `s` for a schema or `q` for a request, and then `c` for content, `r` for a result or `-`. A line
 * of output is the status and the code of each diagnostic. */
#include <elicit/message.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DOCUMENT = 1 << 16
};

static uint32_t next_number(void) {
    return (uint32_t)strtoul(strtok(NULL, " "), NULL, 10);
}

static elicit_text next_document(void) {
    char *const word = strtok(NULL, " \n");
    const size_t length = strlen(word) / 2;
    for (size_t i = 0; i < length; i++) {
        const char digits[] = {word[2 * i + 1], word[2 * i + 2], '\0'};
        word[i] = (char)strtoul(digits, NULL, 16);
    }
    return (elicit_text){word, length};
}

static elicit_status judge(char *line, elicit_report *report) {
    static char memory[ELICIT_ARENA_SIZE(MAX_DOCUMENT, MAX_DOCUMENT)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const char *const kinds = strtok(line, " ");
    elicit_options options = {.flags = next_number()};
    options.revision = (elicit_revision)next_number();
    const elicit_text form = next_document();
    const elicit_text answer = next_document();

    const elicit_request *request = NULL;
    if (kinds[0] == 'q') {
        return elicit_read_request(&request, form, NULL, &options, &arena, report);
    }
    const elicit_schema *schema = NULL;
    const elicit_status status = elicit_compile(&schema, form, &options, &arena, report);
    if (status != ELICIT_OK || kinds[1] == '-') {
        return status;
    }
    elicit_action action = ELICIT_ACTION_NONE;
    return kinds[1] == 'c' ? elicit_validate(schema, answer, &arena, report)
                           : elicit_validate_result(&action, schema, answer, &arena, report);
}

int main(void) {
    static char line[4 * MAX_DOCUMENT];
    static elicit_diagnostic diagnostics[256];
    elicit_report report = elicit_report_init(diagnostics, 256);
    while (fgets(line, sizeof line, stdin) != NULL) {
        (void)fputs(elicit_status_name(judge(line, &report)), stdout);
        for (size_t i = 0; i < report.count; i++) {
            (void)printf(" %s", elicit_explain(diagnostics[i].code)->name);
        }
        (void)putchar('\n');
    }
    return ferror(stdin) || fflush(stdout) != 0;
}
