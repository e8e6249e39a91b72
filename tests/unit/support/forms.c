#include "forms.h"

#include "form/field.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    ROOM = 1 << 20,
    MOST_DIAGNOSTICS = 32,
    OUTCOME_ROOM = 1024
};

elicit_text quoted(const char *json) {
    static char *copies[64];
    static size_t next;
    const size_t length = strlen(json);
    char **const copy = &copies[next++ % LENGTH(copies)];
    free(*copy);
    *copy = malloc(length + 1);
    assert_non_null(*copy);
    for (size_t i = 0; i <= length; i++) {
        (*copy)[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    }
    return (elicit_text){*copy, length};
}

static elicit_text between_guard_pages(elicit_text text, bool at_end) {
    enum {
        USABLE = 1 << 16
    };
    static char *usable;
    assert_true(text.len <= USABLE);
    if (usable == NULL) {
        char *const whole =
            mmap(NULL, (size_t)3 * USABLE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_int_not_equal((intptr_t)whole, -1);
        usable = whole + USABLE;
    }
    char *const copy = at_end ? usable + USABLE - text.len : usable;
    assert_int_equal(mprotect(usable, USABLE, PROT_READ | PROT_WRITE), 0);
    memcpy(copy, text.ptr, text.len);
    assert_int_equal(mprotect(usable, USABLE, PROT_READ), 0);
    return (elicit_text){copy, text.len};
}

elicit_text before_guard_page(elicit_text text) {
    return between_guard_pages(text, true);
}

elicit_text after_guard_page(elicit_text text) {
    return between_guard_pages(text, false);
}

elicit_status call_compile(const void *subject, elicit_text json, elicit_arena *arena,
                           elicit_report *report) {
    const elicit_schema *schema = NULL;
    const elicit_status status = elicit_compile(&schema, json, subject, arena, report);
    assert_int_equal(schema != NULL, status == ELICIT_OK);
    return status;
}

elicit_status call_validate(const void *subject, elicit_text json, elicit_arena *arena,
                            elicit_report *report) {
    const elicit_answer *answer = NULL;
    const elicit_status status = elicit_validate(subject, json, arena, report);
    assert_int_equal(elicit_arena_mark(arena), 0);
    const elicit_status again = elicit_read_content(&answer, subject, json, arena, NULL);
    assert_true(again == ELICIT_NO_MEMORY || status == ELICIT_NO_MEMORY || again == status);
    assert_int_equal(answer != NULL, again <= ELICIT_UNCHECKED);
    assert_int_equal(elicit_arena_mark(arena) != 0, answer != NULL);
    elicit_arena_rewind(arena, 0);
    return status;
}

elicit_status call_validate_result(const void *subject, elicit_text json, elicit_arena *arena,
                                   elicit_report *report) {
    elicit_action action = ELICIT_ACTION_NONE;
    elicit_action read = ELICIT_ACTION_NONE;
    const elicit_answer *answer = NULL;
    const elicit_status status = elicit_validate_result(&action, subject, json, arena, report);
    assert_int_equal(elicit_arena_mark(arena), 0);
    assert_int_equal(action != ELICIT_ACTION_NONE, status <= ELICIT_UNCHECKED);
    const elicit_status again = elicit_read_result(&read, &answer, subject, json, arena, NULL);
    assert_true(again == ELICIT_NO_MEMORY || (again == status && read == action));
    assert_int_equal(answer != NULL, read == ELICIT_ACTION_ACCEPT);
    return again == ELICIT_NO_MEMORY && report == NULL ? again : status;
}

static void append(char *outcome, const char *text) {
    const size_t length = strlen(outcome);
    snprintf(outcome + length, OUTCOME_ROOM - length, "%s", text);
}

static void append_diagnostic(char *outcome, const elicit_diagnostic *found, elicit_text json,
                              elicit_text schema, bool with_pointer) {
    char text[OUTCOME_ROOM];
    assert_true((size_t)found->offset + found->length <= json.len);
    assert_true((size_t)found->limit_offset + found->limit_length <= schema.len);
    assert_int_equal(
        elicit_describe(found, ELICIT_PART_MESSAGE, json, schema, text, sizeof text, NULL),
        ELICIT_OK);
    /* A blank that found no text in the documents comes out as a question mark. */
    assert_null(strstr(text, " ?"));
    append(outcome, found->severity == ELICIT_SEVERITY_WARNING ? " ~" : " ");
    append(outcome, elicit_explain(found->code)->name);
    if (with_pointer) {
        elicit_describe(found, ELICIT_PART_POINTER, json, schema, text, sizeof text, NULL);
        append(outcome, "@");
        append(outcome, text);
    }
}

static void try_short_arenas(document_call *call, const void *subject, elicit_text json,
                             size_t enough, elicit_status expected) {
    char *const block = malloc(enough);
    assert_non_null(block);
    for (size_t size = 0; size <= enough; size++) {
        elicit_arena arena = elicit_arena_init(block + enough - size, size);
        const elicit_status status = call(subject, json, &arena, NULL);
        if (status != expected && (status != ELICIT_NO_MEMORY || size == enough)) {
            fail_msg("%.*s gave %s in %zu bytes", (int)json.len, json.ptr,
                     elicit_status_name(status), size);
        }
        assert_true(status <= ELICIT_UNCHECKED || elicit_arena_mark(&arena) == 0);
    }
    free(block);
}

void expect_outcome(document_call *call, const void *subject, elicit_text json, elicit_text schema,
                    const char *expected) {
    elicit_diagnostic diagnostics[MOST_DIAGNOSTICS];
    elicit_report report = elicit_report_init(diagnostics, LENGTH(diagnostics));
    elicit_arena *const arena = spare_arena();
    const elicit_status status = call(subject, before_guard_page(json), arena, &report);
    char outcome[OUTCOME_ROOM] = "";
    append(outcome, elicit_status_name(status));
    for (size_t i = 0; i < report.count; i++) {
        append_diagnostic(outcome, &diagnostics[i], json, schema, strchr(expected, '@') != NULL);
    }
    if (strcmp(outcome, expected) != 0) {
        fail_msg("%.*s\n    gave: %s\nexpected: %s", (int)json.len, json.ptr, outcome, expected);
    }
    const size_t enough = elicit_arena_peak(arena) + 14;
    assert_true(enough <= ELICIT_ARENA_SIZE(schema.len, json.len));
    try_short_arenas(call, subject, after_guard_page(json), enough, status);
}

void expect_schemas(const schema_case *cases, size_t count, const elicit_options *options) {
    for (size_t i = 0; i < count; i++) {
        const elicit_text json = quoted(cases[i].schema);
        expect_outcome(call_compile, options, json, json, cases[i].outcome);
    }
}

static char schema_memory[ROOM];

void turn_off_shortcuts(const elicit_schema *schema) {
    for (uint32_t i = 0; i < schema->names.count; i++) {
        const size_t offset = (size_t)((const char *)schema->fields[i] - schema_memory);
        form_field *const field = (void *)(schema_memory + offset);
        field->shortcut = SHORTCUT_NONE;
    }
}

void expect_answers(document_call *call, const answer_case *cases, size_t count,
                    const elicit_options *options) {
    for (size_t i = 0; i < count; i++) {
        const elicit_schema *const schema = compiled(cases[i].schema, options);
        const elicit_text answer = quoted(cases[i].answer);
        expect_outcome(call, schema, answer, elicit_schema_text(schema), cases[i].outcome);
        turn_off_shortcuts(schema);
        expect_outcome(call, schema, answer, elicit_schema_text(schema), cases[i].outcome);
    }
}

const elicit_schema *compiled(const char *schema, const elicit_options *options) {
    elicit_arena arena = elicit_arena_init(schema_memory, sizeof schema_memory);
    elicit_options copying = options != NULL ? *options : (elicit_options){0};
    const elicit_schema *result = NULL;
    copying.flags |= ELICIT_COPY;
    const elicit_status status = elicit_compile(&result, quoted(schema), &copying, &arena, NULL);
    if (status != ELICIT_OK) {
        fail_msg("%s gave %s", schema, elicit_status_name(status));
    }
    return result;
}

elicit_arena *spare_arena(void) {
    static char memory[ROOM];
    static elicit_arena arena;
    arena = elicit_arena_init(memory, sizeof memory);
    return &arena;
}

elicit_match match_prefix(void *context, elicit_text pattern, elicit_text subject, uint64_t *work) {
    ++*work;
    if (context != NULL) {
        *(uint64_t *)context = *work;
    }
    if (pattern.len == 1 && pattern.ptr[0] == '?') {
        return ELICIT_MATCH_UNKNOWN;
    }
    return subject.len >= pattern.len && memcmp(subject.ptr, pattern.ptr, pattern.len) == 0
               ? ELICIT_MATCH_YES
               : ELICIT_MATCH_NO;
}

void assert_text(elicit_text text, const char *expected) {
    if (expected == NULL) {
        assert_null(text.ptr);
    } else if (text.ptr == NULL || text.len != strlen(expected) ||
               memcmp(text.ptr, expected, text.len) != 0) {
        fail_msg("got %.*s, expected %s", (int)text.len, text.ptr != NULL ? text.ptr : "",
                 expected);
    }
}

void grow(growing *text, const char *piece, size_t times) {
    const elicit_text json = quoted(piece);
    if (text->length + json.len * times >= text->capacity) {
        text->capacity = 2 * (text->length + json.len * times) + 1;
        text->bytes = realloc(text->bytes, text->capacity);
        assert_non_null(text->bytes);
    }
    for (size_t i = 0; i < times; i++, text->length += json.len) {
        memcpy(text->bytes + text->length, json.ptr, json.len);
    }
    text->bytes[text->length] = '\0';
}

void grow_number(growing *text, const char *before, size_t number, const char *after) {
    char piece[256];
    snprintf(piece, sizeof piece, "%s%zu%s", before, number, after);
    grow(text, piece, 1);
}

elicit_text grown(const growing *text) {
    return (elicit_text){text->bytes, text->length};
}

void grow_free(growing *text) {
    free(text->bytes);
    *text = (growing){0};
}

uint32_t draw(uint64_t *seed, uint32_t limit) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 32) * limit >> 32);
}
