"""`fix`: what it writes, and that it is the end of the matter."""

import json
import unittest

from support import DATA, Case, form

NULLABLE = form(f={"type": ["string", "null"], "maxLength": 3})
STRICT = form(f={"type": "string", "maxLength": 3})


class Fix(Case):
    def test_the_layout_is_that_of_json_dumps(self) -> None:
        kept = {
            "empty": {},
            "none": [],
            "text": '{"a":[1,\\"]} é\\',
            "deep": [[1, None], {"": -0.5}],
        }
        outcome = self.text("fix", self.file("s", {**NULLABLE, "x-kept": kept}))
        fixed = json.loads(outcome.out)
        self.assertEqual(fixed, {**STRICT, "x-kept": kept})
        self.assertEqual(outcome.out, json.dumps(fixed, indent=2, ensure_ascii=False) + "\n")

    def test_the_deepest_value_is_indented_and_a_repeated_name_is_kept(self) -> None:
        deep = {**STRICT, "x-deep": json.loads("[" * 127 + "1" + "]" * 127)}
        out = self.text("fix", self.file("deep", deep)).out
        self.assertEqual(out, json.dumps(json.loads(out), indent=2) + "\n")
        self.assertEqual(json.loads(out), deep)
        twice = '{"type":"object","properties":{},"x-kept":{"\\u0061":{"b":1,"b":2.0}}}'
        self.assertIn('"\\u0061": {"b":1,"b":2.0}\n', self.text("fix", self.file("s", twice)).out)

    def test_lines_stay_lines_and_one_that_cannot_be_mended_is_named(self) -> None:
        lines = [NULLABLE, form(f={"type": "object"}), STRICT]
        outcome = self.text("fix", self.file("s.jsonl", "\n".join(map(json.dumps, lines))))
        self.assertEqual((outcome.exit, outcome.lines), (1, [STRICT, STRICT]))
        self.assertIn("s.jsonl:2: bad-schema, not written", outcome.err)

    def test_changes_can_be_had_as_json(self) -> None:
        report = json.loads(self.json("fix", self.file("s", NULLABLE)).err)
        self.assertEqual([found["code"] for found in report["diagnostics"]], ["nullable"])

    def test_the_revision_decides_how_labels_are_spelt(self) -> None:
        titled = form(f={"type": "string", "oneOf": [{"const": "a", "title": "A"}]})
        legacy = form(f={"type": "string", "enum": ["a"], "enumNames": ["A"]})
        for revision, before, after in (
            ("2025-06-18", titled, legacy),
            ("2025-11-25", legacy, titled),
        ):
            outcome = self.text("fix", "--revision", revision, self.file("s", before))
            self.assertEqual(json.loads(outcome.out), after)

    def test_a_fixed_schema_lints_and_needs_no_more(self) -> None:
        fixed = self.text("fix", str(DATA / "pydantic.schema.json"))
        self.assertEqual(self.json("lint", self.file("fixed", fixed.out)).statuses, ["ok"])
        again = self.json("fix", "fixed")
        self.assertEqual((again.out, json.loads(again.err)["diagnostics"]), (fixed.out, []))


if __name__ == "__main__":
    unittest.main()
