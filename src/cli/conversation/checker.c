#include "checker.h"

#include "base/revisions.h"

#include <stdlib.h>

enum {
    LEAST_ARENA_BYTES = 4096,
    ARENA_BYTES_PER_BYTE = 4 /* Enough for most forms */
};

/* One of the library's readers of a message that asks for input. */
typedef struct read_call {
    elicit_text method; /* For elicit_read_inputs */
    const elicit_client *client;
    const elicit_options *options;
    elicit_report *report;
} read_call;

typedef elicit_status read_fn(cli_compiled *compiled, const read_call *call);

static elicit_status read_request(cli_compiled *compiled, const read_call *call) {
    return elicit_read_request(&compiled->request, compiled->text, call->client, call->options,
                               &compiled->memory.arena, call->report);
}

static elicit_status read_inputs(cli_compiled *compiled, const read_call *call) {
    return elicit_read_inputs(&compiled->inputs, compiled->text, call->method, call->client,
                              call->options, &compiled->memory.arena, call->report);
}

static void read_as_host(cli_compiled *compiled, read_fn *read, elicit_options options,
                         const cli_peer *peer) {
    options.flags |= ELICIT_TOLERANT;
    if (peer->is_known) {
        options.revision = peer->client.revision;
    }
    elicit_status status = ELICIT_OK;
    do {
        status = read(compiled, &(read_call){.options = &options});
    } while (cli_memory_retry(&compiled->memory, status));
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

static cli_compiled *compile(cli_reporter *reporter, cli_rpc *rpc, const cli_peer *peer,
                             read_fn *read, elicit_text method) {
    cli_compiled *const compiled = cli_allocate(1, sizeof *compiled + rpc->text.len);
    char *room = (char *)(compiled + 1);
    compiled->text = cli_copy_text(&room, rpc->text);
    compiled->memory = cli_memory_init(LEAST_ARENA_BYTES + ARENA_BYTES_PER_BYTE * rpc->text.len);
    compiled->references = 1;
    elicit_options options = reporter->options;
    if (!peer->is_known && options.revision == ELICIT_REVISION_DEFAULT &&
        cli_is_present(&rpc->envelope.jsonrpc) && cli_rpc_is_method(rpc, "elicitation/create")) {
        options.revision = cli_newest_revision(cli_is_stateful);
    }
    const read_call call = {method, peer->is_known ? &peer->client : NULL, &options,
                            &reporter->report};
    elicit_status status = ELICIT_OK;
    do {
        status = read(compiled, &call);
    } while (cli_memory_retry(&compiled->memory, status));
    cli_report_diagnostics(reporter, rpc, status, rpc->text);
    rpc->is_envelope_checked = true;
    compiled->is_valid = status <= ELICIT_UNCHECKED;
    compiled->fault = fault_in(&reporter->report);
    if (!compiled->is_valid) {
        read_as_host(compiled, read, options, peer);
    }
    compiled->bytes = rpc->text.len + elicit_arena_peak(&compiled->memory.arena);
    return compiled;
}

static bool is_elicitation(const elicit_request *request) {
    return request->kind == ELICIT_REQUEST_FORM || request->kind == ELICIT_REQUEST_URL;
}

cli_compiled *cli_check_request(cli_reporter *reporter, cli_rpc *rpc, const cli_peer *peer) {
    if (cli_rpc_is_method(rpc, "elicitation/create")) {
        reporter->setup.tally->elicitations++;
        cli_rpc_unmask(rpc, rpc->text);
    }
    return compile(reporter, rpc, peer, read_request, (elicit_text){0});
}

cli_compiled *cli_check_inputs(cli_reporter *reporter, cli_rpc *rpc, const cli_peer *peer,
                               elicit_text method) {
    cli_rpc_unmask(rpc, rpc->envelope.error.json);
    cli_rpc_unmask_entries(rpc, rpc->body.input_requests.json);
    cli_compiled *const compiled = compile(reporter, rpc, peer, read_inputs, method);
    const elicit_inputs *const inputs = compiled->inputs;
    /* What cannot be read has an error, to which "no elicitation" would add nothing true. */
    reporter->setup.tally->elicitations += inputs == NULL;
    for (size_t i = 0; inputs != NULL && i < inputs->count; i++) {
        reporter->setup.tally->elicitations += is_elicitation(inputs->requests[i]);
    }
    return compiled;
}

void cli_compiled_release(cli_compiled *compiled) {
    if (compiled != NULL && --compiled->references == 0) {
        cli_memory_free(&compiled->memory);
        free(compiled);
    }
}

elicit_response_kind cli_check_response(cli_reporter *reporter, cli_rpc *rpc,
                                        const cli_compiled *compiled) {
    if (compiled->request == NULL) {
        return ELICIT_RESPONSE_NONE;
    }
    if (is_elicitation(compiled->request)) {
        const bool is_bare = rpc->outline.envelope == ELICIT_ENVELOPE_NONE;
        cli_rpc_unmask(rpc, is_bare ? rpc->text : rpc->envelope.result.json);
    }
    elicit_response response;
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_read_response(&response, compiled->request, rpc->text, &rpc->memory.arena,
                                      &reporter->report);
    } while (cli_memory_retry(&rpc->memory, status));
    cli_report_diagnostics(reporter, rpc, status, compiled->text);
    rpc->is_envelope_checked = true;
    return response.kind;
}

elicit_status cli_check_client(cli_reporter *reporter, cli_rpc *rpc, elicit_client *client) {
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_read_client(client, rpc->text, &reporter->options, &rpc->memory.arena,
                                    &reporter->report);
    } while (cli_memory_retry(&rpc->memory, status));
    return status;
}

elicit_status cli_check_retry(cli_reporter *reporter, cli_rpc *rpc, const cli_compiled *compiled) {
    elicit_report *const report = &reporter->report;
    if (compiled->inputs == NULL) {
        report->count = report->total = report->errors = 0;
        return ELICIT_OK;
    }
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_read_input_responses(NULL, 0, compiled->inputs, rpc->text,
                                             &rpc->memory.arena, report);
    } while (cli_memory_retry(&rpc->memory, status));
    return status;
}

elicit_status cli_check_state(cli_reporter *reporter, cli_rpc *rpc, elicit_text issued) {
    elicit_status status = ELICIT_OK;
    do {
        status = elicit_validate_state(issued, rpc->text, &reporter->options, &rpc->memory.arena,
                                       &reporter->report);
    } while (cli_memory_retry(&rpc->memory, status));
    return status;
}
