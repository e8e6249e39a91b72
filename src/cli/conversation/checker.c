/* Checks messages and their parts with the library, and keeps each request for its response. */
#include "state.h"

#include <stdlib.h>

static elicit_text pointer_to_part(cli_parts *parts) {
    cli_buffer *const pointer = &parts->part_pointer;
    cli_buffer_set(pointer, parts->whole->origin.pointer);
    cli_buffer_add(pointer, elicit_string(parts->pointer));
    if (parts->reader->kind == ELICIT_JSON_ARRAY) {
        cli_buffer_printf(pointer, "/%zu", parts->count);
    } else {
        cli_buffer_add_pointer(pointer, parts->value.name);
    }
    return cli_buffer_text(pointer);
}

bool cli_next_part(cli_parts *parts) {
    const cli_followed *const whole = parts->whole;
    /* Columns are counted on from the last part, so that all of them take one pass. */
    const cli_origin last = parts->count > 0 ? parts->part.origin : whole->origin;
    const size_t counted = last.offset - whole->origin.offset;
    cli_rpc_free(&parts->rpc);
    if (!elicit_json_next(&parts->value, parts->reader)) {
        cli_buffer_free(&parts->part_pointer);
        return false;
    }
    const size_t offset = (size_t)(parts->value.json.ptr - whole->rpc->text.ptr);
    cli_origin origin = whole->origin;
    origin.pointer = pointer_to_part(parts);
    origin.offset += offset;
    origin.columns = last.columns + cli_count_columns((elicit_text){whole->rpc->text.ptr + counted,
                                                                    offset - counted});
    cli_rpc_parse_part(&parts->rpc, whole->rpc, parts->value.json);
    parts->part = (cli_followed){.conversation = whole->conversation,
                                 .reporter = whole->reporter,
                                 .rpc = &parts->rpc,
                                 .origin = origin,
                                 .channel = whole->channel,
                                 .call_line = whole->call_line,
                                 .is_on_get_stream = whole->is_on_get_stream,
                                 .is_in_task = parts->reader->kind == ELICIT_JSON_OBJECT};
    parts->count++;
    return true;
}

void cli_unmask_entries(cli_rpc *rpc, elicit_text entries) {
    elicit_json_reader *const reader = rpc->masked != NULL ? cli_rpc_object(rpc, entries) : NULL;
    for (elicit_json_value entry; elicit_json_next(&entry, reader);) {
        elicit_json_reader *const members = cli_rpc_object(rpc, entry.json);
        if (cli_json_find(members, "action").kind != ELICIT_JSON_ABSENT ||
            cli_is_word(cli_json_find(members, "method").string, "elicitation/create")) {
            cli_rpc_unmask(rpc, entry.json);
        }
    }
}

/* Reads a reply to `*method` as inputs, or with no method, reads a call as a request. */
static elicit_status read_compiled(cli_compiled *compiled, const elicit_text *method,
                                   const elicit_client *client, const elicit_options *options,
                                   elicit_report *report) {
    elicit_arena *const arena = &compiled->heap.arena;
    elicit_status status = ELICIT_OK;
    HEAP_CALL(status, &compiled->heap,
              method == NULL ? elicit_read_request(&compiled->request, compiled->text, client,
                                                   options, arena, report)
                             : elicit_read_inputs(&compiled->inputs, compiled->text, *method,
                                                  client, options, arena, report));
    return status;
}

static elicit_diagnostic fault_in(const elicit_report *report) {
    for (size_t i = 0; i < report->count; i++) {
        const elicit_diagnostic *const diagnostic = &report->diagnostics[i];
        if (report->errors > 0 ? diagnostic->severity == ELICIT_SEVERITY_ERROR
                               : diagnostic->code == ELICIT_CODE_UNSAFE_URL) {
            return *diagnostic;
        }
    }
    return (elicit_diagnostic){0};
}

/* Under a shared budget, what the pattern engine says of a form depends on the forms before it,
 * which the cache cannot know. */
static elicit_cache *cache_for(cli_forms *forms) {
    const size_t size = (size_t)256 * 1024;
    if (forms->cache_memory == NULL) {
        forms->cache_memory = cli_or_exit(malloc(size));
        forms->cache = elicit_cache_init(forms->cache_memory, size);
    }
    return forms->shares_budget ? NULL : forms->cache;
}

