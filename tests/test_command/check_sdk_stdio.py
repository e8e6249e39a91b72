"""`test` against servers on the official TypeScript SDK and on FastMCP. CI installs both."""

from __future__ import annotations

import unittest

from runs import BOOK, REVISIONS, STATEFUL, STATELESS, replayed, tested
from support import ROOT

SDK = ROOT / "tests/sdk"


def node(script: str, *arguments: str) -> list[str]:
    return ["node", str(SDK / script), *arguments]


def fastmcp(environment: str) -> list[str]:
    return [str(ROOT / f"build/python-{environment}/bin/python"), str(SDK / "fastmcp_server.py")]


class TypeScript(unittest.TestCase):
    maxDiff = None

    def test_the_careful_server_passes(self) -> None:
        for revision in REVISIONS:
            with self.subTest(revision):
                report = tested(node("booking-server.mjs", "careful"), *BOOK, "--revision", revision, "--count", "200")
                self.assertEqual((report.exit, report.found), (0, set()))
                self.assertLessEqual({"valid", "invalid", "decline", "cancel", "capability"}, report.passed)
                self.assertEqual("altered-state" in report.passed, revision == STATELESS)

    def test_unchecked_content_is_caught(self) -> None:
        for revision in STATEFUL, STATELESS:
            with self.subTest(revision):
                report = tested(node("booking-server.mjs", "careless"), *BOOK, "--revision", revision)
                self.assertEqual((report.exit, report.found), (1, {"took-invalid /content"}))

    def test_a_task_is_followed(self) -> None:
        flags = "--tool", "book", "--acted", r'"accept".*"accept"', "--count", "10", "--skip", "capability"
        report = tested(node("task-server.mjs"), *flags)
        self.assertEqual(report.found, {"took-invalid /content/value", "took-invalid no-content"})
        self.assertLessEqual({"valid", "decline", "missing-response"}, report.passed)


class FastMcp4(unittest.TestCase):
    def test_checked_answers_are_not_blamed_but_an_undeclared_request_is(self) -> None:
        """Under 2026-07-28, FastMCP has no `Context.elicit`."""
        for tool, acted in ("deploy", "^Deployed"), ("scale", "^Scaled"):
            with self.subTest(tool):
                report = tested(fastmcp("mcp2"), "--tool", tool, "--acted", acted, "--revision", STATEFUL)
                self.assertEqual((report.exit, report.found), (1, {"capability /params/mode"}))
                self.assertLessEqual({"valid", "invalid", "decline", "cancel"}, report.passed)


class FastMcp3(unittest.TestCase):
    def test_unchecked_options_are_caught(self) -> None:
        report = tested(fastmcp("mcp1"), "--tool", "deploy", "--acted", "^Deployed")
        self.assertEqual((report.exit, report.found), (1, {"took-invalid /content", "capability /params/mode"}))
        [finding] = [found for found in report.findings if "checks nothing" in found["message"]]
        self.assertEqual(replayed(finding).found, {"took-invalid /content/value"})


if __name__ == "__main__":
    unittest.main()
