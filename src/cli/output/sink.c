#include "sink.h"

#include "base/buffer.h"
#include "base/process.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_WAITING_BYTES = 16 * 1024 * 1024,
    PATIENCE_SECONDS = 5
};

struct cli_sink {
    int descriptor;
    cli_sink_policy policy;
    bool is_regular;
    FILE *stream; /* It writes to `text` */
    char *text;
    size_t length;
    bool has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* For the members below */
    pthread_cond_t changed;
    cli_buffer waiting;
    size_t unwritten; /* Those bytes, and the ones that the thread has taken from there */
    bool is_closing;
    int error;
};

cli_sink *cli_sink_open(int descriptor, cli_sink_policy policy) {
    cli_sink *const sink = cli_allocate(1, sizeof *sink);
    struct stat status;
    sink->descriptor = descriptor;
    sink->policy = policy;
    sink->is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    sink->stream = cli_or_exit(open_memstream(&sink->text, &sink->length));
    (void)pthread_mutex_init(&sink->lock, NULL);
    (void)pthread_cond_init(&sink->changed, NULL);
    return sink;
}

FILE *cli_sink_stream(const cli_sink *sink) {
    return sink->stream;
}

/* Whole lines that a pipe takes in one piece, so that no other writer cuts into one. */
static size_t piece_length(const char *bytes, size_t length) {
    size_t end = length < PIPE_BUF ? length : PIPE_BUF;
    while (end > 0 && bytes[end - 1] != '\n') {
        end--;
    }
    return end > 0 ? end : (length < PIPE_BUF ? length : PIPE_BUF);
}

static void note_error(cli_sink *sink, int error) {
    sink->error = sink->error != 0 ? sink->error : error;
}

/* It is called with the lock held, and lets go of it for each write. */
static void write_waiting(cli_sink *sink) {
    cli_buffer taken = sink->waiting;
    sink->waiting = (cli_buffer){0};
    int error = 0;
    for (size_t done = 0; done < taken.length;) {
        const size_t length = piece_length(taken.bytes + done, taken.length - done);
        (void)pthread_mutex_unlock(&sink->lock);
        error = error != 0 ? error : cli_write_all(sink->descriptor, taken.bytes + done, length);
        (void)pthread_mutex_lock(&sink->lock);
        sink->unwritten -= length;
        (void)pthread_cond_broadcast(&sink->changed);
        done += length;
    }
    note_error(sink, error);
    cli_buffer_free(&taken);
}

static void *run_thread(void *argument) {
    cli_sink *const sink = argument;
    (void)pthread_mutex_lock(&sink->lock);
    while (sink->waiting.length > 0 || !sink->is_closing) {
        if (sink->waiting.length > 0) {
            write_waiting(sink);
        } else {
            (void)pthread_cond_wait(&sink->changed, &sink->lock);
        }
    }
    (void)pthread_mutex_unlock(&sink->lock);
    return NULL;
}

/* Waits, with the lock held, until at most `most` bytes are unwritten. Returns false if it gives
 * up. */
static bool await_reader(cli_sink *sink, size_t most) {
    const bool drops = sink->policy == CLI_SINK_DROPS;
    for (int idle_seconds = 0; sink->unwritten > most;) {
        struct timespec deadline = {0};
        (void)clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec++;
        if (pthread_cond_timedwait(&sink->changed, &sink->lock, &deadline) != ETIMEDOUT) {
            idle_seconds = 0;
        } else if (drops || (cli_is_stopping() && ++idle_seconds == PATIENCE_SECONDS)) {
            return false;
        }
    }
    return true;
}

static bool has_room(cli_sink *sink) {
    return sink->policy == CLI_SINK_DROPS
               ? sink->unwritten <= MOST_WAITING_BYTES
               : sink->error == 0 && await_reader(sink, MOST_WAITING_BYTES);
}

static void hand_over(cli_sink *sink, elicit_text text) {
    if (!sink->has_thread) {
        sink->has_thread = cli_start_thread(&sink->thread, run_thread, sink);
    }
    if (!sink->has_thread) {
        note_error(sink, ENOMEM);
    } else if (!has_room(sink)) {
        note_error(sink, EAGAIN);
    } else {
        cli_buffer_add(&sink->waiting, text);
        sink->unwritten += text.len;
        (void)pthread_cond_broadcast(&sink->changed);
    }
}

int cli_sink_flush(cli_sink *sink) {
    int error = fflush(sink->stream) != 0 || ferror(sink->stream) ? ENOMEM : 0;
    if (error == 0 && sink->is_regular) {
        error = cli_write_all(sink->descriptor, sink->text, sink->length);
    }
    (void)pthread_mutex_lock(&sink->lock);
    if (error == 0 && !sink->is_regular && sink->length > 0) {
        hand_over(sink, (elicit_text){sink->text, sink->length});
    }
    note_error(sink, error);
    (void)pthread_mutex_unlock(&sink->lock);
    rewind(sink->stream);
    return cli_sink_error(sink);
}

int cli_sink_error(cli_sink *sink) {
    (void)pthread_mutex_lock(&sink->lock);
    const int error = sink->error;
    (void)pthread_mutex_unlock(&sink->lock);
    return error;
}

/* False if the thread is stuck in a write. */
static bool await_thread(cli_sink *sink) {
    (void)pthread_mutex_lock(&sink->lock);
    sink->is_closing = true;
    (void)pthread_cond_broadcast(&sink->changed);
    const bool has_given_up = sink->policy == CLI_SINK_WAITS && sink->error == EAGAIN;
    const bool is_drained = !has_given_up && await_reader(sink, 0);
    (void)pthread_mutex_unlock(&sink->lock);
    return is_drained && pthread_join(sink->thread, NULL) == 0;
}

int cli_sink_close(cli_sink *sink) {
    (void)cli_sink_flush(sink);
    (void)fclose(sink->stream);
    free(sink->text);
    if (sink->has_thread && !await_thread(sink)) {
        return EAGAIN; /* The thread keeps the sink until the process ends. */
    }
    if (sink->descriptor > STDERR_FILENO && close(sink->descriptor) != 0) {
        note_error(sink, errno);
    }
    const int error = sink->error;
    (void)pthread_cond_destroy(&sink->changed);
    (void)pthread_mutex_destroy(&sink->lock);
    free(sink);
    return error;
}
