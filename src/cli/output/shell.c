#include "shell.h"

#include "base/terminal.h"

#include <ctype.h>
#include <string.h>

static bool needs_quotes(elicit_text word) {
    for (size_t i = 0; i < word.len; i++) {
        const unsigned char byte = (unsigned char)word.ptr[i];
        if (!isalnum(byte) && (byte == 0 || strchr("%+,-./:@_", byte) == NULL) &&
            (byte != '=' || i == 0)) {
            return true;
        }
    }
    return word.len == 0;
}

/* It stands between single quotes. $'...' is in POSIX since 2024, and long before in bash and zsh.
 */
static void add_hidden(cli_buffer *command, elicit_text character) {
    cli_buffer_printf(command, "'$'");
    for (size_t i = 0; i < character.len; i++) {
        cli_buffer_printf(command, "\\%03o", (unsigned char)character.ptr[i]);
    }
    cli_buffer_printf(command, "''");
}

void cli_add_shell_word(cli_buffer *command, elicit_text word) {
    const char *const quote = needs_quotes(word) ? "'" : "";
    cli_buffer_printf(command, "%s%s", command->length > 0 ? " " : "", quote);
    for (size_t at = 0; at < word.len;) {
        const cli_glyph glyph = cli_glyph_of((elicit_text){word.ptr + at, word.len - at});
        const elicit_text character = {word.ptr + at, glyph.bytes};
        if (glyph.is_hidden || (unsigned char)word.ptr[at] < ' ') {
            add_hidden(command, character);
        } else {
            cli_buffer_add(command, glyph.point == '\'' ? elicit_string("'\\''") : character);
        }
        at += glyph.bytes;
    }
    cli_buffer_printf(command, "%s", quote);
}
