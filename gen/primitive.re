/* RFC 8259 sections 3 and 6: the literal names and numbers. */
#ifndef ELICIT_GENERATED_PRIMITIVE_H
#define ELICIT_GENERATED_PRIMITIVE_H

/*!include:re2c "bounded.inc" */
/*!rules:re2c:primitive
    re2c:bit-vectors = 0; // A digit is told as quickly without a table of 256 bytes

    int    = "0" | [1-9] digit*;
    frac   = "." digit+;
    exp    = [eE] [+-]? digit+;
    number = "-"? int frac? exp?;

    number           { *stop = at; return JSON_NUMBER; }
    "true" | "false" { *stop = at; return JSON_BOOLEAN; }
    "null"           { *stop = at; return JSON_NULL; }
    *                { RARE_PATH; return JSON_NONE; }
*/

/* The kind of the longest primitive that starts at `at`, and in `*stop` its end. */
static inline json_kind lex_primitive(const char *at, const char *end, const char **stop) {
    const char *mark = at;
    /*!local:re2c
        !use:primitive;
    */
}

/* The same for a token, which jsmn has seen a delimiter after. No rule goes past one. */
static HOT_INLINE json_kind lex_delimited_primitive(const char *at, const char **stop) {
    const char *mark = at;
    /*!local:re2c
        !use:primitive;
        re2c:define:YYPEEK = "(unsigned char)*at";
    */
}

#endif
