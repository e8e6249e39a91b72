"""The conversations of tests/cases give the same findings over HTTP as over stdio."""

from __future__ import annotations

import json
import os
import unittest

import case_files
from script import Json, Outcome, Turn, judge, play
from wire import JSON, Case, Header, Stream, event, session

# The headers that name a session, and whether replies are events. A sanitized build, which is slow
# to start, takes only the last.
WAYS: list[tuple[list[Header], bool]] = [([session("a")], False), ([session("a")], True), ([], True)]


def has(turn: Turn, *names: str) -> bool:
    message = json.loads(turn[1])
    return isinstance(message, dict) and all(name in message for name in names)


def replied_id(turn: Turn) -> str:
    return repr(json.loads(turn[1])["id"]) if has(turn, "id") and not has(turn, "method") else ""


def verdict(outcome: Outcome) -> tuple[int, list[Json]]:
    return outcome.exit, [{**report, "conversation": None} for report in outcome.reports]


class Conversations(Case):
    def carry(self, turns: list[Turn], named: list[Header], uses_events: bool) -> None:
        """A call whose reply is not the next turn gets events. A server's own message goes on the stream
        of the newest open call, or with none, on the GET stream."""
        sent: list[Header] = []
        calls: dict[str, Stream] = {}
        other: Stream | None = None
        rest = turns[::-1]
        while rest:
            turn = rest.pop()
            if turn[0] == "server" and replied_id(turn) in calls:
                stream = calls.pop(replied_id(turn))
                stream.carry(event(turn))
                stream.end()
            elif turn[0] == "server" and calls:
                [*calls.values()][-1].carry(event(turn))
            elif turn[0] == "server":
                other = other or self.stream(b"", *sent, method="GET")
                other.carry(event(turn))
            elif has(turn, "method", "id"):
                message = json.loads(turn[1])
                given = named if message["method"] == "initialize" else []
                if uses_events or not rest or has(rest[-1], "method"):
                    client = self.proxy.send(turn, *sent)
                    calls[repr(message["id"])] = Stream(client, self.server.accept(), *given)
                else:
                    self.exchange(turn, *sent, status=200, reply=rest.pop(), reply_headers=[JSON, *given])
                sent += given
            else:
                self.exchange(turn, *sent)

    def test_each_has_the_findings_of_stdio_live_and_from_its_transcript(self) -> None:
        record = self.folder / "record"
        for case in case_files.conversations():
            turns = [(side, text) for side, text in case["lines"]]
            options, status = case_files.gate(case)
            expected = verdict(play(turns, *options))
            self.assertEqual(expected[0], status)
            for named, uses_events in WAYS[-1:] if "SANITIZED" in os.environ else WAYS:
                with self.subTest(case["name"], named=named, uses_events=uses_events):
                    self.watch(*options, "--record", str(record), whole_calls=True)
                    self.carry(turns, named, uses_events)
                    self.assertEqual(verdict(self.proxy.stop()), expected)
                    self.assertEqual(verdict(judge(record.read_text(), *options)), expected)
                    self.proxy.close()


if __name__ == "__main__":
    unittest.main()
