/* Finds a field's option by what a person types, without a pass over all of them. */
#ifndef CLI_COMMANDS_ASK_OPTION_INDEX_H
#define CLI_COMMANDS_ASK_OPTION_INDEX_H

#include "field.h"

typedef struct ask_option_name {
    elicit_text text;
    uint32_t option; /* ELICIT_NO_INDEX if several options have this name */
} ask_option_name;

typedef struct ask_option_index {
    uint32_t option_count;
    bool is_numbered;
    ask_option_name *values; /* Sorted by their bytes */
    ask_option_name *words;  /* The labels and values, sorted in any case, each once */
    size_t word_count;
} ask_option_index;

ask_option_index ask_index_options(const ask_field *field);
void ask_option_index_free(ask_option_index *index);

/* By its number, its exact value, or a label or value that only one option has in any case.
 * Otherwise ELICIT_NO_INDEX. */
uint32_t ask_find_option(const ask_option_index *index, elicit_text typed);

#endif
