/* Asks how many replicas to deploy, reads the client's reply, and acts only on a valid accept. */
#include <elicit/write.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_JSON = 4096
};

static char memory[ELICIT_ARENA_SIZE(MAX_JSON, MAX_JSON)];
static char form[MAX_JSON];
static char line[MAX_JSON];
static elicit_diagnostic diagnostics[8];

/* Prints what is wrong with `document`, and returns the program's exit status. */
static int fail(elicit_status status, const elicit_report *report, const char *document) {
    (void)fprintf(stderr, "Not deployed: %s\n", elicit_status_name(status));
    for (size_t i = 0; i < report->count; i++) {
        char message[512];
        const elicit_status written =
            elicit_describe(&report->diagnostics[i], ELICIT_PART_MESSAGE, elicit_string(document),
                            elicit_string(form), message, sizeof message, NULL);
        (void)fprintf(stderr, "  %s%s\n", message, written == ELICIT_OK ? "" : "...");
    }
    return 1;
}

int main(void) {
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_report report = elicit_report_init(diagnostics, 8);

    /* 1. Write the form, and compile it so that answers can be checked against it. */
    const elicit_field_spec field = {.name = ELICIT_TEXT("replicas"),
                                     .kind = ELICIT_FIELD_INTEGER,
                                     .required = true,
                                     .minimum = elicit_integer(1),
                                     .maximum = elicit_integer(8)};
    const elicit_schema *schema = NULL;
    elicit_status status =
        elicit_build_schema(&field, 1, NULL, &arena, &report, form, sizeof form, NULL);
    if (status == ELICIT_OK) {
        status = elicit_compile(&schema, elicit_string(form), NULL, &arena, &report);
    }
    if (status != ELICIT_OK) {
        return fail(status, &report, form);
    }

    /* 2. Send the request, and wait for the reply. */
    const elicit_request_spec request = {.id = ELICIT_TEXT("1"),
                                         .message = ELICIT_TEXT("How many replicas?"),
                                         .schema = elicit_string(form)};
    status = elicit_build_request(&request, NULL, NULL, &arena, &report, line, sizeof line, NULL);
    if (status != ELICIT_OK) {
        return fail(status, &report, line);
    }
    if (puts(line) < 0 || fflush(stdout) != 0 || fgets(line, sizeof line, stdin) == NULL) {
        return 1;
    }

    /* 3. Check the reply, and see whether the person accepted. */
    elicit_response response;
    status = elicit_read_form_response(&response, schema, elicit_string(line), &arena, &report);
    if (status != ELICIT_OK) {
        return fail(status, &report, line);
    }
    if (response.action != ELICIT_ACTION_ACCEPT) {
        (void)fputs("Not deployed: the person did not accept\n", stderr);
        return 0;
    }

    /* 4. Read the value, and act on it. */
    int64_t replicas = 0;
    status = elicit_value_int64(&replicas, elicit_answer_find(response.answer, field.name));
    if (status != ELICIT_OK) {
        return fail(status, &report, line);
    }
    (void)fprintf(stderr, "Deploying %" PRId64 " replicas\n", replicas);
    return 0;
}
