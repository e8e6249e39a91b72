#!/usr/bin/env python3
"""An MCP server on stdio that tests a host: each call of its tool sends one generated request.

The request is logged before it is sent, so the last line of the log is the one that a host died on.
The server does not judge the answers: run it under `mcp-elicit watch` for that.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from typing import Any, BinaryIO

Json = Any

STATELESS = "2026-07-28"
WITH_HANDSHAKE = ["2025-11-25", "2025-06-18"]
META = "io.modelcontextprotocol/"
ABOUT = {"name": "elicit-fuzz-server", "version": "1.0.0"}
CACHING = {"ttlMs": 0, "cacheScope": "private"}
TOOL = {
    "name": "ask",
    "description": "Sends the next generated elicitation request.",
    "inputSchema": {"type": "object", "properties": {}},
}


class Refusal(Exception):
    def __init__(self, code: int, message: str, data: Json = None) -> None:
        super().__init__(message)
        self.error = {"code": code, "message": message} | ({"data": data} if data else {})


def member(value: Json, *path: str) -> Json:
    """What lies at the path, or None. The host under test may send anything."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def send(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def reply(call_id: Json, **outcome: Json) -> None:
    send(json.dumps({"jsonrpc": "2.0", "id": call_id, **outcome}).encode())


def tool_result(text: str, *, failed: bool = False) -> Json:
    return {"content": [{"type": "text", "text": text}], "isError": failed}


def declared_modes(capabilities: Json, revision: str) -> list[str]:
    elicitation = member(capabilities, "elicitation")
    if not isinstance(elicitation, dict):
        return []
    modes = [mode for mode in ("form", "url") if mode in elicitation]
    return modes if modes and revision != "2025-06-18" else ["form"]


class Server:
    def __init__(self, settings: argparse.Namespace, log: BinaryIO) -> None:
        self.settings = settings
        self.log = log
        self.index: int = settings.start
        self.revision = WITH_HANDSHAKE[0]
        self.capabilities: Json = None
        self.waiting: dict[int, Json] = {}  # The id of each tool call, by that of its request

    def generate(self, revision: str, modes: list[str]) -> bytes:
        """Logs the next request and gives its bytes, which parsing and writing would change."""
        command = [self.settings.command, "generate", "request", "--labels", "--revision", revision]
        command += ["--seed", str(self.settings.seed), "--start", str(self.index)]
        command += ["--mode", modes[0]] if len(modes) == 1 else []
        command += ["--invalid"] if self.settings.invalid else []
        line = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        self.log.write(line)
        self.log.flush()
        self.index += 1
        return line.partition(b',"document":')[2].rstrip().removesuffix(b"}")

    def ask(self, call_id: Json, revision: str, capabilities: Json) -> Json:
        modes = declared_modes(capabilities, revision)
        if not modes and revision == STATELESS:
            lacking: Json = {"requiredCapabilities": {"elicitation": {}}}
            raise Refusal(-32021, "This tool needs elicitation", lacking)
        if not modes:
            return tool_result("This tool needs a client that declares elicitation.", failed=True)
        index = self.index
        request = self.generate(revision, modes)
        if revision == STATELESS:
            # It is the reply to the call, so it takes the call's id.
            send(request.replace(b'"id":%d' % index, b'"id":' + json.dumps(call_id).encode(), 1))
        else:
            self.waiting[index] = call_id
            send(request)
        return None

    def call_tool(self, call_id: Json, params: Json, is_stateless: bool) -> Json:
        if member(params, "name") != TOOL["name"]:
            raise Refusal(-32602, f"The only tool is {TOOL['name']}")
        if not is_stateless:
            return self.ask(call_id, self.revision, self.capabilities)
        if "inputResponses" in params or "requestState" in params:
            return tool_result("The response arrived.")
        return self.ask(call_id, STATELESS, member(params, "_meta", META + "clientCapabilities"))

    def result_of(self, call: Json, is_stateless: bool) -> Json:
        """The result of a call, or None if it is sent some other way."""
        method, params = call["method"], call.get("params")
        if method == "initialize":
            wanted = member(params, "protocolVersion")
            self.revision = wanted if wanted in WITH_HANDSHAKE else WITH_HANDSHAKE[0]
            self.capabilities = member(params, "capabilities")
            offer = {"capabilities": {"tools": {}}, "serverInfo": ABOUT}
            return {"protocolVersion": self.revision, **offer}
        if method == "server/discover":
            offer = {"capabilities": {"tools": {}}, "_meta": {META + "serverInfo": ABOUT}}
            return {"supportedVersions": [STATELESS], **offer, **CACHING}
        if method == "tools/list":
            return {"tools": [TOOL]} | (CACHING if is_stateless else {})
        if method == "tools/call":
            return self.call_tool(call["id"], params, is_stateless)
        if method == "ping":
            return {}
        raise Refusal(-32601, "Method not found")

    def on_call(self, call: Json) -> None:
        version = member(call, "params", "_meta", META + "protocolVersion")
        if version not in (None, STATELESS):
            versions = {"supported": [STATELESS, *WITH_HANDSHAKE], "requested": version}
            raise Refusal(-32022, "Unsupported protocol version", versions)
        result = self.result_of(call, version is not None)
        if result is not None:
            reply(call["id"], result=result | ({"resultType": "complete"} if version else {}))

    def on_line(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except ValueError:
            reply(None, error={"code": -32700, "message": "Parse error"})
            return
        message_id = member(message, "id")
        if not isinstance(message_id, (int, str)):
            return
        if "method" in message:
            try:
                self.on_call(message)
            except Refusal as refusal:
                reply(message_id, error=refusal.error)
        elif message_id in self.waiting:
            outcome = "an error" if "error" in message else "a result"
            text = f"Request {message_id} got {outcome}."
            reply(self.waiting.pop(int(message_id)), result=tool_result(text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the campaign (default 0)")
    parser.add_argument("--start", type=int, default=0, help="the first index (default 0)")
    parser.add_argument("--invalid", action="store_true", help="break one rule in each request")
    parser.add_argument(
        "--log", type=argparse.FileType("ab"), help="append the log here, not to standard error"
    )
    parser.add_argument(
        "--command",
        default=os.environ.get("MCP_ELICIT", "mcp-elicit"),
        help="the path of mcp-elicit (default $MCP_ELICIT, or else on PATH)",
    )
    settings = parser.parse_args()
    server = Server(settings, settings.log or sys.stderr.buffer)
    try:
        for line in sys.stdin.buffer:
            if line.strip():
                server.on_line(line)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
