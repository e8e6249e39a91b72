/* An MCP server for a microcontroller, on a serial line with one message a line. It speaks
 * 2025-11-25 and 2026-07-28, and needs no heap and no stdio. Its forms were emitted when it was
 * built. */
#include "serial.h"
#include "tools.h"

#include <elicit/json.h>

#include <string.h>

#define NAME "{\"name\":\"thermostat\",\"version\":\"1.0.0\"}"
#define COMPLETE "\"resultType\":\"complete\""
#define UNCACHED COMPLETE ",\"ttlMs\":0,\"cacheScope\":\"private\""
#define ERROR(code, message) "\"error\":{\"code\":" #code ",\"message\":\"" message "\"}"
#define TEXT_RESULT(text, is_error)                                                                \
    "\"result\":{" COMPLETE ",\"content\":[{\"type\":\"text\",\"text\":\"" text "\"}],"            \
    "\"isError\":" #is_error "}"
#define KEY "form"

enum {
    MAX_MESSAGE = 2048,
    ARENA_BYTES = 6144, /* A message that needs more is refused */
    MAX_ID = 48,
    MAX_QUESTIONS = 8,
    TICKET_LENGTH = 10
};

/* A question that is open. Its ticket is the id of its request, or under 2026-07-28 its state, and
 * counts only once. The line has one client, so a ticket need not be hard to guess. */
typedef struct question {
    const tool *tool;           /* NULL once it is closed */
    char ticket[TICKET_LENGTH]; /* A JSON string */
    char call_id[MAX_ID];
    size_t call_id_length; /* 0 under 2026-07-28, where no call waits */
} question;

static elicit_arena arena;
static elicit_client initialized; /* From `initialize`, which 2026-07-28 does without */
static question questions[MAX_QUESTIONS];
static uint32_t questions_asked;

