/* The keywords of JSON Schema 2020-12 and of the drafts that generators still emit. */
/*!include:re2c "bounded.inc" */
/*!include:re2c "keywords.inc" */

#define KEYWORD_IS(keyword) return at == end ? (keyword_id)(keyword) : KEYWORD_UNKNOWN

/* A quote stands at `end`. No rule goes past one, so the scan needs no other bound. */
static HOT_INLINE keyword_id lex_keyword(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        annotation  = "$anchor" | "$dynamicAnchor" | "$vocabulary" | "$comment"
                    | "examples" | "deprecated" | "readOnly" | "writeOnly"
                    | "contentEncoding" | "contentMediaType" | "contentSchema";
        applicator  = "allOf" | "not" | "if" | "then" | "else" | "$dynamicRef" | "$recursiveRef";
        for_objects = "minProperties" | "maxProperties" | "patternProperties" | "propertyNames"
                    | "dependencies" | "dependentRequired" | "dependentSchemas"
                    | "unevaluatedProperties";
        for_arrays  = "contains" | "minContains" | "maxContains" | "prefixItems" | "additionalItems"
                    | "unevaluatedItems";

        !use:keywords; // From src/report/keywords.def
        re2c:define:YYPEEK = "(unsigned char)*at"; // After that block, which has its own

        "$id"         { KEYWORD_IS(KEYWORD_BASE); }
        "$schema"     { KEYWORD_IS(KEYWORD_DIALECT); }
        "$defs"       { KEYWORD_IS(KEYWORD_DEFS); }
        "definitions" { KEYWORD_IS(KEYWORD_DEFINITIONS); }
        annotation    { KEYWORD_IS(KEYWORD_ANNOTATION); }
        applicator    { KEYWORD_IS(KEYWORD_APPLICATOR); }
        for_objects   { KEYWORD_IS(KEYWORD_FOR_OBJECTS); }
        for_arrays    { KEYWORD_IS(KEYWORD_FOR_ARRAYS); }
        "x-"          { return KEYWORD_ANNOTATION; }
        *             { return KEYWORD_UNKNOWN; }
    */
}
