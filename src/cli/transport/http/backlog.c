#include "backlog.h"

#include "base/process.h"
#include "base/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    BEHIND_BYTES = 256 * 1024,
    MOST_BYTES = 2 * ELICIT_MAX_BYTES
};

typedef struct queued_traffic {
    struct queued_traffic *next;
    uint64_t source;
    size_t size;
    cli_traffic traffic;
    char text[]; /* What the traffic points to */
} queued_traffic;

struct cli_backlog {
    cli_http_observer observer;
    cli_remote *remote;
    pthread_t thread;

    pthread_mutex_t lock; /* For the members below */
    pthread_cond_t changed;
    queued_traffic *oldest; /* It stays in the queue while the thread follows it */
    queued_traffic *newest;
    size_t bytes;
    bool is_room_awaited;
    bool is_closing;
};

/* A source that is held back is woken only once the backlog has shrunk by half, or has turned to
 * another source. */
static void remove_oldest(cli_backlog *backlog) {
    queued_traffic *const done = backlog->oldest;
    const bool was_full = backlog->bytes > MOST_BYTES;
    backlog->oldest = done->next;
    backlog->bytes -= done->size;
    if (backlog->is_room_awaited &&
        (was_full || backlog->bytes <= BEHIND_BYTES / 2 || done->next->source != done->source)) {
        backlog->is_room_awaited = false;
        cli_remote_wake(backlog->remote);
    }
    free(done);
}

static void *run_thread(void *argument) {
    cli_backlog *const backlog = argument;
    (void)pthread_mutex_lock(&backlog->lock);
    while (backlog->oldest != NULL || !backlog->is_closing) {
        if (backlog->oldest == NULL) {
            (void)pthread_cond_wait(&backlog->changed, &backlog->lock);
            continue;
        }
        const cli_traffic *const traffic = &backlog->oldest->traffic;
        (void)pthread_mutex_unlock(&backlog->lock);
        cli_observe(&backlog->observer, traffic);
        (void)pthread_mutex_lock(&backlog->lock);
        remove_oldest(backlog);
    }
    (void)pthread_cond_signal(&backlog->changed);
    (void)pthread_mutex_unlock(&backlog->lock);
    return NULL;
}

cli_backlog *cli_backlog_open(const cli_conversation_setup *setup, cli_sink *transcript,
                              cli_remote *remote) {
    cli_backlog *const backlog = cli_allocate(1, sizeof *backlog);
    backlog->observer.sessions = (cli_sessions){.setup = *setup, .transcript = transcript};
    backlog->remote = remote;
    (void)pthread_mutex_init(&backlog->lock, NULL);
    (void)pthread_cond_init(&backlog->changed, NULL);
    return cli_or_exit(cli_start_thread(&backlog->thread, run_thread, backlog) ? backlog : NULL);
}

bool cli_backlog_has_room(cli_backlog *backlog, uint64_t source) {
    (void)pthread_mutex_lock(&backlog->lock);
    const bool has_room = backlog->bytes <= BEHIND_BYTES ||
                          (backlog->bytes <= MOST_BYTES && backlog->oldest->source != source);
    backlog->is_room_awaited |= !has_room;
    (void)pthread_mutex_unlock(&backlog->lock);
    return has_room;
}

static elicit_text with_terminator(const char *string) {
    return (elicit_text){string, string != NULL ? strlen(string) + 1 : 0};
}

static queued_traffic *copy_traffic(uint64_t source, const cli_traffic *traffic) {
    size_t size = sizeof(queued_traffic) + traffic->bytes.len;
    for (cli_head_part part = 0; part < CLI_HEAD_PARTS; part++) {
        size += with_terminator(traffic->head[part]).len;
    }
    queued_traffic *const copy = cli_allocate(1, size);
    char *room = copy->text;
    copy->source = source;
    copy->size = size;
    copy->traffic = *traffic;
    copy->traffic.bytes = cli_copy_text(&room, traffic->bytes);
    for (cli_head_part part = 0; part < CLI_HEAD_PARTS; part++) {
        copy->traffic.head[part] = cli_copy_text(&room, with_terminator(traffic->head[part])).ptr;
    }
    return copy;
}

void cli_backlog_add(cli_backlog *backlog, uint64_t source, const cli_traffic *traffic) {
    queued_traffic *const copy = copy_traffic(source, traffic);
    (void)pthread_mutex_lock(&backlog->lock);
    *(backlog->oldest != NULL ? &backlog->newest->next : &backlog->oldest) = copy;
    backlog->newest = copy;
    backlog->bytes += copy->size;
    (void)pthread_cond_signal(&backlog->changed);
    (void)pthread_mutex_unlock(&backlog->lock);
}

/* Asks the thread to end, and returns whether it gets through the backlog within a second. */
static bool ends_soon(cli_backlog *backlog) {
    struct timespec deadline = {0};
    (void)clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    (void)pthread_mutex_lock(&backlog->lock);
    backlog->is_closing = true;
    (void)pthread_cond_signal(&backlog->changed);
    while (backlog->oldest != NULL &&
           pthread_cond_timedwait(&backlog->changed, &backlog->lock, &deadline) == 0) {
    }
    const bool is_empty = backlog->oldest == NULL;
    (void)pthread_mutex_unlock(&backlog->lock);
    return is_empty;
}

void cli_backlog_close(cli_backlog *backlog) {
    if (!ends_soon(backlog)) {
        cli_restore_signals();
        cli_note("still checking what has passed; another signal ends this with no verdict");
    }
    (void)pthread_join(backlog->thread, NULL);
    cli_http_observer_close(&backlog->observer);
    (void)pthread_cond_destroy(&backlog->changed);
    (void)pthread_mutex_destroy(&backlog->lock);
    free(backlog);
}
