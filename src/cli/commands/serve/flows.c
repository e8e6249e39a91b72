/* The ways to ask that take more than one request and its response. All their requests are valid,
 * and each key or id ends in the index, which is how a conversation names a request. */
#include "serve.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAME_BYTES = sizeof "request-4294967295"
};

const cli_name_row cli_flow_names[] = {
    [CLI_FLOW_ROUNDS] = {"rounds", "2026-07-28: the retry gets a second input_required"},
    [CLI_FLOW_SEVERAL] = {"several", "2026-07-28: one input_required has three requests"},
    [CLI_FLOW_WITHDRAWAL] = {"withdrawal",
                             "Before that: a form that is open for a second is withdrawn"},
    [CLI_FLOW_URL_ERROR] = {"url-error", "2025-11-25: the call gets the error -32042"},
    [CLI_FLOW_NONE] = {NULL, NULL}};

typedef struct numbered_name {
    char text[NAME_BYTES];
} numbered_name;

static numbered_name name_of(const char *word, uint32_t index) {
    numbered_name name;
    (void)snprintf(name.text, sizeof name.text, "%s-%" PRIu32, word, index);
    return name;
}

/* ---- Rounds ---- */

/* Adds a generated request to `inputRequests`, and its traits to the label. */
static bool add_request(json_builder *json, elicit_label *label, const cli_asking *asking,
                        const char *word, uint32_t ordinal) {
    cli_case drawn = {0};
    const bool is_drawn = cli_draw_valid_request(&drawn, asking, 0, ordinal);
    if (is_drawn) {
        cli_rpc reply;
        elicit_json_value request;
        cli_rpc_parse(&reply, cli_buffer_text(&drawn.document));
        (void)elicit_json_next(&request, cli_rpc_object(&reply, reply.payload.input_requests.json));
        const numbered_name key = name_of(word, asking->index);
        json_add_verbatim(json, key.text, request.json);
        label->traits |= drawn.label.traits;
        cli_rpc_free(&reply);
    }
    cli_buffer_free(&drawn.document);
    return is_drawn;
}

/* The round has a request for each of `words`, a list that ends in NULL. `state` may be NULL. */
static bool write_round(cli_case *out, const cli_asking *asking, const char *const *words,
                        uint32_t first_ordinal, const char *state) {
    bool is_drawn = true;
    out->document.length = 0;
    out->label = (elicit_label){.field = ELICIT_NO_INDEX};
    json_builder json = cli_rpc_begin_result(&out->document, asking->call_id);
    json_add_word(&json, "resultType", "input_required");
    json_begin_object(&json, "inputRequests");
    for (uint32_t i = 0; words[i] != NULL && is_drawn; i++) {
        is_drawn = add_request(&json, &out->label, asking, words[i], first_ordinal + i);
    }
    json_end_object(&json);
    if (state != NULL) {
        const numbered_name name = name_of(state, asking->index);
        json_add_word(&json, "requestState", name.text);
    }
    cli_rpc_end(&json);
    return is_drawn;
}

/* Every other second round has no state, so the host must drop that of the first. */
bool cli_write_second_round(cli_case *out, const cli_asking *asking) {
    const bool has_state = (asking->index + asking->index / 16) % 2 != 0;
    return write_round(out, asking, (const char *const[]){"second", NULL}, 1,
                       has_state ? "later" : NULL);
}

/* A host may repeat its response to the first round beside that to the second. */
bool cli_answers_first_round(uint32_t *index, cli_rpc *retry) {
    static const char prefix[] = "first-";
    elicit_json_reader *const responses =
        cli_rpc_object(retry, retry->payload.input_responses.json);
    for (elicit_json_value response; elicit_json_next(&response, responses);) {
        uint32_t number = 0;
        for (size_t i = sizeof prefix - 1; i < response.name.len; i++) {
            number = 10 * number + (uint32_t)(response.name.ptr[i] - '0');
        }
        const numbered_name first = name_of("first", number);
        if (cli_is_word(response.name, first.text)) {
            const numbered_name second = name_of("second", number);
            *index = number;
            return cli_json_find(responses, second.text).kind == ELICIT_JSON_ABSENT;
        }
    }
    return false;
}

/* ---- The error -32042 ---- */

static void add_elicitation_id(json_builder *json, uint32_t index) {
    const numbered_name id = name_of("url", index);
    json_add_word(json, "elicitationId", id.text);
}

static bool write_url_error(cli_case *out, const cli_asking *asking) {
    if (!cli_draw_valid_request(out, asking, ELICIT_GENERATE_URL_ONLY, 0)) {
        return false;
    }
    cli_rpc request;
    cli_buffer error = {0};
    cli_rpc_parse(&request, cli_buffer_text(&out->document));
    json_builder json = cli_rpc_begin_error(&error, asking->call_id, CLI_RPC_URL_REQUIRED,
                                            "Open the URL, and then call again");
    json_begin_object(&json, "data");
    json_begin_array(&json, "elicitations");
    json_begin_object(&json, NULL);
    json_add_word(&json, "mode", "url");
    add_elicitation_id(&json, asking->index);
    json_add_verbatim(&json, "url", cli_json_find(request.payload.reader, "url").json);
    json_add_verbatim(&json, "message", cli_json_find(request.payload.reader, "message").json);
    json_end_object(&json);
    json_end_array(&json);
    json_end_object(&json);
    cli_rpc_end(&json);
    cli_rpc_free(&request);
    cli_buffer_free(&out->document);
    out->document = error;
    return true;
}

void cli_write_completion(cli_buffer *out, uint32_t index) {
    json_builder json =
        cli_rpc_begin_call(out, (elicit_text){0}, "notifications/elicitation/complete");
    add_elicitation_id(&json, index);
    cli_rpc_end(&json);
}

/* ---- Choosing ---- */

static bool begin(cli_case *out, cli_flow flow, const cli_asking *asking) {
    if ((asking->campaign->selection.skip.checks >> flow & 1) != 0) {
        return false;
    }
    switch (flow) {
    case CLI_FLOW_ROUNDS:
        return write_round(out, asking, (const char *const[]){"first", NULL}, 0, "earlier");
    case CLI_FLOW_SEVERAL:
        return write_round(out, asking, (const char *const[]){"one", "two", "three", NULL}, 0,
                           "all");
    case CLI_FLOW_WITHDRAWAL:
        return cli_draw_valid_request(out, asking, ELICIT_GENERATE_FORM_ONLY, 0);
    case CLI_FLOW_URL_ERROR: return write_url_error(out, asking);
    case CLI_FLOW_NONE: break;
    }
    return false;
}

/* Each revision has two flows. They have two places in every sixteen indexes, or if --only names
 * any, take turns. */
bool cli_begin_flow(cli_case *out, cli_flow *flow, const cli_asking *asking) {
    const bool has_rounds = cli_revision_has(asking->client->revision, HAS_INPUT_REQUIRED);
    const cli_flow flows[] = {has_rounds ? CLI_FLOW_ROUNDS : CLI_FLOW_WITHDRAWAL,
                              has_rounds ? CLI_FLOW_SEVERAL : CLI_FLOW_URL_ERROR};
    const uint32_t places[] = {9, 13};
    const uint32_t named = asking->campaign->only_flows;
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t turn = (asking->index + i) % 2;
        *flow = flows[turn];
        const bool is_wanted =
            named != 0 ? (named >> *flow & 1) != 0 : asking->index % 16 == places[turn];
        if (is_wanted && begin(out, *flow, asking)) {
            return true;
        }
    }
    *flow = CLI_FLOW_NONE;
    return named == 0 && cli_draw_request(out, asking);
}
