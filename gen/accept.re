/* How every official SDK starts the result of an accepted form. This is the part of the grammar of
 * envelopes that results with no message around them share.
 *
 * The caller has seen a "}" at or after `at`. No rule goes past one, so the scan needs no bound. */
#ifndef ELICIT_GENERATED_ACCEPT_H
#define ELICIT_GENERATED_ACCEPT_H

/*!include:re2c "bounded.inc" */

/* The address just past the opening brace of the content, or NULL. */
static HOT_INLINE const char *lex_accept(const char *at) {
    const char *mark = at;
    /*!re2c
        re2c:define:YYPEEK = "(unsigned char)*at";
        re2c:bit-vectors = 0;

        indent = [\n ]*;

        "{" indent "\"action\":" " "? "\"accept\"," indent "\"content\":" " "? "{" { return at; }
        *                                                                          { RARE_PATH; return NULL; }
    */
}

#endif
