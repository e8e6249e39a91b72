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


def verdict(outcome: Outcome) -> tuple[int, list[Json]]:
    return outcome.exit, [{**report, "conversation": None} for report in outcome.reports]


class Conversations(Case):
    def carry(self, turns: list[Turn], named: list[Header], uses_events: bool) -> None:
        """A call's reply is the next turn. Whatever else the server says goes on the GET stream."""
        sent: list[Header] = []
        other: Stream | None = None
        rest = iter(turns)
        for turn in rest:
            if turn[0] == "server":
                other = other or self.stream(b"", *sent, method="GET")
                other.carry(event(turn))
            elif has(turn, "method", "id"):
                given = named if json.loads(turn[1])["method"] == "initialize" else []
                if uses_events:
                    stream = Stream(self.proxy.send(turn, *sent), self.server.accept(), *given)
                    stream.carry(event(next(rest)))
                    stream.end()
                else:
                    self.exchange(turn, *sent, status=200, reply=next(rest), reply_headers=[JSON, *given])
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
                    self.watch(*options, "--record", str(record))
                    self.carry(turns, named, uses_events)
                    self.assertEqual(verdict(self.proxy.stop()), expected)
                    self.assertEqual(verdict(judge(record.read_text(), *options)), expected)
                    self.proxy.close()


if __name__ == "__main__":
    unittest.main()
