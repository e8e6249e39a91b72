/* The constant parts of the envelopes that the official SDKs write. They put the members in many
 * orders, so a rule is one member. tests/unit/test_envelope.c has their messages, and
 * src/message/usual.h the actions.
 *
 * The caller has seen a "}" at or after `at`. No rule goes past one, so a scan needs no bound. */
/*!include:re2c "bounded.inc" */
/*!re2c
    re2c:define:YYPEEK = "(unsigned char)*at";
    re2c:bit-vectors = 0;

    is = "\":" " "?; // The end of a name. Python's json.dumps writes a space after the colon
*/

#define WORD(member, text, usual) return usual_word(scan, at, MEMBER_##member, sizeof(text) + 1, usual)
#define TAKE(kind, member) return usual_##kind(scan, at, MEMBER_##member)

/* Reads a member from the opening quote of its name. */
static HOT_INLINE usual_step lex_usual_member(usual_scan *scan, const char *at) {
    const char *mark = at;
    /*!re2c
        ["] "jsonrpc" is "\"2.0\""               { WORD(JSONRPC, "2.0", USUAL_VALUE); }
        ["] "id" is                              { TAKE(text, ID); }
        ["] "id" is ("0" | [1-9] digit*)         { TAKE(integer, ID); }
        ["] "method" is "\"elicitation/create\"" { WORD(METHOD, "elicitation/create", METHOD_ELICIT); }
        ["] "method" is "\"tools/call\""         { WORD(METHOD, "tools/call", METHOD_MAY_NEED_INPUT); }
        ["] "method" is "\"tasks/update\""       { WORD(METHOD, "tasks/update", METHOD_UPDATE_TASK); }
        ["] "params" is                          { TAKE(object, PARAMS); }
        ["] "result" is                          { TAKE(object, RESULT); }
        ["] "_meta" is                           { TAKE(opaque, META); }

        // A request for a form
        ["] "mode" is "\"form\""                 { WORD(MODE, "form", USUAL_VALUE); }
        ["] "message" is                         { TAKE(text, MESSAGE); }
        ["] "requestedSchema" is                 { TAKE(object, REQUESTED_SCHEMA); }

        // A result that has no envelope. Go also writes a null content in input_required
        ["] "action" is                          { TAKE(name, ACTION); }
        ["] "content" is                         { TAKE(name, CONTENT); }
        ["] "content" is "null"                  { TAKE(null, CONTENT); }

        // input_required, and its retry
        ["] "resultType" is "\"input_required\"" { WORD(RESULT_TYPE, "input_required", USUAL_VALUE); }
        ["] "inputRequests" is                   { TAKE(object, INPUT_REQUESTS); }
        ["] "inputResponses" is                  { TAKE(object, INPUT_RESPONSES); }
        ["] "requestState" is                    { TAKE(text, REQUEST_STATE); }
        ["] "name" is                            { TAKE(text, NAME); }
        ["] "arguments" is                       { TAKE(opaque, ARGUMENTS); }
        ["] "taskId" is                          { TAKE(text, TASK_ID); }

        *                                        { return STEP_OTHER; }
    */
}

#undef WORD
#undef TAKE

/* A value in `_meta` or `arguments` that is no string, and in `*stop` its end. */
static HOT_INLINE opaque_value lex_opaque_value(const char *at, const char **stop) {
    const char *mark = at;
    /*!re2c
        "0" | [1-9] digit* | "true" | "false" | "null" | "{}" { *stop = at; return OPAQUE_WHOLE; }
        "{\""                                                 { *stop = at; return OPAQUE_OPEN; }
        *                                                     { return OPAQUE_OTHER; }
    */
}

/* From the end of such a value to the inside of the next name, or NULL. */
static HOT_INLINE const char *lex_opaque_comma(const char *at) {
    const char *mark = at;
    /*!re2c
        "," " "? ["] { return at; }
        *            { return NULL; }
    */
}
