/* What the two emitted files agree on: a form, and the identifiers of its parts. */
#ifndef CLI_COMMANDS_EMIT_LAYOUT_H
#define CLI_COMMANDS_EMIT_LAYOUT_H

#include "identifier.h"

#include <elicit/form.h>

/* The first words of each emitted file. */
#define CLI_EMITTED_MARK "/* Written by `mcp-elicit emit`."

/* The parts of an elicit_emitted_words. */
typedef struct cli_word_tables {
    const char *words;
    const char *automaton;
    const char *texts;
    const char *guesses;
} cli_word_tables;

typedef struct cli_field_layout {
    elicit_field field;
    const char *member;
    const char *presence; /* NULL if the field is required */
    const char *keywords;

    /* These are NULL unless the field is a choice, single or multiple. */
    const char *type;
    const char **enumerators; /* One for each option */
    const char *spare;        /* The enumerator for no option, or for the count of options */
    cli_word_tables options;
} cli_field_layout;

typedef struct cli_layout {
    const char *name;
    const elicit_schema *schema; /* Compiled from compact text */
    elicit_text message;         /* Absent unless the form came in a request */
    cli_word_tables names;
    cli_field_layout *fields;
    uint32_t field_count;
    cli_identifiers identifiers;
} cli_layout;

/* It borrows the three arguments. */
cli_layout cli_layout_init(const char *name, const elicit_schema *schema, elicit_text message);
void cli_layout_free(cli_layout *layout);

elicit_option cli_layout_option(const cli_layout *layout, uint32_t field, uint32_t option);

/* Appends text in which `@` stands for the form's name and `^` for the same in capitals. A `$`
 * comes before a word, such as a parameter, that must differ from that name. */
void cli_add_template(cli_buffer *out, const cli_layout *layout, const char *text);

#endif
