"""Documents written after the specification and public bug reports. They are model-labelled."""

from __future__ import annotations

import json
import unittest

from support import ROOT, Case, Json, Outcome


class Field(Case):
    def judge(self, case: Json) -> Outcome:
        """Checks the case's answer if it has one, and otherwise lints its schema or request."""
        asked = "request" if "request" in case else "schema"
        files = [self.file("asked.json", case[asked])]
        command, kind = "lint", asked
        for answer in {"content", "result"} & case.keys():
            files.append(self.file("answer.json", case[answer]))
            command, kind = "check", answer
        return self.json(command, *case.get("flags", []), "--as", kind, *files)

    def test_each_gets_its_verdict_and_its_hint(self) -> None:
        lines = (ROOT / "tests/cases/documents.jsonl").read_text(encoding="utf-8").splitlines()
        self.assertTrue(lines)
        for case in map(json.loads, lines):
            with self.subTest(case["name"]):
                outcome = self.judge(case)
                said = " ".join(found["message"] for found in outcome.lines[0]["diagnostics"])
                self.assertEqual(outcome.statuses, [case["status"]])
                self.assertEqual(outcome.exit, int(case["status"] != "ok"))
                self.assertLessEqual(set(case.get("codes", [])), set(outcome.codes))
                if "says" in case:
                    self.assertRegex(said, f"(?i){case['says']}")
                if case.get("clean"):
                    self.assertEqual(outcome.codes, [])


if __name__ == "__main__":
    unittest.main()
