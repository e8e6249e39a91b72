/* What the command knows of the codes, besides their rows. */
#ifndef CLI_BASE_CODES_H
#define CLI_BASE_CODES_H

#include <elicit/elicit.h>

/* `bad-keyword` is an error, but two of its cases are near misses. */
static inline bool cli_can_be_near_miss(elicit_code code) {
    return elicit_explain(code)->level == ELICIT_LEVEL_NEAR_MISS || code == ELICIT_CODE_BAD_KEYWORD;
}

#endif
