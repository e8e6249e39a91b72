"""The messages that scripted conversations are made of."""

from __future__ import annotations

from script import Json, Turn, client, server

FORMS: Json = {"elicitation": {}}
TASK_HANDLES: Json = {**FORMS, "tasks": {"requests": {"elicitation": {"create": {}}}}}
SIGN_IN = {"mode": "url", "message": "m", "url": "https://a.example", "elicitationId": "e"}


def form(most: int = 8, **more: Json) -> Json:
    field = {"type": "integer", "minimum": most - 7, "maximum": most, **more}
    return {"message": "m", "requestedSchema": {"type": "object", "properties": {"n": field}}}


def accept(n: Json) -> Json:
    return {"action": "accept", "content": {"n": n}}


def hello(offer: str = "2025-11-25", reply: str = "2025-11-25", can: Json = FORMS) -> list[Turn]:
    params = {"protocolVersion": offer, "capabilities": can}
    return [
        client({"id": 0, "method": "initialize", "params": params}),
        server({"id": 0, "result": {"protocolVersion": reply, "capabilities": {}}}),
    ]


def ask(number: Json, params: Json) -> Turn:
    return server({"id": number, "method": "elicitation/create", "params": params})


def answer(number: Json, n: Json) -> Turn:
    return client({"id": number, "result": accept(n)})


def call(
    number: int,
    method: str = "tools/call",
    version: str = "2026-07-28",
    can: Json = FORMS,
    **params: Json,
) -> Turn:
    meta = {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": can,
    }
    return client({"id": number, "method": method, "params": {"name": "t", "_meta": meta, **params}})


def old_call(number: Json, name: str = "t", **params: Json) -> Turn:
    return client({"id": number, "method": "tools/call", "params": {"name": name, **params}})


def need(number: int, params: Json, **more: Json) -> Turn:
    requests = {"q": {"method": "elicitation/create", "params": params}}
    result = {"resultType": "input_required", "inputRequests": requests, **more}
    return server({"id": number, "result": result})


def retry(number: int, n: int, **params: Json) -> Turn:
    return call(number, inputResponses={"q": accept(n)}, **params)
