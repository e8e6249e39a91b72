#include "report_files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FOR_OWNER = S_IRUSR | S_IWUSR,
    FOR_ALL = FOR_OWNER | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH
};

bool cli_can_write_error(void) {
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) > 0;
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
    file->sink = descriptor >= 0 ? cli_sink_open(descriptor) : NULL;
    return is_open;
}

bool cli_report_files_open(cli_report_files *files) {
    struct stat report = {0};
    struct stat transcript = {0};
    if (files->report.path == NULL) {
        files->report.sink = cli_sink_open(STDERR_FILENO);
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
    const int error = file->sink != NULL ? cli_sink_close(file->sink) : 0;
    file->sink = NULL;
    if (is_failure(file, error) && file->path != NULL && cli_can_write_error()) {
        cli_error("cannot write to %s: %s", file->path,
                  error == EAGAIN ? "its reader has stopped" : strerror(error));
    }
    return !is_failure(file, error);
}

bool cli_report_files_close(cli_report_files *files) {
    const bool is_report_written = close_file(&files->report);
    return close_file(&files->transcript) && is_report_written;
}
