#include "conversation.h"

#include "retry.h"

static bool is_method(elicit_text method, const char *name) {
    return watch_same(method, elicit_string(name));
}

/* A declaration that cannot be read is one finding, and not one more for each later request. */
static watch_terms read_terms(watch_checker *checker, const elicit_outline *call,
                              const cli_document *line) {
    watch_terms terms = {watch_check_client(checker, line->text), true,
                         call->version.ptr != NULL && call->revision == ELICIT_REVISION_DEFAULT};
    if (checker->status > ELICIT_UNCHECKED) {
        terms.client.revision = call->revision;
        terms.client.capabilities = ELICIT_CAN_FORM | ELICIT_CAN_URL | ELICIT_CAN_SAMPLING |
                                    ELICIT_CAN_SAMPLING_TOOLS | ELICIT_CAN_ROOTS;
    }
    return terms;
}

static watch_terms follow_terms(watch_conversation *talk, const elicit_outline *call,
                                const cli_document *line) {
    const bool initializes = is_method(call->method, "initialize");
    if (!initializes && call->version.ptr == NULL) {
        return talk->terms;
    }
    if (!initializes && call->revision == ELICIT_REVISION_DEFAULT && !talk->terms.is_foreign) {
        watch_report(&talk->checker, line, NULL);
    }
    const watch_terms terms = read_terms(&talk->checker, call, line);
    /* What `initialize` offers may be unknown: the server's reply decides. */
    if (!terms.is_foreign) {
        watch_report(&talk->checker, line, NULL);
    }
    if (initializes || !talk->initialized) {
        talk->terms = terms;
    }
    return terms;
}

static void on_client_call(watch_conversation *talk, const elicit_outline *call,
                           const cli_document *line) {
    if (call->id.ptr == NULL) {
        return;
    }
    const watch_terms terms = follow_terms(talk, call, line);
    watch_list_add(&talk->calls, &(watch_pending){.key = call->id,
                                                  .method = call->method,
                                                  .target = call->target,
                                                  .terms = terms});
    if (call->kind == ELICIT_DOCUMENT_RETRY && !terms.is_foreign) {
        watch_follow_retry(&talk->checker, &talk->rounds, call, line);
    }
}

static void on_server_reply(watch_conversation *talk, const elicit_outline *reply,
                            const cli_document *line) {
    watch_pending *const call = watch_list_find(&talk->calls, reply->id);
    watch_pending round = call != NULL ? *call : (watch_pending){.terms = talk->terms};
    if (is_method(round.method, "initialize") && reply->version.ptr != NULL) {
        watch_report(&talk->checker, line, NULL);
        talk->initialized = true;
        talk->terms.client.revision = reply->revision;
        talk->terms.is_foreign = reply->revision == ELICIT_REVISION_DEFAULT;
    }
    if (reply->kind == ELICIT_DOCUMENT_INPUTS && !round.terms.is_foreign) {
        round.message = *line;
        watch_check_inputs(&talk->checker, &round);
        watch_report(&talk->checker, line, NULL);
        if (reply->envelope == ELICIT_ENVELOPE_RESULT) {
            watch_list_add(&talk->rounds, &round);
        }
    }
    if (call != NULL) {
        watch_list_remove(&talk->calls, call);
    }
}

static void await_response(watch_conversation *talk, watch_pending request, elicit_text id) {
    request.key = id;
    request.stage = WATCH_OPEN;
    if (id.ptr != NULL && !request.is_unreadable) {
        watch_list_add(&talk->requests, &request);
    }
}

static void on_server_call(watch_conversation *talk, const elicit_outline *call,
                           const cli_document *line) {
    if (call->kind == ELICIT_DOCUMENT_REQUEST && !talk->terms.is_foreign) {
        watch_pending request = {.message = *line, .terms = talk->terms};
        watch_check_request(&talk->checker, &request);
        watch_report(&talk->checker, line, NULL);
        await_response(talk, request, call->id);
    } else if (is_method(call->method, "tasks/result")) {
        watch_pending *const task = watch_list_find(&talk->tasks, call->task_id);
        if (task != NULL) {
            task->stage = WATCH_CLOSED;
            await_response(talk, *task, call->id);
        }
    }
}

static void on_client_reply(watch_conversation *talk, const elicit_outline *reply,
                            const cli_document *line) {
    watch_pending *const request = watch_list_find(&talk->requests, reply->id);
    if (request == NULL) {
        return;
    }
    watch_check_response(&talk->checker, request, line->text);
    watch_report(&talk->checker, line, request);
    if (reply->task_id.ptr != NULL) {
        watch_pending task = *request;
        task.key = reply->task_id;
        watch_list_add(&talk->tasks, &task);
    }
    watch_list_remove(&talk->requests, request);
}

void watch_observe(void *context, watch_side sender, const cli_document *line) {
    watch_conversation *const talk = context;
    const elicit_outline outline = watch_outline(&talk->checker, line->text);
    if (talk->checker.status > ELICIT_UNCHECKED) {
        watch_report(&talk->checker, line, NULL);
    } else if (outline.envelope == ELICIT_ENVELOPE_CALL) {
        (sender == WATCH_CLIENT ? on_client_call : on_server_call)(talk, &outline, line);
    } else if (outline.envelope != ELICIT_ENVELOPE_NONE) {
        (sender == WATCH_CLIENT ? on_client_reply : on_server_reply)(talk, &outline, line);
    }
}

size_t watch_forgotten(const watch_conversation *talk) {
    return talk->requests.forgotten + talk->tasks.forgotten + talk->rounds.forgotten;
}

void watch_conversation_free(watch_conversation *talk) {
    watch_list_clear(&talk->calls);
    watch_list_clear(&talk->requests);
    watch_list_clear(&talk->tasks);
    watch_list_clear(&talk->rounds);
    watch_checker_free(&talk->checker);
}
