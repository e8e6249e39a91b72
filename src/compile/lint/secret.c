
typedef enum word_role {
    WORD_PLAIN,
    WORD_FILLER, /* Passed over, as "your" is */
    WORD_ABOUT,  /* Asks for something about a secret: "password hint", "name of the secret" */
    WORD_OF,
    /* What each of the rest makes a secret of, or is made one by, is in secret_after. */
    WORD_SECRET,
    WORD_GUARD,
    WORD_ISSUER,
    WORD_FACTOR,
    WORD_PROOF,
    WORD_ACCOUNT,
    WORD_ID,
    WORD_KEY,
    WORD_COOKIE,
    WORD_BROWSER,
    WORD_TOKEN,
    WORD_TOKENS,
    WORD_PIN,
    WORD_PINNED,
    WORD_PASS,
    WORD_CODE,
    WORD_PHRASE,
    WORD_SEED,
    WORD_PAYMENT,
    WORD_CARD,
    WORD_NUMBER,
    WORD_EXPIRY
} word_role;

#include "compile/lint/secret.h"
#include "compile/lint/translated_secret.h"
#include "json/decimal.h"

#include "generated/secret.h"

#define ROLE(name) (UINT32_C(1) << WORD_##name)

static bool role_in(word_role role, uint32_t roles) {
    return (roles >> role & 1) != 0;
}

/* ---- From words to a status ---- */

/* The roles after which a word completes a secret. */
static uint32_t secret_after(word_role role) {
    const uint32_t guards = ROLE(GUARD) | ROLE(FACTOR) | ROLE(PROOF);
    switch (role) {
    case WORD_SECRET: return UINT32_MAX;
    case WORD_PIN: return ~ROLE(PINNED);
    case WORD_KEY: return guards | ROLE(ISSUER) | ROLE(SECRET);
    case WORD_TOKEN: return guards | ROLE(ISSUER) | ROLE(SECRET) | ROLE(ACCOUNT) | ROLE(ID);
    case WORD_COOKIE:
        return guards | ROLE(ISSUER) | ROLE(SECRET) | ROLE(ACCOUNT) | ROLE(ID) | ROLE(TOKEN) |
               ROLE(BROWSER);
    case WORD_TOKENS: return ROLE(GUARD);
    case WORD_PASS: return ROLE(GUARD) | ROLE(ACCOUNT);
    case WORD_CODE: return guards | ROLE(PASS);
    case WORD_PHRASE: return ROLE(SEED) | ROLE(FACTOR) | ROLE(PASS);
    case WORD_CARD: return ROLE(PAYMENT);
    case WORD_NUMBER:
    case WORD_EXPIRY: return ROLE(CARD);
    default: return 0;
    }
}

typedef struct word_reader {
    word_role last;
    uint32_t words;
    bool pending;   /* The last word completed a secret, and the next may yet take it back */
    bool found;     /* A secret that nothing took back */
    bool about_all; /* The text began as "name of" does */
} word_reader;

static void take_role(word_reader *reader, word_role role) {
    if (role == WORD_FILLER) {
        return;
    }
    const bool completes = role_in(reader->last, secret_after(role));
    if (reader->pending && !completes && !role_in(role, ROLE(ABOUT) | ROLE(ID) | ROLE(EXPIRY))) {
        reader->found = true;
    }
    if (reader->words == 1 && reader->last == WORD_ABOUT && role == WORD_OF) {
        reader->about_all = true;
    }
    reader->pending = completes;
    reader->last = role;
    reader->words++;
}

/* ---- From letters to words ---- */

enum {
    LONGEST_WORD = 32,
    SHORTEST_ENDING = 6 /* "secret" and "apikey" count at the end of any word, and "pw" does not */
};

/* Whether the letters are one known word, or several run together, none of a single letter. */
static bool spells_known_words(const char *letters) {
    for (const char *at = letters; *at != '\0';) {
        const char *stop = at;
        if (lex_word(at, &stop) == WORD_PLAIN ||
            (stop == at + 1 && (at != letters || *stop != '\0'))) {
            return false;
        }
        at = stop;
    }
    return true;
}

