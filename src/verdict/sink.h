/* Writes JSON to any destination. Hidden characters are escaped, so it is safe on a terminal too.
 */
#ifndef VERDICT_SINK_H
#define VERDICT_SINK_H

#include <elicit/elicit.h>

/* A destination remembers for itself that a write failed. */
typedef struct json_sink {
    void (*write)(void *destination, elicit_text bytes);
    void *destination;
} json_sink;

/* A terminated string, as it is. */
void sink_put(json_sink sink, const char *syntax);

void sink_put_count(json_sink sink, size_t count);

/* Any bytes, as a JSON string. Each byte that is not UTF-8 becomes U+FFFD. */
void sink_put_string(json_sink sink, elicit_text text);

/* Compact JSON, with its hidden characters escaped, which does not change its value. */
void sink_put_json(json_sink sink, elicit_text json);

#endif
