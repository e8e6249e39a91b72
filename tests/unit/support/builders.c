#include "builders.h"

#include <elicit/json.h>

enum {
    BUILT_ROOM = 2048
};

static void expect_refusal(elicit_status status, const elicit_report *report, elicit_text text,
                           const char *expected) {
    char outcome[BUILT_ROOM];
    const char *code = "";
    for (size_t i = report->count; i-- != 0;) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        for (elicit_part part = ELICIT_PART_MESSAGE; part <= ELICIT_PART_POINTER; part++) {
            assert_int_equal(
                elicit_describe(diagnostic, part, text, text, outcome, sizeof outcome, NULL),
                ELICIT_OK);
        }
        if (diagnostic->severity == ELICIT_SEVERITY_ERROR) {
            code = elicit_explain(diagnostic->code)->name;
        }
    }
    snprintf(outcome, sizeof outcome, "%s%s%s", elicit_status_name(status), *code ? " " : "", code);
    assert_string_equal(outcome, expected);
    elicit_json_reader *reader = NULL;
    assert_int_equal(elicit_json_open(&reader, text, NULL, spare_arena(), NULL), ELICIT_BAD_JSON);
}

static void expect_same_in_any_memory(builder_call *call, const void *subject, elicit_status status,
                                      size_t size) {
    char *const buffer = malloc(size);
    size_t needed = 0;
    assert_int_equal(call(subject, spare_arena(), NULL, buffer, size - 1, &needed),
                     ELICIT_NO_MEMORY);
    assert_true(needed == size && buffer[0] == '\0');
    const size_t enough = elicit_arena_size(size, 0);
    elicit_status again = ELICIT_NO_MEMORY;
    for (size_t bytes = 8; again == ELICIT_NO_MEMORY; bytes += 8) {
        assert_true(bytes <= enough);
        void *const memory = malloc(bytes);
        elicit_arena arena = elicit_arena_init(memory, bytes);
        again = call(subject, &arena, NULL, buffer, size, &needed);
        assert_true(needed <= size && (again != ELICIT_NO_MEMORY || buffer[0] == '\0'));
        assert_int_equal(elicit_arena_mark(&arena), 0);
        free(memory);
    }
    assert_int_equal(again, status);
    free(buffer);
}

void expect_built(builder_call *call, const void *subject, const char *expected) {
    elicit_diagnostic diagnostics[8];
    elicit_report report = elicit_report_init(diagnostics, LENGTH(diagnostics));
    char buffer[BUILT_ROOM] = "x";
    size_t needed = 0;
    const elicit_status status =
        call(subject, spare_arena(), &report, buffer, sizeof buffer, &needed);
    if (status <= ELICIT_UNCHECKED) {
        assert_text(quoted(expected), buffer);
    } else {
        expect_refusal(status, &report, elicit_string(buffer), expected);
    }
    if (buffer[0] != '\0') {
        assert_int_equal(needed, strlen(buffer) + 1);
        expect_same_in_any_memory(call, subject, status, needed);
    }
}
