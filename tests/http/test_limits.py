"""The proxy's memory, and what happens past its limits."""

from __future__ import annotations

import gzip
import json
import os
import signal
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from script import server
from turns import answer, ask, call, form, hello, old_call
from wire import JSON, PATIENCE, Case, Stream, encoded, event, session

MIB = 1024 * 1024
RESULT = encoded(server({"id": 1, "result": {"content": [{"type": "text", "text": "é\n" * 3_750_000}]}}))


class Limits(Case):
    def assert_peak_below(self, mib: int) -> None:
        self.catch_up()
        peak = self.proxy.peak_mib()
        print(f"{self.id()}: at most {peak:.1f} MiB")
        if "SANITIZED" not in os.environ:
            self.assertLess(peak, mib)

    def test_50_sessions_at_once_and_a_30_mb_result(self) -> None:
        self.watch()
        sessions = [session(str(number)) for number in range(50)]
        streams = []
        for number, header in enumerate(sessions):
            self.initialize(hello(), header)
            self.stream(b"", header, method="GET")
            streams.append(self.stream(old_call(1), header))
            streams[-1].carry(event(ask(1, form(number))))
        for number, header in enumerate(sessions):
            self.exchange(answer(1, number + (number == 41)), header)
        self.assertGreater(len(RESULT), 30_000_000)
        with ThreadPoolExecutor() as pool:
            pool.submit(streams[0].request.write, event(RESULT))
            self.assertTrue(streams[0].response.read(len(event(RESULT))) == event(RESULT))
            sender = self.proxy.send(call(1))
            pool.submit(self.server.accept().respond, 200, RESULT, JSON)
            self.assertTrue(sender.getresponse().read() == RESULT)
        self.assert_peak_below(128)
        outcome = self.proxy.stop()
        self.assertEqual((outcome.findings, outcome.reports[0]["conversation"]), (["client:3:maximum"], "session 42"))

    def test_a_client_that_does_not_read_holds_the_server_back(self) -> None:
        self.watch()
        stream = self.stream(call(1))
        stream.request.connection.settimeout(1)
        with self.assertRaises(socket.timeout):
            for _ in range(200):
                stream.request.write(b":" * MIB + b"\n")
        self.exchange(call(1))
        self.assert_peak_below(32)

    def test_the_request_after_400_open_ones_is_refused(self) -> None:
        self.watch()
        streams = [self.stream(b"", method="GET") for _ in range(400)]
        self.assertEqual(self.proxy.send(call(1)).getresponse().status, 503)
        streams[0].leave()
        self.exchange(call(1))
        streams[-1].carry(b":\n")

    def test_a_request_past_64_mib_is_refused_at_once(self) -> None:
        self.watch()
        response = self.proxy.send(b"", ("Content-Length", str(64 * MIB + 1))).getresponse()
        self.assertEqual(response.status, 413)
        self.assertIn("64 MiB", json.load(response)["error"]["message"])

    def test_and_so_is_a_chunked_one_when_it_ends(self) -> None:
        self.watch()
        body = b"100000\r\n%s\r\n" % (b" " * MIB) * 65 + b"0\r\n\r\n"
        self.assertEqual(self.proxy.send(body, ("Transfer-Encoding", "chunked")).getresponse().status, 413)
        self.assertFalse(self.server.has_connection())

    def test_requests_past_128_mib_together_are_refused(self) -> None:
        self.watch()
        for _ in range(2):
            self.proxy.send(b" " * 64 * MIB)
            self.server.accept()
        self.assertEqual(self.proxy.send(call(1)).getresponse().status, 503)

    def test_a_response_that_inflates_past_64_mib_passes_with_a_finding(self) -> None:
        self.watch()
        reply = gzip.compress(b"[" + b"0," * MIB) + gzip.compress(b"0," * MIB) * 100
        self.exchange(call(1), status=200, reply=reply, reply_headers=[JSON, ("Content-Encoding", "gzip")])
        self.assert_peak_below(128)
        self.assertEqual(self.proxy.stop().findings, ["server:1:limit"])

    def test_responses_past_128_mib_together_pass_and_are_not_checked(self) -> None:
        self.watch()
        start = gzip.compress(b"data: ") + gzip.compress(b"0" * MIB) * 50
        for _ in range(3):
            Stream(self.proxy.send(call(1)), self.server.accept(), ("Content-Encoding", "gzip")).carry(start)
        self.assertEqual(self.proxy.stop().findings, ["server:1:not-checked"])

    def test_requests_that_inflate_past_128_mib_together_pass_and_are_not_checked(self) -> None:
        self.watch()
        start, end = encoded(hello()[0]).split(b'"capabilities"')
        body = gzip.compress(start) + gzip.compress(b" " * MIB) * 30 + gzip.compress(b'"capabilities"' + end)
        for _ in range(10):
            self.proxy.send(body, ("Content-Encoding", "gzip"))
            self.assertEqual(self.server.accept().body, body)
        self.assert_peak_below(256)
        outcome = self.proxy.stop()
        self.assertEqual(outcome.findings[0], "client:1:not-checked")
        self.assertIn("more than 128 MiB together", outcome.err)

    def get_stuck(self) -> tuple[IO[bytes], Stream]:
        """A transcript that nobody reads stands for a slow check, so that no time is measured."""
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        os.set_blocking(reader, True)
        self.watch("--record", str(self.folder / "pipe"))
        sender = self.proxy.send(b"", session("slow"), method="GET")
        slow = Stream(sender, self.server.accept(), ("Content-Encoding", "gzip"))
        slow.carry(gzip.compress(event(server({"method": "note", "params": {"text": "a" * MIB}}))) * 20)
        return os.fdopen(reader, "rb"), slow

    def test_a_second_signal_ends_a_check_that_is_stuck(self) -> None:
        with self.get_stuck()[0]:
            process = self.proxy.process
            assert process.stderr
            process.terminate()
            self.assertIn("still checking", process.stderr.readline())
            process.terminate()
            self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)

    def test_a_check_that_is_stuck_holds_back_only_its_own_session(self) -> None:
        pipe, slow = self.get_stuck()
        with ThreadPoolExecutor() as pool, pipe:
            filler = gzip.compress(b":" * MIB + b"\n", compresslevel=0)
            pool.submit(slow.request.write, filler)
            held = pool.submit(slow.response.read, len(filler))
            other = self.stream(old_call(1), session("other"))
            for _ in range(64):
                other.carry(b":" * 32_000 + b"\n")
            other.carry(event(ask(1, form())))
            self.exchange(answer(1, 9), session("other"))
            self.assertFalse(held.done())
            recorded = pool.submit(pipe.read)
            self.assertTrue(held.result() == filler)
            self.assertEqual(self.proxy.stop().findings, ["client:2:maximum"])
            self.assertGreater(len(recorded.result()), 20 * MIB)

    def test_the_session_that_was_used_longest_ago_is_forgotten(self) -> None:
        self.watch()
        for number in range(1025):
            self.initialize(hello(), session(str(number)))
            if number == 1000:
                self.exchange(old_call(1), session("0"))
        self.exchange(old_call(2), session("0"))
        self.exchange(old_call(2), session("1"))
        self.assert_peak_below(128)
        outcome = self.proxy.stop()
        self.assertEqual(outcome.findings, ["server:1:not-checked"])
        self.assertIn("the start of its session was forgotten", outcome.err)


if __name__ == "__main__":
    unittest.main()
