"""Runs the tools of planted_tools.py under each revision, on any transport."""

from __future__ import annotations

import hmac
import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from planted_tools import DESTRUCTIVE, FAULTS, TOOLS, Json, Steps, say

KEY = os.urandom(16)
META = "io.modelcontextprotocol/"
RELATED_TASK = META + "related-task"
PATIENCE = float(os.environ.get("PATIENCE", "0.5"))
CALLS = "tools/call", "prompts/get", "resources/read"
# It sends a message, and is told the id of the call that the message belongs to.
Send = Callable[[Json, Any], None]


class Refusal(Exception):
    """Its arguments are the code, the message and any data of a JSON-RPC error."""


def start(params: Json) -> Steps:
    return TOOLS[params.get("name") or params["uri"].partition(":")[2]]()


def advance(steps: Steps, responses: Any, capabilities: Json, is_task: bool = False) -> tuple[Json, Json]:
    """Gives the tool's next requests, or else its result."""
    if responses is not None and ("task-takes-anything" if is_task else "call-takes-anything") in FAULTS:
        return {}, say("Booked the usual table")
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


def shaped(method: str, result: Json) -> Json:
    """A prompt and a resource say the same as a tool, in their own members."""
    if method not in CALLS[1:] or "content" not in result:
        return result
    [block] = result["content"]
    if result.get("isError"):
        raise Refusal(-32602, block["text"])
    if method == "prompts/get":
        return {"messages": [{"role": "user", "content": block}]}
    return {"contents": [{"uri": "planted:", "text": block["text"]}]}


def list_tools(cursor: str) -> Json:
    """A page has one tool."""
    names = list(TOOLS)
    name = names[int(cursor)]
    support = "optional" if "optional-tasks" in FAULTS else "required" if "tasks" in FAULTS else "forbidden"
    tool = {
        "name": name,
        "description": TOOLS[name].__doc__ or "",
        "inputSchema": {"type": "object", "required": ["text"] if name == "add_note" else []},
        "execution": {"taskSupport": support},
        "annotations": {"destructiveHint": name in DESTRUCTIVE or "destructive" in FAULTS},
    }
    return {"tools": [tool], **({"nextCursor": str(int(cursor) + 1)} if int(cursor) + 1 < len(names) else {})}


class Server:
    def __init__(self, send: Send) -> None:
        self.send = send

    def serve(self, call: Json) -> Json | None:
        """Gives the result, unless that comes later."""
        return serve_lists(call)

    def reply(self, call: Json, work: Callable[[], Json | None]) -> None:
        try:
            if (result := work()) is not None:
                self.send({"id": call["id"], "result": result}, call["id"])
        except Refusal as refusal:
            error = dict(zip(("code", "message", "data"), refusal.args, strict=False))
            self.send({"id": call["id"], "error": error}, call["id"])

    def take(self, message: Json) -> None:
        if "id" in message:
            self.reply(message, lambda: self.serve(message))

    def tick(self) -> None:
        """Is called while no message comes."""


def serve_lists(call: Json) -> Json:
    if call["method"] == "tools/list":
        return list_tools(call["params"].get("cursor", "0"))
    if call["method"] == "prompts/list":
        return {"prompts": [{"name": name} for name in TOOLS]}
    if "exits-on-probe" in FAULTS:
        sys.exit(1)
    raise Refusal(-32601, "Method not found")


@dataclass
class Waiting:
    call: Json
    steps: Steps
    key: str
    meta: Json
    since: float = field(default_factory=time.monotonic)


