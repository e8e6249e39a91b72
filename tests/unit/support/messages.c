#include "messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

elicit_arena *message_arena(void) {
    static char memory[256 * 1024];
    static elicit_arena arena;
    arena = elicit_arena_init(memory, sizeof memory);
    return &arena;
}

void assert_message_text(elicit_text text, const char *expected) {
    if (expected == NULL) {
        assert_null(text.ptr);
        return;
    }
    assert_non_null(text.ptr);
    assert_int_equal(text.len, strlen(expected));
    assert_memory_equal(text.ptr, expected, text.len);
}

static void list_findings(char *out, size_t size, const elicit_report *report, elicit_text json) {
    size_t length = 0;
    out[0] = '\0';
    for (size_t i = 0; i < report->count && length < size; i++) {
        char pointer[128];
        assert_int_equal(elicit_describe(&report->diagnostics[i], ELICIT_PART_POINTER, json, json,
                                         pointer, sizeof pointer, NULL),
                         ELICIT_OK);
        length += (size_t)snprintf(out + length, size - length, "%s%s@%s", i > 0 ? " " : "",
                                   elicit_explain(report->diagnostics[i].code)->name, pointer);
    }
}

/* The text and the arena are blocks of their own, so a sanitizer sees any step outside them. */
static elicit_status read_within(size_t size, message_reader *read, const void *subject,
                                 elicit_text json, const elicit_options *options,
                                 elicit_report *report) {
    char *const text = malloc(json.len + (json.len == 0));
    void *const memory = malloc(size);
    elicit_arena arena = elicit_arena_init(memory, size);
    if (text == NULL) {
        abort();
    }
    memcpy(text, json.ptr, json.len);
    const elicit_status status =
        read(subject, (elicit_text){text, json.len}, options, &arena, report);
    free(memory);
    free(text);
    assert_true(status <= ELICIT_UNCHECKED || elicit_arena_mark(&arena) == 0);
    return status;
}

static void check_message(message_reader *read, const void *subject, const message_case *one,
                          const elicit_options *options) {
    const elicit_text json = elicit_string(one->json);
    const size_t enough = elicit_arena_size(0, json.len) + 48 * json.len;
    elicit_diagnostic diagnostics[16];
    elicit_report report = elicit_report_init(diagnostics, 16);
    char found[1024];
    const elicit_status status = read_within(enough, read, subject, json, options, &report);
    list_findings(found, sizeof found, &report, json);
    if (strcmp(found, one->findings) != 0) {
        fail_msg("under %d, %s\n  drew \"%s\"\n  and not \"%s\"", (int)options->revision, one->json,
                 found, one->findings);
    }
    assert_int_equal(status > ELICIT_UNCHECKED, report.errors > 0);
    elicit_status cramped = ELICIT_NO_MEMORY;
    for (size_t size = 8; cramped == ELICIT_NO_MEMORY && size <= enough; size += 8) {
        cramped = read_within(size, read, subject, json, options, NULL);
    }
    assert_int_equal(cramped, status);
}

void check_messages(message_reader *read, const void *subject, const message_case *cases,
                    size_t count) {
    static const elicit_revision revisions[] = {
        ELICIT_REVISION_2025_06_18, ELICIT_REVISION_2025_11_25, ELICIT_REVISION_2026_07_28};
    for (size_t i = 0; i < count; i++) {
        for (unsigned bit = 0; bit < 3; bit++) {
            if ((cases[i].revisions >> bit & 1) != 0) {
                check_message(read, subject, &cases[i],
                              &(elicit_options){.revision = revisions[bit]});
                check_message(read, subject, &cases[i],
                              &(elicit_options){.revision = revisions[bit], .flags = ELICIT_COPY});
            }
        }
    }
}
