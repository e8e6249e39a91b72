#include "report_files.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_WAITING_BYTES = 16 * 1024 * 1024,
    PATIENCE_SECONDS = 1,
    FOR_OWNER = S_IRUSR | S_IWUSR,
    FOR_ALL = FOR_OWNER | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH
};

struct cli_sink {
    int descriptor;
    bool is_regular;
    FILE *stream; /* It writes to `text` */
    char *text;
    size_t length;
    bool has_thread;
    pthread_t thread;

    pthread_mutex_t lock; /* For the members below */
    pthread_cond_t changed;
    cli_buffer waiting;
    bool is_closing;
    bool is_drained;
    int error;
};

/* The sink closes the descriptor, unless that is a standard one. */
static cli_sink *open_sink(int descriptor) {
    cli_sink *const sink = cli_allocate(1, sizeof *sink);
    struct stat status;
    sink->descriptor = descriptor;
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
    for (size_t done = 0; done < taken.length && error == 0;) {
        const size_t length = piece_length(taken.bytes + done, taken.length - done);
        (void)pthread_mutex_unlock(&sink->lock);
        error = cli_write_all(sink->descriptor, taken.bytes + done, length);
        (void)pthread_mutex_lock(&sink->lock);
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
    sink->is_drained = true;
    (void)pthread_cond_broadcast(&sink->changed);
    (void)pthread_mutex_unlock(&sink->lock);
    return NULL;
}

/* The thread blocks all signals, which are for the main one. */
static void start_thread(cli_sink *sink) {
    sigset_t all;
    sigset_t mask;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_SETMASK, &all, &mask);
    sink->has_thread = pthread_create(&sink->thread, NULL, run_thread, sink) == 0;
    (void)pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

static void hand_over(cli_sink *sink, elicit_text text) {
    if (!sink->has_thread) {
        start_thread(sink);
    }
    if (!sink->has_thread) {
        note_error(sink, ENOMEM);
    } else if (sink->waiting.length > MOST_WAITING_BYTES) {
        note_error(sink, EAGAIN);
    } else {
        cli_buffer_add(&sink->waiting, text);
        (void)pthread_cond_broadcast(&sink->changed);
    }
}

int cli_sink_flush(cli_sink *sink) {
    (void)pthread_mutex_lock(&sink->lock);
    if (fflush(sink->stream) != 0 || ferror(sink->stream)) {
        note_error(sink, ENOMEM);
    } else if (sink->is_regular) {
        note_error(sink, cli_write_all(sink->descriptor, sink->text, sink->length));
    } else if (sink->length > 0) {
        hand_over(sink, (elicit_text){sink->text, sink->length});
    }
    rewind(sink->stream);
    const int error = sink->error;
    (void)pthread_mutex_unlock(&sink->lock);
    return error;
}

/* False if the thread is stuck in a write. */
static bool await_thread(cli_sink *sink) {
    (void)pthread_mutex_lock(&sink->lock);
    sink->is_closing = true;
    (void)pthread_cond_broadcast(&sink->changed);
    for (int waited = 0; !sink->is_drained && waited != ETIMEDOUT;) {
        struct timespec deadline = {0};
        (void)clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec += PATIENCE_SECONDS;
        waited = pthread_cond_timedwait(&sink->changed, &sink->lock, &deadline);
    }
    const bool is_drained = sink->is_drained;
    (void)pthread_mutex_unlock(&sink->lock);
    return is_drained && pthread_join(sink->thread, NULL) == 0;
}

/* Returns as cli_sink_flush does, or EAGAIN if the reader took nothing for a second. */
static int close_sink(cli_sink *sink) {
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

/* A transcript holds answers, so it becomes its owner's alone even if the file was there before. */
static bool open_file(cli_output_file *file, bool appends, mode_t mode, struct stat *status) {
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (appends ? O_APPEND : O_TRUNC);
    const int descriptor = open(file->path, flags, mode);
    const bool is_open =
        descriptor >= 0 && fstat(descriptor, status) == 0 &&
        (mode != FOR_OWNER || !S_ISREG(status->st_mode) || fchmod(descriptor, mode) == 0);
    if (!is_open) {
        cli_error("cannot write to %s: %s", file->path, strerror(errno));
    }
    file->sink = descriptor >= 0 ? open_sink(descriptor) : NULL;
    return is_open;
}

bool cli_report_files_open(cli_report_files *files) {
    struct stat report = {0};
    struct stat transcript = {0};
    if (files->report.path == NULL) {
        files->report.sink = open_sink(STDERR_FILENO);
    } else if (!open_file(&files->report, files->appends, FOR_ALL, &report)) {
        return false;
    }
    files->printer->stream = cli_sink_stream(files->report.sink);
    files->printer->palette = cli_palette_for(files->report.path == NULL ? stderr : NULL);
    if (files->transcript.path != NULL &&
        !open_file(&files->transcript, files->appends, FOR_OWNER, &transcript)) {
        return false;
    }
    if (S_ISREG(report.st_mode) && report.st_dev == transcript.st_dev &&
        report.st_ino == transcript.st_ino) {
        cli_error("%s cannot be both the report and the transcript", files->report.path);
        return false;
    }
    return true;
}

static bool is_failure(const cli_output_file *file, int error) {
    return error != 0 && (file->path != NULL || (error != EAGAIN && error != EPIPE));
}

static bool flush_file(const cli_output_file *file) {
    return file->sink == NULL || !is_failure(file, cli_sink_flush(file->sink));
}

bool cli_report_files_flush(const cli_report_files *files) {
    return flush_file(&files->report) && flush_file(&files->transcript);
}

static bool close_file(cli_output_file *file) {
    const int error = file->sink != NULL ? close_sink(file->sink) : 0;
    file->sink = NULL;
    if (is_failure(file, error) && file->path != NULL) {
        cli_note("cannot write to %s: %s", file->path,
                 error == EAGAIN ? "its reader has stopped" : strerror(error));
    }
    return !is_failure(file, error);
}

bool cli_report_files_close(cli_report_files *files) {
    const bool is_report_written = close_file(&files->report);
    return close_file(&files->transcript) && is_report_written;
}
