/* The queues of a conversation, and the pairing of calls with their replies by id. */
#include "state.h"

static void forget_oldest(cli_queue *queue, cli_reporter *reporter) {
    cli_pending *const oldest = (void *)queue->table.oldest;
    for (size_t i = 0; oldest->compiled != NULL && i < oldest->awaited; i++) {
        cli_report_cause(reporter, &oldest->origin, CLI_CAUSE_FORGOTTEN);
    }
    queue->is_incomplete = true;
    cli_queue_remove(queue, oldest);
}

cli_pending *cli_queue_add(cli_queue *queue, cli_reporter *reporter, elicit_text key,
                           const cli_pending *pending) {
    cli_pending *const replaced = cli_queue_find(queue, key);
    if (replaced != NULL) {
        cli_queue_remove(queue, replaced);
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
    while (queue->table.count > CLI_MOST_PENDING ||
           (queue->bytes > CLI_MOST_PENDING_BYTES && queue->table.count > 1)) {
        forget_oldest(queue, reporter);
    }
    return kept;
}

cli_pending *cli_queue_find(const cli_queue *queue, elicit_text key) {
    return key.ptr != NULL ? cli_table_find(&queue->table, key) : NULL;
}

void cli_queue_remove(cli_queue *queue, cli_pending *pending) {
    queue->bytes -= pending->bytes;
    cli_compiled_release(pending->compiled);
    cli_table_remove(&queue->table, &pending->entry);
}

void cli_queue_report_unanswered(const cli_queue *queue, cli_reporter *reporter) {
    for (const cli_entry *entry = queue->table.oldest; entry != NULL; entry = entry->newer) {
        const cli_pending *const pending = (const void *)entry;
        for (size_t i = 0; pending->unanswered != CLI_CAUSE_NONE && i < pending->awaited; i++) {
            cli_report_detail(reporter, &pending->origin, pending->unanswered,
                              elicit_string(pending->near_reply));
        }
    }
}

void cli_queue_free(cli_queue *queue) {
    for (cli_entry *entry = queue->table.oldest; entry != NULL; entry = entry->newer) {
        const cli_pending *const pending = (void *)entry;
        cli_compiled_release(pending->compiled);
    }
    cli_table_free(&queue->table);
}

/* A call waits under its channel and its id. The caller frees the key. */
static cli_buffer call_key(uint64_t channel, const cli_id *id) {
    cli_buffer key = {0};
    cli_key_add_number(&key, channel);
    cli_buffer_add(&key, cli_buffer_text(&id->key));
    return key;
}

static cli_pending *find_by_id(const cli_queue *queue, uint64_t channel, const cli_id *id) {
    cli_buffer key = call_key(channel, id);
    cli_pending *const call = cli_queue_find(queue, cli_buffer_text(&key));
    cli_buffer_free(&key);
    return call;
}

void cli_await_reply(cli_queue *queue, cli_reporter *reporter, const cli_followed *call,
                     cli_pending pending) {
    if (call->rpc->id_key.key.length == 0) {
        return;
    }
    cli_buffer key = call_key(call->channel, &call->rpc->id_key);
    const cli_pending *const earlier = cli_queue_find(queue, cli_buffer_text(&key));
    if (earlier != NULL && !earlier->is_cancelled) {
        cli_report_cause(reporter, &call->origin, CLI_CAUSE_ID_IN_FLIGHT);
    }
    pending.origin = call->origin;
    pending.method = call->rpc->outline.method;
    pending.id_key = cli_buffer_text(&call->rpc->id_key.key);
    pending.asks_for_task = cli_is_present(&call->rpc->payload.task);
    pending.awaited = 1;
    cli_queue_add(queue, reporter, cli_buffer_text(&key), &pending);
    cli_buffer_free(&key);
}

cli_pending *cli_find_call(const cli_queue *queue, const cli_followed *reply) {
    return find_by_id(queue, reply->channel, &reply->rpc->id_key);
}

cli_range cli_find_near_calls(const cli_queue *queue, const cli_followed *reply) {
    const cli_id *const id = &reply->rpc->id_key;
    cli_buffer key = call_key(reply->channel, id);
    const elicit_text prefix = {key.bytes, key.length - id->key.length + id->near_length};
    const cli_range near =
        id->near_length > 0 ? cli_table_range(&queue->table, prefix) : (cli_range){0};
    cli_buffer_free(&key);
    return near;
}

bool cli_repeats_id(const cli_pending *round, const cli_followed *retry) {
    return round->id_key.len > 0 &&
           cli_same_text(round->id_key, cli_buffer_text(&retry->rpc->id_key.key));
}

void cli_follow_cancellation(const cli_queue *queue, const cli_followed *notification) {
    cli_id id = cli_id_of(&notification->rpc->payload.request_id);
    cli_pending *const call = find_by_id(queue, notification->channel, &id);
    if (call != NULL) {
        call->is_cancelled = true;
        call->awaited = 0;
    }
    cli_buffer_free(&id.key);
}
