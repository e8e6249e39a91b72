/* The flat interface as native code, where the sanitizers can see its buffers grow. The packages'
 * own tests cover what it says. */
#include "support/forms.h"

#include "bindings/workspace.h"

#include <stdlib.h>

enum {
    MANY = 5000
};

static const char colours[] = "{\"type\":\"object\",\"properties\":{\"c\":{\"type\":\"array\","
                              "\"items\":{\"type\":\"string\",\"enum\":[\"red\",\"\"]}}}}";

static void assert_reply(flat_reply reply, elicit_status status, const char *start) {
    assert_int_equal(reply.status, status);
    assert_true(reply.json.len >= strlen(start));
    assert_memory_equal(reply.json.ptr, start, strlen(start));
}

/* Each piece has its number between `before` and `after`. The caller frees the text. */
static char *repeated(const char *head, const char *before, const char *after, const char *tail) {
    const size_t size = strlen(head) + MANY * (strlen(before) + strlen(after) + 8) + strlen(tail);
    char *const text = malloc(size);
    assert_non_null(text);
    int length = snprintf(text, size, "%s", head);
    for (int i = 0; i < MANY; i++) {
        length += snprintf(text + length, size - (size_t)length, "%s%d%s", before, i, after);
    }
    (void)snprintf(text + length, size - (size_t)length, "%s", tail);
    return text;
}

static void each_call_gives_its_json(void **state) {
    flat_workspace *const workspace = *state;
    flat_form *form = NULL;
    assert_int_equal(flat_compile(&form, workspace, elicit_string(colours), NULL).json.len, 0);
    const flat_reply declined =
        flat_validate_result(workspace, form, elicit_string("{\"action\":\"decline\"}"));
    assert_int_equal(declined.action, ELICIT_ACTION_DECLINE);
    assert_int_equal(declined.json.len, 0);
    assert_reply(flat_validate(workspace, form, (elicit_text){0}), ELICIT_BAD_JSON,
                 "{\"status\":\"bad-json\",\"diagnostics\":[{\"code\":\"json-syntax\"");
    assert_reply(flat_fields(workspace, form), ELICIT_OK, "[{\"name\":\"c\"");
    const elicit_text name = elicit_string("c");
    assert_reply(flat_check(workspace, form, name, elicit_string("[\"\",\"red\"]")), ELICIT_OK,
                 "{\"status\":\"ok\",\"value\":[\"\",\"red\"]}");
    assert_reply(flat_check(workspace, form, name, elicit_string("[\"blue\"]")), ELICIT_INVALID,
                 "{\"status\":\"invalid\",\"reason\":\"not-option\"");
    assert_reply(flat_check(workspace, form, name, (elicit_text){0}), ELICIT_BAD_ARGUMENT,
                 "{\"status\":\"bad-argument\"");
    assert_reply(flat_generate(workspace, form, 0, 0, ELICIT_GENERATE_INVALID, true), ELICIT_OK,
                 "{\"status\":\"invalid\",\"code\":\"");
    assert_reply(flat_read_request(workspace, elicit_string("{}"), (elicit_text){0}, NULL),
                 ELICIT_INVALID, "{\"status\":\"invalid\"");
    flat_form_free(form);
}

static void arenas_and_buffers_grow(void **state) {
    flat_workspace *const workspace = *state;
    char *const schema = repeated("{\"type\":\"object\",\"properties\":{", "\"",
                                  "\":{\"enum\":[\"\"]},", "\"z\":{\"type\":\"string\"}}}");
    assert_reply(flat_lint(workspace, elicit_string(schema), NULL), ELICIT_BAD_SCHEMA,
                 "{\"status\":\"bad-schema\",\"diagnostics\":[{\"code\":\"missing-type\"");
    assert_true(flat_fix(workspace, elicit_string(schema), NULL).document.len > strlen(schema));
    flat_form *form = NULL;
    const elicit_options tolerant = {.flags = ELICIT_TOLERANT};
    assert_int_equal(flat_compile(&form, workspace, elicit_string(schema), &tolerant).status,
                     ELICIT_OK);
    free(schema);
    assert_reply(flat_fields(workspace, form), ELICIT_OK, "[{\"name\":\"0\",\"kind\":\"choice\"");

    char *const long_name = repeated("{\"", "", "", "\":{}}");
    const flat_reply reply = flat_validate(workspace, form, elicit_string(long_name));
    assert_int_equal(reply.status, ELICIT_INVALID);
    assert_true(reply.json.len > strlen(long_name));
    free(long_name);
    flat_form_free(form);
}

