/* Finds the input_required result that a retry follows. No id links the two. */
#ifndef CLI_CONVERSATION_RETRY_H
#define CLI_CONVERSATION_RETRY_H

#include "checker.h"

/* Checks the retry against each of `rounds` that it could follow, and reports on the best fit. */
void cli_follow_retry(cli_checker *checker, cli_queue *rounds, const elicit_outline *call,
                      const cli_document *line);

#endif
