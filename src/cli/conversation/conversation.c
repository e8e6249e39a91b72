/* Reads each message or batch, checks that it is JSON-RPC, and passes it to what follows its kind.
 */
#include "mask.h"
#include "parts.h"
#include "state.h"

#include <ctype.h>
#include <stdlib.h>

cli_conversation *cli_conversation_open(const cli_conversation_setup *setup) {
    cli_conversation *const conversation = cli_allocate(1, sizeof *conversation);
    cli_reporter_init(&conversation->reporter, setup);
    return conversation;
}

static bool is_absent_or_object(const elicit_json_value *value) {
    return !cli_is_present(value) || value->kind == ELICIT_JSON_OBJECT;
}

/* A call with no id is a notification, and an error may answer a call whose id could not be read.
 */
static bool has_usable_id(const cli_rpc *rpc) {
    const cli_envelope *const envelope = &rpc->envelope;
    if (cli_is_present(&envelope->error) && envelope->id.kind == ELICIT_JSON_NULL) {
        return true;
    }
    return cli_is_present(&envelope->id) ? rpc->id_key.length > 0
                                         : !cli_is_present(&envelope->result);
}

static cli_cause envelope_cause(const cli_rpc *rpc) {
    const cli_envelope *const envelope = &rpc->envelope;
    const int bodies = cli_is_present(&envelope->method) + cli_is_present(&envelope->result) +
                       cli_is_present(&envelope->error);
    if (!cli_is_word(envelope->jsonrpc.string, "2.0")) {
        return rpc->outline.envelope == ELICIT_ENVELOPE_NONE ? CLI_CAUSE_NO_MESSAGE
                                                             : CLI_CAUSE_NO_JSONRPC;
    }
    if (bodies != 1) {
        return bodies == 0 ? CLI_CAUSE_NO_BODY : CLI_CAUSE_SEVERAL_BODIES;
    }
    if (cli_is_present(&envelope->method) && envelope->method.kind != ELICIT_JSON_STRING) {
        return CLI_CAUSE_BAD_METHOD;
    }
    if (!is_absent_or_object(&envelope->params) || !is_absent_or_object(&envelope->result) ||
        !is_absent_or_object(&envelope->error)) {
        return CLI_CAUSE_BAD_BODY;
    }
    return has_usable_id(rpc) ? CLI_CAUSE_NONE : CLI_CAUSE_BAD_ID;
}

static void follow_object(cli_conversation *conversation, cli_rpc *rpc) {
    const bool is_client = rpc->origin.sender == CLI_CLIENT;
    const cli_cause cause = envelope_cause(rpc);
    if (rpc->outline.envelope == ELICIT_ENVELOPE_CALL) {
        (is_client ? cli_follow_client_call : cli_follow_server_call)(conversation, rpc);
    } else if (cause != CLI_CAUSE_NO_MESSAGE) {
        (is_client ? cli_follow_client_reply : cli_follow_server_reply)(conversation, rpc);
    }
    if (cause != CLI_CAUSE_NONE && !rpc->is_envelope_checked) {
        cli_report_cause(&conversation->reporter, &rpc->origin, cause);
    }
}

/* `reader` is NULL if the text could not be opened, and `status` then says why. */
static void follow_message(cli_conversation *conversation, cli_rpc *rpc, elicit_json_reader *reader,
                           elicit_status status) {
    cli_reporter *const reporter = &conversation->reporter;
    if (reader != NULL && reader->kind != ELICIT_JSON_OBJECT) {
        if (!rpc->is_envelope_checked) {
            cli_report_cause(reporter, &rpc->origin, CLI_CAUSE_NO_MESSAGE);
        }
        return;
    }
    if (reader != NULL) {
        status = cli_rpc_read(rpc, reader, &reporter->report);
    }
    if (status > ELICIT_UNCHECKED) {
        cli_report_diagnostics(reporter, rpc, status, rpc->text);
    } else {
        follow_object(conversation, rpc);
    }
}

/* Where batches are not allowed, a peer may still act on one, so its messages are followed too.
 * Its other elements get no finding then, since it may be a long array that was only logged. */
