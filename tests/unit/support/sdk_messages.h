/* What each official SDK writes when its server asks for a form, and when its client accepts. The
 * form, the content and the state have been replaced with short ones. */
#ifndef TESTS_SUPPORT_SDK_MESSAGES_H
#define TESTS_SUPPORT_SDK_MESSAGES_H

#define CONFIRM "{'type':'object','properties':{'confirm':{'type':'boolean'}}}"

static const struct {
    const char *request; /* Under 2025-11-25 */
    const char *response;
    const char *input_required; /* Under 2026-07-28 */
    const char *retry;
} sdk_messages[] = {
    /* TypeScript 2.6.0 */
    {"{'method':'elicitation/create','params':{'message':'Deploy build 7?',"
     "'requestedSchema':" CONFIRM ",'mode':'form','_meta':{'progressToken':0}},"
     "'jsonrpc':'2.0','id':0}",
     "{'result':{'action':'accept','content':{'confirm':true}},'jsonrpc':'2.0','id':0}",
     "{'result':{'resultType':'input_required','inputRequests':{'plan':{"
     "'method':'elicitation/create','params':{'message':'Deploy build 7?',"
     "'requestedSchema':" CONFIRM ",'mode':'form'}}},'requestState':'c3RlcD0x','_meta':{"
     "'io.modelcontextprotocol/serverInfo':{'name':'deploy','version':'1.0.0'}}},"
     "'jsonrpc':'2.0','id':0}",
     "{'method':'tools/call','params':{'name':'deploy','arguments':{'build':7},"
     "'inputResponses':{'plan':{'action':'accept','content':{'confirm':true}}},"
     "'requestState':'c3RlcD0x','_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
     "'io.modelcontextprotocol/clientInfo':{'name':'host','version':'1.0.0'},"
     "'io.modelcontextprotocol/clientCapabilities':{'elicitation':{'form':{}}}}},"
     "'jsonrpc':'2.0','id':1}"},
    /* Python 2.4.1 */
    {"{'jsonrpc':'2.0','id':1,'method':'elicitation/create','params':{'mode':'form',"
     "'message':'Deploy build 7?','requestedSchema':" CONFIRM "}}",
     "{'jsonrpc':'2.0','id':1,'result':{'action':'accept','content':{'confirm':true}}}",
     "{'jsonrpc':'2.0','id':2,'result':{'inputRequests':{'__main__:ask_for_plan':{"
     "'method':'elicitation/create','params':{'message':'Deploy build 7?','mode':'form',"
     "'requestedSchema':" CONFIRM "}}},'requestState':'c3RlcD0x',"
     "'resultType':'input_required','_meta':{'io.modelcontextprotocol/serverInfo':{"
     "'name':'deploy','version':''}}}}",
     "{'jsonrpc':'2.0','id':3,'method':'tools/call','params':{'inputResponses':{"
     "'__main__:ask_for_plan':{'action':'accept','content':{'confirm':true}}},"
     "'requestState':'c3RlcD0x','name':'deploy','arguments':{'build':7},'_meta':{"
     "'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
     "'io.modelcontextprotocol/clientInfo':{'name':'mcp','version':'0.1.0'},"
     "'io.modelcontextprotocol/clientCapabilities':{'elicitation':{'form':{},'url':{}}}}}}"},
    /* Go 1.9.1 */
    {"{'jsonrpc':'2.0','id':1,'method':'elicitation/create','params':{'mode':'form',"
     "'message':'Deploy build 7?','requestedSchema':" CONFIRM "}}",
     "{'jsonrpc':'2.0','id':1,'result':{'action':'accept','content':{'confirm':true}}}",
     "{'jsonrpc':'2.0','id':2,'result':{'_meta':{'io.modelcontextprotocol/serverInfo':{"
     "'name':'deploy','version':'1.0.0'}},'content':null,'requestState':'c3RlcD0x',"
     "'resultType':'input_required','inputRequests':{'plan':{'method':'elicitation/create',"
     "'params':{'mode':'form','message':'Deploy build 7?','requestedSchema':" CONFIRM "}}}}}",
     "{'jsonrpc':'2.0','id':3,'method':'tools/call','params':{'_meta':{"
     "'io.modelcontextprotocol/clientCapabilities':{'elicitation':{'form':{}},'roots':{"
     "'listChanged':true}},'io.modelcontextprotocol/clientInfo':{'name':'host',"
     "'version':'1.0.0'},'io.modelcontextprotocol/protocolVersion':'2026-07-28'},"
     "'name':'deploy','arguments':{'build':7},'inputResponses':{'plan':{'action':'accept',"
     "'content':{'confirm':true}}},'requestState':'c3RlcD0x'}}"},
    /* Rust 3.17.0 */
    {"{'jsonrpc':'2.0','id':0,'method':'elicitation/create','params':{'_meta':{"
     "'progressToken':0},'message':'Deploy build 7?','mode':'form',"
     "'requestedSchema':" CONFIRM "}}",
     "{'jsonrpc':'2.0','id':0,'result':{'action':'accept','content':{'confirm':true}}}",
     "{'jsonrpc':'2.0','id':1,'result':{'resultType':'input_required','inputRequests':{'plan':{"
     "'method':'elicitation/create','params':{'message':'Deploy build 7?','mode':'form',"
     "'requestedSchema':" CONFIRM "}}},'requestState':'c3RlcD0x'}}",
     "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'_meta':{"
     "'io.modelcontextprotocol/clientCapabilities':{'elicitation':{}},"
     "'io.modelcontextprotocol/clientInfo':{'name':'host','version':'1.0.0'},"
     "'io.modelcontextprotocol/protocolVersion':'2026-07-28','progressToken':1},'arguments':{"
     "'build':7},'inputResponses':{'plan':{'action':'accept','content':{'confirm':true}}},"
     "'name':'deploy','requestState':'c3RlcD0x'}}"},
    /* Java 2.2.0 */
    {"{'jsonrpc':'2.0','method':'elicitation/create','id':'3f2a9c1e-0','params':{"
     "'message':'Deploy build 7?','requestedSchema':" CONFIRM ",'mode':'form'}}",
     "{'jsonrpc':'2.0','id':'3f2a9c1e-0','result':{'action':'accept','content':{"
     "'confirm':true}}}",
     "{'jsonrpc':'2.0','id':1,'result':{'inputRequests':{'plan':{'params':{'mode':'form',"
     "'message':'Deploy build 7?','requestedSchema':" CONFIRM "},"
     "'method':'elicitation/create'}},'requestState':'c3RlcD0x','resultType':'input_required'}}",
     "{'jsonrpc':'2.0','method':'tools/call','id':2,'params':{'name':'deploy','arguments':{"
     "'build':7},'inputResponses':{'plan':{'action':'accept','content':{'confirm':true}}},"
     "'requestState':'c3RlcD0x','_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
     "'io.modelcontextprotocol/clientCapabilities':{'elicitation':{'form':{}}},"
     "'io.modelcontextprotocol/clientInfo':{'name':'host','version':'1.0.0'}}}}"},
};

#endif
