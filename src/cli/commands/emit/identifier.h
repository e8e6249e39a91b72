/* Makes identifiers from a form's names: safe in C and in C++, and each one different. */
#ifndef CLI_COMMANDS_EMIT_IDENTIFIER_H
#define CLI_COMMANDS_EMIT_IDENTIFIER_H

#include "base/table.h"

/* The identifiers that are taken. All zero has none. It owns each string that it gives. */
typedef struct cli_identifiers {
    cli_table taken;
} cli_identifiers;

/* Appends the words of valid UTF-8 in snake case: "Köln-Süd" and "kolnSud" give `koln_sud`. Text
 * with no letter or digit gives nothing, and long text only its start. */
void cli_add_words(cli_buffer *out, elicit_text text);

/* Appends a string in capitals. */
void cli_add_capitals(cli_buffer *out, const char *string);

/* Whether it is a keyword, a usual macro, or in the style of the names of types or of libelicit. */
bool cli_is_reserved(const char *identifier);

/* Takes the identifier that the format gives, which is ASCII and starts with a letter. One that is
 * reserved gets a `_` after it, and one that is taken gets `_2`, `_3` and so on. */
const char *cli_take_identifier(cli_identifiers *identifiers, const char *format, ...)
    CLI_PRINTF(2, 3);

void cli_identifiers_free(cli_identifiers *identifiers);

#endif
