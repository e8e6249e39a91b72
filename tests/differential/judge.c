/* The library's side of verdicts.mjs. A line of input is "S" and a schema, or "A" and an answer to
 * the last schema. A line of output is the status, and "code,keyword,member" for each error, with
 * the member's name in hexadecimal. */
#include <elicit/form.h>
#include <elicit/pcre2.h>

#include <stdio.h>
#include <stdlib.h>

/* The pointer of a missing field is that of the content, so its name comes from the schema. */
static void print_member(const elicit_diagnostic *found, elicit_text json,
                         const elicit_schema *schema) {
    static char pointer[1 << 16];
    size_t needed = 0;
    elicit_field field;
    if (found->code == ELICIT_CODE_REQUIRED) {
        elicit_field_get(&field, schema, found->field);
        for (size_t i = 0; i < field.name.len; i++) {
            printf("%02x", (unsigned char)field.name.ptr[i]);
        }
    } else if (elicit_describe(found, ELICIT_PART_POINTER, json, elicit_schema_text(schema),
                               pointer, sizeof pointer, &needed) == ELICIT_OK) {
        for (size_t i = 1; i + 1 < needed && pointer[i] != '/'; i++) {
            const bool escaped = pointer[i] == '~';
            printf("%02x", (unsigned char)(escaped ? "~/"[pointer[++i] - '0'] : pointer[i]));
        }
    }
}

static void print_verdict(elicit_status status, const elicit_report *report, elicit_text json,
                          const elicit_schema *schema) {
    fputs(elicit_status_name(status), stdout);
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const found = &report->diagnostics[i];
        if (found->severity == ELICIT_SEVERITY_ERROR) {
            printf(" %s,%s,", elicit_explain(found->code)->name,
                   elicit_keyword_name(found->keyword));
            print_member(found, json, schema);
        }
    }
    putchar('\n');
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(1 << 18, 1 << 20)];
    static elicit_diagnostic diagnostics[4096];
    const elicit_options options = {.flags = ELICIT_TOLERANT | ELICIT_COPY,
                                    .match = elicit_pcre2_match};
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_report report =
        elicit_report_init(diagnostics, sizeof diagnostics / sizeof *diagnostics);
    const elicit_schema *schema = NULL;
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length = 0; (length = getline(&line, &room, stdin)) > 0;) {
        const elicit_text json = {line + 1, (size_t)length - 1};
        if (line[0] == 'S') {
            elicit_arena_rewind(&arena, 0);
            print_verdict(elicit_compile(&schema, json, &options, &arena, &report), &report, json,
                          NULL);
        } else {
            print_verdict(elicit_validate(schema, json, &arena, &report), &report, json, schema);
        }
    }
    free(line);
    return ferror(stdin) || fflush(stdout) != 0;
}
