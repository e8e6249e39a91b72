/* Where a command that follows live conversations writes their findings and their transcript. */
#ifndef CLI_OUTPUT_REPORT_FILES_H
#define CLI_OUTPUT_REPORT_FILES_H

#include "printer.h"
#include "sink.h"

typedef struct cli_output_file {
    const char *path;
    cli_sink *sink;
    int descriptor;
    bool is_regular;
    bool is_provisional; /* Opening made it, so closing removes it unless the command has begun */
} cli_output_file;

/* Set the paths, `appends` and `printer`, and leave the rest zero. */
typedef struct cli_report_files {
    cli_output_file report;     /* With no path, it is standard error */
    cli_output_file transcript; /* With no path, it has no sink */
    bool appends;
    cli_printer *printer; /* Once the files are open, it prints to the report */
} cli_report_files;

/* Opening shows that the files can be written, and changes none. Beginning empties them, and
 * follows once nothing else can keep the command from running. Both return false after a reported
 * failure. The files must be closed either way. */
bool cli_report_files_open(cli_report_files *files);
bool cli_report_files_begin(cli_report_files *files);

/* Both give false if a write has failed, and closing reports it. A standard error that nobody reads
 * is no failure. */
bool cli_report_files_flush(const cli_report_files *files);
bool cli_report_files_close(cli_report_files *files);

/* Whether a write has failed. Any thread may ask. */
bool cli_report_files_have_failed(const cli_report_files *files);

#endif