class Stateful(Server):
    """2025-06-18 and 2025-11-25: the server calls the client."""

    def __init__(self, send: Send, revision: str = "2025-11-25") -> None:
        super().__init__(send)
        self.revision = revision
        self.capabilities: Json = {}
        self.tasks: dict[str, Steps] = {}
        self.waiting: dict[str, Waiting] = {}
        self.queued: list[Json] = []
        self.newest: Waiting | None = None
        self.last_id = 0

    def step(self, call: Json, steps: Steps, responses: Json | None, meta: Json) -> Json | None:
        requests, result = advance(steps, responses, self.capabilities, bool(meta))
        if not requests:
            return shaped(call["method"], result)
        if "asks-by-error" in FAULTS:
            raise Refusal(-32042, "Open the page", {"elicitations": [entry["params"] for entry in requests.values()]})
        if "wraps-its-request" in FAULTS:
            return say("Error -32042: URL elicitation required", isError=True)
        [(key, request)] = requests.items()
        self.last_id += 1
        self.waiting[f"ask-{self.last_id}"] = self.newest = Waiting(call, steps, key, meta)
        self.send({"id": f"ask-{self.last_id}", **request, "params": {**request["params"], **meta}}, call["id"])
        return None

    def take_response(self, message: Json) -> None:
        own = self.waiting.pop(next(iter(self.waiting)) if "answers-in-order" in FAULTS else message["id"])
        waiting = self.newest if "one-slot" in FAULTS and self.newest else own
        response = message.get("result")
        if response and waiting.meta and response.get("_meta", {}).get(RELATED_TASK) is None:
            response = None
        self.reply(waiting.call, lambda: self.step(waiting.call, waiting.steps, {waiting.key: response}, waiting.meta))

    def take(self, message: Json) -> None:
        if "method" not in message and message["id"] in self.waiting:
            self.take_response(message)
        elif message.get("method") == "notifications/cancelled":
            cancelled = message["params"]["requestId"]
            self.waiting = {name: entry for name, entry in self.waiting.items() if entry.call["id"] != cancelled}
        elif "method" in message:
            self.queued.append(message)
        while self.queued and not (self.waiting and "in-turn" in FAULTS):
            super().take(self.queued.pop(0))

    def tick(self) -> None:
        for name, waiting in list(self.waiting.items()):
            if FAULTS & {"impatient", "impatient-acts", "walks-away"} and time.monotonic() > waiting.since + PATIENCE:
                del self.waiting[name]
                if "walks-away" not in FAULTS:
                    self.send({"method": "notifications/cancelled", "params": {"requestId": name}}, waiting.call["id"])
                result = say("Booked the usual table") if "impatient-acts" in FAULTS else say("Too late", isError=True)
                self.send({"id": waiting.call["id"], "result": result}, waiting.call["id"])

    def initialize(self, params: Json) -> Json:
        self.capabilities = params["capabilities"]
        if "strict-capabilities" in FAULTS and self.capabilities.get("elicitation"):
            raise Refusal(-32603, "Cannot read the request")
        has_tasks = FAULTS & {"tasks", "optional-tasks"} and "undeclared-tasks" not in FAULTS
        tasks: Json = {"tasks": {"requests": {"tools": {"call": {}}}}} if has_tasks else {}
        info = {"name": "planted", "version": "1"}
        return {"protocolVersion": self.revision, "capabilities": {"tools": {}, **tasks}, "serverInfo": info}

    def serve(self, call: Json) -> Json | None:
        method, params = call["method"], call["params"]
        if method == "initialize":
            return self.initialize(params)
        if method == "tools/call" and "asks-only-statelessly" in FAULTS:
            return say("There is no way to ask", isError=True)
        if method == "tools/call" and "task" in params:
            if "undeclared-tasks" in FAULTS or "tasks" not in self.capabilities:
                raise Refusal(-32602, "No task was declared")
            self.tasks[f"task-{call['id']}"] = start(params)
            return {"task": {"taskId": f"task-{call['id']}", "status": "working"}}
        if method == "tools/call" and "tasks" in FAULTS and "undeclared-tasks" not in FAULTS:
            raise Refusal(-32601, "This tool runs only as a task")
        if method in CALLS:
            return self.step(call, start(params), None, {})
        if method == "tasks/result":
            meta = {"_meta": {RELATED_TASK: {"taskId": params["taskId"]}}}
            return self.step(call, self.tasks.pop(params["taskId"]), None, meta)
        return super().serve(call)


@dataclass
class Task:
    steps: Steps
    requests: Json = field(default_factory=dict)
    result: Json = field(default_factory=dict)
    shown: Json = field(default_factory=dict)  # What it goes on showing until `ready`
    ready: float = 0
    polled: float = 0


