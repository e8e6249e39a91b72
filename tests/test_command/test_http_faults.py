"""`test --url` against the planted server, with faults in where its messages travel."""

from __future__ import annotations

import sys
import unittest

from runs import BOOK, HERE, Report, listening, tested_at


class Http(unittest.TestCase):
    def served(self, faults: tuple[str, ...], *flags: str) -> Report:
        with listening(sys.executable, "-SB", str(HERE / "planted_http.py"), *faults, PATIENCE="1.2") as url:
            return tested_at(url, *BOOK, *flags)

    def test_the_sound_server_passes_and_one_slot_fails(self) -> None:
        report = self.served(())
        self.assertEqual((report.exit, report.findings, report.not_judged), (0, [], ""))
        self.assertEqual(self.served(("one-slot",), "--only", "concurrent").found, {"acted-without-consent concurrent"})

    def test_a_request_on_the_wrong_stream_is_a_warning_and_on_two_an_error(self) -> None:
        report = self.served(("get-stream",))
        self.assertEqual((report.exit, report.warned), (0, {"wrong-stream"}))
        self.assertEqual([found.split()[0] for found in self.served(("both-streams",)).found], ["bad-message"])

    def test_each_way_to_lose_a_question_or_an_answer_is_named(self) -> None:
        for faults, timeout, cause in [
            (("json-mode",), "1", "JSON mode"),
            (("no-session",), "1", "gives no session"),
            (("buffered",), "1", "a buffer holds the stream back"),
            (("buffered", "walks-away"), "10", "held back in a buffer"),
            (("refuses-answers",), "10", "refuses the POST"),
        ]:
            with self.subTest(faults):
                report = self.served(faults, "--timeout", timeout)
                self.assertEqual((report.exit, report.found), (2, set()))
                self.assertEqual(report.err.count(cause), 1, report.err)

    def test_a_missing_session_is_the_cause_even_if_the_tool_asks_under_a_later_revision(self) -> None:
        report = self.served(("no-session", "asks-only-statelessly"), "--revision", "2025-11-25")
        self.assertEqual(report.exit, 2)
        self.assertIn("gives no session", report.err)


if __name__ == "__main__":
    unittest.main()
