/* The tools of a thermostat. Each asks one form, and acts on its answer. */
#ifndef TOOLS_H
#define TOOLS_H

#include <elicit/write.h>

/* A message that holds an answer: a retry if there is a key, and otherwise a reply. */
typedef struct response {
    elicit_text json;
    elicit_text key;
    elicit_arena *arena;
} response;

typedef enum outcome {
    OUTCOME_DONE,
    OUTCOME_NO_CONSENT, /* A decline, a cancel, an error, or an accept that says no */
    OUTCOME_INVALID
} outcome;

typedef struct tool {
    const char *name;        /* It needs no escaping, */
    const char *description; /* and nor does this */
    const elicit_text *request;
    outcome (*act)(const response *in);
} tool;

enum {
    TOOL_COUNT = 3
};

extern const tool tools[TOOL_COUNT];

#endif
