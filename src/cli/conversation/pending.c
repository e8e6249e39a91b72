#include "pending.h"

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
