/* The keywords that a schema may name. */
/*!include:re2c "bounded.inc" */
/*!include:re2c "keywords.inc" */
/*!include:re2c "classes.inc" */

#define KEYWORD_IS(keyword) return at == end ? (keyword_id)(keyword) : KEYWORD_UNKNOWN
#define CLASS_IS KEYWORD_IS

/* A quote stands at `end`. No rule goes past one, so the scan needs no other bound. */
static HOT_INLINE keyword_id lex_keyword(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        !use:keywords; // From src/report/keywords.def
        !use:classes;  // From src/compile/classes.def
        re2c:define:YYPEEK = "(unsigned char)*at"; // After those blocks, which have their own

        "x-" { return KEYWORD_ANNOTATION; }
        *    { RARE_PATH; return KEYWORD_UNKNOWN; }
    */
}