static void follow_batch(cli_conversation *conversation, const cli_rpc *batch,
                         elicit_json_reader *reader) {
    const bool is_refused = !conversation->peer.has_batches;
    if (is_refused) {
        cli_report_cause(&conversation->reporter, &batch->origin, CLI_CAUSE_BATCH);
    }
    for (cli_parts parts = {.whole = batch, .reader = reader, .pointer = ""};
         cli_next_part(&parts);) {
        elicit_status status = ELICIT_OK;
        elicit_json_reader *const members =
            cli_rpc_open(&parts.part, &status, &conversation->reporter.report);
        parts.part.is_envelope_checked = is_refused;
        follow_message(conversation, &parts.part, members, status);
    }
}

/* Gives the reader of a masked copy, or NULL if masking does not make the text JSON. */
static elicit_json_reader *open_masked(cli_rpc *rpc, cli_buffer *copy) {
    const elicit_text original = rpc->text;
    elicit_status status = ELICIT_OK;
    cli_buffer_add(copy, original);
    cli_mask(copy->bytes, copy->length);
    rpc->text = cli_buffer_text(copy);
    elicit_json_reader *const reader = cli_rpc_open(rpc, &status, NULL);
    if (reader != NULL) {
        rpc->masked = copy->bytes;
    } else {
        rpc->text = original;
    }
    return reader;
}

/* Such as a line of a log, in which the place of the first syntax error is of no use. */
static bool is_plain_text(elicit_text text, const elicit_report *report) {
    size_t at = 0;
    while (at < text.len && (text.ptr[at] == '[' || isspace((unsigned char)text.ptr[at]))) {
        at++;
    }
    return at < text.len && text.ptr[at] != '{' && report->count > 0 &&
           report->diagnostics[0].code == ELICIT_CODE_JSON_SYNTAX;
}

static void follow_text(cli_conversation *conversation, cli_rpc *rpc) {
    cli_buffer copy = {0};
    elicit_status status = ELICIT_OK;
    elicit_json_reader *reader = cli_rpc_open(rpc, &status, &conversation->reporter.report);
    if (reader == NULL && rpc->text.len <= ELICIT_MAX_BYTES) {
        reader = open_masked(rpc, &copy);
    }
    if (reader != NULL && reader->kind == ELICIT_JSON_ARRAY && reader->count > 0) {
        follow_batch(conversation, rpc, reader);
    } else if (reader == NULL && is_plain_text(rpc->text, &conversation->reporter.report)) {
        cli_report_cause(&conversation->reporter, &rpc->origin, CLI_CAUSE_NO_JSON);
    } else {
        follow_message(conversation, rpc, reader, status);
    }
    cli_buffer_free(&copy);
}

void cli_conversation_add(cli_conversation *conversation, const cli_message *message) {
    const cli_origin origin = {.sender = message->sender, .line = message->line};
    cli_rpc rpc = cli_rpc_init(&origin, message->channel, message->text);
    conversation->reporter.shares_budget = false;
    conversation->reporter.match_work = 0;
    if (message->is_skipped) {
        cli_report_detail(&conversation->reporter, &rpc.origin, CLI_CAUSE_SKIPPED, message->text);
    } else {
        follow_text(conversation, &rpc);
    }
    cli_rpc_free(&rpc);
    cli_reporter_flush(&conversation->reporter);
}

void cli_conversation_close(cli_conversation *conversation) {
    cli_reporter *const reporter = &conversation->reporter;
    cli_queue_report_unanswered(&conversation->requests, reporter);
    cli_queue_report_unanswered(&conversation->client_tasks, reporter);
    cli_queue_report_unanswered(&conversation->open_rounds, reporter);
    cli_queue_report_unanswered(&conversation->task_inputs, reporter);
    cli_reporter_flush(reporter);
    cli_conversation_free(conversation);
}

void cli_conversation_free(cli_conversation *conversation) {
    cli_queue_free(&conversation->calls);
    cli_queue_free(&conversation->requests);
    cli_queue_free(&conversation->client_tasks);
    cli_queue_free(&conversation->server_tasks);
    cli_queue_free(&conversation->task_inputs);
    cli_queue_free(&conversation->open_rounds);
    cli_queue_free(&conversation->closed_rounds);
    cli_queue_free(&conversation->elicitation_ids);
    cli_reporter_free(&conversation->reporter);
    free(conversation);
}
