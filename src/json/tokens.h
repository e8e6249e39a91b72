/* jsmn, configured once for the whole library: strict, with parent links, and with no external
 * symbol. Its functions are static, so their code ends up only in the driver, which calls them. */
#ifndef ELICIT_JSON_TOKENS_H
#define ELICIT_JSON_TOKENS_H

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

enum {
    /* jsmn runs on this many tokens and bytes at a time. Each of its quadratic walks stays within
     * one batch, and a document of any size takes the same memory. */
    JSON_BATCH = 64,
    JSON_WINDOW = 512
};

/* Room for the tokens of one batch. */
typedef struct json_batch {
    jsmntok_t tokens[JSON_BATCH];
} json_batch;

#endif
