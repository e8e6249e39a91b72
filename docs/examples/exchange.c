/* Both ends of one round under 2026-07-28. A server asks for a sign-in and for the roots in one
 * result, a host calls again with its responses, and the server keeps to those roots. */
#include <elicit/write.h>

#include <stdio.h>

enum {
    MAX_JSON = 1024,
    MAX_REQUESTS = 4
};

static const char call[] = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\","
                           " \"params\": {\"name\": \"sync\"}}";

static const elicit_client client = {.revision = ELICIT_REVISION_2026_07_28,
                                     .capabilities = ELICIT_CAN_URL | ELICIT_CAN_ROOTS};

static elicit_status ask(elicit_text id, elicit_arena *arena, char reply[MAX_JSON]) {
    const elicit_request_spec requests[] = {
        {.key = ELICIT_TEXT("login"),
         .message = ELICIT_TEXT("Connect your calendar"),
         .url = ELICIT_TEXT("https://calendar.example/connect")},
        {.key = ELICIT_TEXT("folders"), .kind = ELICIT_REQUEST_ROOTS},
    };
    const elicit_inputs_spec inputs = {
        .id = id, .requests = requests, .count = 2, .state = ELICIT_TEXT("step-1")};
    return elicit_build_inputs(&inputs, &client, NULL, arena, NULL, reply, MAX_JSON, NULL);
}

static const elicit_inputs *receive(elicit_text reply, elicit_arena *arena) {
    const elicit_inputs *inputs = NULL;
    if (elicit_read_inputs(&inputs, reply, elicit_string("tools/call"), &client, NULL, arena,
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

/* The person has agreed to open the URL. */
static elicit_status respond(const elicit_inputs *inputs, elicit_arena *arena,
                             char retry[MAX_JSON]) {
    static const elicit_root folder = {.uri = ELICIT_TEXT("file:///srv/calendar")};
    char results[MAX_REQUESTS][MAX_JSON];
    elicit_text responses[MAX_REQUESTS];
    if (inputs->count > MAX_REQUESTS) {
        return ELICIT_LIMIT;
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const elicit_reply_spec roots = {
            .request = inputs->requests[i], .roots = &folder, .root_count = 1};
        const elicit_status status =
            inputs->requests[i]->kind == ELICIT_REQUEST_ROOTS
                ? elicit_build_reply(&roots, arena, NULL, results[i], MAX_JSON, NULL)
                : elicit_build_action(ELICIT_ACTION_ACCEPT, results[i], MAX_JSON, NULL);
        if (status != ELICIT_OK) {
            return status;
        }
        responses[i] = elicit_string(results[i]);
    }
    const elicit_retry_spec spec = {.call = elicit_string(call),
                                    .id = ELICIT_TEXT("2"),
                                    .inputs = inputs,
                                    .responses = responses,
                                    .count = inputs->count};
    return elicit_build_retry(&spec, arena, NULL, retry, MAX_JSON, NULL);
}

/* `path` is what realpath gave. */
static bool may_read(const elicit_inputs *inputs, const char *retry, const char *path,
                     elicit_arena *arena) {
    elicit_response responses[2];
    if (elicit_read_input_responses(responses, 2, inputs, elicit_string(retry), arena, NULL) !=
        ELICIT_OK) {
        return false;
    }
    return responses[0].action == ELICIT_ACTION_ACCEPT &&
           elicit_path_in_roots(responses[1].roots, responses[1].root_count, elicit_string(path));
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(MAX_JSON, MAX_JSON)];
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    char reply[MAX_JSON];
    char retry[MAX_JSON];
    if (ask(elicit_string("1"), &arena, reply) != ELICIT_OK) {
        return 1;
    }
    const elicit_inputs *inputs = receive(elicit_string(reply), &arena);
    const bool as_expected = inputs != NULL && respond(inputs, &arena, retry) == ELICIT_OK &&
                             may_read(inputs, retry, "/srv/calendar/may.ics", &arena) &&
                             !may_read(inputs, retry, "/srv/%63alendar/may.ics", &arena);
    return as_expected ? 0 : 1;
}
