/* The members of messages, and the methods that matter to them. */
/*!include:re2c "bounded.inc" */
/*!include:re2c "members.inc" */

#define MEMBER_IS(name) return at == end ? (name) : MEMBER_OTHER

/* A quote stands at `end`. No rule goes past one, so the scan needs no other bound. */
static HOT_INLINE member_name lex_member_name(const char *at, const char *end) {
    const char *mark = at;
    /*!local:re2c
        !use:members; // From src/message/members.def
        re2c:define:YYPEEK = "(unsigned char)*at"; // After that block, which has its own
        * { return MEMBER_OTHER; }
    */
}

static inline method_name lex_method_name(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        may_need_input = "tools/call" | "prompts/get" | "resources/read";

        "elicitation/create"     { return at == end ? METHOD_ELICIT : METHOD_OTHER; }
        "sampling/createMessage" { return at == end ? METHOD_SAMPLE : METHOD_OTHER; }
        "roots/list"             { return at == end ? METHOD_LIST_ROOTS : METHOD_OTHER; }
        "initialize"             { return at == end ? METHOD_INITIALIZE : METHOD_OTHER; }
        "tasks/get"              { return at == end ? METHOD_GET_TASK : METHOD_OTHER; }
        "tasks/update"           { return at == end ? METHOD_UPDATE_TASK : METHOD_OTHER; }
        "notifications/tasks"    { return at == end ? METHOD_NOTIFY_TASK : METHOD_OTHER; }
        may_need_input           { return at == end ? METHOD_MAY_NEED_INPUT : METHOD_OTHER; }
        *                        { return METHOD_OTHER; }
    */
}
