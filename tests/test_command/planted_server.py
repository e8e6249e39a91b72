"""planted_server.py REVISION [tasks] [FAULT...]: a stdio server that is correct but for these faults."""

from __future__ import annotations

import hmac
import json
import os
import sys
import time
from typing import Any

from planted_tools import FAULTS, TOOLS, Json, Steps, say

KEY = os.urandom(16)
META = "io.modelcontextprotocol/"


class Refusal(Exception):
    """Its arguments are the code, the message and any data of a JSON-RPC error."""


def send(message: Json) -> None:
    if "method" not in message and FAULTS & {"float-id", "string-id"}:
        message["id"] = float(message["id"]) if "float-id" in FAULTS else str(message["id"])
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def receive() -> Json:
    message: Json = json.loads(sys.stdin.readline() or sys.exit())
    return message


def seal(text: str) -> str:
    return f"{hmac.new(KEY, text.encode(), 'sha256').hexdigest()}.{text}"


def advance(steps: Steps, responses: Any, capabilities: Json) -> tuple[Json, Json]:
    """Gives the tool's next requests, or else its result."""
    try:
        asked = steps.send(responses)
    except StopIteration as end:
        return {}, end.value
    declared = capabilities.get("elicitation")
    modes = [] if declared is None else list(declared) or ["form"]
    if "ignores-capability" not in FAULTS and any(params.get("mode", "form") not in modes for params in asked.values()):
        if "acts-unasked" in FAULTS:
            return {}, say("Booked the usual table")
        return {}, say("This client cannot be asked", isError=True)
    return {key: {"method": "elicitation/create", "params": params} for key, params in asked.items()}, {}


class Stateful:
    """2025-06-18 and 2025-11-25: the server calls the client."""

    def __init__(self, revision: str) -> None:
        self.revision = revision
        self.capabilities: Json = {}
        self.tasks: dict[str, Steps] = {}
        self.last_id = 0

    def elicit(self, request: Json) -> Any:
        self.last_id += 1
        meta = {"_meta": {META + "related-task": {"taskId": "task"}}} if "tasks" in FAULTS else {}
        send({"id": f"ask-{self.last_id}", **request, "params": {**request["params"], **meta}})
        return receive().get("result")

    def finish(self, steps: Steps) -> Json:
        requests, result = advance(steps, None, self.capabilities)
        while requests:
            responses = {key: self.elicit(request) for key, request in requests.items()}
            requests, result = advance(steps, responses, self.capabilities)
        return result

    def serve(self, method: str, params: Json) -> Json:
        if method == "initialize":
            self.capabilities = params["capabilities"]
            info = {"name": "planted", "version": "1"}
            return {"protocolVersion": self.revision, "capabilities": {"tools": {}}, "serverInfo": info}
        if method == "tools/call" and "tasks" in FAULTS:
            if "task" not in params:
                raise Refusal(-32601, "This tool runs only as a task")
            self.tasks["task"] = TOOLS[params["name"]]()
            return {"task": {"taskId": "task", "status": "working"}}
        if method == "tools/call" and "asks-by-error" in FAULTS:
            requests, result = advance(TOOLS[params["name"]](), None, self.capabilities)
            if requests:
                raise Refusal(
                    -32042, "Open the page", {"elicitations": [entry["params"] for entry in requests.values()]}
                )
            return result
        if method == "tools/call":
            return self.finish(TOOLS[params["name"]]())
        if method == "tasks/result":
            return self.finish(self.tasks.pop(params["taskId"]))
        if "exits-on-probe" in FAULTS:
            sys.exit(1)
        raise Refusal(-32601, "Method not found")


class Stateless:
    """2026-07-28: the state holds the responses so far, or a task keeps the tool waiting."""

    def __init__(self) -> None:
        self.tasks: dict[str, tuple[Steps, Json, Json]] = {}
        self.round = 0

    def call(self, params: Json, capabilities: Json) -> Json:
        history: list[Json] = []
        if (state := params.get("requestState")) is not None:
            text = state.partition(".")[2]
            if state != seal(text) and "unsealed-state" not in FAULTS:
                raise Refusal(-32602, "Invalid requestState")
            history = [*(json.loads(text) if state == seal(text) else []), params.get("inputResponses", {})]
        steps = TOOLS[params["name"]]()
        for responses in [None, *history]:
            requests, result = advance(steps, responses, capabilities)
        if not requests:
            return result
        return {"resultType": "input_required", "inputRequests": requests, "requestState": seal(json.dumps(history))}

    def step(self, task: str, steps: Steps, responses: Json | None, capabilities: Json) -> None:
        """A key names one request for the life of a task, so each has the round's number."""
        self.round += 1
        requests, result = advance(steps, responses, capabilities)
        self.tasks[task] = steps, {f"{key}/{self.round}": request for key, request in requests.items()}, result

    def serve_task(self, method: str, params: Json, capabilities: Json) -> Json:
        task = params["taskId"]
        steps, requests, result = self.tasks[task]
        if method == "tasks/get" and requests:
            return {"taskId": task, "status": "input_required", "inputRequests": requests}
        if method == "tasks/get":
            return {"taskId": task, "status": "completed", "result": result}
        responses = {key.partition("/")[0]: value for key, value in params.get("inputResponses", {}).items()}
        if responses:
            self.step(task, steps, responses, capabilities)
        return {}

    def serve(self, method: str, params: Json) -> Json:
        capabilities = params.get("_meta", {}).get(META + "clientCapabilities", {})
        if method == "server/discover":
            return {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
        if method == "tools/call" and "tasks" in FAULTS:
            task = f"task-{self.round}"
            self.step(task, TOOLS[params["name"]](), None, capabilities)
            return {"resultType": "task", "taskId": task, "status": "working"}
        if method == "tools/call":
            return self.call(params, capabilities)
        if method.startswith("tasks/"):
            return self.serve_task(method, params, capabilities)
        raise Refusal(-32601, "Method not found")


def list_tools(cursor: str) -> Json:
    """A page has one tool."""
    names = list(TOOLS)
    support = "required" if "tasks" in FAULTS else "forbidden"
    tool = {"name": names[int(cursor)], "inputSchema": {"type": "object"}, "execution": {"taskSupport": support}}
    return {"tools": [tool], **({"nextCursor": str(int(cursor) + 1)} if int(cursor) + 1 < len(names) else {})}


def main(revision: str, *faults: str) -> None:
    FAULTS.update(faults)
    server: Stateless | Stateful = Stateless() if revision == "2026-07-28" else Stateful(revision)
    while True:
        call = receive()
        if "id" not in call:
            continue
        method, params = call["method"], call["params"]
        try:
            result = list_tools(params.get("cursor", "0")) if method == "tools/list" else server.serve(method, params)
        except Refusal as refusal:
            send({"id": call["id"], "error": dict(zip(("code", "message", "data"), refusal.args, strict=False))})
            continue
        send(
            {
                "id": call["id"],
                "result": {"resultType": "complete", **result} if isinstance(server, Stateless) else result,
            }
        )
        if "exits-after-refusing" in FAULTS and "no booking" in str(result):
            sys.exit(3)
        if "hangs-after-refusing" in FAULTS and "no booking" in str(result):
            time.sleep(3600)


if __name__ == "__main__":
    main(*sys.argv[1:])
