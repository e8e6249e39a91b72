/* Where a command that follows live conversations writes their findings and their transcript. */
#ifndef CLI_OUTPUT_REPORT_FILES_H
#define CLI_OUTPUT_REPORT_FILES_H

#include "printer.h"

/* Output that never holds up its writer, for a process that must go on relaying. A regular file is
 * written at once. Anything else may have a reader that stops, so a thread writes it. */
typedef struct cli_sink cli_sink;

/* What is written here goes out at the next flush. */
FILE *cli_sink_stream(const cli_sink *sink);

/* Returns 0, or the errno of the first failure, which is EAGAIN if the reader fell 16 MiB behind.
 */
int cli_sink_flush(cli_sink *sink);

typedef struct cli_output_file {
    const char *path;
    cli_sink *sink;
} cli_output_file;

/* Set the paths, `appends` and `printer`, and leave the rest zero. */
typedef struct cli_report_files {
    cli_output_file report;     /* With no path, it is standard error */
    cli_output_file transcript; /* With no path, it has no sink */
    bool appends;
    cli_printer *printer; /* Once the files are open, it prints to the report */
} cli_report_files;

/* False if that failed, which has been reported. They must be closed either way. */
bool cli_report_files_open(cli_report_files *files);

/* Both give false if a write has failed, and closing reports it. A standard error that nobody reads
 * is no failure. */
bool cli_report_files_flush(const cli_report_files *files);
bool cli_report_files_close(cli_report_files *files);

#endif
