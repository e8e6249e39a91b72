/* What the commands that follow conversations share: their flags, the printing of findings, and
 * whether the conversations pass. */
#ifndef CLI_COMMANDS_GATE_H
#define CLI_COMMANDS_GATE_H

#include "command.h"
#include "conversation/conversation.h"
#include "output/report_files.h"

/* Set `options`, and leave the rest zero. A gate must not move once it has given a setup. */
typedef struct cli_gate {
    elicit_options options;
    cli_printer printer;
    cli_report_files files; /* All zero for `judge`, which prints to standard output */
    cli_tally tally;        /* Without `is_gate`, all conversations pass */
    bool fails_on_warning;
} cli_gate;

enum {
    CLI_FLAG_FAIL_ON = CLI_FLAG_OWN,
    CLI_FLAG_REPORT,
    CLI_FLAG_RECORD,
    CLI_FLAG_APPEND,
    CLI_FLAG_AFTER_GATE /* A command with a gate numbers its own from here */
};

#define CLI_GATE_ROWS                                                                              \
    CLI_FLAG_WITH_VALUE("fail-on", CLI_FLAG_FAIL_ON), CLI_FORMAT_ROW, CLI_ALLOW_ROW,               \
        CLI_LIBRARY_ROWS, CLI_PORTABLE_ROW

/* For a command that follows live conversations. */
#define CLI_FILE_ROWS                                                                              \
    CLI_FLAG_WITH_VALUE("report", CLI_FLAG_REPORT),                                                \
        CLI_FLAG_WITH_VALUE("record", CLI_FLAG_RECORD), CLI_FLAG("append", CLI_FLAG_APPEND)

/* The help of CLI_GATE_ROWS, except --fail-on. */
#define CLI_GATE_HELP                                                                              \
    "  --format text|json       Write text, or one line of JSON for each message with findings\n"  \
    "  --allow CODE             Drop the warnings that have this code; may be repeated\n"          \
    "  --revision DATE          The revision until the conversation names one\n"                   \
    "  --tolerant               Take a schema's near misses as warnings, as a host would\n"        \
    "  --portable               Also warn of valid forms that known hosts mishandle\n"             \
    "  --closed                 Refuse fields that the form did not ask for\n"                     \
    "  --null-is-absent         Take null in an answer as a field left out\n"

/* Applies the current flag, which is one of CLI_GATE_ROWS or CLI_FILE_ROWS. */
void cli_gate_apply_flag(cli_gate *gate, const cli_args *args);

/* Follows the last flag of a command that has files, and makes them ready to be opened. */
void cli_gate_end_flags(cli_gate *gate, const cli_args *args);

/* The value of the current flag, which names a file to write and may not be '-'. */
const char *cli_output_path(const cli_args *args);

/* For a conversation whose findings the gate counts and prints. */
cli_conversation_setup cli_gate_setup(cli_gate *gate);

/* Follows the last conversation: prints the last findings, and gives whether all passed. */
bool cli_gate_close(cli_gate *gate);

/* Appends how many elicitations ended in each way. */
void cli_gate_add_outcomes(cli_buffer *line, const cli_gate *gate);

/* Returns the verdict of `watch` or `judge` with those counts, for the caller to free. */
cli_buffer cli_gate_closing_line(const cli_gate *gate, const char *command, bool passes);

#endif
