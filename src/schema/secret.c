/* Tells whether a name or a title asks for a secret, from its whole words and their neighbours. */
#include "schema/advice.h"

typedef enum word_role {
    WORD_PLAIN,
    WORD_SECRET,  /* A secret by itself */
    WORD_GUARD,   /* Makes a secret of a key, token, code or pass */
    WORD_ISSUER,  /* Makes one of a key, token or code */
    WORD_FACTOR,  /* Makes one of a key, token, code or phrase */
    WORD_ACCOUNT, /* Makes one of a token or pass */
    WORD_ABOUT,   /* After a secret, asks for something about it */
    WORD_FILLER,
    WORD_KEY,
    WORD_TOKEN,
    WORD_PIN,
    WORD_PASS,
    WORD_CODE,
    WORD_PHRASE,
    WORD_SEED,
    WORD_PAYMENT,
    WORD_CARD,
    WORD_NUMBER
} word_role;

#include "generated/secret.h"

enum {
    LONGEST_WORD = 32,
    SHORTEST_ENDING = 6 /* "secret" counts at the end of any word, and "pw" does not */
};

typedef struct word_reader {
    word_role last;
    uint32_t words;
    bool pending; /* The last word completed a secret */
    bool found;
} word_reader;

#define ROLE(name) (UINT32_C(1) << WORD_##name)

/* The roles after which a word completes a secret. */
static uint32_t secret_after(word_role role) {
    switch (role) {
    case WORD_SECRET:
    case WORD_PIN: return UINT32_MAX;
    case WORD_KEY: return ROLE(GUARD) | ROLE(ISSUER) | ROLE(FACTOR);
    case WORD_TOKEN: return ROLE(GUARD) | ROLE(ISSUER) | ROLE(FACTOR) | ROLE(ACCOUNT);
    case WORD_PASS: return ROLE(GUARD) | ROLE(ACCOUNT);
    case WORD_CODE: return ROLE(GUARD) | ROLE(ISSUER) | ROLE(FACTOR) | ROLE(PASS);
    case WORD_PHRASE: return ROLE(SEED) | ROLE(FACTOR) | ROLE(PASS);
    case WORD_CARD: return ROLE(PAYMENT);
    case WORD_NUMBER: return ROLE(CARD);
    default: return 0;
    }
}

static void take_role(word_reader *reader, word_role role) {
    if (role == WORD_FILLER) {
        return;
    }
    const bool completes = (secret_after(role) >> reader->last & 1) != 0;
    /* In "secret key name", the key only goes on with the secret. */
    const bool continues = reader->pending && (role == WORD_KEY || role == WORD_TOKEN);
    reader->found |= reader->pending && role != WORD_ABOUT && !completes && !continues;
    reader->pending = completes || continues;
    reader->last = role;
    reader->words++;
}

static word_role whole_word_role(const char *word) {
    const char *stop = word;
    const word_role role = lex_word(word, &stop);
    return *stop == '\0' ? role : WORD_PLAIN;
}

/* A terminated word in lower case, which may be two run together, as "apikey" is. */
static void take_word(word_reader *reader, const char *word, size_t length) {
    const char *rest = word;
    const word_role head = lex_word(word, &rest);
    word_role role = *rest == '\0' ? head : WORD_PLAIN;
    if (rest - word > 1 && whole_word_role(rest) != WORD_PLAIN) {
        take_role(reader, head);
        role = whole_word_role(rest);
    }
    for (size_t cut = 1; role == WORD_PLAIN && cut + SHORTEST_ENDING <= length; cut++) {
        role = whole_word_role(word + cut) == WORD_SECRET ? WORD_SECRET : WORD_PLAIN;
    }
    take_role(reader, role);
}

/* Bytes beyond ASCII belong to words, so that a foreign word is not read as part of itself. */
static bool in_word(char byte) {
    return ascii_is_lower(ascii_fold(byte)) || (unsigned char)byte >= 0x80;
}

/* Whether a capital starts a word at `at`, as in "apiKey" and "APIKey". */
static bool starts_camel_word(elicit_text text, size_t at) {
    return ascii_is_upper(text.ptr[at]) &&
           (!ascii_is_upper(text.ptr[at - 1]) ||
            (at + 1 < text.len && ascii_is_lower(text.ptr[at + 1])));
}

bool elicit_asks_for_secret(elicit_text text) {
    word_reader reader = {WORD_PLAIN, 0, false, false};
    for (size_t at = 0; at < text.len;) {
        char word[LONGEST_WORD + 1];
        size_t length = 0;
        for (; at < text.len && in_word(text.ptr[at]) &&
               (length == 0 || !starts_camel_word(text, at));
             at++, length++) {
            word[length % LONGEST_WORD] = ascii_fold(text.ptr[at]);
        }
        if (length == 0) {
            at++;
        } else if (length > LONGEST_WORD) {
            take_role(&reader, WORD_PLAIN);
        } else {
            word[length] = '\0';
            take_word(&reader, word, length);
        }
    }
    const bool alone = reader.words == 1 && (reader.last == WORD_TOKEN || reader.last == WORD_PASS);
    return reader.found || reader.pending || alone;
}