static cli_compiled *compile(cli_followed *message, const cli_peer *peer,
                             const elicit_text *method) {
    cli_compiled *const compiled = cli_allocate(1, sizeof *compiled + message->rpc->text.len);
    char *room = (char *)(compiled + 1);
    compiled->text = cli_copy_text(&room, message->rpc->text);
    compiled->heap = heap_arena_init(message->rpc->text.len, 0);
    compiled->references = 1;
    elicit_options options = message->conversation->options;
    options.cache = cache_for(cli_forms_of(message));
    if (!peer->is_known && options.revision == ELICIT_REVISION_DEFAULT && !message->is_in_task &&
        cli_is_present(&message->rpc->jsonrpc) &&
        cli_rpc_is_method(message->rpc, "elicitation/create")) {
        options.revision = cli_newest_revision(cli_is_stateful);
    }
    const elicit_status status =
        read_compiled(compiled, method, peer->is_known ? &peer->client : NULL, &options,
                      &message->reporter->report);
    cli_report_diagnostics(message, status, message->rpc->text);
    message->is_envelope_checked = true;
    compiled->is_valid = status <= ELICIT_UNCHECKED;
    compiled->fault = fault_in(&message->reporter->report);
    if (!compiled->is_valid) {
        options.flags |= ELICIT_TOLERANT;
        options.revision = peer->is_known ? peer->client.revision : options.revision;
        (void)read_compiled(compiled, method != NULL ? &(elicit_text){0} : NULL, NULL, &options,
                            NULL);
    }
    compiled->bytes = message->rpc->text.len + elicit_arena_peak(&compiled->heap.arena);
    return compiled;
}

bool cli_is_elicitation(const elicit_request *request) {
    return request->kind == ELICIT_REQUEST_FORM || request->kind == ELICIT_REQUEST_URL;
}

cli_compiled *cli_check_request(cli_followed *message, const cli_peer *peer) {
    if (cli_rpc_is_method(message->rpc, "elicitation/create")) {
        message->conversation->setup.tally->elicitations++;
        cli_rpc_unmask(message->rpc, message->rpc->text);
    }
    return compile(message, peer, NULL);
}

cli_compiled *cli_check_inputs(cli_followed *message, const cli_peer *peer, elicit_text method) {
    cli_rpc_unmask(message->rpc, message->rpc->error.json);
    cli_unmask_entries(message->rpc, message->rpc->payload.input_requests.json);
    cli_compiled *const compiled = compile(message, peer, &method);
    const elicit_inputs *const inputs = compiled->inputs;
    cli_tally *const tally = message->conversation->setup.tally;
    /* What cannot be read has an error, to which "no elicitation" would add nothing true. */
    tally->elicitations += inputs == NULL;
    for (size_t i = 0; inputs != NULL && i < inputs->count; i++) {
        tally->elicitations += cli_is_elicitation(inputs->requests[i]);
        tally->outcomes[CLI_IN_ERROR] += message->rpc->outline.envelope == ELICIT_ENVELOPE_ERROR;
    }
    return compiled;
}

void cli_compiled_release(cli_compiled *compiled) {
    if (compiled != NULL && --compiled->references == 0) {
        heap_arena_free(&compiled->heap);
        free(compiled);
    }
}

elicit_response_kind cli_check_response(cli_followed *message, const cli_compiled *compiled) {
    if (compiled->request == NULL) {
        return ELICIT_RESPONSE_NONE;
    }
    if (cli_is_elicitation(compiled->request)) {
        const bool is_bare = message->rpc->outline.envelope == ELICIT_ENVELOPE_NONE;
        cli_rpc_unmask(message->rpc, is_bare ? message->rpc->text : message->rpc->result.json);
    }
    elicit_response response;
    elicit_status status = ELICIT_OK;
    CLI_CHECK(status, message, elicit_read_response, &response, compiled->request,
              message->rpc->text);
    cli_report_diagnostics(message, status, compiled->text);
    message->is_envelope_checked = true;
    return response.kind;
}

elicit_status cli_check_retry(cli_followed *message, const cli_compiled *compiled) {
    elicit_report *const report = &message->reporter->report;
    elicit_status status = ELICIT_OK;
    report->count = report->total = report->errors = 0;
    if (compiled->inputs != NULL) {
        CLI_CHECK(status, message, elicit_read_input_responses, NULL, 0, compiled->inputs,
                  message->rpc->text);
    }
    return status;
}

elicit_status cli_check_state(cli_followed *message, elicit_text issued) {
    elicit_status status = ELICIT_OK;
    CLI_CHECK(status, message, elicit_validate_state, issued, message->rpc->text,
              &message->conversation->options);
    return status;
}
