/* A stdio MCP server with one tool, which asks where to deploy a build. libelicit writes the
 * question and reads every message, so there is no other JSON parser.
 *
 * Usage: example_server [SECONDS], which is how long a question stays open under 2026-07-28. */
#include "seal.h"

#include <elicit/write.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define NAME "{\"name\":\"deploy\",\"version\":\"1.0.0\"}"
#define UNCACHED "\"resultType\":\"complete\",\"ttlMs\":0,\"cacheScope\":\"private\""

enum {
    MAX_SCHEMA = 256,
    MAX_MESSAGE = 16 * 1024
};

typedef struct form {
    char json[MAX_SCHEMA];
    const elicit_schema *schema;
} form;

/* Before 2026-07-28: a call that waits for an answer. */
typedef struct waiting_call {
    struct waiting_call *next;
    int64_t build;
    char id[];
} waiting_call;

typedef struct server {
    elicit_arena arena;
    elicit_report report;
    form arguments;
    form question;
    elicit_client client; /* From `initialize`, which 2026-07-28 does without */
    waiting_call *waiting;
    seal_key key;
    int64_t state_seconds;
} server;

static bool equals(elicit_text text, const char *string) {
    return text.len == strlen(string) && memcmp(text.ptr, string, text.len) == 0;
}

/* ---- Replies ---- */

/* `member` is "result" or "error". */
static void reply(elicit_text id, const char *member, const char *json) {
    (void)printf("{\"jsonrpc\":\"2.0\",\"id\":%.*s,\"%s\":%s}\n", (int)id.len, id.ptr, member,
                 json);
}

static void fail(elicit_text id) {
    reply(id, "error", "{\"code\":-32603,\"message\":\"Internal error\"}");
}

/* Sends the report of the last call, which was about `document`. */
static void refuse(const server *self, elicit_text id, elicit_text document, const char *schema) {
    char error[MAX_MESSAGE];
    if (elicit_build_error(&self->report, document, elicit_string(schema), self->client.revision,
                           error, sizeof error, NULL) == ELICIT_OK) {
        reply(id, "error", error);
    } else {
        fail(id);
    }
}

/* A real server would do the work here. `outcome` needs no escaping. */
static void finish(elicit_text id, int64_t build, const char *outcome, bool confirmed) {
    char result[512];
    (void)snprintf(result, sizeof result,
                   "{\"resultType\":\"complete\",\"content\":[{\"type\":\"text\",\"text\":\"%s\"}],"
                   "\"structuredContent\":{\"build\":%" PRId64 ",\"confirmed\":%s}}",
                   outcome, build, confirmed ? "true" : "false");
    reply(id, "result", result);
}

/* ---- The tool ---- */

static elicit_status prepare(form *out, const elicit_field_spec *field, elicit_arena *arena) {
    const elicit_status status =
        elicit_build_schema(field, 1, NULL, arena, NULL, out->json, sizeof out->json, NULL);
    return status != ELICIT_OK
               ? status
               : elicit_compile(&out->schema, elicit_string(out->json), NULL, arena, NULL);
}

static bool prepare_forms(server *self) {
    const elicit_option environments[] = {{.value = ELICIT_TEXT("staging")},
                                          {.value = ELICIT_TEXT("production")}};
    const elicit_field_spec environment = {.name = ELICIT_TEXT("environment"),
                                           .title = ELICIT_TEXT("Environment"),
                                           .kind = ELICIT_FIELD_CHOICE,
                                           .required = true,
                                           .options = environments,
                                           .option_count = 2};
    const elicit_field_spec build = {.name = ELICIT_TEXT("build"),
                                     .kind = ELICIT_FIELD_INTEGER,
                                     .required = true,
                                     .minimum = elicit_integer(1),
                                     .maximum = elicit_integer(INT32_MAX)};
    return prepare(&self->question, &environment, &self->arena) == ELICIT_OK &&
           prepare(&self->arguments, &build, &self->arena) == ELICIT_OK;
}

static void act_on_response(elicit_text id, int64_t build, const elicit_response *response) {
    uint32_t option = 0;
    if (response->action == ELICIT_ACTION_DECLINE) {
        finish(id, build, "Not deployed: the person declined", false);
    } else if (response->action != ELICIT_ACTION_ACCEPT) { /* A cancel, or an error */
        finish(id, build, "Not deployed: the question was cancelled", false);
    } else if (elicit_value_option(
                   &option, elicit_answer_find(response->answer, elicit_string("environment"))) ==
               ELICIT_OK) {
        finish(id, build, option == 1 ? "Deployed to production" : "Deployed to staging", true);
    } else {
        fail(id);
    }
}

