"""`lint` and `check` give each case in documents/ its verdict."""

from __future__ import annotations

import unittest

import case_files
from case_files import DataCase
from support import Case, Outcome


class DocumentCase(Case):
    def judge(self, case: DataCase) -> Outcome:
        """Checks the case's answer if it has one, and otherwise lints its schema or request."""
        files = {
            kind: self.file(f"{kind}.json", document)
            for kind in ("schema", "request", "content", "result")
            if (document := case_files.bytes_of(case, kind)) is not None
        }
        command = "lint" if len(files) == 1 else "check"
        return self.json(command, *case.get("flags", []), "--as", list(files)[-1], *files.values())

    def assert_verdicts(self, cases: list[DataCase]) -> None:
        for case in cases:
            with self.subTest(case["name"]):
                outcome = self.judge(case)
                self.assertEqual(outcome.exit, int(case["status"] != "ok"), outcome.out + outcome.err)
                self.assertEqual(outcome.statuses, [case["status"]])
                self.assertLessEqual(set(case.get("codes", [])), set(outcome.codes))
                if "says" in case:
                    said = " ".join(found["message"] for found in outcome.lines[0]["diagnostics"])
                    self.assertRegex(said, f"(?i){case['says']}")
                if case.get("clean"):
                    self.assertEqual(outcome.codes, [])
        print(f"{len(cases)} cases")


class Documents(DocumentCase):
    def test_each_gets_its_verdict(self) -> None:
        self.assert_verdicts(case_files.documents())


if __name__ == "__main__":
    unittest.main()
