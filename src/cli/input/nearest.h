/* Finds the word that a misspelt one was meant to be. */
#ifndef CLI_INPUT_NEAREST_H
#define CLI_INPUT_NEAREST_H

#include <stddef.h>

typedef struct cli_nearest {
    const char *word;
    const char *best; /* NULL while no candidate is close */
    size_t distance;
} cli_nearest;

/* Makes `candidate` the best if it is close to the word, and closer than any before it. */
void cli_nearest_offer(cli_nearest *nearest, const char *candidate);

#endif
