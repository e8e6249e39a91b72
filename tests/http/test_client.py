"""`test --url` as an HTTP client: what it sends, and what it makes of the server's responses."""

from __future__ import annotations

import json
import os
import signal
import socket
import ssl
import subprocess
import unittest

from script import PROGRAM, Json, server
from turns import accept, ask, form, need
from wire import EVENTS, JSON, PATIENCE, Case, Header, Request, event, make_certificate, session

DONE = {"content": [{"type": "text", "text": "Done"}]}
TOOL = {"name": "t", "inputSchema": {"type": "object"}}


def message_of(request: Request) -> Json:
    return json.loads(request.body)


def give_result(request: Request, result: Json, *headers: Header) -> None:
    request.respond(200, server({"id": message_of(request)["id"], "result": result}), JSON, *headers)


class ClientCase(Case):
    def start(self, *options: str, tool: str = "t", url: str = "", answer: int = 8, **environment: str) -> None:
        """It makes one call, and gives that answer."""
        script = self.folder / "answer.json"
        script.write_text(json.dumps(accept(answer)))
        command = [PROGRAM, "test", "--tool", tool, "--acted", "Done", "--answer", str(script), "--format", "json"]
        self.process = subprocess.Popen(
            [*command, "--url", url or self.server.url, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, **environment},
        )
        self.addCleanup(self.process.communicate)
        self.addCleanup(self.process.kill)

    def finish(self, status: int, *codes: str) -> str:
        """Serves its last requests, and gives all that it wrote."""
        self.deleted: list[str] = []
        while self.process.poll() is None:
            if not self.server.has_connection(0.01):
                continue
            request = self.server.accept()
            if request.method == "DELETE":
                self.deleted.append(request.headers["Mcp-Session-Id"])
                request.respond(200)
            else:
                self.assertEqual(message_of(request)["method"], "tools/list")
                give_result(request, {"tools": []})
        out, err = self.process.communicate(timeout=PATIENCE)
        found = [finding["code"] for finding in json.loads(out)["findings"]] if out else []
        self.assertEqual((self.process.returncode, found), (status, list(codes)), out + err)
        return out + err

    def expect(self, method: str) -> Request:
        """A JSON-RPC method, or GET or DELETE, or "" for a reply."""
        request = self.server.accept()
        self.assertEqual(message_of(request).get("method", "") if request.body else request.method, method)
        return request

    def reply(self, method: str, result: Json, *headers: Header) -> Request:
        request = self.expect(method)
        give_result(request, result, *headers)
        return request

    def discover(self, tool: Json = TOOL) -> Request:
        request = self.reply("server/discover", {"supportedVersions": ["2026-07-28"]})
        self.reply("tools/list", {"tools": [tool]})
        return request

    def ask_for_input(self) -> Request:
        """Gives the retry."""
        call = self.expect("tools/call")
        call.respond(200, need(message_of(call)["id"], form()), JSON)
        return self.expect("tools/call")

    def open_session(self) -> Request:
        """Gives the GET stream."""
        self.expect("server/discover").respond(400, b"no session")
        first = self.reply("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}}, session("a"))
        self.assertNotIn("MCP-Protocol-Version", first.headers)
        self.expect("notifications/initialized").respond(202)
        listening = self.expect("GET")
        listening.start(EVENTS)
        self.reply("tools/list", {"tools": [TOOL]})
        return listening


class Stateless(ClientCase):
    def test_a_reply_s_id_is_compared_by_value(self) -> None:
        self.start("--args", '{"a":"b"}')
        self.reply("server/discover", {"supportedVersions": ["2026-07-28"]})
        listing = self.expect("tools/list")
        tool = {"name": "t", "inputSchema": {"properties": {"a": {"x-mcp-header": "A"}}}}
        listing.respond(200, server({"id": float(message_of(listing)["id"]), "result": {"tools": [tool]}}), JSON)
        retry = self.ask_for_input()
        self.assertEqual(retry.headers.get("Mcp-Param-A"), "b")
        give_result(retry, DONE)
        self.finish(0)

    def test_a_call_is_repeated_in_headers(self) -> None:
        values = {"A": "us-west1", "B": "Hello, 世界", "C": " padded ", "D": "line1\nline2", "E": "=?base64?literal?="}
        inner = {**values, "F": -7, "G": True, "H": None, "I": "", "J": 1e16}
        marks = {name: {"x-mcp-header": name} for name in [*inner, "absent"]}
        schema = {"properties": {"inner": {"properties": marks}, "bad": {"x-mcp-header": "a: b\r\nc"}}}
        self.start("--args", json.dumps({"inner": inner, "bad": 1, "plain": 1}), tool="é")
        self.discover({"name": "é", "inputSchema": schema})
        retry = self.ask_for_input()
        self.assertEqual(
            {name: value for name, value in retry.headers.items() if name.lower().startswith("mcp-")},
            {
                "MCP-Protocol-Version": "2026-07-28",
                "Mcp-Method": "tools/call",
                "Mcp-Name": "=?base64?w6k=?=",
                "Mcp-Param-A": "us-west1",
                "Mcp-Param-B": "=?base64?SGVsbG8sIOS4lueVjA==?=",
                "Mcp-Param-C": "=?base64?IHBhZGRlZCA=?=",
                "Mcp-Param-D": "=?base64?bGluZTEKbGluZTI=?=",
                "Mcp-Param-E": "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?=",
                "Mcp-Param-F": "-7",
                "Mcp-Param-G": "true",
                "Mcp-Param-I": "",
                "Mcp-Param-J": "10000000000000000",
            },
        )
        self.assertEqual(retry.headers.get_all("Accept"), ["application/json, text/event-stream"])
        give_result(retry, DONE)
        self.finish(0)

    def test_a_4xx_refuses_the_answer(self) -> None:
        self.start()
        self.discover()
        self.ask_for_input().respond(400, server({"id": None, "error": {"code": 1, "message": "echo"}}), JSON)
        said = self.finish(1, "refused-valid")
        self.assertIn("HTTP 400 Bad Request", said)
        self.assertNotIn("echo", said)

    def test_what_says_nothing_of_the_tool_is_no_refusal(self) -> None:
        other = self.listen()
        for status, cause in [
            (401, "HTTP 401 Unauthorized: it wants a token"),
            (403, "HTTP 403"),
            (429, "HTTP 429"),
            (307, "no redirect is followed"),
            (200, "type is not application/json"),
        ]:
            with self.subTest(status):
                self.start(answer=9, http_proxy=other.url, no_proxy="", NO_PROXY="")
                self.discover()
                self.ask_for_input().respond(status, b"<p>", ("Location", other.url))
                self.assertIn(cause, self.finish(2))
        self.assertFalse(other.has_connection())

    def test_a_500_is_a_crash(self) -> None:
        self.start(answer=9)
        self.discover()
        self.ask_for_input().respond(500, b"oops")
        self.assertIn("the server replied with HTTP 500", self.finish(1, "crash"))

    def test_and_so_is_a_stream_that_is_dropped_or_has_no_reply(self) -> None:
        for is_dropped, cause in [(True, "the server dropped the stream"), (False, "with no reply")]:
            self.start()
            self.discover()
            retry = self.ask_for_input()
            retry.start(EVENTS)
            retry.write(event(b"", "1"))
            (retry.connection.close if is_dropped else retry.end)()
            self.assertIn(cause, self.finish(1, "crash"))

    def test_a_server_that_comes_back_after_a_crash_is_tested_on(self) -> None:
        calls = self.folder / "calls.jsonl"
        calls.write_text(f"{json.dumps(accept(0))}\n{json.dumps(accept(9))}\n")
        self.start("--answer", str(calls))
        self.discover()
        self.ask_for_input()
        self.server.close()
        self.assertRaises(subprocess.TimeoutExpired, self.process.wait, 0.3)
        self.server = self.listen(port=self.server.port)
        self.reply("server/discover", {"supportedVersions": ["2026-07-28"]})
        give_result(self.ask_for_input(), DONE)
        self.finish(1, "crash", "took-invalid")

    def test_silence_is_a_hang(self) -> None:
        self.start("--timeout", "2")
        self.discover()
        self.ask_for_input()
        self.finish(1, "hang")

    def test_a_wrong_path(self) -> None:
        self.start()
        self.expect("server/discover").respond(404, b"<p>")
        for _capabilities in "with modes", "without":
            self.expect("initialize").respond(404, b"<p>")
        self.assertIn("cannot initialize: the reply was HTTP 404 Not Found; check the path in --url", self.finish(2))

    def test_a_refused_connection(self) -> None:
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.start(url=f"http://127.0.0.1:{closed.getsockname()[1]}/")
            self.assertIn("cannot be reached: Connection refused", self.finish(2))

    def test_a_certificate_is_verified(self) -> None:
        tls, certificate = make_certificate(self.folder, "IP:127.0.0.1")
        self.server = self.listen(tls)
        self.start()
        self.assertRaises((ssl.SSLError, ConnectionError), self.server.accept)
        self.assertIn("has a certificate that is refused", self.finish(2))
        self.start("--ca-file", certificate)
        self.discover()
        give_result(self.ask_for_input(), DONE)
        self.finish(0)


class Sessions(ClientCase):
    def test_a_request_on_the_get_stream_and_a_reply_as_json(self) -> None:
        self.start()
        listening = self.open_session()
        call = self.expect("tools/call")
        self.assertEqual((call.headers["Mcp-Session-Id"], call.headers["MCP-Protocol-Version"]), ("a", "2025-11-25"))
        listening.write(event(ask("q", form())))
        self.expect("").respond(202, b"Accepted")
        give_result(call, DONE)
        self.finish(0, "wrong-stream")
        self.assertEqual(self.deleted, ["a"])

    def test_a_stream_that_ends_early_is_resumed(self) -> None:
        self.start(answer=9)
        self.open_session()
        call = self.expect("tools/call")
        call.start(EVENTS)
        call.write(b"retry: 1\r\n" + event(ask("q", form()), "e1"))
        self.expect("").respond(202)
        call.end()
        resumed = self.expect("GET")
        self.assertEqual(resumed.headers["Last-Event-ID"], "e1")
        resumed.start(EVENTS)
        resumed.write(event(server({"id": message_of(call)["id"], "result": DONE}), "e2"))
        self.finish(1, "took-invalid")

    def test_a_session_that_is_lost_is_a_crash(self) -> None:
        self.start()
        listening = self.open_session()
        self.expect("tools/call")
        listening.write(event(ask("q", form())))
        self.expect("").respond(404)
        self.assertIn("has lost the session", self.finish(1, "wrong-stream", "crash"))

    def test_a_signal_deletes_the_session(self) -> None:
        self.start()
        self.open_session()
        self.expect("tools/call")
        self.process.send_signal(signal.SIGINT)
        self.assertIn("interrupted", self.finish(-signal.SIGINT))
        self.assertEqual(self.deleted, ["a"])


class Headers(ClientCase):
    def test_from_a_flag_the_environment_and_a_file_and_in_no_report(self) -> None:
        file = self.folder / "headers"
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            file.write_text("# Remark\r\n\r\nX-File:  secret ${TOKEN} \r\nUser-Agent: mine", encoding=encoding)
            given = ["X-Key: secret", "Authorization: Bearer ${TOKEN}", f"@{file}", "Cookie: a=secret; b=${TOKEN}"]
            self.start(
                *(f"--header={each}" for each in given), url=self.server.url + "?secret", answer=9, TOKEN="secret2\n"
            )
            headers = self.discover().headers
            self.assertEqual(
                [headers.get_all(name) for name in ["X-Key", "Authorization", "X-File", "User-Agent"]],
                [["secret"], ["Bearer secret2"], ["secret secret2"], ["mine"]],
            )
            give_result(self.ask_for_input(), DONE)
            said = self.finish(1, "took-invalid")
            self.assertNotIn("secret", said)
            self.assertIn("--header 'X-Key: ${X_KEY}' --header 'Authorization: Bearer ${TOKEN}'", said)

    def test_a_wrong_one_is_named_and_not_shown(self) -> None:
        file = self.folder / "token"
        file.write_text("\nsecret\n")
        for given, cause in [
            ("secret", "this is no header"),
            ("Bearer secret:1", "this is no header"),
            (f"@{file}", "token:2: this is no header"),
            (f"@{file}.absent", "No such file"),
            ("A: secret\r\nB: b", "line end"),
            ("A: ${TWO_LINES}", "line end"),
            ("A: secret ${EMPTY}", "the variable EMPTY is not set"),
            ("A: ${secret", "must be followed"),
        ]:
            with self.subTest(given):
                self.start("--header", given, TWO_LINES="secret\nB: b", EMPTY="")
                said = self.finish(2)
                self.assertIn(cause, said)
                self.assertNotIn("secret", said)
        self.assertFalse(self.server.has_connection())


if __name__ == "__main__":
    unittest.main()
