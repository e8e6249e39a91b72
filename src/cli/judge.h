/* What lint and check share: their options, their memory, and the loop over files. */
#ifndef CLI_JUDGE_H
#define CLI_JUDGE_H

#include "cli.h"
#include "print.h"

#include <elicit/message.h>

typedef struct cli_judge {
    elicit_options options;
    cli_printer printer;
    bool by_line;
    const char *client_file; /* NULL, or where `client` comes from */
    elicit_client client;
    elicit_report report; /* Its array is on the heap */
    cli_buffer memory;    /* For the arena of the current document */
} cli_judge;

/* Judges one document and prints the verdict. */
typedef cli_exit cli_judge_fn(void *context, const cli_document *document);

/* Verdicts go to `stream`. */
cli_judge cli_judge_init(FILE *stream);
void cli_judge_free(cli_judge *judge);

/* Takes the current option if both commands have it. */
bool cli_judge_option(cli_args *args, cli_judge *judge);

/* True if the last call of the library must be made again, with the larger report that this has
 * made: --allow has to see every warning to know whether one is left. */
bool cli_judge_again(cli_judge *judge);

cli_exit cli_judge_print(const cli_judge *judge, const cli_verdict *verdict);

/* Says why a document gets no verdict at all, and gives CLI_EXIT_TROUBLE. */
cli_exit cli_cannot_judge(const cli_document *document, const char *why);

/* Calls `judge_one` on each document of each file. `paths` ends in NULL. */
cli_exit cli_judge_files(const cli_judge *judge, char *const *paths, cli_judge_fn *judge_one,
                         void *context);

#define CLI_JUDGE_HELP                                                                             \
    "  --format text|json   Write text, or one line of JSON for each document\n"                   \
    "  --revision DATE      2025-06-18, 2025-11-25 or 2026-07-28 (the default)\n"                  \
    "  --client FILE        Judge requests as sent to the client of this initialize request\n"     \
    "  --tolerant           Read a schema's near misses, with a warning, as a host would\n"        \
    "  --closed             Refuse fields that the form did not ask for\n"                         \
    "  --null-is-absent     Take null in an answer as a field left out\n"                          \
    "  --deny-warnings      Exit with 1 on a warning\n"                                            \
    "  --allow CODE         Drop the warnings that have this code; may be repeated\n"              \
    "  --lines              Read one document from each line, as for a .jsonl file\n"              \
    "  --stats              Show the bytes of arena that each document took\n"                     \
    "\n"                                                                                           \
    "'-' is standard input. The exit status is 0 if every document is ok, 1 if one is not,\n"      \
    "and 2 on wrong usage, an unreadable file, lines that hold no document, or a document of\n"    \
    "a kind that cannot be judged.\n"

#endif
