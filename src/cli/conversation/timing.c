/* Follows the order in which calls, their requests and the responses come.
 *
 * Before 2026-07-28 no id links a request to the call that sent it. Over HTTP its stream does.
 * Otherwise the request may belong to any call that was running when it came, so its call has ended
 * only once all of those have. Each loop here tries only the newest entries. That can miss a
 * finding, but cannot make one up. */
#include "state.h"

#include <string.h>

static bool may_have_sent(const cli_pending *call, const cli_pending *request) {
    return call->moment < request->moment &&
           (request->call_line == 0 || request->call_line == call->origin.line);
}

static bool is_form(const cli_pending *request) {
    const cli_compiled *const compiled = request->compiled;
    return compiled != NULL && compiled->request != NULL &&
           compiled->request->kind == ELICIT_REQUEST_FORM;
}

bool cli_is_copy(const cli_followed *request) {
    cli_conversation *const conversation = request->conversation;
    if (!request->is_on_get_stream && request->call_line == 0) {
        return false;
    }
    const uint64_t hash = cli_hash(request->rpc->text) << 1 | request->is_on_get_stream;
    for (size_t i = 0; i < CLI_MOST_CANDIDATES; i++) {
        if (conversation->streamed[i] == (hash ^ 1)) {
            conversation->streamed[i] = 0;
            return true;
        }
    }
    conversation->streamed[conversation->streamed_count++ % CLI_MOST_CANDIDATES] = hash;
    return false;
}

/* The request has a subject only if all the calls that may have sent it have the same one. */
void cli_link_to_calls(cli_followed *request, cli_pending *pending) {
    const cli_subject *subject = NULL;
    bool is_ambiguous = false;
    size_t found = 0;
    pending->moment = request->conversation->moment;
    pending->call_line = request->call_line;
    CLI_EACH_RECENT (call, request, CLI_CALLS) {
        if (call->origin.subject.kind == NULL || call->is_cancelled ||
            !may_have_sent(call, pending)) {
            continue;
        }
        is_ambiguous |= subject != NULL && strcmp(subject->name, call->origin.subject.name) != 0;
        subject = &call->origin.subject;
        found += call->is_running;
        call->unanswered = CLI_CAUSE_NONE; /* The call may now wait for the client again. */
    }
    if (subject != NULL && !is_ambiguous) {
        request->origin.subject = *subject;
    }
    pending->running_calls = request->call_line != 0 ? found : request->conversation->running_calls;
    /* A server asks for roots whenever it likes. */
    if (request->is_on_get_stream && pending->running_calls > 0 &&
        !cli_rpc_is_method(request->rpc, "roots/list")) {
        cli_report(request, CLI_CAUSE_ON_GET_STREAM);
    }
}

/* The response that several calls may have got was probably that of the call which has ended. */
static void forget_shared_answers(const cli_followed *message) {
    CLI_EACH_RECENT (call, message, CLI_CALLS) {
        call->unanswered = call->shares_answer ? CLI_CAUSE_NONE : call->unanswered;
    }
}

/* A reply that could not be read, or whose id nearly matches, may have closed the form. */
static bool is_open_form(const cli_followed *message, const cli_pending *request) {
    return is_form(request) && !request->is_cancelled && request->unanswered != CLI_CAUSE_NEAR_ID &&
           request->moment > message->conversation->unread_at[CLI_CLIENT];
}

void cli_end_call(const cli_followed *message, cli_pending *call) {
    const bool is_reply = message->origin.sender == CLI_SERVER;
    if (!call->is_running) {
        return;
    }
    call->is_running = false;
    message->conversation->running_calls--;
    if (call->shares_answer) {
        forget_shared_answers(message);
    }
    CLI_EACH_RECENT (request, message, CLI_REQUESTS) {
        if (request->running_calls == 0 || !may_have_sent(call, request)) {
            continue;
        }
        if (is_reply && message->rpc->outline.task_id.ptr != NULL) {
            request->running_calls = 0; /* The call goes on as a task, whose end is not followed. */
        } else if (--request->running_calls == 0) {
            request->late_accept =
                is_reply ? CLI_CAUSE_ACCEPT_AFTER_REPLY : CLI_CAUSE_ACCEPT_AFTER_CANCEL;
            if (is_reply && is_open_form(message, request)) {
                cli_report(message, CLI_CAUSE_FORM_LEFT_OPEN);
            }
        }
    }
}

void cli_follow_cancellation(const cli_followed *notification) {
    cli_pending *const call = cli_find_cancelled(notification);
    if (call != NULL) {
        call->is_cancelled = true;
        call->awaited = 0;
        cli_count_outcome(notification, call, CLI_WITHDRAWN);
        cli_end_call(notification, call);
    }
}

/* A response may cross the withdrawal of its request. That matters if it holds an answer, or comes
 * so late that the client cannot have closed the form. `serve` ends a call a second after its
 * withdrawal, and only that second case shows a fault of its host. */
static cli_cause late_cause(const cli_followed *response, const cli_pending *request) {
    const elicit_text action = response->rpc->payload.action.string;
    const bool has_call_ended = request->late_accept != CLI_CAUSE_NONE;
    const bool accepts = cli_is_word(action, "accept");
    if (!is_form(request) || action.ptr == NULL) {
        return CLI_CAUSE_NONE;
    }
    if (request->is_cancelled && request->late_accept != CLI_CAUSE_ACCEPT_AFTER_CANCEL) {
        return has_call_ended || (accepts && !response->conversation->setup.tests_host)
                   ? CLI_CAUSE_AFTER_WITHDRAWAL
                   : CLI_CAUSE_NONE;
    }
    return accepts ? request->late_accept : CLI_CAUSE_NONE;
}

bool cli_is_in_time(const cli_followed *response, const cli_pending *request) {
    const cli_cause late = late_cause(response, request);
    if (late != CLI_CAUSE_NONE) {
        cli_report(response, late);
    }
    if (request->is_cancelled || request->late_accept != CLI_CAUSE_NONE) {
        return false;
    }
    /* A call with another request still open waits for the client, and owes no reply yet. */
    CLI_EACH_RECENT (other, response, CLI_REQUESTS) {
        if (other != request && other->awaited > 0 && other->running_calls > 0 &&
            other->call_line == request->call_line) {
            return true;
        }
    }
    CLI_EACH_RECENT (call, response, CLI_CALLS) {
        if (request->running_calls > 0 && call->is_running && may_have_sent(call, request)) {
            call->unanswered = CLI_CAUSE_NO_REPLY;
            call->shares_answer = request->running_calls > 1;
        }
    }
    return true;
}
