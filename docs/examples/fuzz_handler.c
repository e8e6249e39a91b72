/* A fuzz target for a server's handler, which has a planted bug. */
#include <elicit/form.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SUMMARY_BYTES 40

static const elicit_schema *form;

static const elicit_value *get(const elicit_answer *answer, const char *name) {
    return elicit_answer_find(answer, elicit_string(name));
}

/* Stands in for the pager. */
static void send_page(const char *line) {
    static volatile size_t bytes_sent;
    bytes_sent = bytes_sent + strlen(line);
}

static void file_ticket(const elicit_answer *answer) {
    const elicit_text summary = get(answer, "summary")->text;
    const bool is_outage = get(answer, "severity")->option == 2;
    int64_t customers = 0;
    if (is_outage && elicit_value_int64(&customers, get(answer, "customers")) == ELICIT_OK &&
        customers > 1000 && get(answer, "page")->boolean) {
        char line[SUMMARY_BYTES + 1];
        memcpy(line, summary.ptr, summary.len);
        line[summary.len] = '\0';
        send_page(line);
    }
}

static void compile_form(void) {
    static char json[4096];
    static char memory[ELICIT_ARENA_SIZE(sizeof json, 0)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const char *const path = getenv("ELICIT_SCHEMA");
    FILE *const file = path != NULL ? fopen(path, "rb") : NULL;
    const elicit_text text = {json, file != NULL ? fread(json, 1, sizeof json, file) : 0};
    if (file == NULL || fclose(file) != 0 ||
        elicit_compile(&form, text, NULL, &arena, NULL) != ELICIT_OK) {
        (void)fputs("Set ELICIT_SCHEMA to the path of ticket.schema.json.\n", stderr);
        exit(2);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char memory[1 << 16];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_text result = {(const char *)data, size};
    const elicit_answer *answer = NULL;
    elicit_action action = ELICIT_ACTION_NONE;

    if (form == NULL) {
        compile_form();
    }
    if (elicit_read_result(&action, &answer, form, result, &arena, NULL) == ELICIT_OK &&
        action == ELICIT_ACTION_ACCEPT) {
        file_ticket(answer);
    }
    return 0;
}
