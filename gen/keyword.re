/* The keywords of JSON Schema 2020-12 and of the drafts that generators still emit. */
/*!include:re2c "bounded.inc" */

#define KEYWORD_IS(keyword) return at == end ? (keyword_id)(keyword) : KEYWORD_UNKNOWN

/* A quote stands at `end`. No rule goes past one, so the scan needs no other bound. */
static HOT_INLINE keyword_id lex_keyword(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        re2c:define:YYPEEK = "(unsigned char)*at";

        annotation  = "$schema" | "$anchor" | "$dynamicAnchor" | "$vocabulary" | "$comment"
                    | "examples" | "deprecated" | "readOnly" | "writeOnly"
                    | "contentEncoding" | "contentMediaType" | "contentSchema";
        applicator  = "allOf" | "not" | "if" | "then" | "else" | "$dynamicRef" | "$recursiveRef";
        for_objects = "minProperties" | "maxProperties" | "patternProperties" | "propertyNames"
                    | "dependencies" | "dependentRequired" | "dependentSchemas"
                    | "unevaluatedProperties";
        for_arrays  = "contains" | "minContains" | "maxContains" | "prefixItems" | "additionalItems"
                    | "unevaluatedItems";

        "type"                 { KEYWORD_IS(ELICIT_KEYWORD_TYPE); }
        "enum"                 { KEYWORD_IS(ELICIT_KEYWORD_ENUM); }
        "const"                { KEYWORD_IS(ELICIT_KEYWORD_CONST); }
        "oneOf"                { KEYWORD_IS(ELICIT_KEYWORD_ONE_OF); }
        "anyOf"                { KEYWORD_IS(ELICIT_KEYWORD_ANY_OF); }
        "minLength"            { KEYWORD_IS(ELICIT_KEYWORD_MIN_LENGTH); }
        "maxLength"            { KEYWORD_IS(ELICIT_KEYWORD_MAX_LENGTH); }
        "format"               { KEYWORD_IS(ELICIT_KEYWORD_FORMAT); }
        "pattern"              { KEYWORD_IS(ELICIT_KEYWORD_PATTERN); }
        "minimum"              { KEYWORD_IS(ELICIT_KEYWORD_MINIMUM); }
        "exclusiveMinimum"     { KEYWORD_IS(ELICIT_KEYWORD_EXCLUSIVE_MINIMUM); }
        "maximum"              { KEYWORD_IS(ELICIT_KEYWORD_MAXIMUM); }
        "exclusiveMaximum"     { KEYWORD_IS(ELICIT_KEYWORD_EXCLUSIVE_MAXIMUM); }
        "multipleOf"           { KEYWORD_IS(ELICIT_KEYWORD_MULTIPLE_OF); }
        "minItems"             { KEYWORD_IS(ELICIT_KEYWORD_MIN_ITEMS); }
        "maxItems"             { KEYWORD_IS(ELICIT_KEYWORD_MAX_ITEMS); }
        "uniqueItems"          { KEYWORD_IS(ELICIT_KEYWORD_UNIQUE_ITEMS); }
        "items"                { KEYWORD_IS(ELICIT_KEYWORD_ITEMS); }
        "title"                { KEYWORD_IS(ELICIT_KEYWORD_TITLE); }
        "description"          { KEYWORD_IS(ELICIT_KEYWORD_DESCRIPTION); }
        "default"              { KEYWORD_IS(ELICIT_KEYWORD_DEFAULT); }
        "enumNames"            { KEYWORD_IS(ELICIT_KEYWORD_ENUM_NAMES); }
        "$ref"                 { KEYWORD_IS(ELICIT_KEYWORD_REF); }
        "properties"           { KEYWORD_IS(ELICIT_KEYWORD_PROPERTIES); }
        "required"             { KEYWORD_IS(ELICIT_KEYWORD_REQUIRED); }
        "additionalProperties" { KEYWORD_IS(ELICIT_KEYWORD_ADDITIONAL_PROPERTIES); }
        "$id"                  { KEYWORD_IS(KEYWORD_BASE); }
        "$defs"                { KEYWORD_IS(KEYWORD_DEFS); }
        "definitions"          { KEYWORD_IS(KEYWORD_DEFINITIONS); }
        annotation             { KEYWORD_IS(KEYWORD_ANNOTATION); }
        applicator             { KEYWORD_IS(KEYWORD_APPLICATOR); }
        for_objects            { KEYWORD_IS(KEYWORD_FOR_OBJECTS); }
        for_arrays             { KEYWORD_IS(KEYWORD_FOR_ARRAYS); }
        "x-"                   { return KEYWORD_ANNOTATION; }
        *                      { return KEYWORD_UNKNOWN; }
    */
}
