/* The specification's own examples, which are kept outside the repository. */
#include "support/messages.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#define EXAMPLES SHARED_DIR "/spec/examples/"

enum {
    MOST_BYTES = 16 * 1024
};

typedef elicit_status example_reader(elicit_text json, elicit_arena *arena);

static elicit_text load(char *text, const char *before, const char *path, const char *after) {
    char json[MOST_BYTES / 2];
    FILE *const file = fopen(path, "rb");
    assert_non_null(file);
    json[fread(json, 1, sizeof json - 1, file)] = '\0';
    (void)fclose(file);
    (void)snprintf(text, MOST_BYTES, "%s%s%s", before, json, after);
    return elicit_string(text);
}

static void accept_each(const char *pattern, example_reader *read) {
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char text[MOST_BYTES];
        if (read(load(text, "", found.gl_pathv[i], ""), message_arena()) != ELICIT_OK) {
            fail_msg("%s is refused", found.gl_pathv[i]);
        }
    }
    globfree(&found);
}

static elicit_status as_client(elicit_text json, elicit_arena *arena) {
    elicit_client client;
    return elicit_read_client(&client, json, NULL, arena, NULL);
}

static elicit_status as_request(elicit_text json, elicit_arena *arena) {
    const elicit_request *request = NULL;
    return elicit_read_request(&request, json, NULL, NULL, arena, NULL);
}

static elicit_status as_inputs(elicit_text json, elicit_arena *arena) {
    const elicit_inputs *inputs = NULL;
    return elicit_read_inputs(&inputs, json, elicit_string("tools/call"), NULL, NULL, arena, NULL);
}

static elicit_status as_response_to(const char *path, elicit_text json, elicit_arena *arena) {
    char text[MOST_BYTES];
    const elicit_request *request = NULL;
    elicit_response response;
    (void)elicit_read_request(&request, load(text, "", path, ""), NULL, NULL, arena, NULL);
    return elicit_read_response(&response, request, json, arena, NULL);
}

static elicit_status as_sample(elicit_text json, elicit_arena *arena) {
    return as_response_to(EXAMPLES "CreateMessageRequest/sampling-request.json", json, arena);
}

static elicit_status as_roots(elicit_text json, elicit_arena *arena) {
    return as_response_to(EXAMPLES "ListRootsRequest/list-roots-request.json", json, arena);
}

static void each_example_that_stands_alone_is_accepted(void **state) {
    (void)state;
    accept_each(EXAMPLES "ClientCapabilities/*", as_client);
    accept_each(EXAMPLES "ElicitRequest*/*", as_request);
    accept_each(EXAMPLES "CreateMessageRequest*/*", as_request);
    accept_each(EXAMPLES "ListRootsRequest/*", as_request);
    accept_each(EXAMPLES "InputRequiredResult/*", as_inputs);
}

static void each_result_fits_its_request(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {EXAMPLES "ElicitRequestFormParams/elicit-single-field.json",
         EXAMPLES "ElicitResult/input-single-field.json"},
        {EXAMPLES "ElicitRequestFormParams/elicit-multiple-fields.json",
         EXAMPLES "ElicitResult/input-multiple-fields.json"},
        {EXAMPLES "ElicitRequestURLParams/elicit-sensitive-data.json",
         EXAMPLES "ElicitResult/accept-url-mode-no-content.json"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        char text[MOST_BYTES];
        assert_int_equal(
            as_response_to(pairs[i][0], load(text, "", pairs[i][1], ""), message_arena()),
            ELICIT_OK);
    }
    accept_each(EXAMPLES "CreateMessageResult/*", as_sample);
    accept_each(EXAMPLES "ListRootsResult/*", as_roots);
    accept_each(EXAMPLES "MissingRequiredClientCapabilityError/*", as_roots);
}

static void the_input_responses_fit_the_input_requests(void **state) {
    (void)state;
    char texts[2][MOST_BYTES];
    const elicit_text result =
        load(texts[0], "{\"resultType\":\"input_required\",\"inputRequests\":",
             EXAMPLES "InputRequests/elicitation-and-sampling-input-requests.json", "}");
    const elicit_text retry =
        load(texts[1], "{\"inputResponses\":",
             EXAMPLES "InputResponses/elicitation-and-sampling-input-responses.json", "}");
    elicit_arena *const arena = message_arena();
    const elicit_inputs *inputs = NULL;
    elicit_response responses[2];
    assert_int_equal(
        elicit_read_inputs(&inputs, result, elicit_string(NULL), NULL, NULL, arena, NULL),
        ELICIT_OK);
    assert_int_equal(elicit_read_input_responses(responses, 2, inputs, retry, arena, NULL),
                     ELICIT_OK);
    assert_int_equal(responses[0].action, ELICIT_ACTION_ACCEPT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_that_stands_alone_is_accepted),
        cmocka_unit_test(each_result_fits_its_request),
        cmocka_unit_test(the_input_responses_fit_the_input_requests),
    };
    if (access(EXAMPLES, R_OK) != 0) {
        puts("Skipped: the specification's examples are not in ../shared/spec.");
        return 77;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
