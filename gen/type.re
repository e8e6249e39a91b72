/* The values of `type` and `format`. */
/*!include:re2c "bounded.inc" */
/*!include:re2c "formats.inc" */

#define FORMAT_IS(format) return at == end ? (format) : ELICIT_FORMAT_NONE

/* A quote stands at `end`. No rule goes past one, so the scan needs no other bound. */
static inline type_set lex_type(const char *at, const char *end) {
    const char *mark = at;
    /*!local:re2c
        re2c:define:YYPEEK = "(unsigned char)*at";

        "string"  { return at == end ? TYPE_STRING : TYPE_OTHER; }
        "number"  { return at == end ? TYPE_NUMBER : TYPE_OTHER; }
        "integer" { return at == end ? TYPE_INTEGER : TYPE_OTHER; }
        "boolean" { return at == end ? TYPE_BOOLEAN : TYPE_OTHER; }
        "array"   { return at == end ? TYPE_ARRAY : TYPE_OTHER; }
        "object"  { return at == end ? TYPE_OBJECT : TYPE_OTHER; }
        "null"    { return at == end ? TYPE_NULL : TYPE_OTHER; }
        *         { RARE_PATH; return TYPE_OTHER; }
    */
}

static inline elicit_format lex_format_name(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        !use:formats; // From src/report/formats.def
        * { RARE_PATH; return ELICIT_FORMAT_NONE; }
    */
}
