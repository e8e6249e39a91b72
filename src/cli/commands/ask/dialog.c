#include "ask.h"

#include <string.h>

/* A terminal in line mode drops what is typed past this, and does not say so. */
enum {
    TERMINAL_LINE_BYTES = 4095
};

static const struct command {
    const char *word;
    ask_reply reply;
    const char *meaning;
} commands[] = {
    {":skip", ASK_SKIP, "leave this field out, even if it has a default"},
    {":empty", ASK_EMPTY, "answer with empty text, or with no choices"},
    {":back", ASK_BACK, "go back one step"},
    {":decline", ASK_DECLINE, "refuse the request"},
    {":cancel", ASK_CANCEL, "leave without deciding; Ctrl-C and Ctrl-D do the same"},
    {":help", ASK_TEXT, "show this list"},
};

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

elicit_text ask_trim(elicit_text text) {
    while (text.len > 0 && is_blank(text.ptr[0])) {
        text = (elicit_text){text.ptr + 1, text.len - 1};
    }
    while (text.len > 0 && is_blank(text.ptr[text.len - 1])) {
        text.len--;
    }
    return text;
}

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

int ask_compare_words(elicit_text a, elicit_text b) {
    int order = (a.len > b.len) - (a.len < b.len);
    for (size_t i = 0; order == 0 && i < a.len; i++) {
        order = folded(a.ptr[i]) - folded(b.ptr[i]);
    }
    return order;
}

bool ask_same_word(elicit_text a, elicit_text b) {
    return ask_compare_words(a, b) == 0;
}

bool ask_is_word(elicit_text reply, const char *word) {
    reply = ask_trim(reply);
    return ask_same_word(reply, (elicit_text){word, reply.len == 1 ? 1 : strlen(word)});
}

uint32_t ask_ordinal(elicit_text text, uint32_t count) {
    uint64_t number = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] < '0' || text.ptr[i] > '9' || number > count) {
            return 0;
        }
        number = number * 10 + (uint64_t)(text.ptr[i] - '0');
    }
    return number <= count ? (uint32_t)number : 0;
}

void ask_put_error(const ask_dialog *dialog, elicit_text sentence) {
    (void)fprintf(stderr, "  %s! ", dialog->palette->error);
    cli_put_text(stderr, sentence);
    (void)fprintf(stderr, "%s\n", dialog->palette->plain);
}

static void put_help(void) {
    (void)fputs("  Enter     keep the value in [brackets], or else leave the field out\n", stderr);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        (void)fprintf(stderr, "  %-9s %s\n", commands[i].word, commands[i].meaning);
    }
    (void)fputs("  To answer with one of these words, put a backslash before it.\n", stderr);
}

static const struct command *find_command(elicit_text line) {
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (ask_same_word(ask_trim(line), elicit_string(commands[i].word))) {
            return &commands[i];
        }
    }
    return NULL;
}

/* Only a backslash that escapes a command is dropped, so all other text stands as typed. */
static elicit_text unescape(elicit_text line) {
    const size_t slashes = strspn(line.ptr, "\\");
    if (slashes > 0 &&
        find_command((elicit_text){line.ptr + slashes, line.len - slashes}) != NULL) {
        return (elicit_text){line.ptr + 1, line.len - 1};
    }
    return line;
}

ask_reply ask_prompt(ask_dialog *dialog, const char *prompt) {
    for (;;) {
        (void)fprintf(stderr, "%s%s%s ", dialog->palette->frame, prompt, dialog->palette->plain);
        (void)fflush(stderr);
        if (!cli_input_line(&dialog->input)) {
            (void)fputc('\n', stderr);
            return ASK_CANCEL;
        }
        const elicit_text line = dialog->input.document.text;
        if (!dialog->is_terminal) {
            cli_put_text(stderr, line);
            (void)fputc('\n', stderr);
        }
        const struct command *command = find_command(line);
        if (dialog->is_terminal && line.len >= TERMINAL_LINE_BYTES) {
            ask_put_error(dialog,
                          elicit_string("The terminal cut this line short; to give so long an "
                                        "answer, pipe it in"));
        } else if (command == NULL) {
            dialog->line = unescape(line);
            return ASK_TEXT;
        } else if (command->reply != ASK_TEXT) {
            return command->reply;
        } else {
            put_help();
        }
    }
}

elicit_action ask_consent(ask_dialog *dialog, const char *question, uint32_t count,
                          uint32_t *change) {
    char prompt[128];
    (void)snprintf(prompt, sizeof prompt, "%s [y]es, [d]ecline, [c]ancel%s >", question,
                   count > 0 ? ", or a number to change" : "");
    (void)fputc('\n', stderr);
    for (;;) {
        const ask_reply reply = ask_prompt(dialog, prompt);
        const elicit_text word = reply == ASK_TEXT ? ask_trim(dialog->line) : elicit_string("");
        if (ask_is_word(word, "yes") || ask_is_word(word, "accept")) {
            return ELICIT_ACTION_ACCEPT;
        }
        if (reply == ASK_DECLINE || ask_is_word(word, "decline") || ask_is_word(word, "no")) {
            return ELICIT_ACTION_DECLINE;
        }
        if (reply == ASK_CANCEL || ask_is_word(word, "cancel")) {
            return ELICIT_ACTION_CANCEL;
        }
        const uint32_t number = reply == ASK_BACK ? count : ask_ordinal(word, count);
        if (number > 0) {
            *change = number - 1;
            return ELICIT_ACTION_NONE;
        }
        ask_put_error(dialog, elicit_string(count > 0 ? "Enter y, d, c or an answer's number"
                                                      : "Enter y, d or c"));
    }
}
