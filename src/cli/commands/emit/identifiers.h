/* Makes identifiers of a form's names and options. They are safe in C and C++, and all differ.
 *
 * An edit of a form must not change what an identifier means. So none depends on the order of the
 * form, and an identifier that two things want goes to neither: each gets it with a hash of its own
 * text. To learn which those are, the caller asks for all its identifiers twice. */
#ifndef CLI_COMMANDS_EMIT_IDENTIFIERS_H
#define CLI_COMMANDS_EMIT_IDENTIFIERS_H

#include "base/table.h"

/* Appends the words of valid UTF-8 in snake case: "Köln-Süd" and "kolnSud" give `koln_sud`, and
 * "-5" gives `minus_5`. Where text is too long to keep whole, or has no words, a hash of it
 * follows. */
void cli_add_words(cli_buffer *out, elicit_text text);

/* Appends a string in capitals. */
void cli_add_capitals(cli_buffer *out, const char *string);

/* Whether the identifier is a keyword, a usual macro, or in the style of the names of types or of
 * libelicit. */
bool cli_is_reserved(const char *identifier);

/* All zero is empty, and in its first round. */
typedef struct cli_identifiers {
    cli_table table; /* It owns the identifiers */
    bool is_second_round;
    const char *clash; /* NULL, or an identifier that two things got in spite of their hashes */
} cli_identifiers;

/* What an identifier stands for: a field, or an option of it. */
typedef struct cli_named {
    elicit_text field;
    elicit_text option; /* Absent for the field itself */
} cli_named;

/* Takes an identifier that every form has. Call this before the first round. */
const char *cli_fix_identifier(cli_identifiers *identifiers, const char *identifier);

/* Asks for the identifier that the format gives, which is ASCII and starts with a letter. One that
 * is reserved gets `_` after it, and one that is fixed `_2`. Only the second round's result is
 * final. */
const char *cli_take_identifier(cli_identifiers *identifiers, cli_named named, const char *format,
                                ...) CLI_PRINTF(3, 4);

#endif
