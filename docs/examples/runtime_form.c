/* Asks which of the branches on the command line to deploy: it writes a form from data that is only
 * known at run time, prints the request, and reads a line of `content` back. */
#include <elicit/write.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    MAX_BRANCHES = 32,
    MAX_JSON = 4096
};

static elicit_status write_form(const elicit_option *branches, size_t count, int64_t quota,
                                elicit_arena *arena, elicit_report *report, char json[MAX_JSON]) {
    const elicit_field_spec fields[] = {
        {.name = ELICIT_TEXT("branch"),
         .kind = ELICIT_FIELD_CHOICE,
         .required = true,
         .options = branches,
         .option_count = count},
        {.name = ELICIT_TEXT("budget"),
         .title = ELICIT_TEXT("Budget in euros and cents"),
         .kind = ELICIT_FIELD_NUMBER,
         .required = true,
         .minimum = elicit_integer(0),
         .maximum = elicit_integer(quota),
         .multiple_of = {.kind = ELICIT_VALUE_NUMBER, .text = ELICIT_TEXT("0.01")}},
    };
    return elicit_build_schema(fields, 2, NULL, arena, report, json, MAX_JSON, NULL);
}

static elicit_status deploy(const elicit_answer *answer) {
    char branch[256];
    int64_t cents = 0;
    elicit_status status = elicit_value_string(elicit_answer_find(answer, elicit_string("branch")),
                                               branch, sizeof branch, NULL);
    if (status == ELICIT_OK) {
        status = elicit_value_fixed(&cents, elicit_answer_find(answer, elicit_string("budget")), 2);
    }
    if (status == ELICIT_OK) {
        (void)printf("Deploying %s for %" PRId64 " cents\n", branch, cents);
    }
    return status;
}

/* Says why a step failed, in the words of its first error if it has one. */
static int fail(elicit_status status, const elicit_report *report, const char *document,
                const char *schema) {
    char message[512];
    for (size_t i = 0; i < report->count; i++) {
        if (report->diagnostics[i].severity == ELICIT_SEVERITY_ERROR &&
            elicit_describe(&report->diagnostics[i], ELICIT_PART_MESSAGE, elicit_string(document),
                            elicit_string(schema), message, sizeof message, NULL) == ELICIT_OK) {
            (void)fprintf(stderr, "%s\n", message);
            return 1;
        }
    }
    (void)fprintf(stderr, "%s\n", elicit_status_name(status));
    return 1;
}

int main(int argc, char **argv) {
    static char memory[ELICIT_ARENA_SIZE(MAX_JSON, MAX_JSON)];
    static char form[MAX_JSON];
    static char params[MAX_JSON];
    static char content[MAX_JSON];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_diagnostic diagnostics[8];
    elicit_report report = elicit_report_init(diagnostics, 8);
    elicit_option branches[MAX_BRANCHES];
    const size_t count = (size_t)argc - 1;
    if (count > MAX_BRANCHES) {
        return fail(ELICIT_LIMIT, &report, "", "");
    }
    for (size_t i = 0; i < count; i++) {
        branches[i] = (elicit_option){.value = elicit_string(argv[i + 1])};
    }

    elicit_status status = write_form(branches, count, 500, &arena, &report, form);
    if (status != ELICIT_OK) {
        return fail(status, &report, form, form);
    }
    const elicit_request_spec request = {.message = ELICIT_TEXT("What should be deployed?"),
                                         .schema = elicit_string(form)};
    status =
        elicit_build_request(&request, NULL, NULL, &arena, &report, params, sizeof params, NULL);
    if (status != ELICIT_OK) {
        return fail(status, &report, params, params);
    }

    /* An SDK would send the params, and after an accept hand over the content. */
    if (puts(params) < 0 || fflush(stdout) != 0 || fgets(content, sizeof content, stdin) == NULL) {
        return 1;
    }
    const elicit_schema *schema = NULL;
    const elicit_answer *answer = NULL;
    status = elicit_compile(&schema, elicit_string(form), NULL, &arena, &report);
    if (status == ELICIT_OK) {
        status = elicit_read_content(&answer, schema, elicit_string(content), &arena, &report);
    }
    if (status == ELICIT_OK) {
        status = deploy(answer);
    }
    return status == ELICIT_OK ? 0 : fail(status, &report, content, form);
}
