/* A message, the reply to it, and what the client has declared. The first is read as a request or
 * as a reply that asks for input, and the second against whatever that gives. */
#include "support/call_series.h"
#include "support/form.h"
#include "support/input.h"
#include "support/output.h"
#include "support/unicode.h"

#include <elicit/json.h>
#include <elicit/message.h>

static bool is_json(elicit_text text) {
    return tree_read(text).nodes != NULL;
}

static void check_error_object(const elicit_report *report, elicit_text document,
                               elicit_text schema, elicit_revision revision) {
    elicit_report first = *report;
    output out = {0};
    first.count = first.count < 2 ? first.count : 2;
    while (output_next(&out)) {
        out.status = elicit_build_error(&first, document, schema, revision, out.buffer, out.size,
                                        &out.needed);
    }
    REQUIRE(out.status == (first.count != 0 ? ELICIT_OK : ELICIT_BAD_ARGUMENT));
    REQUIRE(first.count == 0 || node_member(tree_read(out.text).nodes, elicit_string("code")));
}

/* Under ELICIT_COPY, what was kept must not need the message. */
static void check_after_series(const call_series *series) {
    check_error_object(&series->whole, series->original,
                       series->schema.len != 0 ? series->schema : series->original,
                       series->options->revision);
    if ((series->options->flags & ELICIT_COPY) != 0) {
        overwrite_copy(series->document);
    }
}

static void check_outline(elicit_text json, const elicit_options *options) {
    elicit_outline outline = {0};
    call_series series = {.original = json, .options = options, .keeps = true};
    while (call_series_next(&series)) {
        series.status =
            elicit_identify(&outline, series.document, options, series.arena, series.report);
    }
    check_after_series(&series);
    REQUIRE(series.status != ELICIT_INVALID && series.status != ELICIT_BAD_SCHEMA);
    REQUIRE(is_utf8(outline.version) && is_utf8(outline.method) && is_utf8(outline.target) &&
            is_utf8(outline.task_id));
    REQUIRE(outline.id.ptr == NULL || is_json(outline.id));
}

/* The reader gives the same members or elements as the oracle. */
static void check_json_reader(elicit_text json, const elicit_options *options) {
    elicit_json_reader *reader = NULL;
    call_series series = {.original = json, .options = options, .keeps = true};
    while (call_series_next(&series)) {
        series.status =
            elicit_json_open(&reader, series.document, options, series.arena, series.report);
    }
    check_after_series(&series);
    const tree_node *const root = tree_read(json).nodes;
    const bool is_sound = root != NULL && !node_repeats_name(root);
    REQUIRE(series.status == ELICIT_LIMIT || (series.status == ELICIT_OK) == is_sound);
    elicit_json_value value;
    for (const tree_node *node = reader != NULL && is_sound ? root->first : NULL; node != NULL;
         node = node->next) {
        if (node_is(root, '{') && random_below(reader->count) == 0) {
            REQUIRE(elicit_json_find(&value, reader, decoded(node->key)));
            REQUIRE(same_text(value.json, node->text));
        }
        REQUIRE(elicit_json_next(&value, reader));
        REQUIRE(same_text(value.json, node->text) && same_text(value.name_json, node->key));
        REQUIRE(!node_is(node, '"') || same_text(value.string, decoded(node->text)));
    }
    REQUIRE(!elicit_json_next(&value, reader));
}

/* What the client lacks is named in an error that is JSON. */
static const elicit_client *checked_client(elicit_text json, const elicit_options *options) {
    elicit_client *const client = allocate(sizeof *client);
    call_series series = {.original = json, .options = options};
    while (call_series_next(&series)) {
        series.status =
            elicit_read_client(client, series.document, options, series.arena, series.report);
    }
    if (series.status != ELICIT_OK) {
        return NULL;
    }
    const uint32_t needs = (uint32_t)random_below(2 * (size_t)ELICIT_CAN_TASKS);
    elicit_report *const report = report_for(0);
    REQUIRE(elicit_may_ask(client, needs, report) == ((needs & ~client->capabilities) == 0));
    check_error_object(report, elicit_string(""), elicit_string(""), client->revision);
    return client;
}

