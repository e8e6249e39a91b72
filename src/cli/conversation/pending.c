/* The queues of a conversation, and the pairing of calls with their replies by id. */
#include "state.h"

/* Reports a cause in an earlier message, once for each response that it awaits. */
static void report_awaited(cli_followed message, const cli_pending *pending, cli_cause cause,
                           const char *detail) {
    message.origin = pending->origin;
    for (size_t i = 0; cause != CLI_CAUSE_NONE && i < pending->awaited; i++) {
        cli_report_detail(&message, cause, elicit_string(detail));
    }
}

void cli_remember(const cli_followed *message, cli_queue_name name, elicit_text key,
                  const cli_pending *pending) {
    cli_queue *const queue = cli_queue_of(message, name);
    cli_tally *const tally = message->conversation->setup.tally;
    cli_pending *const replaced = cli_recall(message, name, key);
    if (replaced != NULL) {
        cli_forget(message, name, replaced);
    }
    const size_t size = sizeof *pending + pending->method.len + pending->target.len +
                        pending->id_key.len + pending->origin.pointer.len;
    cli_pending *const kept = cli_table_add(&queue->table, key, size);
    const cli_entry entry = kept->entry;
    char *room = (char *)(kept + 1);
    *kept = *pending;
    kept->entry = entry;
    kept->origin.pointer = cli_copy_text(&room, pending->origin.pointer);
    kept->method = cli_copy_text(&room, pending->method);
    kept->target = cli_copy_text(&room, pending->target);
    kept->id_key = cli_copy_text(&room, pending->id_key);
    kept->bytes = size + key.len;
    if (kept->compiled != NULL) {
        kept->compiled->references++;
        kept->bytes += kept->compiled->bytes;
    }
    queue->bytes += kept->bytes;
    tally->pending_bytes += kept->bytes;
    message->conversation->running_calls += kept->is_running;
    while (queue->table.count > CLI_MOST_PENDING ||
           (queue->bytes > CLI_MOST_PENDING_BYTES && queue->table.count > 1) ||
           (tally->pending_bytes > CLI_MOST_BYTES_IN_ALL && queue->table.count > 0)) {
        cli_pending *const oldest = (void *)queue->table.oldest;
        report_awaited(*message, oldest,
                       oldest->compiled != NULL ? CLI_CAUSE_FORGOTTEN : CLI_CAUSE_NONE, "");
        queue->is_incomplete = true;
        cli_forget(message, name, oldest);
    }
}

cli_pending *cli_recall(const cli_followed *message, cli_queue_name name, elicit_text key) {
    return key.ptr != NULL ? cli_table_find(&cli_queue_of(message, name)->table, key) : NULL;
}

void cli_forget(const cli_followed *message, cli_queue_name name, cli_pending *pending) {
    cli_queue_of(message, name)->bytes -= pending->bytes;
    message->conversation->setup.tally->pending_bytes -= pending->bytes;
    message->conversation->running_calls -= pending->is_running;
    cli_compiled_release(pending->compiled);
    cli_table_remove(&cli_queue_of(message, name)->table, &pending->entry);
}

void cli_report_unanswered(const cli_followed *message) {
    for (cli_queue_name name = 0; name < CLI_QUEUES; name++) {
        CLI_EACH (const cli_pending, pending, &cli_queue_of(message, name)->table) {
            /* A message that could not be read has its own finding, and may have been the reply. */
            if (name != CLI_CALLS ||
                pending->moment > message->conversation->unread_at[CLI_SERVER]) {
                report_awaited(*message, pending, pending->unanswered, pending->near_reply);
            }
        }
    }
}

/* A call waits under its channel and its id. The caller frees the key. */
static cli_buffer call_key(uint64_t channel, const cli_id *id) {
    cli_buffer key = {0};
    cli_key_add_number(&key, channel);
    cli_buffer_add(&key, cli_buffer_text(&id->key));
    return key;
}

