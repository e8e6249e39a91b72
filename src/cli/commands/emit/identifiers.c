#include "identifiers.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

enum {
    MOST_WORD_BYTES = 48
};

/* Users' code holds these hashes, so they never change. */
static uint32_t hash_of(elicit_text text) {
    const uint64_t hash = cli_hash(text);
    return (uint32_t)(hash >> 32 ^ hash);
}

/* ---- Words ---- */

static bool is_ascii_alnum(ucs4_t point) {
    return point < 0x80 && isalnum((int)point);
}

static bool starts_word(ucs4_t previous, ucs4_t point) {
    return !is_ascii_alnum(previous) || !is_ascii_alnum(point) ||
           (isupper((int)point) && !isupper((int)previous));
}

/* The word for a sign that changes what text means; NULL for a mark that only parts words. */
static const char *sign_word(ucs4_t previous, ucs4_t point, uint8_t next) {
    const bool follows_word = is_ascii_alnum(previous);
    switch (point) {
    case '+': return "plus";
    case '<': return "less";
    case '>': return "greater";
    case '=': return "equal";
    case '!': return next == '=' ? "not" : NULL;
    case '#': return follows_word ? "sharp" : NULL;
    case '.': return !follows_word && isdigit(next) ? "point" : NULL;
    case '-': return (follows_word ? next == '\0' : isdigit(next) || next == '.') ? "minus" : NULL;
    default: return NULL;
    }
}

void cli_add_words(cli_buffer *out, elicit_text text) {
    const size_t start = out->length;
    size_t length = 0;
    /* Decomposing parts a letter from its accents. */
    uint8_t *const bytes =
        cli_or_exit(u8_normalize(UNINORM_NFKD, (const uint8_t *)text.ptr, text.len, NULL, &length));
    ucs4_t previous = ' ';
    cli_buffer_add(out, elicit_string(""));
    size_t at = 0;
    while (at < length && out->length - start < MOST_WORD_BYTES) {
        ucs4_t point = 0;
        at += (size_t)u8_mbtouc(&point, bytes + at, length - at);
        if (uc_is_general_category(point, UC_MARK)) {
            continue;
        }
        const char *const gap = out->length != start && starts_word(previous, point) ? "_" : "";
        const char *const sign = sign_word(previous, point, at < length ? bytes[at] : 0);
        if (sign != NULL) {
            cli_buffer_printf(out, "%s%s", gap, sign);
        } else if (is_ascii_alnum(point)) {
            cli_buffer_printf(out, "%s%c", gap, tolower((int)point));
        } else if (point >= 0x80 && !uc_is_punct(point) && uc_is_graph(point)) {
            cli_buffer_printf(out, "%su%04" PRIx32, gap, point);
        }
        previous = point;
    }
    if (at < length || (out->length == start && text.len != 0)) {
        cli_buffer_printf(out, "%s%08" PRIx32, out->length != start ? "_" : "", hash_of(text));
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

typedef struct wanted_identifier {
    cli_entry entry; /* Its key has the terminator */
    uint32_t claims;
    bool is_fixed;
} wanted_identifier;

static wanted_identifier *entry_of(cli_identifiers *identifiers, const char *identifier) {
    const elicit_text key = {identifier, strlen(identifier) + 1};
    wanted_identifier *const found = cli_table_find(&identifiers->table, key);
    return found != NULL ? found : cli_table_add(&identifiers->table, key, sizeof *found);
}

const char *cli_fix_identifier(cli_identifiers *identifiers, const char *identifier) {
    wanted_identifier *const fixed = entry_of(identifiers, identifier);
    fixed->is_fixed = true;
    return fixed->entry.key.ptr;
}

static void add_hash_suffix(cli_buffer *identifier, cli_named named) {
    cli_buffer key = {0};
    cli_buffer_add(&key, named.field);
    if (named.option.ptr != NULL) {
        cli_buffer_add(&key, elicit_string("\xFF")); /* No name has this byte */
        cli_buffer_add(&key, named.option);
    }
    const uint32_t hash = hash_of(cli_buffer_text(&key));
    identifier->length -= identifier->bytes[identifier->length - 1] == '_';
    if (strpbrk(identifier->bytes, "abcdefghijklmnopqrstuvwxyz") != NULL) {
        cli_buffer_printf(identifier, "_%08" PRIx32, hash);
    } else {
        cli_buffer_printf(identifier, "_%08" PRIX32, hash);
    }
    cli_buffer_free(&key);
}

const char *cli_take_identifier(cli_identifiers *identifiers, cli_named named, const char *format,
                                ...) {
    cli_buffer identifier = {0};
    va_list values;
    va_start(values, format);
    cli_buffer_vprintf(&identifier, format, values);
    va_end(values);

    if (entry_of(identifiers, identifier.bytes)->is_fixed) {
        cli_buffer_printf(&identifier, "_2");
    } else if (cli_is_reserved(identifier.bytes)) {
        cli_buffer_printf(&identifier, "_");
    }
    wanted_identifier *wanted = entry_of(identifiers, identifier.bytes);
    if (!identifiers->is_second_round) {
        wanted->claims++;
    } else if (wanted->claims > 1) {
        add_hash_suffix(&identifier, named);
        wanted = entry_of(identifiers, identifier.bytes);
        identifiers->clash = wanted->claims++ != 0 ? wanted->entry.key.ptr : identifiers->clash;
    }
    cli_buffer_free(&identifier);
    return wanted->entry.key.ptr;
}
