#include "spelling.h"

#include <elicit/form.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

enum {
    MOST_WORD_BYTES = 48,
    LITERAL_COLUMNS = 88,
    BYTES_ON_A_LINE = 12,
    COMMENT_BYTES = 64
};

/* ---- Words ---- */

static bool is_ascii_alnum(ucs4_t point) {
    return point < 0x80 && isalnum((int)point);
}

static bool starts_word(ucs4_t previous, ucs4_t point) {
    return !is_ascii_alnum(previous) || !is_ascii_alnum(point) ||
           (isupper((int)point) && !isupper((int)previous));
}

void cli_add_words(cli_buffer *out, elicit_text text) {
    const size_t start = out->length;
    size_t length = 0;
    /* Decomposing parts a letter from its accents. */
    uint8_t *const bytes =
        cli_or_exit(u8_normalize(UNINORM_NFKD, (const uint8_t *)text.ptr, text.len, NULL, &length));
    ucs4_t previous = ' ';
    cli_buffer_add(out, elicit_string(""));
    for (size_t at = 0; at < length && out->length - start < MOST_WORD_BYTES;) {
        ucs4_t point = 0;
        at += (size_t)u8_mbtouc(&point, bytes + at, length - at);
        if (uc_is_general_category(point, UC_MARK)) {
            continue;
        }
        const char *const gap = out->length != start && starts_word(previous, point) ? "_" : "";
        if (is_ascii_alnum(point)) {
            cli_buffer_printf(out, "%s%c", gap, tolower((int)point));
        } else if (point >= 0x80 && !uc_is_punct(point) && uc_is_graph(point)) {
            cli_buffer_printf(out, "%su%04" PRIx32, gap, point);
        }
        previous = point;
    }
    free(bytes);
}

void cli_add_capitals(cli_buffer *out, const char *string) {
    cli_buffer_add(out, elicit_string(""));
    for (; *string != '\0'; string++) {
        cli_buffer_printf(out, "%c", toupper((unsigned char)*string));
    }
}

/* ---- Identifiers ---- */

static const char reserved_words[] =
    /* C, up to C23 */
    " alignas alignof asm auto bool break case char const constexpr continue default do double else"
    " enum extern false float for goto if inline int long nullptr register restrict return short"
    " signed sizeof static static_assert struct switch thread_local true typedef typeof"
    " typeof_unqual union unsigned void volatile while"
    /* C++, up to C++26 */
    " and and_eq bitand bitor catch class co_await co_return co_yield compl concept const_cast"
    " consteval constinit contract_assert decltype delete dynamic_cast explicit export friend"
    " mutable namespace new noexcept not not_eq operator or or_eq private protected public"
    " reinterpret_cast requires static_cast std template this throw try typeid typename using"
    " virtual xor xor_eq"
    /* Macros of compilers, of the C library and of common headers */
    " NULL complex emit errno far i386 imaginary interface linux math_errhandling mips near"
    " noreturn offsetof sa_handler signals slots small sparc st_atime st_ctime st_mtime stderr"
    " stdin stdout sun unix"
    /* What an automaton declares */
    " at yych ";

bool cli_is_reserved(const char *identifier) {
    const size_t length = strlen(identifier);
    for (const char *at = reserved_words; (at = strstr(at + 1, identifier)) != NULL;) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return (length > 2 && strcmp(identifier + length - 2, "_t") == 0) ||
           strcasecmp(identifier, "elicit") == 0 ||
           strncasecmp(identifier, "elicit_", strlen("elicit_")) == 0;
}

typedef struct taken_identifier {
    cli_entry entry;  /* Its key has the terminator */
    uint32_t repeats; /* How many numbers have been tried after it */
} taken_identifier;

static elicit_text terminated(const cli_buffer *buffer) {
    return (elicit_text){buffer->bytes, buffer->length + 1};
}

