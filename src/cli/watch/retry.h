/* Finds the input_required result that a retry follows. No id links the two. */
#ifndef CLI_WATCH_RETRY_H
#define CLI_WATCH_RETRY_H

#include "checker.h"

/* Checks the retry against each of `rounds` that it could follow, and reports on the best fit. */
void watch_follow_retry(watch_checker *checker, watch_list *rounds, const elicit_outline *call,
                        const cli_document *line);

#endif