static void take_known_words(word_reader *reader, const char *letters) {
    while (*letters != '\0') {
        take_role(reader, lex_word(letters, &letters));
    }
}

/* Copies letters in lower case, and terminates them. A word that is too long is no known one. */
static const char *fold_word(char room[LONGEST_WORD + 1], elicit_text word) {
    if (word.len > LONGEST_WORD) {
        return "?";
    }
    for (size_t i = 0; i < word.len; i++) {
        room[i] = ascii_fold(word.ptr[i]);
    }
    room[word.len] = '\0';
    return room;
}

static void take_word(word_reader *reader, elicit_text word) {
    char room[LONGEST_WORD + 1];
    const char *letters = fold_word(room, word);
    if (!spells_known_words(letters)) {
        take_role(reader, WORD_PLAIN);
        for (size_t left = letters == room ? word.len : 0; !spells_known_words(letters);
             letters++) {
            if (left-- <= SHORTEST_ENDING) {
                return;
            }
        }
    }
    take_known_words(reader, letters);
}

/* Whether a capital starts a word at `at`, as in "apiKey" and "APIKey". */
static bool starts_camel_word(elicit_text text, size_t at) {
    return ascii_is_upper(text.ptr[at]) &&
           (!ascii_is_upper(text.ptr[at - 1]) ||
            (at + 1 < text.len && ascii_is_lower(text.ptr[at + 1])));
}

/* Capitals split a run of letters, unless it needs no help from them, as "APIkey" does not. */
static void take_letters(word_reader *reader, elicit_text run) {
    char room[LONGEST_WORD + 1];
    const bool whole = spells_known_words(fold_word(room, run));
    for (size_t start = 0, at = 1; start < run.len; at++) {
        if (at == run.len || (!whole && starts_camel_word(run, at))) {
            take_word(reader, (elicit_text){run.ptr + start, at - start});
            start = at;
        }
    }
}

/* Bytes beyond ASCII count, so that a foreign word is not read as a part of itself. */
static bool is_word_byte(char byte) {
    return ascii_is_lower(ascii_fold(byte)) || (unsigned char)byte >= 0x80;
}

static NOINLINE bool words_ask_for_secret(elicit_text text) {
    word_reader reader = {.last = WORD_PLAIN};
    for (size_t start = 0, at = 0; at <= text.len; at++) {
        if (at == text.len || !is_word_byte(text.ptr[at])) {
            if (at != start) {
                take_letters(&reader, (elicit_text){text.ptr + start, at - start});
            }
            /* In "Password (min. 8)", what follows is a remark on the secret that is asked for. */
            reader.found |=
                reader.pending && at < text.len && (text.ptr[at] == '(' || text.ptr[at] == ',');
            start = at + 1;
        }
    }
    const bool alone = reader.words == 1 &&
                       role_in(reader.last, ROLE(TOKEN) | ROLE(COOKIE) | ROLE(PASS) | ROLE(PROOF));
    return (reader.found || reader.pending || alone) && !reader.about_all;
}

bool elicit_has_secret_word(elicit_text text) {
    return text.len != 0 && (!FOR_SPEED || lex_has_secret_word(text.ptr, text.ptr + text.len));
}

bool elicit_asks_for_secret(elicit_text text) {
    return elicit_has_secret_word(text) &&
           (words_ask_for_secret(text) || elicit_asks_for_translated_secret(text));
}

bool elicit_may_hold_secret(const schema_source *source, const form_field *field) {
    const elicit_keyword upper = field_json_kind(field) == JSON_NUMBER
                                     ? elicit_field_bound(source, field, ELICIT_KEYWORD_MAXIMUM)
                                     : ELICIT_KEYWORD_NONE;
    /* The shortest secret is a card's security code, of three digits. */
    return field_is_typed_in(field) &&
           (upper == ELICIT_KEYWORD_NONE ||
            elicit_decimal_order(span_text(source->text, elicit_field_keyword(field, upper)),
                                 TEXT_OF("999")) >= 0);
}
