/* A server's side of one form, with no protocol around it: lint the form, say what is wrong with an
 * answer, and read a good one. */
#include <elicit/form.h>

#include <inttypes.h>
#include <stdio.h>

static const char form[] = "{\"type\":\"object\",\"required\":[\"replicas\"],\"properties\":"
                           "{\"replicas\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":8}}}";

static void print_report(const elicit_report *report, elicit_text document, elicit_text schema) {
    for (size_t i = 0; i < report->count; i++) {
        char message[512];
        const elicit_status status =
            elicit_describe(&report->diagnostics[i], ELICIT_PART_MESSAGE, document, schema, message,
                            sizeof message, NULL);
        (void)printf("%s%s\n", message, status == ELICIT_OK ? "" : "..."); /* Or it is cut short */
    }
}

static void handle(const elicit_schema *schema, elicit_text result, elicit_arena *arena,
                   elicit_report *report) {
    const size_t mark = elicit_arena_mark(arena);
    const elicit_answer *answer = NULL;
    elicit_action action = ELICIT_ACTION_NONE;
    if (elicit_read_result(&action, &answer, schema, result, arena, report) != ELICIT_OK) {
        print_report(report, result, elicit_schema_text(schema));
    } else if (action == ELICIT_ACTION_ACCEPT) {
        int64_t replicas = 0;
        const elicit_status status =
            elicit_value_int64(&replicas, elicit_answer_find(answer, elicit_string("replicas")));
        if (status == ELICIT_OK) {
            (void)printf("Deploying %" PRId64 " replicas\n", replicas);
        } else {
            (void)printf("Cannot read the replicas: %s\n", elicit_status_name(status));
        }
    }
    elicit_arena_rewind(arena, mark); /* Drops the answer, and keeps the schema */
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(sizeof form, 1024)]; /* For answers of up to 1 KiB */
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_diagnostic diagnostics[8];
    elicit_report report = elicit_report_init(diagnostics, 8);
    const elicit_schema *schema = NULL;
    const elicit_text json = elicit_string(form);
    if (elicit_compile(&schema, json, NULL, &arena, &report) != ELICIT_OK) {
        print_report(&report, json, json);
        return 1;
    }

    handle(schema, elicit_string("{\"action\":\"accept\",\"content\":{\"replicas\":9}}"), &arena,
           &report);
    handle(schema, elicit_string("{\"action\":\"accept\",\"content\":{\"replicas\":3}}"), &arena,
           &report);
    return 0;
}
