"""`fix`: what it writes, and that it is the end of the matter."""

import json
import unittest

from support import DATA, ROOT, Case, form

REAL_SCHEMAS = ROOT.parent / "shared/cases/real-schemas.jsonl"
NULLABLE = form(f={"type": ["string", "null"], "maxLength": 3})
STRICT = form(f={"type": "string", "maxLength": 3})


class Fix(Case):
    def test_the_layout_is_that_of_json_dumps(self) -> None:
        kept = {"empty": {}, "none": [], "text": '{"a":[1,\\"]} é\\', "deep": [[1, None], {"": -0.5}]}
        outcome = self.text("fix", self.file("s", {**NULLABLE, "x-kept": kept}))
        fixed = json.loads(outcome.out)
        self.assertEqual(fixed, {**STRICT, "x-kept": kept})
        self.assertEqual(outcome.out, json.dumps(fixed, indent=2, ensure_ascii=False) + "\n")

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
        for revision, given, wanted in (("2025-06-18", titled, legacy), ("2025-11-25", legacy, titled)):
            outcome = self.text("fix", "--revision", revision, self.file("s", given))
            self.assertEqual(json.loads(outcome.out), wanted)

    def assert_fixed_for_good(self, schema: str) -> None:
        fixed = self.text("fix", self.file("given", schema))
        self.assertEqual(fixed.exit, 0, fixed.err)
        self.assertEqual(self.json("lint", self.file("fixed", fixed.out)).statuses, ["ok"])
        again = self.json("fix", "fixed")
        self.assertEqual((again.out, json.loads(again.err)["diagnostics"]), (fixed.out, []))

    def test_a_fixed_schema_lints_and_needs_no_more(self) -> None:
        self.assert_fixed_for_good((DATA / "pydantic.schema.json").read_text("utf-8"))

    @unittest.skipUnless(REAL_SCHEMAS.exists(), "needs the collection of real schemas")
    def test_so_does_each_real_schema_that_tolerance_reads(self) -> None:
        schemas = {json.loads(line)["schema"] for line in REAL_SCHEMAS.read_bytes().splitlines()}
        readable = [s for s in schemas if self.text("lint", "--tolerant", self.file("s", s)).exit == 0]
        self.assertTrue(readable)
        for schema in sorted(readable):
            with self.subTest(schema):
                self.assert_fixed_for_good(schema)


if __name__ == "__main__":
    unittest.main()
