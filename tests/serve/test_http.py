"""`mcp-elicit serve --listen`: the rules of Streamable HTTP, and the same verdicts as on stdio."""

from __future__ import annotations

import json
import unittest

import test_verdict
from host import FORMS, STATELESS, Host, Http, careful, next_event, stateless
from support import Case, Json

LEGACY = "2025-11-25"


class VerdictsOverHttp(test_verdict.Verdicts):
    link = Http


class Transport(Case):
    def setUp(self) -> None:
        super().setUp()
        self.link = Http(self.folder, "--record", "runs.jsonl")
        self.addCleanup(self.link.close)

    def outcome(self, message: Json, changes: Json = None) -> tuple[int, int | None]:
        with self.link.post(message, changes) as response:
            return response.status, json.loads(response.read() or "{}").get("error", {}).get("code")

    def status(self, method: str, headers: Json) -> int:
        with self.link.request(method, None, headers) as response:
            return response.status

    def test_a_stateless_call_repeats_its_body_in_its_headers(self) -> None:
        call = Host(self.link, STATELESS).message("tools/call", name="ask")
        rows: list[tuple[Json, tuple[int, int | None]]] = [
            ({}, (200, None)),
            ({"Mcp-Name": "=?base64?YXNr?="}, (200, None)),
            ({"Mcp-Session-Id": "ignored", "Last-Event-ID": "1"}, (200, None)),
            ({"Content-Type": "Application/JSON; charset=utf-8"}, (200, None)),
            ({"Mcp-Name": None}, (400, -32020)),
            ({"Mcp-Name": "=?base64?YXNs?="}, (400, -32020)),
            ({"Mcp-Name": "Ask"}, (400, -32020)),
            ({"Mcp-Method": None}, (400, -32020)),
            ({"Mcp-Method": "tools/list"}, (400, -32020)),
            ({"MCP-Protocol-Version": None}, (400, -32020)),
            ({"MCP-Protocol-Version": LEGACY}, (400, -32020)),
            ({"Accept": "application/json"}, (406, -32600)),
            ({"Content-Type": "text/plain"}, (415, -32600)),
            ({"Content-Encoding": "gzip"}, (415, -32600)),
            ({"Origin": "https://example.com"}, (403, -32600)),
        ]
        for changes, expected in rows:
            self.assertEqual(self.outcome(call, changes), expected, changes)
        self.assertEqual(len(self.link.logged()), 4)

    def test_a_stateless_error_has_its_status(self) -> None:
        rows: list[tuple[Json, tuple[int, int | None]]] = [
            ({"id": 1, "method": "prompts/list", "params": stateless({})}, (404, -32601)),
            ({"id": 1, "method": "tools/list", "params": stateless({}, "2099-01-01")}, (400, -32022)),
            ({"id": 1, "method": "tools/call", "params": {"name": "ask", **stateless({})}}, (400, -32021)),
            ({"id": 1, "method": "tools/list", "params": stateless(7)}, (400, -32602)),
            ({"method": "notifications/other", "params": stateless({})}, (202, None)),
            (b"{", (400, -32700)),
            (b"", (400, -32700)),
        ]
        for message, expected in rows:
            self.assertEqual(self.outcome(message), expected, message)
        bare = {"id": 1, "method": "tools/list"}
        self.assertEqual(self.outcome(bare, {"MCP-Protocol-Version": STATELESS}), (400, -32602))
        self.assertEqual([self.status(method, {}) for method in ("GET", "DELETE", "PUT")], [405] * 3)

    def test_a_session_needs_its_id_and_lasts_until_it_is_deleted(self) -> None:
        host = Host(self.link, LEGACY)
        ping = host.message("ping")
        self.assertEqual(self.outcome(ping, {"MCP-Protocol-Version": LEGACY}), (200, None))
        self.assertEqual(self.outcome(host.message("prompts/list")), (200, -32601))
        self.assertEqual(self.outcome(ping, {"MCP-Protocol-Version": "1999-01-01"})[0], 400)
        self.assertEqual(self.outcome(ping, {"Mcp-Session-Id": None})[0], 400)
        self.assertEqual(self.outcome(ping, {"Mcp-Session-Id": "other"})[0], 404)
        host.ask()
        with self.link.request("GET", None, self.link.session) as first:
            self.link.streams.append(self.link.request("GET", None, self.link.session))
            self.assertEqual((first.status, first.read()), (200, b""))
        self.assertEqual(self.status("DELETE", self.link.session), 200)
        self.assertEqual([stream.read() for stream in self.link.streams], [b"", b""])
        self.assertEqual((self.outcome(ping)[0], self.status("DELETE", self.link.session)), (404, 404))
        verdict = self.link.end()
        self.assertEqual((verdict.lines[0]["conversation"], verdict.findings[0]), ("session 1", "error unanswered"))
        written = verdict.err + json.dumps(verdict.lines) + (self.folder / "runs.jsonl").read_text()
        self.assertNotIn(self.link.session["Mcp-Session-Id"], written)

    def test_sessions_have_their_own_indexes_and_each_reply_goes_on_the_stream_of_its_call(self) -> None:
        waiting: list[tuple[Json, str]] = []
        for _ in range(50):
            host = Host(self.link, LEGACY)
            host.calls = len(waiting) + 1
            self.assertEqual(host.ask()["id"], 0)
            waiting.append((self.link.session, f"call {host.calls}"))
        self.assertEqual(len({session["Mcp-Session-Id"] for session, _ in waiting}), 50)
        for (session, call_id), stream in zip(waiting, self.link.streams, strict=True):
            self.assertEqual(self.outcome({"id": 0, "result": {"action": "cancel"}}, session), (202, None))
            with stream:
                self.assertEqual((next_event(stream)["id"], stream.read()), (call_id, b""))

    def test_a_request_can_be_answered_after_its_stream_is_lost(self) -> None:
        host = Host(self.link, LEGACY, FORMS)
        asking = host.ask()
        self.link.streams.pop().close()
        assert self.link.process.stderr
        self.assertIn(b"dropped the stream", self.link.process.stderr.readline())
        self.link.send({"id": asking["id"], "result": careful(asking["params"], {"status": "ok"})})
        self.assertEqual(self.link.end().exit, 0)

    def test_past_256_sessions_the_one_that_was_used_longest_ago_ends(self) -> None:
        ping = Host(self.link, LEGACY).message("ping")
        sessions = [self.link.session]
        for _ in range(256):
            Host(self.link, LEGACY)
            sessions.append(self.link.session)
            self.outcome(ping, sessions[0])
        self.assertEqual([self.outcome(ping, session)[0] for session in sessions[:3]], [200, 404, 200])

    def test_a_port_that_is_taken_exits_with_2_and_leaves_the_files_alone(self) -> None:
        Host(self.link, STATELESS).run(careful, 1)
        files = {path: path.read_bytes() for path in self.folder.iterdir()}
        outcome = self.text("serve", "--listen", str(self.link.port), "--record", "runs.jsonl", "--log", "new")
        self.assertEqual(outcome.exit, 2)
        self.assertIn(str(self.link.port), outcome.err)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, files)

    def test_only_a_page_on_a_loopback_origin_may_call_it(self) -> None:
        asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "mcp-name, authorization"}
        for origin in "http://localhost:6274", "https://[::1]":
            with self.link.request("OPTIONS", None, asks | {"Origin": origin}) as response:
                allowed = [response.getheader(f"Access-Control-Allow-{name}") for name in ("Origin", "Headers")]
                self.assertEqual((response.status, allowed), (204, [origin, "mcp-name, authorization"]))
            with self.link.post(b"{", {"Origin": origin}) as response:
                self.assertEqual((response.status, response.getheader("Access-Control-Allow-Origin")), (400, origin))
        for origin in "https://example.com", "http://localhost.example.com", "null":
            with self.link.request("OPTIONS", None, asks | {"Origin": origin}) as response:
                self.assertEqual((response.status, response.getheader("Access-Control-Allow-Origin")), (403, None))
        self.assertEqual([self.status("OPTIONS", each) for each in ({}, {"Origin": "http://localhost"})], [405] * 2)


if __name__ == "__main__":
    unittest.main()
