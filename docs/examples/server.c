/* A stdio MCP server with one tool, which asks where to deploy. libelicit reads the client's
 * capabilities and its answer; cJSON does the rest of the protocol. */
#include <elicit/message.h>

#include <cjson/cJSON.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define QUESTION                                                                                   \
    "{\"message\":\"Where should this build go?\",\"requestedSchema\":{\"type\":\"object\","       \
    "\"properties\":{\"environment\":{\"type\":\"string\",\"title\":\"Environment\","              \
    "\"enum\":[\"staging\",\"production\"]}},\"required\":[\"environment\"]}}"
#define NAME "{\"name\":\"deploy\",\"version\":\"1.0.0\"}"
#define UNCACHED "\"resultType\":\"complete\",\"ttlMs\":0,\"cacheScope\":\"private\""

enum {
    MAX_MESSAGE = 16 * 1024
};

typedef struct server {
    elicit_arena arena;
    elicit_report report;
    const elicit_request *question;
    elicit_client client; /* From `initialize`, which 2026-07-28 does without */
    cJSON *waiting;       /* Before 2026-07-28: the ids of the calls that wait for an answer */
} server;

/* Sends a message with this id, and with `json` as the value of `member`. */
static void send_message(const cJSON *id, const char *method, const char *member,
                         const char *json) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    cJSON_AddItemToObject(message, "id", id != NULL ? cJSON_Duplicate(id, 1) : cJSON_CreateNull());
    if (method != NULL) {
        cJSON_AddStringToObject(message, "method", method);
    }
    cJSON_AddRawToObject(message, member, json);
    char *line = cJSON_PrintUnformatted(message);
    if (line == NULL || puts(line) < 0 || fflush(stdout) != 0) {
        exit(EXIT_FAILURE);
    }
    free(line);
    cJSON_Delete(message);
}

static void refuse(const server *self, const cJSON *id, elicit_text document) {
    char error[MAX_MESSAGE];
    const elicit_status status =
        elicit_build_error(&self->report, document, elicit_string(QUESTION), self->client.revision,
                           error, sizeof error, NULL);
    send_message(id, NULL, "error",
                 status == ELICIT_OK ? error : "{\"code\":-32602,\"message\":\"Invalid params\"}");
}

/* A real server would do the work here. `outcome` needs no escaping. */
static void finish(const cJSON *id, const char *outcome, bool confirmed) {
    char result[512];
    (void)snprintf(result, sizeof result,
                   "{\"resultType\":\"complete\",\"content\":[{\"type\":\"text\",\"text\":\"%s\"}],"
                   "\"structuredContent\":{\"confirmed\":%s}}",
                   outcome, confirmed ? "true" : "false");
    send_message(id, NULL, "result", result);
}

static void act_on_response(server *self, const cJSON *id, elicit_text json) {
    elicit_response response;
    elicit_value environment;
    if (elicit_read_response(&response, self->question, json, &self->arena, &self->report) !=
        ELICIT_OK) {
        refuse(self, id, json);
    } else if (response.action == ELICIT_ACTION_ACCEPT) {
        (void)elicit_answer_get(&environment, response.answer, 0);
        finish(id, environment.option == 1 ? "Deployed to production" : "Deployed to staging",
               true);
    } else if (response.action == ELICIT_ACTION_DECLINE) {
        finish(id, "Not deployed: the person declined", false);
    } else { /* A cancel, or an error from the client */
        finish(id, "Not deployed: the question was cancelled", false);
    }
}

/* Under 2026-07-28 the question is the call's result, and the answer comes in a new call. */
static void ask_by_result(server *self, const cJSON *id, elicit_text call) {
    elicit_retry retry;
    if (elicit_read_retry(&retry, call, elicit_string("where"), NULL, &self->arena,
                          &self->report) != ELICIT_OK) {
        refuse(self, id, call);
    } else if (retry.response.ptr != NULL) {
        act_on_response(self, id, retry.response);
    } else {
        send_message(id, NULL, "result",
                     "{\"resultType\":\"input_required\",\"inputRequests\":{\"where\":"
                     "{\"method\":\"elicitation/create\",\"params\":" QUESTION "}}}");
    }
}

/* Before that it is a call to the client. Each direction has its own ids, so it takes the same. */
static void ask_by_call(server *self, const cJSON *id) {
    cJSON_AddItemToArray(self->waiting, cJSON_Duplicate(id, 1));
    send_message(id, "elicitation/create", "params", QUESTION);
}

