"""A scripted host, and its ways to `mcp-elicit serve`."""

from __future__ import annotations

import functools
import http.client
import json
import re
import signal
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from support import PROGRAM, Json

STATELESS = "2026-07-28"
REVISIONS = ("2025-06-18", "2025-11-25", STATELESS)
META = "io.modelcontextprotocol/"
FORMS: Json = {"elicitation": {"form": {}}}
BOTH_MODES: Json = {"elicitation": {"form": {}, "url": {}}}
POST = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}

# From a request's params and its line of the log to a result. None is a handler that fails.
Handler = Callable[[Json, Json], Json]


def stateless(capabilities: Json, version: str = STATELESS) -> Json:
    return {"_meta": {META + "protocolVersion": version, META + "clientCapabilities": capabilities}}


def encode(message: Json) -> bytes:
    return message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()


@dataclass(frozen=True)
class Verdict:
    exit: int
    lines: list[Json]
    err: str

    @property
    def findings(self) -> list[str]:
        return [f"{d['severity']} {d['code']}" for line in self.lines for d in line["diagnostics"]]

    @property
    def messages(self) -> str:
        return "\n".join(d["message"] for line in self.lines for d in line["diagnostics"])


class Stdio:
    """The command, with its report in JSON and its log in `folder`. Unless it `has_flows`, a call asks once."""

    def __init__(self, folder: Path, *flags: str, has_flows: bool = False) -> None:
        self.folder = folder
        flags += () if has_flows else ("--skip", "rounds,several,withdrawal,url-error")
        (folder / "sent.jsonl").unlink(missing_ok=True)
        files = ("--format", "json", "--report", "report.jsonl", "--log", "sent.jsonl")
        self.process = subprocess.Popen(
            [PROGRAM, "serve", *files, *flags],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def send(self, message: Json) -> None:
        assert self.process.stdin
        self.process.stdin.write(encode(message) + b"\n")
        self.process.stdin.flush()

    def exchange(self, message: Json) -> Json:
        self.send(message)
        return self.receive()

    def receive(self) -> Json:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline())

    def logged(self) -> list[Json]:
        return [json.loads(line) for line in (self.folder / "sent.jsonl").read_bytes().splitlines()]

    def last_logged(self) -> Json:
        return json.loads((self.folder / "sent.jsonl").read_bytes().splitlines()[-1])

    def end(self) -> Verdict:
        out, err = self.process.communicate(timeout=60)
        assert out == b"", out
        report = (self.folder / "report.jsonl").read_bytes().splitlines()
        return Verdict(self.process.returncode, [json.loads(line) for line in report], err.decode())

    def kill(self) -> None:
        self.process.kill()
        self.process.__exit__(None, None, None)

    def close(self) -> None:
        """Lets the command exit by itself, so that a crash or a leak fails the test that is ending."""
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate(timeout=60)
            assert self.process.returncode in (0, 1, 2), self.process.returncode
        self.process.__exit__(None, None, None)


