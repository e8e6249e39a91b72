#include "report_files.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FOR_OWNER = S_IRUSR | S_IWUSR,
    FOR_ALL = FOR_OWNER | S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH
};

static bool report_failure(const cli_output_file *file) {
    cli_error("cannot write to %s: %s", file->path, strerror(errno));
    return false;
}

/* A file to append to is never removed again, since another process may have opened it too. */
static bool open_file(cli_output_file *file, bool appends, mode_t mode, struct stat *status) {
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (appends ? O_APPEND : 0);
    if (file->path == NULL) {
        return true;
    }
    file->descriptor = appends ? -1 : open(file->path, flags | O_EXCL, mode);
    file->is_provisional = file->descriptor >= 0;
    if (file->descriptor < 0 && (file->descriptor = open(file->path, flags, mode)) < 0) {
        return report_failure(file);
    }
    file->sink = cli_sink_open(file->descriptor, CLI_SINK_WAITS);
    file->is_regular = fstat(file->descriptor, status) == 0 && S_ISREG(status->st_mode);
    return true;
}

bool cli_report_files_open(cli_report_files *files) {
    struct stat report = {0};
    struct stat transcript = {0};
    if (!open_file(&files->report, files->appends, FOR_ALL, &report) ||
        !open_file(&files->transcript, files->appends, FOR_OWNER, &transcript)) {
        return false;
    }
    if (files->report.is_regular && report.st_dev == transcript.st_dev &&
        report.st_ino == transcript.st_ino) {
        cli_error("%s cannot be both the report and the transcript", files->report.path);
        return false;
    }
    if (files->report.path == NULL) {
        files->report.sink = cli_sink_open(STDERR_FILENO, CLI_SINK_DROPS);
    }
    files->printer->stream = cli_sink_stream(files->report.sink);
    files->printer->palette = cli_palette_for(files->report.path == NULL ? stderr : NULL);
    return true;
}

static bool begin_file(cli_output_file *file, bool appends) {
    file->is_provisional = false;
    return appends || !file->is_regular || ftruncate(file->descriptor, 0) == 0 ||
           report_failure(file);
}

/* A transcript holds answers, so it becomes its owner's alone even if the file was there before. */
bool cli_report_files_begin(cli_report_files *files) {
    if (files->transcript.is_regular && fchmod(files->transcript.descriptor, FOR_OWNER) != 0) {
        return report_failure(&files->transcript);
    }
    return begin_file(&files->report, files->appends) &&
           begin_file(&files->transcript, files->appends);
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

static bool has_failed(const cli_output_file *file) {
    return file->sink != NULL && is_failure(file, cli_sink_error(file->sink));
}

bool cli_report_files_have_failed(const cli_report_files *files) {
    return has_failed(&files->report) || has_failed(&files->transcript);
}

static bool close_file(cli_output_file *file) {
    const int error = file->sink != NULL ? cli_sink_close(file->sink) : 0;
    file->sink = NULL;
    if (file->is_provisional) {
        (void)unlink(file->path);
    }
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