/* The packages compare this shortcut with the path through text, which cannot show that it is
 * taken. */
static void usual_values_take_the_shortcut(void **state) {
    static const char schema[] =
        "{\"type\":\"object\",\"required\":[\"n\"],\"properties\":{"
        "\"n\":{\"type\":\"number\",\"minimum\":-0.25},"
        "\"s\":{\"type\":\"string\",\"maxLength\":1},\"b\":{\"type\":\"boolean\"},"
        "\"c\":{\"type\":\"array\",\"items\":{\"type\":\"string\",\"enum\":[\"red\"]}}}}";
    flat_form *form = NULL;
    assert_int_equal(flat_compile(&form, *state, elicit_string(schema), NULL).status, ELICIT_OK);
    flat_value values[] = {
        {.field = 0, .kind = FLAT_NUMBER, .number = -0.25},
        {.field = 1, .kind = FLAT_STRING, .string = elicit_string("\xC3\xA9")},
        {.field = 2, .kind = FLAT_BOOLEAN, .boolean = true},
        {.field = 3, .kind = FLAT_LIST, .count = 1},
        {.kind = FLAT_STRING, .string = elicit_string("red")},
    };
    assert_true(flat_accepts(form, values, 5));
    assert_false(flat_accepts(form, values, 4));     /* The list lacks its element */
    assert_false(flat_accepts(form, values + 1, 4)); /* The required field is missing */
    values[0].number = -0.250001;
    assert_false(flat_accepts(form, values, 5));
    flat_form_free(form);
}

static void requests_and_responses_use_the_cache(void **state) {
    flat_workspace *const workspace = flat_workspace_new();
    const elicit_text request = elicit_string(
        "{\"message\":\"Which?\",\"requestedSchema\":{\"type\":\"object\",\"properties\":{}}}");
    const elicit_text result = elicit_string("{\"action\":\"accept\",\"content\":{\"c\":1}}");
    assert_non_null(workspace);
    for (int i = 0; i < MANY; i++) {
        assert_int_equal(flat_read_request(workspace, request, (elicit_text){0}, NULL).status,
                         ELICIT_OK);
        assert_reply(flat_validate_response(workspace, elicit_string(colours), result, NULL),
                     ELICIT_INVALID, "{\"status\":\"invalid\",\"diagnostics\":[{\"code\":\"type\"");
    }
    const size_t with_cache = elicit_arena_mark(&workspace->scratch.arena);
    assert_int_equal(flat_lint(workspace, elicit_string(colours), NULL).status, ELICIT_OK);
    assert_true(with_cache < elicit_arena_mark(&workspace->scratch.arena) / 2);
    flat_workspace_free(workspace);
    assert_int_equal(flat_validate_response(*state, elicit_string("{}"), result, NULL).status,
                     ELICIT_BAD_SCHEMA);
}

static int make_workspace(void **state) {
    *state = flat_workspace_new();
    return *state == NULL;
}

static int free_workspace(void **state) {
    flat_workspace_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_gives_its_json),
        cmocka_unit_test(arenas_and_buffers_grow),
        cmocka_unit_test(usual_values_take_the_shortcut),
        cmocka_unit_test(requests_and_responses_use_the_cache),
    };
    return cmocka_run_group_tests(tests, make_workspace, free_workspace);
}
