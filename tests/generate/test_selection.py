"""`generate` makes the cases that `--only` names, although most of them are disputed."""

from __future__ import annotations

import unittest

from labels import LabelCase
from support import form

SCHEMA = form(
    name={"type": "string"},
    toppings={"type": "array", "items": {"type": "string", "enum": ["ham", "egg"]}, "uniqueItems": True},
)


class Selection(LabelCase):
    def test_a_code_brings_the_trait_that_it_needs(self) -> None:
        schema = self.file("form.json", SCHEMA)
        for code in "null-value", "confusable-field", "unknown-field", "duplicate-choice":
            with self.subTest(code):
                options = *(["--closed"] if code == "unknown-field" else []), "--as", "content", schema
                made = self.text("generate", "answer", "--labels", "--invalid", f"--only={code}", "--count=5", *options)
                self.assertEqual(made.exit, 0, made.err)
                labels = self.assert_labels_hold(made, "check", *options)
                self.assertEqual([label["code"] for label in labels], [code] * 5)

    def test_skipping_the_plain_cases_leaves_the_others(self) -> None:
        made = self.text("generate", "answer", "--labels", "--skip", "plain", "--count", "20", self.file("f", SCHEMA))
        self.assertEqual((made.exit, len(made.lines)), (0, 20))
        self.assertEqual([label for label in made.lines if not label["traits"]], [])

    def test_the_code_of_an_error_needs_invalid_cases(self) -> None:
        made = self.text("generate", "answer", "--only", "type", self.file("form.json", SCHEMA))
        self.assertEqual((made.exit, made.out), (1, ""))
        self.assertIn("needs --invalid", made.err)

    def test_a_walk_takes_no_seed(self) -> None:
        made = self.text("generate", "answer", "--walk", "--seed", "1", self.file("form.json", SCHEMA))
        self.assertEqual((made.exit, made.out), (2, ""))
        self.assertIn("--walk", made.err)


if __name__ == "__main__":
    unittest.main()
