/* Checks that each message is JSON-RPC, and passes it to the file that follows its kind. */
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
    if (cli_is_present(&rpc->error) && rpc->id.kind == ELICIT_JSON_NULL) {
        return true;
    }
    return cli_is_present(&rpc->id) ? rpc->id_key.key.length > 0 : !cli_is_present(&rpc->result);
}

static cli_cause envelope_cause(const cli_rpc *rpc) {
    const int payloads =
        cli_is_present(&rpc->method) + cli_is_present(&rpc->result) + cli_is_present(&rpc->error);
    if (!cli_is_word(rpc->jsonrpc.string, "2.0")) {
        return rpc->outline.envelope == ELICIT_ENVELOPE_NONE ? CLI_CAUSE_NO_MESSAGE
                                                             : CLI_CAUSE_NO_JSONRPC;
    }
    if (payloads != 1) {
        return payloads == 0 ? CLI_CAUSE_NO_BODY : CLI_CAUSE_SEVERAL_BODIES;
    }
    if (cli_is_present(&rpc->method) && rpc->method.kind != ELICIT_JSON_STRING) {
        return CLI_CAUSE_BAD_METHOD;
    }
    if (!is_absent_or_object(&rpc->params) || !is_absent_or_object(&rpc->result) ||
        !is_absent_or_object(&rpc->error)) {
        return CLI_CAUSE_BAD_BODY;
    }
    return has_usable_id(rpc) ? CLI_CAUSE_NONE : CLI_CAUSE_BAD_ID;
}

static void follow_object(cli_conversation *conversation, cli_followed *message) {
    const bool is_client = message->origin.sender == CLI_CLIENT;
    const cli_cause cause = envelope_cause(message->rpc);
    if (message->rpc->outline.envelope == ELICIT_ENVELOPE_CALL) {
        (is_client ? cli_follow_client_call : cli_follow_server_call)(conversation, message);
    } else if (cause != CLI_CAUSE_NO_MESSAGE) {
        (is_client ? cli_follow_client_reply : cli_follow_server_reply)(conversation, message);
    }
    if (cause != CLI_CAUSE_NONE && !message->is_envelope_checked) {
        cli_report_cause(&conversation->reporter, &message->origin, cause);
    }
}

/* Whether the text is such as a line of a log, where the place of a syntax error is of no use. */
static bool is_plain_text(elicit_text text, const elicit_report *report) {
    size_t at = 0;
    while (at < text.len && (text.ptr[at] == '[' || isspace((unsigned char)text.ptr[at]))) {
        at++;
    }
    return at < text.len && text.ptr[at] != '{' && report->count > 0 &&
           report->diagnostics[0].code == ELICIT_CODE_JSON_SYNTAX;
}

static void follow_message(cli_conversation *conversation, cli_followed *message) {
    cli_reporter *const reporter = &conversation->reporter;
    if (message->rpc->status > ELICIT_UNCHECKED) {
        cli_rpc_diagnose(message->rpc, &reporter->report);
        if (is_plain_text(message->rpc->text, &reporter->report)) {
            cli_report_cause(reporter, &message->origin, CLI_CAUSE_NO_JSON);
        } else {
            cli_report_diagnostics(reporter, message, message->rpc->status, message->rpc->text);
        }
    } else if (message->rpc->kind == ELICIT_JSON_OBJECT) {
        follow_object(conversation, message);
    } else if (!message->is_envelope_checked) {
        cli_report_cause(reporter, &message->origin, CLI_CAUSE_NO_MESSAGE);
    }
}

/* Where batches are not allowed, a peer may still act on one, so its messages are followed too.
 * Its other elements get no finding then, since it may be a long array that was only logged. */
static void follow_batch(cli_conversation *conversation, cli_followed *batch) {
    const bool is_refused = !conversation->peer.has_batches;
    if (is_refused) {
        cli_report_cause(&conversation->reporter, &batch->origin, CLI_CAUSE_BATCH);
    }
    for (cli_parts parts = {.whole = batch, .reader = batch->rpc->batch, .pointer = ""};
         cli_next_part(&parts);) {
        parts.part.is_envelope_checked = is_refused;
        follow_message(conversation, &parts.part);
    }
}

void cli_conversation_add(cli_conversation *conversation, const cli_message *message) {
    cli_rpc own = {0};
    cli_followed followed = {.rpc = message->rpc != NULL ? message->rpc : &own,
                             .origin = {.sender = message->sender, .line = message->line},
                             .channel = message->channel};
    conversation->reporter.shares_budget = false;
    conversation->reporter.match_work = 0;
    if (message->is_skipped) {
        cli_report_detail(&conversation->reporter, &followed.origin, CLI_CAUSE_SKIPPED,
                          message->text);
    } else {
        if (message->rpc == NULL) {
            cli_rpc_parse(&own, message->text);
        }
        (followed.rpc->batch != NULL ? follow_batch : follow_message)(conversation, &followed);
        cli_rpc_mask_again(followed.rpc);
    }
    cli_rpc_free(&own);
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
