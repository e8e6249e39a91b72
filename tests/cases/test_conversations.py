"""Conversations written after the specification and public bug reports. They are model-labelled."""

from __future__ import annotations

import json
import tempfile
import unittest
from pathlib import Path

from script import judge, play

CASES = Path(__file__).parent / "conversations.jsonl"
# For each expectation: the level of --fail-on, and the exit status.
GATES = {"error": ("error", 1), "finding": ("warning", 1), "no-error": ("error", 0), "clean": ("warning", 0)}


class Conversations(unittest.TestCase):
    def test_each_gets_its_verdict_live_and_from_its_transcript(self) -> None:
        cases = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case["name"]), tempfile.NamedTemporaryFile("r") as record:
                level, status = GATES[case["expect"]]
                live = play(case["lines"], "--fail-on", level, "--record", record.name)
                codes = {finding.split(":")[2] for finding in live.findings}
                self.assertEqual(live.exit, status, live.err)
                self.assertTrue(codes or status == 0)
                self.assertLessEqual(set(case.get("codes", [])), codes)
                later = judge(record.read(), "--fail-on", level)
                self.assertEqual((later.exit, later.findings), (status, live.findings))


if __name__ == "__main__":
    unittest.main()
