/* The parts of `mcp-elicit ask`. Prompts go to standard error, and replies come a line at a time.
 */
#ifndef CLI_COMMANDS_ASK_ASK_H
#define CLI_COMMANDS_ASK_ASK_H

#include "base/terminal.h"
#include "input/input.h"

/* ---- dialog.c: prompts and replies ---- */

typedef enum ask_reply {
    ASK_TEXT, /* An ordinary line, which may be empty */
    ASK_SKIP,
    ASK_EMPTY,
    ASK_BACK,
    ASK_DECLINE,
    ASK_CANCEL /* Also the end of the input */
} ask_reply;

typedef struct ask_dialog {
    cli_input input;
    const cli_palette *palette;
    bool is_terminal;
    elicit_text line; /* The last ASK_TEXT; it lasts until the next prompt */
} ask_dialog;

/* Shows `prompt` and reads until the reply is no request for help. */
ask_reply ask_prompt(ask_dialog *dialog, const char *prompt);

/* Asks for a decision, which Enter alone never gives. ELICIT_ACTION_NONE means that the person
 * wants to change one of `count` answers, whose index is then in `*change`. */
elicit_action ask_consent(ask_dialog *dialog, const char *question, uint32_t count,
                          uint32_t *change);

/* Says why a reply was not taken. */
void ask_put_error(const ask_dialog *dialog, elicit_text sentence);

elicit_text ask_trim(elicit_text text);

/* Whether two words are equal but for the case of ASCII letters. */
bool ask_same_word(elicit_text a, elicit_text b);

/* An order, for sorting, in which such words are equal. */
int ask_compare_words(elicit_text a, elicit_text b);

/* Whether the reply is `word` or its first letter. */
bool ask_is_word(elicit_text reply, const char *word);

/* Returns the number, from 1 to `count`, that `text` spells; otherwise 0. */
uint32_t ask_ordinal(elicit_text text, uint32_t count);

/* ---- field.c: how one field is shown, and what a typed line means for it ---- */

typedef struct ask_field {
    const elicit_schema *schema;
    uint32_t index;
    elicit_field model;
    bool is_numbered; /* Its options are picked by number, since none of them looks like one */
} ask_field;

ask_field ask_field_at(const elicit_schema *schema, uint32_t index);

void ask_put_title(const ask_field *field);

/* Shows what follows the title: the kind and its limits, the description and the options. */
void ask_put_details(const ask_field *field);

void ask_put_value(const ask_field *field, const elicit_value *value);

/* Reads a line as the field's kind of value, which borrows `store`. Gives NULL, or a sentence that
 * says why the line is no such value. Limits are left to elicit_field_check. */
const char *ask_parse(elicit_value *value, const ask_field *field, elicit_text line,
                      cli_buffer *store);

/* ---- form.c: each field in turn, then a review from which any can be changed ---- */

/* Asks for each field, then for consent. With ELICIT_ACTION_ACCEPT, `result` holds the answer;
 * ELICIT_ACTION_NONE means that it could not be built, which has been reported. */
elicit_action ask_form(ask_dialog *dialog, const elicit_schema *schema, cli_buffer *result);

#endif
