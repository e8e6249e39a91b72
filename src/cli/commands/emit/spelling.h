/* Spells a form's text in C and in re2c, as literals and comments, where the text stays text. re2c
 * looks for its blocks in the whole file, so their openings are kept out of C's literals and
 * comments too. */
#ifndef CLI_COMMANDS_EMIT_SPELLING_H
#define CLI_COMMANDS_EMIT_SPELLING_H

#include "base/table.h"

enum {
    CLI_LONGEST_LITERAL = 4095 /* The bytes that every C compiler takes in a string */
};

/* A constant expression for any int64_t. */
void cli_add_integer(cli_buffer *out, int64_t integer);

/* `{"text", 4}`: an elicit_text of at most CLI_LONGEST_LITERAL bytes. It may be absent. */
void cli_add_text_literal(cli_buffer *out, elicit_text text);

/* The initializer of a terminated array of char, of any length, on lines of its own. */
void cli_add_array_literal(cli_buffer *out, elicit_text text);

/* A re2c string for the spelling that an elicit_emitted_automaton is given. */
void cli_add_re2c_literal(cli_buffer *out, elicit_text text);

/* The start of the text, on one line, for the inside of a comment. A space must follow it. */
void cli_add_comment_text(cli_buffer *out, elicit_text text);

#endif