const char *cli_take_identifier(cli_table *identifiers, const char *format, ...) {
    cli_buffer wanted = {0};
    va_list values;
    va_start(values, format);
    cli_buffer_vprintf(&wanted, format, values);
    va_end(values);

    if (cli_is_reserved(wanted.bytes)) {
        cli_buffer_printf(&wanted, "_");
    }
    const size_t stem = wanted.length - (wanted.bytes[wanted.length - 1] == '_');
    taken_identifier *const first = cli_table_find(identifiers, terminated(&wanted));
    while (first != NULL && cli_table_find(identifiers, terminated(&wanted)) != NULL) {
        wanted.length = stem;
        cli_buffer_printf(&wanted, "_%" PRIu32, ++first->repeats + 1);
    }
    const taken_identifier *const taken =
        cli_table_add(identifiers, terminated(&wanted), sizeof *taken);
    cli_buffer_free(&wanted);
    return taken->entry.key.ptr;
}

/* ---- Literals and comments ---- */

static bool is_printable(char byte) {
    return byte >= ' ' && byte <= '~';
}

/* Whether the byte at `at` would, with the one before it, open or close a comment or a block of
 * re2c, or start a trigraph. */
static bool completes_delimiter(elicit_text text, size_t at) {
    static const char *const pairs[] = {"/*", "*/", "%{", "%}", "??"};
    for (size_t i = 0; at != 0 && i < sizeof pairs / sizeof pairs[0]; i++) {
        if (memcmp(text.ptr + at - 1, pairs[i], 2) == 0) {
            return true;
        }
    }
    return false;
}

static void add_c_byte(cli_buffer *out, elicit_text text, size_t at) {
    const char byte = text.ptr[at];
    if (!is_printable(byte) || completes_delimiter(text, at)) {
        cli_buffer_printf(out, "\\%03o", (unsigned char)byte);
    } else {
        cli_buffer_printf(out, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
    }
}

void cli_add_text_literal(cli_buffer *out, elicit_text text) {
    if (text.ptr == NULL) {
        cli_buffer_printf(out, "{NULL, 0}");
        return;
    }
    cli_buffer_printf(out, "{\"");
    for (size_t at = 0; at < text.len; at++) {
        add_c_byte(out, text, at);
    }
    cli_buffer_printf(out, "\", %zu}", text.len);
}

static void add_byte_list(cli_buffer *out, elicit_text text) {
    cli_buffer_printf(out, " {");
    for (size_t at = 0; at < text.len; at++) {
        const char byte = text.ptr[at];
        cli_buffer_printf(out, "%s", at % BYTES_ON_A_LINE == 0 ? "\n    " : " ");
        if (is_printable(byte) && byte != '\'' && byte != '\\') {
            cli_buffer_printf(out, "'%c',", byte);
        } else {
            cli_buffer_printf(out, "'\\%03o',", (unsigned char)byte);
        }
    }
    cli_buffer_printf(out, " 0}");
}

void cli_add_array_literal(cli_buffer *out, elicit_text text) {
    if (text.len > CLI_LONGEST_LITERAL) {
        add_byte_list(out, text);
        return;
    }
    size_t at = 0;
    do {
        cli_buffer_printf(out, "\n    \"");
        for (const size_t end = out->length + LITERAL_COLUMNS; at < text.len && out->length < end;
             at++) {
            add_c_byte(out, text, at);
        }
        cli_buffer_printf(out, "\"");
    } while (at < text.len);
}

void cli_add_re2c_literal(cli_buffer *out, elicit_text text) {
    cli_buffer_printf(out, "\"");
    for (size_t at = 0; at < text.len; at++) {
        const char byte = text.ptr[at];
        if (byte == '"' || byte == '\\') {
            cli_buffer_printf(out, "\\\\\\%c", byte);
        } else if (!is_printable(byte) || completes_delimiter(text, at)) {
            cli_buffer_printf(out, "\\x%02X", (unsigned char)byte);
        } else {
            cli_buffer_printf(out, "%c", byte);
        }
    }
    cli_buffer_printf(out, "\"");
}

void cli_add_comment_text(cli_buffer *out, elicit_text text) {
    char start[COMMENT_BYTES];
    const bool is_whole =
        elicit_display(text, ELICIT_ONE_LINE, start, sizeof start, NULL) == ELICIT_OK;
    const elicit_text shown = elicit_string(start);
    for (size_t at = 0; at < shown.len; at++) {
        cli_buffer_printf(out, "%s%c", completes_delimiter(shown, at) ? " " : "", start[at]);
    }
    cli_buffer_printf(out, "%s", is_whole ? "" : "...");
}