static cli_pending *find_by_id(const cli_followed *message, cli_side caller, const cli_id *id) {
    cli_buffer key = call_key(message->channel, id);
    cli_pending *const call =
        cli_recall(message, caller == CLI_CLIENT ? CLI_CALLS : CLI_REQUESTS, cli_buffer_text(&key));
    cli_buffer_free(&key);
    return call;
}

void cli_await_reply(const cli_followed *call, cli_pending pending) {
    const cli_queue_name name = call->origin.sender == CLI_CLIENT ? CLI_CALLS : CLI_REQUESTS;
    if (call->rpc->id_key.key.length == 0) {
        return;
    }
    cli_buffer key = call_key(call->channel, &call->rpc->id_key);
    const cli_pending *const earlier = cli_recall(call, name, cli_buffer_text(&key));
    if (earlier != NULL && !earlier->is_cancelled) {
        cli_report(call, CLI_CAUSE_ID_IN_FLIGHT);
    }
    pending.origin = call->origin;
    pending.method = call->rpc->outline.method;
    pending.id_key = cli_buffer_text(&call->rpc->id_key.key);
    pending.asks_for_task = cli_is_present(&call->rpc->payload.task);
    pending.awaited = 1;
    pending.moment = call->conversation->moment;
    cli_remember(call, name, cli_buffer_text(&key), &pending);
    cli_buffer_free(&key);
}

cli_pending *cli_find_call(const cli_followed *reply) {
    return find_by_id(reply, reply->origin.sender == CLI_CLIENT ? CLI_SERVER : CLI_CLIENT,
                      &reply->rpc->id_key);
}

cli_pending *cli_find_own_call(const cli_followed *call) {
    return find_by_id(call, call->origin.sender, &call->rpc->id_key);
}

cli_range cli_find_near_calls(const cli_followed *reply) {
    const cli_id *const id = &reply->rpc->id_key;
    cli_buffer key = call_key(reply->channel, id);
    const elicit_text prefix = {key.bytes, key.length - id->key.length + id->near_length};
    const cli_range near = id->near_length > 0
                               ? cli_table_range(&cli_queue_of(reply, CLI_REQUESTS)->table, prefix)
                               : (cli_range){0};
    cli_buffer_free(&key);
    return near;
}

bool cli_repeats_id(const cli_pending *round, const cli_followed *retry) {
    return round->id_key.len > 0 &&
           cli_same_text(round->id_key, cli_buffer_text(&retry->rpc->id_key.key));
}

/* Returns NULL unless just one recent call has the id, on whatever channel. */
static cli_pending *only_call_with(const cli_followed *message, const cli_id *id) {
    cli_pending *found = NULL;
    size_t count = 0;
    CLI_EACH_RECENT (call, message, CLI_CALLS) {
        if (!call->is_cancelled && cli_same_text(call->id_key, cli_buffer_text(&id->key))) {
            found = call;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* A client with no session sends a cancellation apart from its call, and so on no channel. */
cli_pending *cli_find_cancelled(const cli_followed *notification) {
    cli_id id = cli_id_of(&notification->rpc->payload.request_id);
    cli_pending *call = find_by_id(notification, notification->origin.sender, &id);
    if (call == NULL && notification->origin.sender == CLI_CLIENT && notification->channel == 0) {
        call = only_call_with(notification, &id);
    }
    cli_buffer_free(&id.key);
    return call;
}

void cli_count_outcome(const cli_followed *message, cli_pending *request, cli_outcome outcome) {
    message->conversation->setup.tally->outcomes[outcome] += request->needs_outcome;
    request->needs_outcome = false;
}

cli_outcome cli_outcome_of(elicit_text action) {
    static const char *const actions[] = {
        [CLI_ACCEPTED] = "accept", [CLI_DECLINED] = "decline", [CLI_CANCELLED] = "cancel"};
    for (cli_outcome outcome = CLI_ACCEPTED; outcome <= CLI_CANCELLED; outcome++) {
        if (cli_is_word(action, actions[outcome])) {
            return outcome;
        }
    }
    return CLI_FAILED;
}
