/* Pairs the calls of either side with their replies, by id. */
#include "id.h"
#include "state.h"

void cli_await_reply(cli_conversation *conversation, cli_queue *queue, const cli_rpc *call,
                     cli_pending pending) {
    if (call->id_key.length == 0) {
        return;
    }
    const cli_pending *const earlier = cli_find_call(queue, call);
    if (earlier != NULL && !earlier->is_cancelled) {
        cli_report_cause(&conversation->reporter, &call->origin, CLI_CAUSE_ID_IN_FLIGHT);
    }
    pending.origin = call->origin;
    pending.method = call->outline.method;
    pending.asks_for_task = cli_is_present(&call->body.task);
    pending.awaited = 1;
    cli_queue_add(queue, &conversation->reporter, cli_buffer_text(&call->id_key), &pending);
}

cli_pending *cli_find_call(const cli_queue *queue, const cli_rpc *reply) {
    return cli_queue_find(queue, cli_buffer_text(&reply->id_key));
}

void cli_follow_cancellation(const cli_queue *queue, const cli_rpc *notification) {
    cli_buffer key = {0};
    (void)cli_id_key(&key, notification->channel, &notification->body.request_id);
    cli_pending *const call = cli_queue_find(queue, cli_buffer_text(&key));
    if (call != NULL) {
        call->is_cancelled = true;
        call->awaited = 0;
    }
    cli_buffer_free(&key);
}
