/* Checks that each message is JSON-RPC, and passes it to the file that follows its kind. */
#include "state.h"
#include "verdict/verdict.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static elicit_match match_in_budget(void *context, elicit_text pattern, elicit_text subject,
                                    uint64_t *work) {
    cli_forms *const forms = context;
    uint64_t *const count = forms->shares_budget ? &forms->match_work : work;
    const elicit_match match = forms->match(forms->match_context, pattern, subject, count);
    *work = *count;
    return match;
}

cli_conversation *cli_conversation_open(const cli_conversation_setup *setup) {
    const elicit_text name = elicit_string(setup->name);
    cli_conversation *const conversation = cli_allocate(1, sizeof *conversation + name.len + 1);
    conversation->setup = *setup;
    conversation->setup.name =
        setup->name != NULL ? memcpy(conversation->name, name.ptr, name.len) : NULL;
    conversation->options = setup->options;
    if (setup->options.match != NULL) {
        setup->tally->forms.match = setup->options.match;
        setup->tally->forms.match_context = setup->options.match_context;
        conversation->options.match = match_in_budget;
        conversation->options.match_context = &setup->tally->forms;
    }
    /* The warnings that the tally drops stay out of each report, so that they displace no other. */
    for (elicit_code code = 1; elicit_explain(code) != NULL; code++) {
        if (cli_tally_allows(setup->tally, code, ELICIT_SEVERITY_WARNING)) {
            CLI_PUSH(&conversation->ignored, code);
        }
    }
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
        return payloads == 0 ? CLI_CAUSE_NO_PAYLOAD : CLI_CAUSE_SEVERAL_PAYLOADS;
    }
    if (cli_is_present(&rpc->method) && rpc->method.kind != ELICIT_JSON_STRING) {
        return CLI_CAUSE_BAD_METHOD;
    }
    if (!is_absent_or_object(&rpc->params) || !is_absent_or_object(&rpc->result) ||
        !is_absent_or_object(&rpc->error)) {
        return CLI_CAUSE_BAD_PAYLOAD;
    }
    return has_usable_id(rpc) ? CLI_CAUSE_NONE : CLI_CAUSE_BAD_ID;
}

static void follow_object(cli_followed *message) {
    const bool is_client = message->origin.sender == CLI_CLIENT;
    const bool is_refused = message->is_envelope_checked;
    const size_t bad_messages = message->reporter->bad_messages;
    message->conversation->moment++;
    const cli_cause cause = envelope_cause(message->rpc);
    if (message->rpc->outline.envelope == ELICIT_ENVELOPE_CALL) {
        (is_client ? cli_follow_client_call : cli_follow_server_call)(message);
    } else if (cause != CLI_CAUSE_NO_MESSAGE) {
        (is_client ? cli_follow_client_reply : cli_follow_server_reply)(message);
    }
    /* The library may take a call with no "jsonrpc" for a bare one, and find no fault in it. */
    const bool is_bare = cause == CLI_CAUSE_NO_JSONRPC && !is_refused &&
                         message->reporter->bad_messages == bad_messages;
    if (cause != CLI_CAUSE_NONE && (is_bare || !message->is_envelope_checked)) {
        cli_report(message, cause);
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

static void follow_message(cli_followed *message) {
    if (message->rpc->status > ELICIT_UNCHECKED) {
        cli_rpc_diagnose(message->rpc, &message->reporter->report);
        if (is_plain_text(message->rpc->text, &message->reporter->report)) {
            cli_report(message, CLI_CAUSE_NO_JSON);
        } else {
            message->conversation->unread_at[message->origin.sender] =
                ++message->conversation->moment;
            cli_report_diagnostics(message, message->rpc->status, message->rpc->text);
        }
    } else if (message->rpc->kind == ELICIT_JSON_OBJECT) {
        follow_object(message);
    } else if (!message->is_envelope_checked) {
        cli_report(message, CLI_CAUSE_NO_MESSAGE);
    }
}

/* Where batches are not allowed, a peer may still act on one, so its messages are followed too.
 * Its other elements get no finding then, since it may be a long array that was only logged. */
static void follow_batch(cli_followed *batch) {
    const bool is_refused = !batch->conversation->peer.has_batches;
    if (is_refused) {
        cli_report(batch, CLI_CAUSE_BATCH);
    }
    for (cli_parts parts = {.whole = batch, .reader = batch->rpc->batch, .pointer = ""};
         cli_next_part(&parts);) {
        parts.part.is_envelope_checked = is_refused;
        follow_message(&parts.part);
    }
}

void cli_conversation_add(cli_conversation *conversation, const cli_message *message) {
    elicit_diagnostic diagnostics[VERDICT_MAX_DIAGNOSTICS];
    cli_reporter reporter = {.report = elicit_report_init(diagnostics, VERDICT_MAX_DIAGNOSTICS)};
    cli_rpc own = {0};
    cli_followed followed = {conversation,
                             &reporter,
                             message->rpc != NULL ? message->rpc : &own,
                             .origin = {.sender = message->sender, .line = message->line},
                             .channel = message->channel,
                             .call_line = message->call_line,
                             .is_on_get_stream = message->is_on_get_stream};
    reporter.report.ignored = (const void *)conversation->ignored.bytes;
    reporter.report.ignored_count = conversation->ignored.length / sizeof(elicit_code);
    cli_forms_of(&followed)->shares_budget = false;
    cli_forms_of(&followed)->match_work = 0;
    if (message->is_skipped) {
        conversation->unread_at[message->sender] = ++conversation->moment;
        cli_report_detail(&followed, CLI_CAUSE_SKIPPED, message->text);
    } else {
        if (message->rpc == NULL) {
            cli_rpc_parse(&own, message->text);
        }
        (followed.rpc->batch != NULL ? follow_batch : follow_message)(&followed);
        cli_rpc_mask_again(followed.rpc);
    }
    cli_rpc_free(&own);
    cli_report_flush(&followed);
}

void cli_conversation_close(cli_conversation *conversation) {
    const cli_followed end = {.conversation = conversation,
                              .reporter = &(cli_reporter){.list = {0}}};
    cli_report_unanswered(&end);
    cli_report_flush(&end);
    cli_conversation_free(conversation);
}

void cli_conversation_free(cli_conversation *conversation) {
    for (cli_queue_name name = 0; name < CLI_QUEUES; name++) {
        CLI_EACH (cli_pending, pending, &conversation->queues[name].table) {
            cli_compiled_release(pending->compiled);
        }
        conversation->setup.tally->pending_bytes -= conversation->queues[name].bytes;
        cli_table_free(&conversation->queues[name].table);
    }
    cli_buffer_free(&conversation->ignored);
    free(conversation);
}