static void check_kept_request(const elicit_request *request, const elicit_client *client) {
    REQUIRE(client == NULL || elicit_may_ask(client, request->needs, NULL));
    REQUIRE(is_utf8(request->key) && is_utf8(request->message) && is_utf8(request->elicitation_id));
    REQUIRE((request->schema != NULL) == (request->kind == ELICIT_REQUEST_FORM));
    const tree params = tree_read(request->params);
    REQUIRE(node_is(params.nodes, '{') || request->kind == ELICIT_REQUEST_ROOTS);
    REQUIRE(!node_repeats_name(params.nodes));
    if (request->kind == ELICIT_REQUEST_FORM) {
        check_form(request->schema, node_member(params.nodes, elicit_string("requestedSchema")));
    } else if (request->kind == ELICIT_REQUEST_URL) {
        const elicit_text url = request->url;
        const elicit_text host = request->host;
        REQUIRE(same_text(url, decoded(node_member(params.nodes, elicit_string("url"))->text)));
        REQUIRE(host.len != 0 && host.ptr > url.ptr && host.ptr + host.len <= url.ptr + url.len);
        for (size_t i = 0; i < url.len; i++) {
            REQUIRE(url.ptr[i] > ' ' && url.ptr[i] <= '~' && url.ptr[i] != '\\');
        }
    }
}

/* A response has an action only if its result is valid when checked alone. */
static void check_kept_response(const elicit_response *response, const elicit_request *request) {
    const bool is_result = response->kind == ELICIT_RESPONSE_RESULT;
    REQUIRE((response->kind != ELICIT_RESPONSE_NONE) == is_json(response->json));
    REQUIRE((response->action != ELICIT_ACTION_NONE) ==
            (is_result &&
             (request->kind == ELICIT_REQUEST_FORM || request->kind == ELICIT_REQUEST_URL)));
    REQUIRE((response->answer != NULL) ==
            (response->action == ELICIT_ACTION_ACCEPT && request->schema != NULL));
    if (is_result && request->schema != NULL) {
        elicit_action action = ELICIT_ACTION_NONE;
        elicit_validate_result(&action, request->schema, response->json,
                               scratch_for(request->schema, response->json.len), NULL);
        REQUIRE(action == response->action);
    }
    for (uint32_t i = 0; response->answer != NULL && i < elicit_field_count(request->schema); i++) {
        elicit_value value;
        REQUIRE(elicit_answer_get(&value, response->answer, i) == ELICIT_OK && is_utf8(value.text));
    }
    for (size_t i = 0; i < response->root_count; i++) {
        REQUIRE(is_utf8(response->roots[i].uri) && is_utf8(response->roots[i].name));
    }
}

static void check_request(const fuzz_input *input, const elicit_client *client) {
    const elicit_options *const options = &input->options;
    const elicit_request *request = NULL;
    call_series series = {.original = input->documents[0], .options = options, .keeps = true};
    while (call_series_next(&series)) {
        series.status = elicit_read_request(&request, series.document, client, options,
                                            series.arena, series.report);
        REQUIRE((request != NULL) == (series.status <= ELICIT_UNCHECKED));
    }
    check_after_series(&series);
    if (request == NULL) {
        return;
    }
    check_kept_request(request, client);

    elicit_response response = {0};
    call_series reply = {.original = input->documents[1],
                         .schema = series.original,
                         .options = options,
                         .keeps = true};
    while (call_series_next(&reply)) {
        reply.status =
            elicit_read_response(&response, request, reply.document, reply.arena, reply.report);
        REQUIRE((response.kind != ELICIT_RESPONSE_NONE) == (reply.status <= ELICIT_UNCHECKED));
    }
    check_after_series(&reply);
    check_kept_response(&response, request);
}