static bool same(elicit_text a, elicit_text b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static bool equals(elicit_text text, const char *string) {
    return same(text, elicit_string(string));
}

/* ---- Writing ---- */

static void put_text(elicit_text json) {
    serial_write(json.ptr, json.len);
}

static void put(const char *json) {
    put_text(elicit_string(json));
}

static void begin(elicit_text id, const char *json) {
    put("{\"jsonrpc\":\"2.0\",\"id\":");
    put_text(id);
    put(",");
    put(json);
}

static void reply(elicit_text id, const char *member) {
    begin(id, member);
    put("}\n");
}

static void finish(elicit_text id, outcome how) {
    static const char *const members[] = {
        [OUTCOME_DONE] = TEXT_RESULT("Done", false),
        [OUTCOME_NO_CONSENT] = TEXT_RESULT("Nothing was changed", true),
        [OUTCOME_INVALID] = ERROR(-32602, "The answer does not fit the form"),
    };
    reply(id, members[how]);
}

/* ---- Questions ---- */

static elicit_text ticket_of(const question *asked) {
    return (elicit_text){asked->ticket, TICKET_LENGTH};
}

static elicit_text state_of(const question *asked) {
    return (elicit_text){asked->ticket + 1, TICKET_LENGTH - 2};
}

static elicit_text call_id_of(const question *asked) {
    return (elicit_text){asked->call_id, asked->call_id_length};
}

/* The open question that has this ticket, state or call, as `part` says; or NULL. */
static question *find_question(elicit_text (*part)(const question *), elicit_text wanted) {
    for (size_t i = 0; i < MAX_QUESTIONS; i++) {
        if (questions[i].tool != NULL && same(part(&questions[i]), wanted)) {
            return &questions[i];
        }
    }
    return NULL;
}

/* Takes a free place, or else that of a question which is then given up. */
static question *open_question(const tool *asker) {
    question *asked = &questions[questions_asked++ % MAX_QUESTIONS];
    for (size_t i = 0; i < MAX_QUESTIONS && asked->tool != NULL; i++) {
        asked = questions[i].tool == NULL ? &questions[i] : asked;
    }
    if (asked->tool != NULL && asked->call_id_length != 0) {
        reply(call_id_of(asked), ERROR(-32603, "Too many questions are open"));
    }
    *asked = (question){.tool = asker};
    memset(asked->ticket, '"', TICKET_LENGTH);
    for (uint32_t i = TICKET_LENGTH - 2, rest = questions_asked; i > 0; i--, rest /= 16) {
        asked->ticket[i] = "0123456789abcdef"[rest % 16];
    }
    return asked;
}

/* Under 2025-11-25 the question is a call to the client, and the tool's call waits for the reply.
 */
static void ask_by_call(elicit_text id, const tool *asker) {
    question *const asked = open_question(asker);
    memcpy(asked->call_id, id.ptr, id.len);
    asked->call_id_length = id.len;
    begin(ticket_of(asked), "\"method\":\"elicitation/create\",\"params\":");
    put_text(*asker->request);
    put("}\n");
}

static void on_reply(elicit_text id, elicit_text json) {
    question *const asked = find_question(ticket_of, id);
    if (asked != NULL && asked->call_id_length != 0) {
        finish(call_id_of(asked), asked->tool->act(&(response){.json = json, .arena = &arena}));
        asked->tool = NULL;
    }
}

static void on_cancelled(elicit_text json) {
    elicit_json_reader *reader = NULL;
    elicit_json_value value;
    if (elicit_json_open(&reader, json, NULL, &arena, NULL) == ELICIT_OK &&
        elicit_json_find(&value, reader, elicit_string("params")) &&
        elicit_json_open(&reader, value.json, NULL, &arena, NULL) == ELICIT_OK &&
        elicit_json_find(&value, reader, elicit_string("requestId"))) {
        question *const asked = find_question(call_id_of, value.json);
        if (asked != NULL) {
            asked->tool = NULL;
        }
    }
}

/* Under 2026-07-28 the question is the call's result, and the answer comes in a new call. */
static void ask_by_result(elicit_text id, const tool *asker, elicit_text json) {
    const elicit_text key = ELICIT_TEXT(KEY);
    elicit_retry retry;
    if (elicit_read_retry(&retry, json, key, NULL, &arena, NULL) != ELICIT_OK) {
        finish(id, OUTCOME_INVALID);
        return;
    }
    question *asked = find_question(state_of, retry.state);
    if (retry.state.ptr != NULL &&
        (asked == NULL || asked->tool != asker || asked->call_id_length != 0)) {
        reply(id, ERROR(-32602, "Expired or invalid requestState"));
    } else if (asked != NULL && retry.response.ptr != NULL) {
        asked->tool = NULL;
        finish(id, asker->act(&(response){json, key, &arena}));
    } else {
        asked = asked != NULL ? asked : open_question(asker);
        begin(id, "\"result\":{\"resultType\":\"input_required\",\"requestState\":");
        put_text(ticket_of(asked));
        put(",\"inputRequests\":{\"" KEY "\":{\"method\":\"elicitation/create\",\"params\":");
        put_text(*asker->request);
        put("}}}}\n");
    }
}

static void call_tool(const elicit_outline *call, elicit_text json) {
    const bool is_stateless = call->revision == ELICIT_REVISION_2026_07_28;
    elicit_client client = initialized;
    const tool *called = NULL;
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        called = equals(call->target, tools[i].name) ? &tools[i] : called;
    }
    if (called == NULL) {
        reply(call->id, ERROR(-32602, "Unknown tool"));
    } else if (is_stateless && elicit_read_client(&client, json, NULL, &arena, NULL) != ELICIT_OK) {
        reply(call->id, ERROR(-32602, "The call does not give the client's capabilities"));
    } else if (!elicit_may_ask(&client, ELICIT_CAN_FORM, NULL)) {
        reply(call->id, TEXT_RESULT("This tool needs a client that can show a form", true));
    } else if (is_stateless) {
        ask_by_result(call->id, called, json);
    } else if (call->id.len <= MAX_ID) {
        ask_by_call(call->id, called);
    } else {
        reply(call->id, ERROR(-32600, "The id is too long"));
    }
}

