/* Calls the library on one message at a time, and reports what it finds. */
#ifndef CLI_CONVERSATION_CHECKER_H
#define CLI_CONVERSATION_CHECKER_H

#include "output/printer.h"
#include "pending.h"

typedef struct cli_checker {
    elicit_options options;
    cli_printer printer;
    size_t errors; /* All that were reported */
    size_t warnings;
    size_t elicitations; /* All that were read */

    elicit_status status; /* Of the last check, whose findings are in `report` */
    elicit_report report;
    cli_buffer outline_memory;
    cli_buffer memory;
} cli_checker;

cli_checker cli_checker_init(elicit_options options);
void cli_checker_free(cli_checker *checker);

/* Reports the findings of the last check, if it has any. `against` may be NULL. */
void cli_report_findings(cli_checker *checker, const cli_document *line,
                         const cli_pending *against);

/* Each of these is one check. The outline's text lasts until the next outline. */
elicit_outline cli_check_outline(cli_checker *checker, elicit_text line);
elicit_client cli_check_client(cli_checker *checker, elicit_text line);

/* The message of `pending` is a request, or a reply that holds requests. The second also fills in
 * `state`, which lasts until the next check. */
void cli_check_request(cli_checker *checker, cli_pending *pending);
void cli_check_inputs(cli_checker *checker, cli_pending *pending);

void cli_check_response(cli_checker *checker, const cli_pending *pending, elicit_text line);
void cli_check_retry(cli_checker *checker, const cli_pending *pending, elicit_text line);

/* Gives the retry's state, which lasts until the next check. */
elicit_text cli_check_lone_retry(cli_checker *checker, elicit_text line);

/* Checks a retry for which no state was issued. */
void cli_check_no_state(cli_checker *checker, elicit_text line);

#endif
