#include "conversation.h"

#include "retry.h"

static bool is_method(elicit_text method, const char *name) {
    return cli_same_text(method, elicit_string(name));
}

/* A declaration that cannot be read is one finding, and not one more for each later request. */
static cli_peer read_peer(cli_checker *checker, const elicit_outline *call,
                          const cli_document *line) {
    cli_peer peer = {cli_check_client(checker, line->text), true,
                     call->version.ptr != NULL && call->revision == ELICIT_REVISION_DEFAULT};
    if (checker->status > ELICIT_UNCHECKED) {
        peer.client.revision = call->revision;
        peer.client.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING |
                                   ELICIT_CAN_SAMPLING_TOOLS | ELICIT_CAN_ROOTS;
    }
    return peer;
}

static cli_peer follow_peer(cli_conversation *conversation, const elicit_outline *call,
                            const cli_document *line) {
    const bool initializes = is_method(call->method, "initialize");
    if (!initializes && call->version.ptr == NULL) {
        return conversation->peer;
    }
    if (!initializes && call->revision == ELICIT_REVISION_DEFAULT &&
        !conversation->peer.has_unknown_revision) {
        cli_report_findings(&conversation->checker, line, NULL);
    }
    const cli_peer peer = read_peer(&conversation->checker, call, line);
    /* What `initialize` offers may be unknown: the server's reply decides. */
    if (!peer.has_unknown_revision) {
        cli_report_findings(&conversation->checker, line, NULL);
    }
    if (initializes || !conversation->initialized) {
        conversation->peer = peer;
    }
    return peer;
}

static void on_client_call(cli_conversation *conversation, const elicit_outline *call,
                           const cli_document *line) {
    if (call->id.ptr == NULL) {
        return;
    }
    const cli_peer peer = follow_peer(conversation, call, line);
    cli_queue_add(&conversation->calls, &(cli_pending){.key = call->id,
                                                       .method = call->method,
                                                       .target = call->target,
                                                       .peer = peer});
    if (call->kind == ELICIT_DOCUMENT_RETRY && !peer.has_unknown_revision) {
        cli_follow_retry(&conversation->checker, &conversation->rounds, call, line);
    }
}

static void on_server_reply(cli_conversation *conversation, const elicit_outline *reply,
                            const cli_document *line) {
    cli_pending *const call = cli_queue_find(&conversation->calls, reply->id);
    cli_pending round = call != NULL ? *call : (cli_pending){.peer = conversation->peer};
    if (is_method(round.method, "initialize") && reply->version.ptr != NULL) {
        cli_report_findings(&conversation->checker, line, NULL);
        conversation->initialized = true;
        conversation->peer.client.revision = reply->revision;
        conversation->peer.has_unknown_revision = reply->revision == ELICIT_REVISION_DEFAULT;
    }
    if (reply->kind == ELICIT_DOCUMENT_INPUTS && !round.peer.has_unknown_revision) {
        round.message = *line;
        cli_check_inputs(&conversation->checker, &round);
        cli_report_findings(&conversation->checker, line, NULL);
        if (reply->envelope == ELICIT_ENVELOPE_RESULT) {
            cli_queue_add(&conversation->rounds, &round);
        }
    }
    if (call != NULL) {
        cli_queue_remove(&conversation->calls, call);
    }
}

static void await_response(cli_conversation *conversation, cli_pending request, elicit_text id) {
    request.key = id;
    request.stage = CLI_OPEN;
    if (id.ptr != NULL && !request.is_unreadable) {
        cli_queue_add(&conversation->requests, &request);
    }
}

static void on_server_call(cli_conversation *conversation, const elicit_outline *call,
                           const cli_document *line) {
    if (call->kind == ELICIT_DOCUMENT_REQUEST && !conversation->peer.has_unknown_revision) {
        cli_pending request = {.message = *line, .peer = conversation->peer};
        cli_check_request(&conversation->checker, &request);
        cli_report_findings(&conversation->checker, line, NULL);
        await_response(conversation, request, call->id);
    } else if (is_method(call->method, "tasks/result")) {
        cli_pending *const task = cli_queue_find(&conversation->tasks, call->task_id);
        if (task != NULL) {
            task->stage = CLI_CLOSED;
            await_response(conversation, *task, call->id);
        }
    }
}

static void on_client_reply(cli_conversation *conversation, const elicit_outline *reply,
                            const cli_document *line) {
    cli_pending *const request = cli_queue_find(&conversation->requests, reply->id);
    if (request == NULL) {
        return;
    }
    cli_check_response(&conversation->checker, request, line->text);
    cli_report_findings(&conversation->checker, line, request);
    if (reply->task_id.ptr != NULL) {
        cli_pending task = *request;
        task.key = reply->task_id;
        cli_queue_add(&conversation->tasks, &task);
    }
    cli_queue_remove(&conversation->requests, request);
}

void cli_conversation_add(cli_conversation *conversation, cli_side sender,
                          const cli_document *line) {
    const elicit_outline outline = cli_check_outline(&conversation->checker, line->text);
    if (conversation->checker.status > ELICIT_UNCHECKED) {
        cli_report_findings(&conversation->checker, line, NULL);
    } else if (outline.envelope == ELICIT_ENVELOPE_CALL) {
        (sender == CLI_CLIENT ? on_client_call : on_server_call)(conversation, &outline, line);
    } else if (outline.envelope != ELICIT_ENVELOPE_NONE) {
        (sender == CLI_CLIENT ? on_client_reply : on_server_reply)(conversation, &outline, line);
    }
}

size_t cli_conversation_forgotten(const cli_conversation *conversation) {
    return conversation->requests.forgotten + conversation->tasks.forgotten +
           conversation->rounds.forgotten;
}

void cli_conversation_free(cli_conversation *conversation) {
    cli_queue_clear(&conversation->calls);
    cli_queue_clear(&conversation->requests);
    cli_queue_clear(&conversation->tasks);
    cli_queue_clear(&conversation->rounds);
    cli_checker_free(&conversation->checker);
}
