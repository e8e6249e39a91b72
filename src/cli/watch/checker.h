/* Calls the library on one message at a time, and reports what it finds. */
#ifndef CLI_WATCH_CHECKER_H
#define CLI_WATCH_CHECKER_H

#include "pending.h"
#include "print.h"

typedef struct watch_checker {
    elicit_options options;
    cli_printer printer;
    size_t errors; /* All that were reported */
    size_t warnings;
    size_t elicitations; /* All that were read */

    elicit_status status; /* Of the last check, whose findings are in `report` */
    elicit_report report;
    cli_buffer outline_memory;
    cli_buffer memory;
} watch_checker;

watch_checker watch_checker_init(void);
void watch_checker_free(watch_checker *checker);

/* Reports the findings of the last check, if it has any. `against` may be NULL. */
void watch_report(watch_checker *checker, const cli_document *line, const watch_pending *against);

/* Each of these is one check. The outline's text lasts until the next outline. */
elicit_outline watch_outline(watch_checker *checker, elicit_text line);
elicit_client watch_check_client(watch_checker *checker, elicit_text line);

/* The message of `asking` is a request, or a reply that holds requests. The second also fills in
 * `state`, which lasts until the next check. */
void watch_check_request(watch_checker *checker, watch_pending *asking);
void watch_check_inputs(watch_checker *checker, watch_pending *asking);

void watch_check_response(watch_checker *checker, const watch_pending *asking, elicit_text line);
void watch_check_retry(watch_checker *checker, const watch_pending *asking, elicit_text line);

/* Gives the retry's state, which lasts until the next check. */
elicit_text watch_check_lone_retry(watch_checker *checker, elicit_text line);

#endif
