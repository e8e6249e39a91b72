"""A sound server on each official SDK for TypeScript and Python passes a suite, on stdio and on HTTP."""

from __future__ import annotations

import json
import unittest

from runs import OLDEST, REVISIONS, STATEFUL, Report, listening, tested, tested_at
from support import ROOT

SOUND = ROOT / "tests/sdk/sound"
PYTHON = str(ROOT / "build/python-mcp2/bin/python"), "-B"
SERVERS = {
    ("node", str(SOUND / "typescript1.mjs")): {OLDEST, STATEFUL},
    ("node", str(SOUND / "typescript2.mjs")): set(REVISIONS),
    (*PYTHON, str(SOUND / "mcp2.py")): set(REVISIONS),
    (*PYTHON, str(SOUND / "fastmcp4.py")): set(REVISIONS),
}
SUITE = "--suite", str(SOUND / "suite.json")


class Sound(unittest.TestCase):
    def assert_passes(self, report: Report, revisions: set[str]) -> None:
        self.assertEqual(report.exit, 0, json.dumps(report.json, indent=1))
        self.assertEqual({run["revision"] for run in report.json["runs"]}, revisions)
        for run in report.json["runs"]:
            passed = Report(0, run, "").passed
            self.assertLessEqual({"valid", "invalid", "says-no", "decline", "slow", "concurrent", "capability"}, passed)

    def test_on_http(self) -> None:
        for command, revisions in SERVERS.items():
            with self.subTest(command), listening(*command, "--http") as url:
                self.assert_passes(tested_at(url, *SUITE), revisions)

    def test_on_stdio(self) -> None:
        """Each case of a capability starts the server anew, so only one revision is tested."""
        for command in SERVERS:
            with self.subTest(command):
                self.assert_passes(tested(list(command), *SUITE, "--revision", STATEFUL), {STATEFUL})


if __name__ == "__main__":
    unittest.main()