static void on_reply(server *self, const cJSON *id, elicit_text reply) {
    cJSON *waiting = NULL;
    cJSON_ArrayForEach(waiting, self->waiting) {
        if (cJSON_Compare(waiting, id, 1)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(self->waiting, waiting));
            act_on_response(self, id, reply);
            return;
        }
    }
}

static void deploy(server *self, const cJSON *id, elicit_text call) {
    elicit_client client = self->client;
    if (client.revision == ELICIT_REVISION_DEFAULT &&
        elicit_read_client(&client, call, NULL, &self->arena, &self->report) != ELICIT_OK) {
        refuse(self, id, call);
    } else if (!elicit_may_ask(&client, self->question->needs, NULL)) {
        finish(id, "Deployed to staging, unconfirmed: this client cannot ask", false);
    } else if (client.revision >= ELICIT_REVISION_2026_07_28) {
        ask_by_result(self, id, call);
    } else {
        ask_by_call(self, id);
    }
}

static void initialize(server *self, const cJSON *id, elicit_text call) {
    char result[256];
    if (elicit_read_client(&self->client, call, NULL, &self->arena, &self->report) >
        ELICIT_UNCHECKED) {
        refuse(self, id, call);
        return;
    }
    if (self->client.revision != ELICIT_REVISION_2025_06_18) {
        self->client.revision = ELICIT_REVISION_2025_11_25;
    }
    (void)snprintf(result, sizeof result,
                   "{\"protocolVersion\":\"%s\",\"capabilities\":{\"tools\":{}},"
                   "\"serverInfo\":" NAME "}",
                   elicit_revision_name(self->client.revision));
    send_message(id, NULL, "result", result);
}

static bool has(const cJSON *object, const char *name, const char *value) {
    const char *found = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, name));
    return found != NULL && strcmp(found, value) == 0;
}

static void on_call(server *self, const cJSON *id, const cJSON *call, elicit_text line) {
    if (has(call, "method", "initialize")) {
        initialize(self, id, line);
    } else if (has(call, "method", "server/discover")) {
        send_message(id, NULL, "result",
                     "{" UNCACHED ",\"supportedVersions\":[\"2026-07-28\"],\"capabilities\":"
                     "{\"tools\":{}},\"_meta\":{\"io.modelcontextprotocol/serverInfo\":" NAME "}}");
    } else if (has(call, "method", "ping")) {
        send_message(id, NULL, "result", "{}");
    } else if (has(call, "method", "tools/list")) {
        send_message(id, NULL, "result",
                     "{" UNCACHED ",\"tools\":[{\"name\":\"deploy\",\"description\":"
                     "\"Deploy the current build\",\"inputSchema\":{\"type\":\"object\"}}]}");
    } else if (!has(call, "method", "tools/call")) {
        send_message(id, NULL, "error", "{\"code\":-32601,\"message\":\"Method not found\"}");
    } else if (has(cJSON_GetObjectItemCaseSensitive(call, "params"), "name", "deploy")) {
        deploy(self, id, line);
    } else {
        send_message(id, NULL, "error", "{\"code\":-32602,\"message\":\"Unknown tool\"}");
    }
}

static void on_line(server *self, elicit_text line) {
    cJSON *message = cJSON_ParseWithLength(line.ptr, line.len);
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(message, "id");
    if (message == NULL) {
        send_message(NULL, NULL, "error", "{\"code\":-32700,\"message\":\"Parse error\"}");
    } else if (cJSON_GetObjectItemCaseSensitive(message, "method") == NULL) {
        on_reply(self, id, line);
    } else if (id != NULL) {
        on_call(self, id, message, line);
    }
    cJSON_Delete(message);
}

int main(void) {
    static char memory[ELICIT_ARENA_SIZE(sizeof QUESTION, MAX_MESSAGE)];
    elicit_diagnostic diagnostics[8];
    server self = {.arena = elicit_arena_init(memory, sizeof memory),
                   .report = elicit_report_init(diagnostics, 8)};
    if (elicit_read_request(&self.question, elicit_string(QUESTION), NULL, NULL, &self.arena,
                            NULL) != ELICIT_OK) {
        return EXIT_FAILURE;
    }
    self.waiting = cJSON_CreateArray();
    const size_t mark = elicit_arena_mark(&self.arena);
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length = 0; (length = getline(&line, &capacity, stdin)) > 0;) {
        on_line(&self, (elicit_text){line, (size_t)length});
        elicit_arena_rewind(&self.arena, mark);
    }
    free(line);
    cJSON_Delete(self.waiting);
    return EXIT_SUCCESS;
}
