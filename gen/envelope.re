/* The parts of the envelopes that the official SDKs write. Each SDK has its own order of members,
 * so a rule is one member. tests/unit/support/sdk_messages.h has their messages.
 *
 * The caller has seen a "}" at or after `at`. No rule reads past one, so a scan needs no bound. */
/*!include:re2c "bounded.inc" */
/*!re2c
    re2c:define:YYPEEK = "(unsigned char)*at";
    re2c:bit-vectors = 0;

    is      = "\":" " "?; // The end of a name. Python's json.dumps writes a space after the colon
    integer = "0" | [1-9] digit*;
    word    = ["] ([ -~] \ ["\\}])* ["];
*/

#define PART(name) *stop = at; return USUAL_##name

/* Reads a member from the opening quote of its name. `*stop` gets the end of the rule. */
static HOT_INLINE usual_parts lex_usual_part(const char *at, const char **stop) {
    const char *mark = at;
    /*!re2c
        // Whole members
        ["] "jsonrpc" is "\"2.0\""               { PART(VERSION); }
        ["] "id" is (integer | word)             { PART(ID); }
        ["] "method" is "\"elicitation/create\"" { PART(ELICIT); }
        ["] "method" is "\"tools/call\""         { PART(CALL_TOOL); }
        ["] "mode" is "\"form\""                 { PART(MODE); }
        ["] "resultType" is "\"input_required\"" { PART(INPUT_REQUIRED); }
        ["] "name" is word                       { PART(NAME); }
        ["] "content" is "null"                  { PART(NO_CONTENT); } // Go's input_required

        // The names of strings and objects
        ["] "params" is                          { PART(PARAMS); }
        ["] "result" is                          { PART(RESULT); }
        ["] "message" is                         { PART(MESSAGE); }
        ["] "requestState" is                    { PART(STATE); }
        ["] "_meta" is                           { PART(META); }
        ["] "arguments" is                       { PART(ARGUMENTS); }
        ["] "requestedSchema" is                 { PART(FORM); }
        ["] "inputRequests" is                   { PART(REQUESTS); }
        ["] "inputResponses" is                  { PART(RESPONSES); }
        ["] ("action" | "content") is            { PART(ANSWER); }

        *                                        { RARE_PATH; return 0; }
    */
}

#undef PART

/* Steps past `text` if that stands at `*at`, and is followed by no space. */
static HOT_INLINE bool take_compact(const char **at, const char *last, elicit_text text) {
    if (last - *at < (ptrdiff_t)text.len || (*at)[1] != text.ptr[1] ||
        !bytes_equal(*at, text.ptr, text.len) || (*at)[text.len] == ' ') {
        return false;
    }
    *at += text.len;
    return true;
}

/* The same as lex_usual_part, which takes a branch for each byte. The three longest rules come in
 * every request, so their compact spelling is first compared a word at a time. */
static HOT_INLINE usual_parts take_usual_part(const char **at, const char *last) {
    if (take_compact(at, last, TEXT_OF("\"jsonrpc\":\"2.0\""))) {
        return USUAL_VERSION;
    }
    if (take_compact(at, last, TEXT_OF("\"method\":\"elicitation/create\""))) {
        return USUAL_ELICIT;
    }
    if (take_compact(at, last, TEXT_OF("\"requestedSchema\":"))) {
        return USUAL_FORM;
    }
    return lex_usual_part(*at, at);
}

/* A value in `_meta` or `arguments` that is no string, and in `*stop` its end. */
static HOT_INLINE opaque_value lex_opaque_value(const char *at, const char **stop) {
    const char *mark = at;
    /*!re2c
        integer | "true" | "false" | "null" | "{}" { *stop = at; return OPAQUE_WHOLE; }
        "{\""                                      { *stop = at; return OPAQUE_OPEN; }
        *                                          { RARE_PATH; return OPAQUE_OTHER; }
    */
}

/* From the end of such a value to the inside of the next name, or NULL. */
static HOT_INLINE const char *lex_opaque_comma(const char *at) {
    const char *mark = at;
    /*!re2c
        "," " "? ["] { return at; }
        *            { RARE_PATH; return NULL; }
    */
}
