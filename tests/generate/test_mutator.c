/* The mutator, through the functions that AFL++ calls. */
#include <elicit/message.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

void *afl_custom_init(void *afl, unsigned int seed);
size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size);
void afl_custom_deinit(void *state);

#define FORM_PATH EXAMPLES_DIR "/ticket.schema.json"

enum {
    ROUNDS = 2000,
    MAX_SIZE = 4096
};

static void *start_mutator(const char *kind) {
    assert_int_equal(setenv("ELICIT_MUTATE", kind, 1), 0);
    assert_int_equal(setenv("ELICIT_SCHEMA", FORM_PATH, 1), 0);
    assert_int_equal(setenv("ELICIT_REVISION", "2025-11-25", 1), 0);
    return afl_custom_init(NULL, 1);
}

static elicit_text mutant_of(void *mutator, elicit_text input, size_t max_size) {
    uint8_t *out = NULL;
    const size_t size =
        afl_custom_fuzz(mutator, (const uint8_t *)input.ptr, input.len, &out, NULL, 0, max_size);
    assert_in_range(size, 0, max_size);
    return (elicit_text){(const char *)out, size};
}

static elicit_status judge(const char *kind, elicit_text form, elicit_text input) {
    static char memory[ELICIT_ARENA_SIZE(MAX_SIZE, MAX_SIZE)];
    const elicit_options options = {.revision = ELICIT_REVISION_2025_11_25};
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_schema *schema = NULL;
    const elicit_request *request = NULL;
    elicit_action action = ELICIT_ACTION_NONE;
    if (strcmp(kind, "schema") == 0) {
        return elicit_compile(&schema, input, &options, &arena, NULL);
    }
    if (strcmp(kind, "request") == 0) {
        return elicit_read_request(&request, input, NULL, &options, &arena, NULL);
    }
    assert_int_equal(elicit_compile(&schema, form, &options, &arena, NULL), ELICIT_OK);
    return strcmp(kind, "result") == 0
               ? elicit_validate_result(&action, schema, input, &arena, NULL)
               : elicit_validate(schema, input, &arena, NULL);
}

/* Each valid mutant becomes the next input, as a fuzzer's corpus would have it. */
static void from_nothing_many_mutants_are_valid_and_some_narrowly_not(void **state) {
    static const char *const kinds[] = {"content", "result", "schema", "request"};
    static char json[MAX_SIZE];
    static char kept[MAX_SIZE];
    FILE *const file = fopen(FORM_PATH, "rb");
    (void)state;
    assert_non_null(file);
    const elicit_text form = {json, fread(json, 1, sizeof json, file)};
    assert_int_equal(fclose(file), 0);
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        void *const mutator = start_mutator(kinds[i]);
        unsigned counts[ELICIT_BAD_ARGUMENT + 1] = {0};
        elicit_text input = {kept, 0};
        for (int round = 0; round < ROUNDS; round++) {
            const elicit_text mutant = mutant_of(mutator, input, MAX_SIZE);
            const elicit_status status = judge(kinds[i], form, mutant);
            counts[status]++;
            if (status == ELICIT_OK) {
                memcpy(kept, mutant.ptr, input.len = mutant.len);
            }
        }
        assert_in_range(counts[ELICIT_OK], ROUNDS / 2, ROUNDS);
        assert_in_range(counts[ELICIT_INVALID] + counts[ELICIT_BAD_SCHEMA], ROUNDS / 20, ROUNDS);
        assert_in_range(counts[ELICIT_BAD_JSON], 1, ROUNDS / 8);
        afl_custom_deinit(mutator);
    }
}

static void most_mutants_keep_the_members_that_they_did_not_change(void **state) {
    const elicit_text input =
        elicit_string("{ \"summary\": \"kept\", \"severity\": \"low\", \"customers\": 77 }");
    void *const mutator = start_mutator("content");
    unsigned kept = 0;
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        const elicit_text mutant = mutant_of(mutator, input, MAX_SIZE);
        char text[MAX_SIZE + 1] = "";
        memcpy(text, mutant.ptr, mutant.len);
        kept += strstr(text, "\"kept\"") != NULL && strcmp(text, input.ptr) != 0;
    }
    assert_in_range(kept, ROUNDS / 2, ROUNDS - 1);
    afl_custom_deinit(mutator);
}

static void broken_inputs_and_tight_limits_are_survived(void **state) {
    static const char *const inputs[] = {
        "",
        "\"",
        "{\"a\":}",
        "{\"a\":\"}",
        "{\"a\":\"\\",
        "}]\"a\":1,",
        "{:,\"a\"::,}",
        "{\"a\":[[[[[[[[[[[[[[[[[[[[{\"b\":1}]]]]]]]]]]]]]]]]]]]]}",
    };
    void *const mutator = start_mutator("result");
    (void)state;
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *const input = inputs[round % (sizeof inputs / sizeof inputs[0])];
        mutant_of(mutator, elicit_string(input), 1 + round / 20);
    }
    afl_custom_deinit(mutator);
}

/* What the mutator says on standard error when it gets its first input. */
static const char *said_of_first_input(const char *kind, const char *input) {
    static char said[256];
    FILE *const log = tmpfile();
    const int original = dup(STDERR_FILENO);
    assert_true(log != NULL && original >= 0 && dup2(fileno(log), STDERR_FILENO) >= 0);
    void *const mutator = start_mutator(kind);
    mutant_of(mutator, elicit_string(input), MAX_SIZE);
    afl_custom_deinit(mutator);
    assert_true(dup2(original, STDERR_FILENO) >= 0 && close(original) == 0);
    assert_int_equal(fseek(log, 0, SEEK_SET), 0);
    said[fread(said, 1, sizeof said - 1, log)] = '\0';
    assert_int_equal(fclose(log), 0);
    return said;
}

static void a_first_input_of_another_kind_is_pointed_out(void **state) {
    const char *const content = "{\"summary\":\"s\",\"severity\":\"low\"}";
    (void)state;
    assert_string_equal(said_of_first_input("content", content), "");
    assert_non_null(strstr(said_of_first_input("result", content), "input is 'content'"));
    assert_non_null(
        strstr(said_of_first_input("content", "{\"action\":\"decline\"}"), "is 'result'"));
    assert_non_null(strstr(said_of_first_input("request", "{\"properties\":{}}"), "is 'schema'"));
    assert_non_null(
        strstr(said_of_first_input("schema", "{\"requestedSchema\":{}}"), "is 'request'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_input_of_another_kind_is_pointed_out),
        cmocka_unit_test(from_nothing_many_mutants_are_valid_and_some_narrowly_not),
        cmocka_unit_test(most_mutants_keep_the_members_that_they_did_not_change),
        cmocka_unit_test(broken_inputs_and_tight_limits_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