static void on_retry(server *self, elicit_text id, int64_t build, elicit_text json) {
    elicit_response response;
    if (elicit_read_form_retry(&response, self->question.schema, json, elicit_string("where"),
                               &self->arena, &self->report) == ELICIT_OK) {
        act_on_response(id, build, &response);
    } else {
        refuse(self, id, json, self->question.json);
    }
}

/* Under 2026-07-28 the question is the call's result, and the answer comes in a new call. */
static void ask_by_result(server *self, const elicit_client *client, int64_t build,
                          const elicit_request_spec *question, const elicit_retry *retry,
                          elicit_text json) {
    const elicit_text id = question->id;
    const int64_t now = time(NULL);
    char call[64];
    (void)snprintf(call, sizeof call, "tools/call deploy %" PRId64, build);
    if (retry->state.ptr != NULL && !seal_holds(&self->key, call, now, retry->state)) {
        reply(id, "error", "{\"code\":-32602,\"message\":\"Expired or invalid requestState\"}");
        return;
    }
    if (retry->state.ptr != NULL && retry->response.ptr != NULL) {
        on_retry(self, id, build, json);
        return;
    }
    char state[SEAL_SIZE];
    char line[MAX_MESSAGE];
    seal_write(&self->key, call, now + self->state_seconds, state);
    const elicit_inputs_spec inputs = {
        .id = id, .requests = question, .count = 1, .state = elicit_string(state)};
    if (elicit_build_inputs(&inputs, client, NULL, &self->arena, NULL, line, sizeof line, NULL) ==
        ELICIT_OK) {
        (void)puts(line);
    } else {
        fail(id);
    }
}

/* Before that it is a call to the client. Each direction has its own ids, so it takes the same. */
static void ask_by_call(server *self, const elicit_client *client, int64_t build,
                        const elicit_request_spec *question) {
    char line[MAX_MESSAGE];
    waiting_call *const call = calloc(1, sizeof *call + question->id.len + 1);
    if (call == NULL || elicit_build_request(question, client, NULL, &self->arena, NULL, line,
                                             sizeof line, NULL) != ELICIT_OK) {
        free(call);
        fail(question->id);
        return;
    }
    call->next = self->waiting;
    call->build = build;
    memcpy(call->id, question->id.ptr, question->id.len);
    self->waiting = call;
    (void)puts(line);
}

static void on_reply(server *self, elicit_text id, elicit_text json) {
    for (waiting_call **link = &self->waiting; *link != NULL; link = &(*link)->next) {
        waiting_call *const call = *link;
        if (equals(id, call->id)) {
            *link = call->next;
            elicit_response response;
            if (elicit_read_form_response(&response, self->question.schema, json, &self->arena,
                                          &self->report) == ELICIT_OK) {
                act_on_response(id, call->build, &response);
            } else {
                refuse(self, id, json, self->question.json);
            }
            free(call);
            return;
        }
    }
}

static void ask(server *self, elicit_text id, const elicit_client *client, int64_t build,
                const elicit_retry *retry, elicit_text json) {
    char message[64];
    (void)snprintf(message, sizeof message, "Where should build %" PRId64 " go?", build);
    const elicit_request_spec question = {.id = id,
                                          .key = ELICIT_TEXT("where"),
                                          .message = elicit_string(message),
                                          .schema = elicit_string(self->question.json)};
    if (!elicit_may_ask(client, ELICIT_CAN_FORM, NULL)) {
        finish(id, build, "Not deployed: this client cannot ask where to", false);
    } else if (client->revision >= ELICIT_REVISION_2026_07_28) {
        ask_by_result(self, client, build, &question, retry, json);
    } else {
        ask_by_call(self, client, build, &question);
    }
}

static void deploy(server *self, elicit_text id, elicit_text call) {
    elicit_client client = self->client;
    elicit_retry retry;
    const elicit_answer *arguments = NULL;
    int64_t build = 0;
    if ((client.revision == ELICIT_REVISION_DEFAULT &&
         elicit_read_client(&client, call, NULL, &self->arena, &self->report) != ELICIT_OK) ||
        elicit_read_retry(&retry, call, elicit_string("where"), NULL, &self->arena,
                          &self->report) != ELICIT_OK) {
        refuse(self, id, call, "");
    } else if (elicit_read_content(&arguments, self->arguments.schema, retry.arguments,
                                   &self->arena, &self->report) != ELICIT_OK) {
        refuse(self, id, retry.arguments, self->arguments.json);
    } else if (elicit_value_int64(&build, elicit_answer_find(arguments, elicit_string("build"))) ==
               ELICIT_OK) {
        ask(self, id, &client, build, &retry, call);
    } else {
        fail(id);
    }
}