class Http(Stdio):
    def __init__(self, folder: Path, *flags: str, has_flows: bool = False) -> None:
        super().__init__(folder, "--listen", "0", *flags, has_flows=has_flows)
        assert self.process.stderr
        address = re.search(rb"http://127\.0\.0\.1:(\d+)/mcp", self.process.stderr.readline())
        assert address
        self.port = int(address[1])
        self.session: dict[str, str] = {}
        self.streams: list[http.client.HTTPResponse] = []

    def request(self, method: str, body: bytes | None, headers: Json) -> http.client.HTTPResponse:
        """A header whose value is None is left out."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        given = {name: value for name, value in headers.items() if value is not None}
        connection.request(method, "/mcp", body, given | {"Connection": "close"})
        return connection.getresponse()

    def post(self, message: Json, changes: Json = None) -> http.client.HTTPResponse:
        params = {} if isinstance(message, bytes) else message.get("params", {})
        headers = self.session
        if "_meta" in params:
            version = params["_meta"][META + "protocolVersion"]
            headers = {"MCP-Protocol-Version": version, "Mcp-Method": message["method"]}
            headers |= {"Mcp-Name": params["name"]} if "name" in params else {}
        return self.request("POST", encode(message), POST | headers | (changes or {}))

    def send(self, message: Json) -> None:
        with self.post(message) as response:
            assert (response.status, response.read()) == (202, b"")

    def exchange(self, message: Json) -> Json:
        response = self.post(message)
        if session := response.getheader("Mcp-Session-Id"):
            self.session = {"Mcp-Session-Id": session}
        if response.getheader("Content-Type") == "text/event-stream":
            self.streams.append(response)
            return next_event(response)
        with response:
            if response.status != 202:
                return json.load(response)
        with self.streams.pop() as stream:
            reply = next_event(stream)
            assert stream.read() == b""
            return reply

    def receive(self) -> Json:
        """Reads on in the newest stream."""
        return next_event(self.streams[-1])

    def end(self) -> Verdict:
        self.process.send_signal(signal.SIGTERM)
        verdict = super().end()
        for stream in self.streams:
            stream.close()
        return verdict


def next_event(stream: http.client.HTTPResponse) -> Json:
    data, end = stream.readline(), stream.readline()
    assert data.startswith(b"data: ") and end == b"\n", (data, end)
    return json.loads(data.removeprefix(b"data: "))


@dataclass
class Host:
    link: Stdio
    revision: str
    capabilities: Json = field(default_factory=BOTH_MODES.copy)
    calls: int = 0

    def __post_init__(self) -> None:
        if self.revision != STATELESS:
            assert self.initialize(self.revision)["result"]["protocolVersion"] == self.revision
            self.link.send({"method": "notifications/initialized"})

    def initialize(self, version: str) -> Json:
        about = {"name": "test", "version": "1"}
        return self.call("initialize", protocolVersion=version, capabilities=self.capabilities, clientInfo=about)

    def message(self, method: str, **params: Json) -> Json:
        self.calls += 1
        meta = stateless(self.capabilities) if self.revision == STATELESS else {}
        return {"id": f"call {self.calls}", "method": method, "params": meta | params}

    def call(self, method: str, **params: Json) -> Json:
        return self.link.exchange(self.message(method, **params))

    def ask(self, **arguments: Json) -> Json:
        """Calls the tool, and gives the message that asks."""
        return self.call("tools/call", name="ask", arguments=arguments)

    def respond(self, asking: Json, result: Json, **changes: Json) -> Json:
        """Gives the tool's result, or None if a failed handler means that there is no retry."""
        if self.revision != STATELESS:
            body = {"error": {"code": -32603, "message": "No"}} if result is None else {"result": result}
            return self.link.exchange({"id": asking["id"], **body, **changes})
        if result is None:
            return None
        params = {"inputResponses": dict.fromkeys(asking["result"]["inputRequests"], result)}
        params |= {key: asking["result"][key] for key in asking["result"].keys() & {"requestState"}}
        params = {key: value for key, value in (params | changes).items() if value is not None}
        return self.call("tools/call", name="ask", **params)

    def run(self, handler: Handler, count: int) -> None:
        for _ in range(count):
            asking = self.ask()
            self.respond(asking, handler(params_of(asking), self.link.last_logged()))


def params_of(asking: Json) -> Json:
    (request,) = asking["result"]["inputRequests"].values() if "result" in asking else [asking]
    return request["params"]


@functools.cache
def content_for(schema: str) -> Json:
    command = [PROGRAM, "generate", "answer", "--tolerant", "--skip", "repeated-choice,extra-field", "-"]
    return json.loads(subprocess.run(command, input=schema.encode(), stdout=subprocess.PIPE, check=True).stdout)


def answer(params: Json) -> Json:
    if "requestedSchema" not in params:
        return {"action": "accept"}
    return {"action": "accept", "content": content_for(json.dumps(params["requestedSchema"]))}


def careful(params: Json, label: Json) -> Json:
    return answer(params) if label["status"] == "ok" else None
