/* Translates an ECMA-262 pattern (section 22.2.1, with the `u` flag) into PCRE2's syntax.
 *
 * Nothing is passed through. The pattern is parsed whole and written again in a small dialect of
 * code points and ranges, so no syntax of PCRE2's own can be reached from a schema. */
#ifndef ELICIT_PCRE2_TRANSLATE_H
#define ELICIT_PCRE2_TRANSLATE_H

#include <elicit/elicit.h>

typedef struct translation {
    char *text; /* On the heap; the caller frees it, whatever the outcome */
    size_t length;
    size_t capacity;
    /* What one step of PCRE2 can cost, for the work budget: */
    uint32_t widest_class;  /* The most members in a class that are searched one by one */
    uint32_t longest_count; /* The greatest minimum of a quantifier */
    bool has_backreference;
} translation;

/* False if the pattern is not ECMA-262, has no exact equal in PCRE2, or memory ran out. */
bool elicit_pcre2_translate(translation *out, elicit_text pattern);

/* ---- Shared by the parts of the translator ------------------------------------------------- */

typedef struct translator {
    const char *at;
    const char *end;
    translation *out;
    bool failed; /* Once set, it stays, and the output is void */
} translator;

/* Consumes `word` if the pattern goes on with it. */
bool elicit_pcre2_take(translator *t, const char *word);

/* Consumes up to and including `close`, and gives what came before it. */
elicit_text elicit_pcre2_take_until(translator *t, char close);

void elicit_pcre2_put(translator *t, const char *text);

/* Translates an atom that matches one character: a literal, `.`, an escape or a class. */
void elicit_pcre2_character(translator *t);

/* Writes PCRE2's name for the inside of `\p{...}`. False if ECMA-262 or PCRE2 has none. */
bool elicit_pcre2_property(elicit_text expression, char *name, size_t size);

#endif
