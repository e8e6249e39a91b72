"""How the proxy finds the messages in HTTP, and the conversation that each belongs to."""

from __future__ import annotations

import contextlib
import gzip
import http.client
import json
import unittest
import zlib
from collections.abc import Callable

from script import client, judge, server
from turns import answer, ask, call, form, hello, need, old_call, retry
from wire import EVENTS, JSON, Case, Header, Stream, encoded, event, session

A, B = session("secret-a"), session("secret-b")
ASK = encoded(ask(1, form()))
DONE = server({"id": 1, "result": {"content": []}})
GZIP = ("Content-Encoding", "gzip")


class Events(Case):
    def findings_of(self, *pieces: bytes) -> list[str]:
        """The pieces have the request, which gets a bad answer."""
        self.watch()
        self.initialize(hello(), A)
        stream = self.stream(old_call(1), A)
        for piece in pieces:
            stream.carry(piece)
        self.exchange(answer(1, 9), A)
        return self.proxy.stop().findings

    def test_split_anywhere_with_any_line_end_and_data_on_several_lines(self) -> None:
        lines = [b"data:" + line for line in json.dumps(json.loads(ASK), indent=1).encode().split(b"\n")]
        for end in [b"\n", b"\r\n", b"\r"]:
            with self.subTest(end):
                data = b"\xef\xbb\xbf" + end.join([*lines, b": remark", b"event: message", b"", b""])
                self.assertEqual(self.findings_of(*(bytes([byte]) for byte in data)), ["client:3:maximum"])

    def test_what_is_no_message_is_not_counted(self) -> None:
        others = b"id: 1\ndata:\n\n:\n\nretry: 10\n\nevent: ping\ndata: now\n\n"
        self.assertEqual(
            self.findings_of(others, event(b"{"), event(ASK)), ["server:2:json-syntax", "client:3:maximum"]
        )

    def test_a_stream_that_ends_inside_an_event_is_not_checked(self) -> None:
        self.watch()
        stream = self.stream(call(1))
        stream.carry(event(need(1, form()))[:-1])
        stream.end()
        self.assertEqual(self.proxy.stop().findings, ["server:1:not-checked"])


class Bodies(Case):
    def test_gzip_and_deflate_are_checked_both_ways(self) -> None:
        reply, bad = encoded(need(1, form())), encoded(retry(2, 9))
        for name in ["gzip", "deflate"]:
            compress: Callable[[bytes], bytes] = {"gzip": gzip, "deflate": zlib}[name].compress
            header = ("Content-Encoding", name)
            self.watch()
            self.exchange(call(1), status=200, reply=compress(reply + b" " * 99999), reply_headers=[JSON, header])
            self.exchange(compress(bad), header)
            self.assertEqual(self.proxy.stop().findings, ["client:2:maximum"])

    def test_a_compressed_stream_is_followed_as_it_comes(self) -> None:
        self.watch()
        self.initialize(hello(), A)
        stream = Stream(self.proxy.send(old_call(1), A), self.server.accept(), GZIP)
        deflater = zlib.compressobj(wbits=31)
        stream.carry(deflater.compress(event(ASK)) + deflater.flush(zlib.Z_SYNC_FLUSH))
        self.exchange(answer(1, 9), A)
        self.assertEqual(self.proxy.stop().findings, ["client:3:maximum"])

    def test_what_cannot_be_read_fails_a_gate(self) -> None:
        for headers, cause in [
            ([JSON, ("Content-Encoding", "br")], "not with gzip or deflate"),
            ([EVENTS, GZIP], "cannot be inflated"),
            ([("Content-Type", "text/html")], "type is not application/json"),
        ]:
            with self.subTest(headers):
                self.watch("--fail-on", "error")
                self.exchange(call(1), status=200, reply=need(1, form()))
                self.exchange(retry(2, 8), status=200, reply=b"unreadable", reply_headers=headers)
                outcome = self.proxy.stop()
                self.assertEqual((outcome.exit, outcome.findings), (1, ["server:2:not-checked"]))
                self.assertIn(cause, outcome.err)

    def test_a_stream_that_is_not_read_to_its_end_is_not_checked(self) -> None:
        note = event(server({"method": "notifications/message"}))
        deflater = zlib.compressobj(wbits=31)
        flushed = deflater.compress(note) + deflater.flush(zlib.Z_SYNC_FLUSH)
        rows: list[tuple[list[Header], bytes, bool, str]] = [
            # The headers, the bytes, whether the connection is dropped after them, and the cause
            ([("Content-Type", "text/plain")], note, False, "type is not"),
            ([JSON], note, False, "type is not"),
            ([], note, False, "type is not"),
            ([EVENTS], note[:-1], True, "inside an event"),
            ([EVENTS, GZIP], gzip.compress(note)[:14], False, "cut short"),
            ([EVENTS, GZIP], gzip.compress(note)[:14], True, "cut short"),
            ([EVENTS, GZIP], flushed, False, "cut short"),
            ([EVENTS, GZIP, GZIP], gzip.compress(gzip.compress(note)), False, "not with gzip"),
            ([EVENTS, GZIP], flushed, True, ""),
            ([EVENTS, GZIP], gzip.compress(note), True, ""),
            ([EVENTS], note, True, ""),
        ]
        for headers, data, drops, cause in rows:
            with self.subTest(headers=headers, data=data, drops=drops):
                self.watch()
                sender = self.proxy.send(b"", method="GET")
                request = self.server.accept()
                request.start(*headers)
                request.write(data)
                (request.connection.close if drops else request.end)()
                with contextlib.suppress(http.client.IncompleteRead):
                    sender.getresponse().read()
                outcome = self.proxy.stop()
                self.assertEqual([each.split(":")[2] for each in outcome.findings], ["not-checked"] if cause else [])
                self.assertIn(cause, outcome.err)

    def test_so_is_a_json_body_that_is_dropped_and_a_reply_to_a_batch_of_another_type(self) -> None:
        self.watch()
        self.initialize(hello("2025-03-26", "2025-03-26"), A)
        sender = self.proxy.send(old_call(1), A)
        request = self.server.accept()
        request.start(JSON)
        request.write(b"{")
        request.connection.close()
        self.assertRaises(http.client.IncompleteRead, sender.getresponse().read)
        self.exchange(b"[%s]" % encoded(old_call(2)), A, status=200, reply=b"[]", reply_headers=[])
        self.assertEqual(self.proxy.stop().findings[-2:], ["server:2:not-checked", "server:3:not-checked"])

    def test_a_type_may_have_parameters_and_202_any_body(self) -> None:
        self.watch()
        typed = [("content-type", "Application/JSON ; charset=utf-8")]
        self.exchange(call(1), status=200, reply=need(1, form()), reply_headers=typed)
        self.exchange(retry(2, 9), reply=b"Accepted", reply_headers=[("Content-Type", "text/plain")])
        self.assertEqual(self.proxy.stop().findings, ["client:2:maximum"])


