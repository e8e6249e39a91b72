"""planted_http.py [FAULT...]: the planted server of 2025-11-25 on HTTP. It prints its URL."""

from __future__ import annotations

import json
import os
import queue
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from planted_calls import META, Stateful, Stateless
from planted_tools import FAULTS, Json

LOCK = threading.Lock()


class Session:
    def __init__(self) -> None:
        self.server = Stateful(self.send)
        self.streams: dict[object, queue.Queue[Json | None]] = {"GET": queue.Queue()}

    def send(self, message: Json, call: object) -> None:
        is_request = "method" in message
        if is_request and FAULTS & {"get-stream", "both-streams"}:
            self.streams["GET"].put(message)
        if not is_request or not FAULTS & {"get-stream", "json-mode"}:
            self.streams[call].put(message)


SESSIONS: dict[str | None, Session] = {None: Session()}


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass

    def begin(self, status: int, **headers: str | None) -> None:
        self.send_response(status)
        for name, value in headers.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def stream(self, messages: queue.Queue[Json | None], session: str | None = None) -> None:
        is_json = "json-mode" in FAULTS and self.command == "POST"
        message = messages.get() if is_json else {}
        self.begin(200, Content_Type="application/json" if is_json else "text/event-stream", Mcp_Session_Id=session)
        held = b""
        while (message := message if is_json else messages.get()) is not None:
            text = json.dumps({"jsonrpc": "2.0", **message}).encode()
            held += text if is_json else b"data: " + text + b"\n\n"
            if "method" not in message or "buffered" not in FAULTS:
                self.wfile.write(held)
                held = b""
            if "method" not in message:
                return

    @property
    def session(self) -> Session:
        return SESSIONS[self.headers["Mcp-Session-Id"]]

    def do_GET(self) -> None:
        self.stream(self.session.streams["GET"])

    def do_DELETE(self) -> None:
        self.session.streams["GET"].put(None)
        self.begin(200)

    def do_POST(self) -> None:
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name = os.urandom(8).hex() if message.get("method") == "initialize" and "no-session" not in FAULTS else None
        session = SESSIONS.setdefault(name, Session()) if name else self.session
        is_call = "method" in message and "id" in message
        if "method" not in message and FAULTS & {"no-session", "refuses-answers"}:
            self.begin(400 if "refuses-answers" in FAULTS else 202)
            return
        with LOCK:
            if is_call:
                session.streams[message["id"]] = queue.Queue()
            if "asks-only-statelessly" in FAULTS and META + "protocolVersion" in str(message):
                Stateless(session.send).take(message)
            else:
                session.server.take(message)
        if is_call:
            self.stream(session.streams[message["id"]], name)
        else:
            self.begin(202)


def main(*faults: str) -> None:
    FAULTS.update(faults)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"http://127.0.0.1:{server.server_port}/mcp", flush=True)
    while True:
        time.sleep(0.05)
        with LOCK:
            for session in list(SESSIONS.values()):
                session.server.tick()


if __name__ == "__main__":
    main(*sys.argv[1:])
