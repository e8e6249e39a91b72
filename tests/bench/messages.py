"""The documents that carry a schema and an answer's content, in each mode."""
from __future__ import annotations

from plan import Mode
from workloads import Json

KEY = "details"
STATE = "c3RlcD0xO2Jvb2tpbmc9NDA3MQ"
# What revision 2026-07-28 requires of every call
META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}}}


def envelope(number: int, members: Json) -> Json:
    return {"jsonrpc": "2.0", "id": number} | members


def around_schema(schema: Json, mode: Mode) -> Json:
    request = {"method": "elicitation/create", "params": {
        "mode": "form", "message": "Please give the details", "requestedSchema": schema}}
    if mode == "exchange":
        return envelope(1, request)
    if mode == "retry":
        return envelope(1, {"result": {"resultType": "input_required",
                                       "inputRequests": {KEY: request}, "requestState": STATE}})
    return schema


def around_content(content: Json, mode: Mode, action: str = "accept") -> Json:
    result = {"action": action, "content": content}
    if mode == "read":
        return result
    if mode == "exchange":
        return envelope(1, {"result": result})
    if mode == "retry":
        return envelope(2, {"method": "tools/call", "params": {
            "name": "book", "inputResponses": {KEY: result}, "requestState": STATE, "_meta": META}})
    return content
