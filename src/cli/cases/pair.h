/* A generated schema with an answer to it. */
#ifndef CLI_CASES_PAIR_H
#define CLI_CASES_PAIR_H

#include "cases.h"

/* All zero is empty. */
typedef struct cli_pair {
    cli_case form;
    cli_buffer memory; /* For the compiled form */
} cli_pair;

/* As cli_case_draw, for a valid form that it draws first. `answers->schema` is set to that form,
 * and lasts until the next call. The answer's label has the traits of both. */
bool cli_pair_draw(cli_case *out, cli_pair *pair, cli_generator *answers, uint64_t seed,
                   uint32_t index);
void cli_pair_free(cli_pair *pair);

#endif