/* ---- The rest of the protocol ---- */

static void initialize(elicit_text id, elicit_text json) {
    if (elicit_read_client(&initialized, json, NULL, &arena, NULL) > ELICIT_UNCHECKED) {
        reply(id, ERROR(-32602, "Invalid params"));
        return;
    }
    initialized.revision = ELICIT_REVISION_2025_11_25;
    reply(id, "\"result\":{\"protocolVersion\":\"2025-11-25\",\"capabilities\":{\"tools\":{}},"
              "\"serverInfo\":" NAME "}");
}

static void refuse_version(const elicit_outline *call) {
    char version[32];
    const bool fits = elicit_quote(call->version, version, sizeof version, NULL) == ELICIT_OK;
    begin(call->id, "\"error\":{\"code\":-32022,\"message\":\"Unsupported protocol version\","
                    "\"data\":{\"supported\":[\"2026-07-28\"],\"requested\":");
    put(fits ? version : "\"\"");
    put("}}}\n");
}

static void list_tools(elicit_text id) {
    begin(id, "\"result\":{" UNCACHED ",\"tools\":[");
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        put(i == 0 ? "{\"name\":\"" : ",{\"name\":\"");
        put(tools[i].name);
        put("\",\"description\":\"");
        put(tools[i].description);
        put("\",\"inputSchema\":{\"type\":\"object\"}}");
    }
    put("]}}\n");
}

static void on_call(const elicit_outline *call, elicit_text json) {
    if (equals(call->method, "initialize")) {
        initialize(call->id, json);
    } else if (call->version.ptr != NULL && call->revision != ELICIT_REVISION_2026_07_28) {
        refuse_version(call);
    } else if (equals(call->method, "server/discover")) {
        reply(call->id,
              "\"result\":{" UNCACHED ",\"supportedVersions\":[\"2026-07-28\"],\"capabilities\":"
              "{\"tools\":{}},\"_meta\":{\"io.modelcontextprotocol/serverInfo\":" NAME "}}");
    } else if (equals(call->method, "ping")) {
        reply(call->id, "\"result\":{}");
    } else if (equals(call->method, "tools/list")) {
        list_tools(call->id);
    } else if (equals(call->method, "tools/call")) {
        call_tool(call, json);
    } else {
        reply(call->id, ERROR(-32601, "Method not found"));
    }
}

static void on_line(elicit_text line) {
    const elicit_options options = {.max_bytes = MAX_MESSAGE};
    elicit_outline outline;
    const elicit_status status = elicit_identify(&outline, line, &options, &arena, NULL);
    if (status > ELICIT_UNCHECKED) {
        reply(elicit_string("null"), status == ELICIT_BAD_JSON
                                         ? ERROR(-32700, "Parse error")
                                         : ERROR(-32600, "Message too large"));
    } else if (outline.envelope != ELICIT_ENVELOPE_CALL) {
        on_reply(outline.id, line);
    } else if (outline.id.ptr != NULL) {
        on_call(&outline, line);
    } else if (equals(outline.method, "notifications/cancelled")) {
        on_cancelled(line);
    }
}

int main(void) {
    static char memory[ARENA_BYTES];
    static char line[MAX_MESSAGE + 1]; /* A line that fills it is past the limit */
    size_t length = 0;
    for (int byte = serial_read(); byte >= 0; byte = serial_read()) {
        if (byte == '\n' && length != 0) {
            arena = elicit_arena_init(memory, sizeof memory);
            on_line((elicit_text){line, length});
            length = 0;
        } else if (byte != '\n' && byte != '\r' && length < sizeof line) {
            line[length++] = (char)byte;
        }
    }
    return 0;
}