class Streams(Case):
    def blames(self) -> list[str]:
        """The findings, which `judge` must repeat from the transcript, as SEVERITY CODE BLAMED."""
        outcomes = self.proxy.stop(), judge((self.folder / "record").read_text())
        live, judged = (
            [f"{d['severity']} {d['code']} {r['blames']}" for r in each.reports for d in r["diagnostics"] if d["line"]]
            for each in outcomes
        )
        self.assertEqual(live, judged)
        return live

    def start(self) -> None:
        self.watch("--record", str(self.folder / "record"), whole_calls=True)

    def test_a_calls_request_travels_on_its_own_stream_and_on_no_other(self) -> None:
        rows = [
            (["call"], []),
            (["get"], ["warning wrong-stream server"]),
            (["call", "get"], ["error bad-message server"]),
            (["get", "call"], ["warning wrong-stream server", "error bad-message server"]),
        ]
        for names, expected in rows:
            with self.subTest(names):
                self.start()
                self.initialize(hello(), A)
                streams = {"get": self.stream(b"", A, method="GET"), "call": self.stream(old_call(1), A)}
                for name in names:
                    streams[name].carry(event(ASK))
                for _ in names:
                    self.exchange(answer(1, 8), A)
                streams["call"].carry(event(DONE))
                self.assertEqual(self.blames(), expected)

    def test_a_stream_tells_which_of_two_calls_left_its_form_open(self) -> None:
        self.start()
        self.initialize(hello(), A)
        first = self.stream(old_call(1), A)
        self.stream(old_call(2), A)
        first.carry(event(ASK) + event(DONE))
        self.exchange(answer(1, 8), A)
        self.assertEqual(self.blames(), ["warning abandoned-form server", "warning late-answer server"])

    def test_a_stateless_call_that_is_left_or_refused_is_owed_no_reply(self) -> None:
        for ending, expected in ("left", []), ("refused", []), ("open", ["warning no-reply server"]):
            with self.subTest(ending):
                self.start()
                self.exchange(call(1), status=200, reply=need(1, form()))
                if ending == "refused":
                    self.exchange(retry(2, 8), status=401)
                else:
                    stream = self.stream(retry(2, 8))
                if ending == "left":
                    stream.leave()
                self.assertEqual(self.blames(), expected)


