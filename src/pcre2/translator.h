/* The state of a translation: the rest of the ECMA-262 pattern, and the PCRE2 pattern so far. */
#ifndef ELICIT_PCRE2_TRANSLATOR_H
#define ELICIT_PCRE2_TRANSLATOR_H

#include <elicit/elicit.h>

#include <string.h>

typedef struct translation {
    char *text; /* On the heap; the caller frees it, whatever the outcome */
    size_t length;
    size_t capacity;
    /* What one step of PCRE2 can cost, for the work budget: */
    uint32_t widest_class;  /* The most members in a class that are searched one by one */
    uint32_t longest_count; /* The greatest minimum of a quantifier */
    bool has_backreference;
} translation;

typedef struct translator {
    const char *at;
    const char *end;
    translation *out;
    bool failed; /* Never cleared. Once it is set, the output must not be used */
} translator;

/* Consumes `word` if the pattern goes on with it. */
static inline bool translator_take(translator *t, const char *word) {
    const size_t length = strlen(word);
    if ((size_t)(t->end - t->at) < length || memcmp(t->at, word, length) != 0) {
        return false;
    }
    t->at += length;
    return true;
}

/* Consumes up to and including `close`, and gives what came before it. */
static inline elicit_text translator_take_until(translator *t, char close) {
    const char *found = memchr(t->at, close, (size_t)(t->end - t->at));
    const elicit_text before = {t->at, found != NULL ? (size_t)(found - t->at) : 0};
    t->failed |= found == NULL;
    t->at = found != NULL ? found + 1 : t->end;
    return before;
}

/* Appends `text` to the output, or fails the translation if memory runs out. */
void elicit_pcre2_put(translator *t, const char *text);

#endif
