/* Spells a form's text in C and in re2c: as identifiers, which are safe in C and C++ and all
 * differ, and as literals and comments, where the text stays text. re2c looks for its blocks in the
 * whole file, so their openings are kept out of C's literals and comments too. */
#ifndef CLI_COMMANDS_EMIT_SPELLING_H
#define CLI_COMMANDS_EMIT_SPELLING_H

#include "base/table.h"

/* ---- Identifiers ---- */

/* Appends the words of valid UTF-8 in snake case: "Köln-Süd" and "kolnSud" give `koln_sud`. Text
 * with no letter or digit gives nothing, and long text only its start. */
void cli_add_words(cli_buffer *out, elicit_text text);

/* Appends a string in capitals. */
void cli_add_capitals(cli_buffer *out, const char *string);

/* Whether the identifier is a keyword, a usual macro, or in the style of the names of types or of
 * libelicit. */
bool cli_is_reserved(const char *identifier);

/* Adds the identifier that the format gives to the table, which owns it. It is ASCII and starts
 * with a letter. One that is reserved gets a `_` after it, and one that is taken gets `_2`, `_3`
 * and so on. */
const char *cli_take_identifier(cli_table *identifiers, const char *format, ...) CLI_PRINTF(2, 3);

/* ---- Literals and comments ---- */

enum {
    CLI_LONGEST_LITERAL = 4095 /* The bytes that every C compiler takes in a string */
};

/* `{"text", 4}`: an elicit_text of at most CLI_LONGEST_LITERAL bytes. It may be absent. */
void cli_add_text_literal(cli_buffer *out, elicit_text text);

/* The initializer of a terminated array of char, of any length, on lines of its own. */
void cli_add_array_literal(cli_buffer *out, elicit_text text);

/* A re2c string for the spelling that an elicit_emitted_automaton is given. */
void cli_add_re2c_literal(cli_buffer *out, elicit_text text);

/* The start of the text, on one line, for the inside of a comment. A space must follow it. */
void cli_add_comment_text(cli_buffer *out, elicit_text text);

#endif
