/* The members of messages, and the methods that matter to them. */
/*!include:re2c "bounded.inc" */

static inline member_name lex_member_name(const char *at, const char *end) {
    const char *mark = at;
    /*!re2c
        mcp = "io.modelcontextprotocol/";

        "jsonrpc"                { return at == end ? MEMBER_JSONRPC : MEMBER_OTHER; }
        "id"                     { return at == end ? MEMBER_ID : MEMBER_OTHER; }
        "method"                 { return at == end ? MEMBER_METHOD : MEMBER_OTHER; }
        "params"                 { return at == end ? MEMBER_PARAMS : MEMBER_OTHER; }
        "result"                 { return at == end ? MEMBER_RESULT : MEMBER_OTHER; }
        "error"                  { return at == end ? MEMBER_ERROR : MEMBER_OTHER; }
        "code"                   { return at == end ? MEMBER_CODE : MEMBER_OTHER; }
        "message"                { return at == end ? MEMBER_MESSAGE : MEMBER_OTHER; }
        "data"                   { return at == end ? MEMBER_DATA : MEMBER_OTHER; }
        "_meta"                  { return at == end ? MEMBER_META : MEMBER_OTHER; }
        "mode"                   { return at == end ? MEMBER_MODE : MEMBER_OTHER; }
        "requestedSchema"        { return at == end ? MEMBER_REQUESTED_SCHEMA : MEMBER_OTHER; }
        "url"                    { return at == end ? MEMBER_URL : MEMBER_OTHER; }
        "elicitationId"          { return at == end ? MEMBER_ELICITATION_ID : MEMBER_OTHER; }
        "elicitations"           { return at == end ? MEMBER_ELICITATIONS : MEMBER_OTHER; }
        "action"                 { return at == end ? MEMBER_ACTION : MEMBER_OTHER; }
        "content"                { return at == end ? MEMBER_CONTENT : MEMBER_OTHER; }
        "task"                   { return at == end ? MEMBER_TASK : MEMBER_OTHER; }
        "taskId"                 { return at == end ? MEMBER_TASK_ID : MEMBER_OTHER; }
        "status"                 { return at == end ? MEMBER_STATUS : MEMBER_OTHER; }
        "createdAt"              { return at == end ? MEMBER_CREATED_AT : MEMBER_OTHER; }
        "lastUpdatedAt"          { return at == end ? MEMBER_LAST_UPDATED_AT : MEMBER_OTHER; }
        "ttl"                    { return at == end ? MEMBER_TTL : MEMBER_OTHER; }
        "resultType"             { return at == end ? MEMBER_RESULT_TYPE : MEMBER_OTHER; }
        "inputRequests"          { return at == end ? MEMBER_INPUT_REQUESTS : MEMBER_OTHER; }
        "inputResponses"         { return at == end ? MEMBER_INPUT_RESPONSES : MEMBER_OTHER; }
        "requestState"           { return at == end ? MEMBER_REQUEST_STATE : MEMBER_OTHER; }
        "protocolVersion"        { return at == end ? MEMBER_PROTOCOL_VERSION : MEMBER_OTHER; }
        "capabilities"           { return at == end ? MEMBER_CAPABILITIES : MEMBER_OTHER; }
        "elicitation"            { return at == end ? MEMBER_ELICITATION : MEMBER_OTHER; }
        "form"                   { return at == end ? MEMBER_FORM : MEMBER_OTHER; }
        "sampling"               { return at == end ? MEMBER_SAMPLING : MEMBER_OTHER; }
        "tools"                  { return at == end ? MEMBER_TOOLS : MEMBER_OTHER; }
        "toolChoice"             { return at == end ? MEMBER_TOOL_CHOICE : MEMBER_OTHER; }
        "messages"               { return at == end ? MEMBER_MESSAGES : MEMBER_OTHER; }
        "maxTokens"              { return at == end ? MEMBER_MAX_TOKENS : MEMBER_OTHER; }
        "role"                   { return at == end ? MEMBER_ROLE : MEMBER_OTHER; }
        "model"                  { return at == end ? MEMBER_MODEL : MEMBER_OTHER; }
        "roots"                  { return at == end ? MEMBER_ROOTS : MEMBER_OTHER; }
        "uri"                    { return at == end ? MEMBER_URI : MEMBER_OTHER; }
        "name"                   { return at == end ? MEMBER_NAME : MEMBER_OTHER; }
        "type"                   { return at == end ? MEMBER_TYPE : MEMBER_OTHER; }
        "properties"             { return at == end ? MEMBER_PROPERTIES : MEMBER_OTHER; }
        mcp "protocolVersion"    { return at == end ? MEMBER_META_VERSION : MEMBER_OTHER; }
        mcp "clientCapabilities" { return at == end ? MEMBER_META_CAPABILITIES : MEMBER_OTHER; }
        *                        { return MEMBER_OTHER; }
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
        may_need_input           { return at == end ? METHOD_MAY_NEED_INPUT : METHOD_OTHER; }
        *                        { return METHOD_OTHER; }
    */
}
