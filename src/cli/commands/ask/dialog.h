/* The dialog with a person: prompts on standard error, replies a line at a time. */
#ifndef CLI_COMMANDS_ASK_DIALOG_H
#define CLI_COMMANDS_ASK_DIALOG_H

#include "base/terminal.h"
#include "input/input.h"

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

/* Equal but for the case of ASCII letters. */
bool ask_same_word(elicit_text a, elicit_text b);

/* An order, for sorting, in which such words are equal. */
int ask_compare_words(elicit_text a, elicit_text b);

/* The reply is `word` or its first letter. */
bool ask_is_word(elicit_text reply, const char *word);

/* The number, from 1 to `count`, that `text` is; otherwise 0. */
uint32_t ask_ordinal(elicit_text text, uint32_t count);

#endif