class Sessions(Case):
    def test_each_is_a_conversation_of_its_own(self) -> None:
        self.watch()
        for header, most in [(A, 8), (B, 18)]:
            self.initialize(hello(), header)
            self.stream(b"", header, method="GET").carry(event(ask(1, form(most))))
        self.exchange(answer(1, 8), A)
        self.exchange(answer(1, 8), B)
        outcome = self.proxy.stop()
        self.assertEqual(outcome.findings, ["client:2:minimum"])
        self.assertEqual(outcome.reports[0]["conversation"], "session 2")

    def test_a_delete_or_a_404_ends_one_and_a_405_does_not(self) -> None:
        for method, status, has_ended in [("DELETE", 200, True), ("GET", 404, True), ("DELETE", 405, False)]:
            with self.subTest(method=method, status=status):
                self.watch()
                self.initialize(hello(), A)
                stream = self.stream(old_call(1), A)
                stream.carry(event(ASK))
                stream.end()
                self.exchange(b"", A, method=method, status=status)
                self.exchange(answer(1, 8), A)
                ended = ["server:2:unanswered", "client:1:not-checked"]
                self.assertEqual(self.proxy.stop().findings, ended if has_ended else [])

    def test_clients_with_no_session_may_use_the_same_id_at_once(self) -> None:
        self.watch()
        first, second = self.stream(call(1, name="a")), self.stream(call(1, name="b"))
        first.carry(event(need(1, form(8))))
        second.carry(event(need(1, form(18))))
        self.exchange(retry(2, 8, name="a"))
        self.exchange(retry(2, 8, name="b"))
        outcome = self.proxy.stop()
        self.assertEqual((outcome.findings, outcome.reports[0]["tool"]), (["client:4:minimum"], "b"))

    def test_a_request_on_the_stream_of_a_call_with_no_session(self) -> None:
        self.watch()
        self.initialize(hello())
        self.stream(old_call(1)).carry(event(ASK))
        self.exchange(answer(1, 9))
        self.assertEqual(self.proxy.stop().findings, ["client:3:maximum"])

    def test_an_event_that_a_resumed_stream_repeats_counts_once(self) -> None:
        self.watch()
        self.initialize(hello(), A)
        stream = self.stream(old_call(1), A)
        stream.carry(event(b"", "e1") + event(ASK, "e2"))
        stream.leave()
        resumed = self.stream(b"", A, ("Last-Event-ID", "e1"), method="GET")
        resumed.carry(event(ASK, "e2") + event(ask(2, form(18)), "e3"))
        self.exchange(answer(1, 8), A)
        self.exchange(answer(2, 8), A)
        self.assertEqual(self.proxy.stop().findings, ["client:4:minimum"])

    def test_a_resumed_stream_brings_the_reply_to_a_call_with_no_session(self) -> None:
        self.watch()
        stream = self.stream(call(1))
        stream.carry(event(b"", "e1"))
        stream.end()
        self.stream(b"", ("Last-Event-ID", "e1"), method="GET").carry(event(need(1, form()), "e2"))
        self.exchange(retry(2, 9))
        self.assertEqual(self.proxy.stop().findings, ["client:2:maximum"])

    def test_a_message_that_is_sent_again_after_a_401_counts_once(self) -> None:
        self.watch("--fail-on", "warning")
        self.initialize(hello(), A)
        self.exchange(old_call(1), A, status=401)
        self.stream(old_call(1), A).carry(event(ASK))
        self.exchange(answer(1, 8), A, status=401)
        self.exchange(answer(1, 8), A)
        outcome = self.proxy.stop()
        self.assertEqual((outcome.exit, outcome.findings), (0, []))

    def test_a_reply_with_an_error_status_is_followed(self) -> None:
        self.watch()
        error = {"code": -32042, "message": "m", "data": {"elicitations": [{"mode": "url"}]}}
        self.initialize(hello(), A)
        self.exchange(old_call(1), A, status=400, reply=server({"id": 1, "error": error}))
        self.assertIn("server:2:bad-message", self.proxy.stop().findings)

    def test_no_header_reaches_a_report_or_a_transcript(self) -> None:
        record = self.folder / "record"
        self.watch("--record", str(record), url=self.server.url + "?secret")
        token = ("Authorization", "Bearer secret")
        self.initialize(hello(), A, ("Set-Cookie", "secret"))
        self.stream(b"", A, token, ("Last-Event-ID", "secret"), method="GET").carry(event(ASK, "secret"))
        self.exchange(answer(1, 9), A, token, status=401, reply_headers=[("WWW-Authenticate", "secret")])
        self.exchange(old_call(1), A, status=200, reply=b"?", reply_headers=[JSON, ("Content-Encoding", "secret")])
        gone = server({"id": None, "error": {"code": -32001, "message": "no session secret-a"}})
        self.exchange(client({"id": 2, "method": "ping"}), A, status=404, reply=gone)
        outcome = self.proxy.stop()
        self.assertEqual(outcome.findings, ["client:2:maximum", "server:3:not-checked"])
        self.assertIn("elicitation/create", record.read_text())
        self.assertNotIn("secret", outcome.err + record.read_text())


if __name__ == "__main__":
    unittest.main()