/* ---- The rest of the protocol ---- */

static void initialize(server *self, elicit_text id, elicit_text call) {
    char result[256];
    if (elicit_read_client(&self->client, call, NULL, &self->arena, &self->report) >
        ELICIT_UNCHECKED) {
        refuse(self, id, call, "");
        return;
    }
    if (self->client.revision != ELICIT_REVISION_2025_06_18) {
        self->client.revision = ELICIT_REVISION_2025_11_25;
    }
    (void)snprintf(result, sizeof result,
                   "{\"protocolVersion\":\"%s\",\"capabilities\":{\"tools\":{}},"
                   "\"serverInfo\":" NAME "}",
                   elicit_revision_name(self->client.revision));
    reply(id, "result", result);
}

static void list_tools(const server *self, elicit_text id) {
    char result[256 + MAX_SCHEMA];
    (void)snprintf(result, sizeof result,
                   "{" UNCACHED ",\"tools\":[{\"name\":\"deploy\",\"description\":"
                   "\"Deploy a build\",\"inputSchema\":%s}]}",
                   self->arguments.json);
    reply(id, "result", result);
}

static void on_call(server *self, const elicit_outline *call, elicit_text line) {
    if (equals(call->method, "initialize")) {
        initialize(self, call->id, line);
    } else if (equals(call->method, "server/discover")) {
        reply(call->id, "result",
              "{" UNCACHED ",\"supportedVersions\":[\"2026-07-28\"],\"capabilities\":"
              "{\"tools\":{}},\"_meta\":{\"io.modelcontextprotocol/serverInfo\":" NAME "}}");
    } else if (equals(call->method, "ping")) {
        reply(call->id, "result", "{}");
    } else if (equals(call->method, "tools/list")) {
        list_tools(self, call->id);
    } else if (!equals(call->method, "tools/call")) {
        reply(call->id, "error", "{\"code\":-32601,\"message\":\"Method not found\"}");
    } else if (equals(call->target, "deploy")) {
        deploy(self, call->id, line);
    } else {
        reply(call->id, "error", "{\"code\":-32602,\"message\":\"Unknown tool\"}");
    }
}

static void on_line(server *self, elicit_text line) {
    const elicit_options options = {.max_bytes = MAX_MESSAGE};
    elicit_outline outline;
    const elicit_status status = elicit_identify(&outline, line, &options, &self->arena, NULL);
    if (status > ELICIT_UNCHECKED) {
        reply(elicit_string("null"), "error",
              status == ELICIT_BAD_JSON ? "{\"code\":-32700,\"message\":\"Parse error\"}"
                                        : "{\"code\":-32600,\"message\":\"Message too large\"}");
    } else if (outline.envelope != ELICIT_ENVELOPE_CALL) {
        on_reply(self, outline.id, line);
    } else if (outline.id.ptr != NULL) {
        on_call(self, &outline, line);
    }
}

int main(int argc, char **argv) {
    static char memory[ELICIT_ARENA_SIZE(MAX_MESSAGE, MAX_MESSAGE)];
    elicit_diagnostic diagnostics[8];
    server self = {.arena = elicit_arena_init(memory, sizeof memory),
                   .report = elicit_report_init(diagnostics, 8),
                   .state_seconds = argc > 1 ? strtol(argv[1], NULL, 10) : 600};
    if (sodium_init() < 0 || !prepare_forms(&self)) {
        return EXIT_FAILURE;
    }
    crypto_auth_hmacsha256_keygen(self.key.bytes);
    const size_t mark = elicit_arena_mark(&self.arena);
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length = 0;
         fflush(stdout) == 0 && (length = getline(&line, &capacity, stdin)) > 0;) {
        on_line(&self, (elicit_text){line, (size_t)length});
        elicit_arena_rewind(&self.arena, mark);
    }
    free(line);
    while (self.waiting != NULL) {
        waiting_call *const call = self.waiting;
        self.waiting = call->next;
        free(call);
    }
    return ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
