#include "pending.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

bool cli_same_text(elicit_text a, elicit_text b) {
    if (a.ptr == NULL || b.ptr == NULL) {
        return a.ptr == b.ptr;
    }
    return a.len == b.len && memcmp(a.ptr, b.ptr, a.len) == 0;
}

static void move_text(elicit_text *text, char **room) {
    if (text->ptr != NULL) {
        text->ptr = memcpy(*room, text->ptr, text->len);
        *room += text->len;
    }
}

void cli_queue_add(cli_queue *queue, const cli_pending *entry) {
    const size_t bytes = entry->key.len + entry->method.len + entry->target.len + entry->state.len +
                         entry->message.text.len;
    cli_pending *const kept = cli_allocate(1, sizeof *kept + bytes);
    char *room = (char *)(kept + 1);
    *kept = *entry;
    move_text(&kept->key, &room);
    move_text(&kept->method, &room);
    move_text(&kept->target, &room);
    move_text(&kept->state, &room);
    move_text(&kept->message.text, &room);
    while (queue->oldest != NULL &&
           (queue->count == CLI_MOST_PENDING || queue->bytes + bytes > CLI_MOST_PENDING_BYTES)) {
        queue->forgotten += queue->oldest->stage != CLI_CLOSED;
        cli_queue_remove(queue, queue->oldest);
    }
    kept->bytes = bytes;
    kept->older = queue->newest;
    kept->newer = NULL;
    *(queue->newest != NULL ? &queue->newest->newer : &queue->oldest) = kept;
    queue->newest = kept;
    queue->count++;
    queue->bytes += bytes;
}

cli_pending *cli_queue_find(const cli_queue *queue, elicit_text key) {
    cli_pending *entry = queue->newest;
    while (entry != NULL && !cli_same_text(entry->key, key)) {
        entry = entry->older;
    }
    return entry;
}

void cli_queue_remove(cli_queue *queue, cli_pending *entry) {
    *(entry == queue->newest ? &queue->newest : &entry->newer->older) = entry->older;
    *(entry == queue->oldest ? &queue->oldest : &entry->older->newer) = entry->newer;
    queue->count--;
    queue->bytes -= entry->bytes;
    free(entry);
}

void cli_queue_clear(cli_queue *queue) {
    while (queue->oldest != NULL) {
        cli_queue_remove(queue, queue->oldest);
    }
}
