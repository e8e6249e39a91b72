/* Where a command that follows live conversations writes their findings and their transcript. */
#ifndef CLI_OUTPUT_REPORT_FILES_H
#define CLI_OUTPUT_REPORT_FILES_H

#include "base/terminal.h"
#include "sink.h"

typedef struct cli_output_file {
    const char *path;
    cli_sink *sink;
} cli_output_file;

/* Set the paths and `appends`, and leave the rest zero. */
typedef struct cli_report_files {
    cli_output_file report;     /* With no path, it is standard error */
    cli_output_file transcript; /* With no path, it has no sink */
    bool appends;
} cli_report_files;

/* False if that failed, which has been reported. They must be closed either way. */
bool cli_report_files_open(cli_report_files *files);

/* Both give false if a write has failed, and closing reports it. A standard error that nobody reads
 * is no failure. */
bool cli_report_files_flush(const cli_report_files *files);
bool cli_report_files_close(cli_report_files *files);

/* Whether standard error takes a short line without blocking. */
bool cli_can_write_error(void);

#endif
