/* What the two emitted files agree on: a form, its keywords, and the identifiers of its parts. */
#ifndef CLI_COMMANDS_EMIT_LAYOUT_H
#define CLI_COMMANDS_EMIT_LAYOUT_H

#include "identifiers.h"
#include "report/vocabulary.h"
#include "spelling.h"

#include <elicit/emitted.h>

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
    const char *keyword_table;
    const char *default_bytes; /* The array for the text of its default */

    uint32_t name_offset;             /* In the schema's text */
    elicit_emitted_keyword *keywords; /* Those in force, in the order that the runtime takes */
    uint32_t keyword_count;
    bool has_constraint; /* A keyword besides its type and its options is in force */

    /* These are for a choice, single or multiple. */
    const char *type;         /* NULL for any other field */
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
    elicit_emitted_keyword required; /* All zero if the schema lacks the keyword */
    cli_identifiers identifiers;
} cli_layout;

/* The layout borrows the three arguments. The schema has passed lint with no near miss, so each
 * keyword stands where it seems to. */
cli_layout cli_layout_init(const char *name, const elicit_schema *schema, elicit_text message);
void cli_layout_free(cli_layout *layout);

/* Fills in the identifiers, which cli_layout_init leaves out. */
void cli_layout_name(cli_layout *layout);

elicit_option cli_layout_option(const cli_layout *layout, uint32_t field, uint32_t option);

/* Appends text in which `@` stands for the form's name and `^` for the same in capitals. A `$`
 * comes before a word, such as a parameter, that must differ from that name. */
void cli_add_template(cli_buffer *out, const cli_layout *layout, const char *text);

/* The type of a field's member; for a multiple choice, that of one element. */
const char *cli_member_type(const cli_field_layout *field);

/* Writes NAME.h: the struct and its enums, and the declarations of what NAME.re defines. */
void cli_write_header(cli_buffer *out, const cli_layout *layout);

/* Writes NAME.re: the automata of the form, its tables, its text and its functions. */
void cli_write_grammar(cli_buffer *out, const cli_layout *layout);

/* Writes the part of NAME.re that has the tables of <elicit/emitted.h>, in version 1. */
void cli_write_tables(cli_buffer *out, const cli_layout *layout);

/* Writes the part of NAME.re that has the defaults, and the function that fills them in. */
void cli_write_defaults(cli_buffer *out, const cli_layout *layout);

#endif
