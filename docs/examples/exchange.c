/* A host that is asked for a sign-in and for its roots in one input_required result, and a server
 * that checks the retry and then keeps to those roots. */
#include <elicit/message.h>

#include <stdio.h>

static const char result[] =
    "{\"resultType\": \"input_required\", \"requestState\": \"step-1\", \"inputRequests\": {"
    " \"login\": {\"method\": \"elicitation/create\", \"params\": {\"mode\": \"url\","
    "  \"message\": \"Connect your calendar\", \"url\": \"https://calendar.example/connect\"}},"
    " \"folders\": {\"method\": \"roots/list\"}}}";

static const char retry[] =
    "{\"name\": \"sync\", \"requestState\": \"step-1\", \"inputResponses\": {"
    " \"login\": {\"action\": \"accept\"},"
    " \"folders\": {\"roots\": [{\"uri\": \"file:///srv/calendar\"}]}}}";

static const elicit_inputs *receive(elicit_text json, elicit_arena *arena) {
    const elicit_client client = {.revision = ELICIT_REVISION_2026_07_28,
                                  .capabilities = ELICIT_CAN_URL | ELICIT_CAN_ROOTS};
    const elicit_inputs *inputs = NULL;
    if (elicit_read_inputs(&inputs, json, elicit_string("tools/call"), &client, NULL, arena,
                           NULL) != ELICIT_OK) {
        return NULL;
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const elicit_request *request = inputs->requests[i];
        if (request->kind == ELICIT_REQUEST_URL) {
            (void)printf("Open %.*s at %.*s?\n", (int)request->url.len, request->url.ptr,
                         (int)request->host.len, request->host.ptr);
        }
    }
    return inputs;
}

static bool may_read(const elicit_inputs *inputs, const char *uri, elicit_arena *arena) {
    elicit_response responses[2];
    if (elicit_read_input_responses(responses, 2, inputs, elicit_string(retry), arena, NULL) !=
        ELICIT_OK) {
        return false;
    }
    return responses[0].action == ELICIT_ACTION_ACCEPT &&
           elicit_in_roots(responses[1].roots, responses[1].root_count, elicit_string(uri));
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(sizeof result, sizeof retry)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    const elicit_inputs *inputs = receive(elicit_string(result), &arena);
    const bool as_expected = inputs != NULL &&
                             may_read(inputs, "file:///srv/calendar/may.ics", &arena) &&
                             !may_read(inputs, "file:///srv/calendar/%2e%2e/notes", &arena);
    return as_expected ? 0 : 1;
}
