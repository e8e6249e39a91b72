"""Answers to the schemas of the conformance cases, which no generator of ours has made."""

import json
import sys
import unittest

from labels import LabelCase
from support import ROOT, Outcome

CASES = ROOT.parent / "shared/cases"


def usable_forms() -> list[tuple[str, tuple[str, ...]]]:
    """Each schema that compiles, once, with its options."""
    cases = [
        json.loads(line)
        for path in sorted(CASES.glob("*.jsonl"))
        for line in path.read_text(encoding="utf-8").split("\n")
        if line
    ]
    return sorted(
        {
            (case["schema"], tuple(case.get("flags", ())))
            for case in cases
            if "schema" in case and case["status"] in ("ok", "invalid", "unchecked")
        }
    )


class Cases(LabelCase):
    def test_every_form_gets_answers_that_keep_their_labels(self) -> None:
        forms = usable_forms()
        self.assertGreater(len(forms), 100)
        for schema, flags in forms:
            with self.subTest(schema):
                options = ("--as", "content", *flags, self.file("form.json", schema))
                command = ("generate", "answer", "--labels", "--count", "30", *options)
                valid, invalid = self.text(*command), self.text(*command, "--invalid")
                self.assertEqual((valid.exit, invalid.exit), (0, 0), valid.err + invalid.err)
                self.assert_labels_hold(Outcome(0, valid.out + invalid.out, ""), "check", *options)


if __name__ == "__main__":
    if not CASES.is_dir():
        sys.exit(77)
    unittest.main()
