/* The members of an ElicitResult, and its actions. */
/*!include:re2c "bounded.inc" */

/* For both, a quote stands at `end`. No rule goes past one, so the scan needs no other bound. */
/*!re2c re2c:define:YYPEEK = "(unsigned char)*at"; */

static inline result_member lex_result_member(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        "action"  { return at == end ? RESULT_ACTION : RESULT_OTHER; }
        "content" { return at == end ? RESULT_CONTENT : RESULT_OTHER; }
        "_meta"   { return at == end ? RESULT_META : RESULT_OTHER; }

        "jsonrpc" | "method" { return at == end ? RESULT_OF_ENVELOPE : RESULT_OTHER; }
        "result" | "error"   { return at == end ? RESULT_BODY : RESULT_OTHER; }
        *                    { RARE_PATH; return RESULT_OTHER; }
    */
}

static inline elicit_action lex_action(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        "accept"  { return at == end ? ELICIT_ACTION_ACCEPT : ELICIT_ACTION_NONE; }
        "decline" { return at == end ? ELICIT_ACTION_DECLINE : ELICIT_ACTION_NONE; }
        "cancel"  { return at == end ? ELICIT_ACTION_CANCEL : ELICIT_ACTION_NONE; }
        *         { RARE_PATH; return ELICIT_ACTION_NONE; }
    */
}