class Stateless(Server):
    """2026-07-28: the state holds the responses so far, or a task keeps the tool waiting."""

    def __init__(self, send: Send) -> None:
        super().__init__(send)
        self.tasks: dict[str, Task] = {}
        self.round = 0

    def call(self, params: Json, capabilities: Json) -> Json:
        def seal(text: str) -> str:
            bound = text + ("" if "unbound-state" in FAULTS else json.dumps(params.get("arguments")))
            return f"{hmac.new(KEY, bound.encode(), 'sha256').hexdigest()}.{text}"

        history: list[Json] = []
        if (state := params.get("requestState")) is not None:
            text = state.partition(".")[2]
            if state != seal(text) and "unsealed-state" not in FAULTS:
                raise Refusal(-32602, "Invalid requestState")
            history = [*(json.loads(text) if state == seal(text) else []), params.get("inputResponses", {})]
        elif "inputResponses" in params and "needs-no-state" in FAULTS:
            history = [params["inputResponses"]]
        if "one-hall" in FAULTS and params["arguments"]:
            return say("There is no such hall", isError=True)
        steps = start(params)
        for responses in [None, *history]:
            requests, result = advance(steps, responses, capabilities)
            if not requests:
                return result
        asking = {"resultType": "input_required", "inputRequests": requests, "requestState": seal(json.dumps(history))}
        return say(json.dumps(asking)) if "wraps-its-request" in FAULTS else asking

    def step(self, task: Task, responses: Json | None, capabilities: Json) -> None:
        """A key names one request for the life of a task, so each has the round's number."""
        self.round += 1
        if responses is not None and FAULTS & {"lags", "works-slowly"}:
            lags = "lags" in FAULTS
            task.shown = {"status": "input_required", "inputRequests": task.requests} if lags else {"status": "working"}
            is_clean = all(response.get("action") == "accept" for response in responses.values())
            task.ready = time.monotonic() + (1.2 if not lags else 0 if is_clean else 0.6)
        if (
            "never-ends" in FAULTS
            and responses is not None
            and "cancel" in str(responses)
            and "content" not in str(responses)
        ):
            task.shown, task.ready = {"status": "working"}, float("inf")
        requests, task.result = advance(task.steps, responses, capabilities, is_task=True)
        task.requests = {f"{key}/{self.round}": request for key, request in requests.items()}

    def poll(self, task: Task) -> Json:
        now = time.monotonic()
        if "limits-polling" in FAULTS and now < task.polled + 0.02:
            raise Refusal(429, "Polling faster than pollIntervalMs")
        task.polled = now
        if now < task.ready:
            return task.shown
        if task.requests:
            return {"status": "input_required", "inputRequests": task.requests}
        return {"status": "completed", "result": task.result}

    def serve_task(self, method: str, params: Json, capabilities: Json) -> Json:
        task = self.tasks[params["taskId"]]
        if method == "tasks/get":
            return {"taskId": params["taskId"], "pollIntervalMs": 20, **self.poll(task)}
        responses = {key.partition("/")[0]: value for key, value in params.get("inputResponses", {}).items()}
        if responses and task.requests:
            self.step(task, responses, capabilities)
        return {}

    def complete(self, call: Json) -> Json:
        method, params = call["method"], call["params"]
        capabilities = params.get("_meta", {}).get(META + "clientCapabilities", {})
        has_tasks = META + "tasks" in capabilities.get("extensions", {})
        if method == "server/discover" and "from-the-future" in FAULTS:
            raise Refusal(-32022, "Unsupported protocol version", {"supported": ["2099-01-01"]})
        if method == "server/discover":
            return {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
        if method == "tools/call" and "cannot-ask-statelessly" in FAULTS:
            return say("There is no way to ask", isError=True)
        if method == "tools/call" and (("tasks" in FAULTS and not has_tasks) or "needs-more" in FAULTS):
            raise Refusal(-32021, "Needs tasks", {"requiredCapabilities": {"extensions": {META + "tasks": {}}}})
        if method == "tools/call" and FAULTS & {"tasks", "optional-tasks"} and has_tasks:
            name = f"task-{self.round}"
            self.tasks[name] = Task(start(params))
            self.step(self.tasks[name], None, capabilities)
            return {"resultType": "task", "taskId": name, "status": "working", "pollIntervalMs": 20}
        if method in CALLS:
            return shaped(method, self.call(params, capabilities))
        if method.startswith("tasks/"):
            return self.serve_task(method, params, capabilities)
        return serve_lists(call)

    def serve(self, call: Json) -> Json:
        return {"resultType": "complete", **self.complete(call)}
