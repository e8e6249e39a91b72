"""The documents that carry a schema and an answer's content, in each mode."""
from __future__ import annotations

from plan import IN_REQUEST, IN_RESULT, Mode
from workloads import Json

KEY = "details"
STATE = "c3RlcD0xO2Jvb2tpbmc9NDA3MQ"
# What the official SDKs put in every call under revision 2026-07-28
META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": {"name": "host", "version": "1.0.0"},
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {"form": {}, "url": {}}}}


def envelope(number: int, members: Json) -> Json:
    return {"jsonrpc": "2.0", "id": number} | members


def around_schema(schema: Json, mode: Mode) -> Json:
    request = {"method": "elicitation/create", "params": {
        "mode": "form", "message": "Please give the details", "requestedSchema": schema}}
    if mode in IN_REQUEST:
        return envelope(1, request)
    if mode in IN_RESULT:
        return envelope(1, {"result": {"resultType": "input_required",
                                       "inputRequests": {KEY: request}, "requestState": STATE}})
    return schema


def around_content(content: Json, mode: Mode, action: str = "accept") -> Json:
    result = {"action": action, "content": content}
    if mode == "read":
        return result
    if mode in (*IN_REQUEST, "response"):
        return envelope(1, {"result": result})
    if mode in (*IN_RESULT, "form-retry"):
        return envelope(2, {"method": "tools/call", "params": {
            "name": "book", "arguments": {}, "inputResponses": {KEY: result}, "requestState": STATE,
            "_meta": META}})
    return content