/* A server that keeps nothing finds the same state and response in the retry. */
static void check_stateless(const fuzz_input *input, const elicit_inputs *inputs,
                            const elicit_response *responses, bool valid) {
    const size_t index = random_below(inputs->count + (inputs->count == 0));
    const elicit_text key = inputs->count != 0 ? inputs->requests[index]->key : elicit_string("");
    elicit_retry retry = {0};
    call_series series = {
        .original = input->documents[1], .options = &input->options, .keeps = true};
    while (call_series_next(&series)) {
        series.status = elicit_read_retry(&retry, series.document, key, series.options,
                                          series.arena, series.report);
    }
    check_after_series(&series);
    /* An update's bare params do not say that they are one, and a task has no state. */
    if (valid && input->options.revision == ELICIT_REVISION_DEFAULT &&
        inputs->task_id.ptr == NULL) {
        REQUIRE(series.status == ELICIT_OK && same_text(retry.state, inputs->state));
        REQUIRE((retry.state.ptr == NULL) == (inputs->state.ptr == NULL));
        REQUIRE(inputs->count == 0 || same_text(retry.response, responses[index].json));
    }
    /* In one step or in two, only what the whole retry shows as consent is consent. */
    const elicit_schema *const schema = inputs->count != 0 ? inputs->requests[index]->schema : NULL;
    if (schema != NULL && retry.response.ptr != NULL) {
        elicit_response in_place;
        elicit_response apart;
        elicit_read_form_retry(
            &in_place, schema, series.original, key,
            arena_of(elicit_arena_size(input->documents[0].len, series.original.len)), NULL);
        elicit_read_form_response(&apart, schema, retry.response,
                                  scratch_for(schema, retry.response.len), NULL);
        REQUIRE(!valid || in_place.action == responses[index].action);
        REQUIRE(apart.action == ELICIT_ACTION_NONE || apart.action == in_place.action);
    }
}

static void check_retry(const fuzz_input *input, const elicit_inputs *inputs) {
    elicit_response *const responses = allocate(inputs->count * sizeof *responses);
    call_series series = {.original = input->documents[1],
                          .schema = input->documents[0],
                          .options = &input->options,
                          .keeps = true};
    while (call_series_next(&series)) {
        series.status = elicit_read_input_responses(responses, inputs->count, inputs,
                                                    series.document, series.arena, series.report);
    }
    elicit_arena *const arena = arena_of(elicit_arena_size(series.schema.len, series.original.len));
    REQUIRE(elicit_read_input_responses(NULL, 0, inputs, series.document, arena, NULL) ==
            series.status);
    REQUIRE(elicit_arena_mark(arena) == 0);
    check_after_series(&series);
    for (size_t i = 0; i < inputs->count; i++) {
        REQUIRE(responses[i].kind != ELICIT_RESPONSE_NONE || series.status != ELICIT_OK ||
                inputs->task_id.ptr != NULL);
        check_kept_response(&responses[i], inputs->requests[i]);
    }
    check_stateless(input, inputs, responses, series.status <= ELICIT_UNCHECKED);
}

static void check_inputs(const fuzz_input *input, const elicit_client *client) {
    static const char *const methods[] = {"", "tools/call", "resources/read",
                                          "", "tools/list", "tasks/get"};
    const elicit_text method = elicit_string(methods[random_below(LENGTH_OF(methods))]);
    const elicit_inputs *inputs = NULL;
    call_series series = {
        .original = input->documents[0], .options = &input->options, .keeps = true};
    while (call_series_next(&series)) {
        series.status = elicit_read_inputs(&inputs, series.document, method, client, series.options,
                                           series.arena, series.report);
        REQUIRE((inputs != NULL) == (series.status <= ELICIT_UNCHECKED));
    }
    check_after_series(&series);
    for (size_t i = 0; inputs != NULL && i < inputs->count; i++) {
        check_kept_request(inputs->requests[i], client);
    }
    const elicit_revision revision = client != NULL ? client->revision : input->options.revision;
    if (inputs != NULL && revision != ELICIT_REVISION_2025_11_25) {
        check_retry(input, inputs);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fuzz_input input = input_read(data, size);
    const elicit_client *const client =
        input.count > 2 ? checked_client(input.documents[2], &input.options) : NULL;
    elicit_outline outline;
    elicit_identify(&outline, input.documents[0], &input.options,
                    arena_of(elicit_arena_size(size, 0)), NULL);

    /* The wrong reader soon gives up, so it gets only some of the inputs. */
    const bool both_readers = random_below(8) == 0;
    if (both_readers || outline.kind != ELICIT_DOCUMENT_INPUTS) {
        check_request(&input, client);
    }
    if (both_readers || outline.kind == ELICIT_DOCUMENT_INPUTS) {
        check_inputs(&input, client);
    }
    if (random_below(4) == 0) {
        check_outline(input.documents[random_below(input.count)], &input.options);
    }
    if (random_below(4) == 0) {
        check_json_reader(input.documents[random_below(input.count)], &input.options);
    }
    free_allocations();
    return 0;
}
