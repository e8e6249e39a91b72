"""What the commands give for inputs that multiply diagnostics, choices or output."""

from __future__ import annotations

import json
import unittest

from support import Case, form

HIDDEN = {"type": "string", "enum": [f"\u202e{i}" for i in range(3000)]}


class ManyWarnings(Case):
    def test_allowed_warnings_hide_no_other_and_deny_nothing(self) -> None:
        flags = ("--allow", "hidden-text", "--deny-warnings")
        self.assertEqual(self.json("lint", *flags, self.file("a", form(f=HIDDEN))).exit, 0)
        outcome = self.json("lint", *flags, self.file("b", form(f=HIDDEN, password={"type": "string"})))
        self.assertEqual((outcome.exit, outcome.codes), (1, ["secret-field"]))

    def test_ask_shows_and_counts_each_caution_past_a_full_report(self) -> None:
        request = self.file("a", form(f=HIDDEN, password={"type": "string"}))
        shown = self.text("ask", request, stdin=b":cancel\n").err
        self.assertIn("warning[secret-field]", shown)
        self.assertIn("And 2995 more like it.", shown)


class ManyChoices(Case):
    def test_a_choice_that_a_default_repeats_is_shown_once(self) -> None:
        options = [{"const": "a", "title": "Ant"}, {"const": "b", "title": "Bee"}]
        field = {"type": "array", "items": {"anyOf": options}, "default": ["b", "a", "b", "b"]}
        shown = self.text("ask", self.file("a", form(f=field)), stdin=b":cancel\n").err
        self.assertIn("[Bee (b) (3 times), Ant (a)]", shown)


class Patterns(Case):
    def test_the_suggestions_for_a_document_share_one_budget_as_its_defaults_do(self) -> None:
        nullable = {"type": ["string", "null"]}
        slow = {**nullable, "pattern": "^(a+)+$", "default": "a" * 40 + "b"}
        quick = {**nullable, "pattern": "a", "default": "x"}
        self.assertNotIn('"x"', self.suggestions(form(g=quick))[-1])
        self.assertIn('"x"', self.suggestions(form(f=slow, g=quick))[-1])

    def suggestions(self, schema: object) -> list[str]:
        lines = self.text("lint", self.file("a", schema)).out.splitlines()
        return [line for line in lines if "= write:" in line]

    def test_a_default_that_the_budget_left_unchecked_gets_a_warning(self) -> None:
        slow = {"type": "string", "pattern": "^(a+)+$", "default": "a" * 40 + "b"}
        outcome = self.json("lint", self.file("a", form(f=slow)))
        self.assertEqual((outcome.statuses, outcome.codes),
                         (["ok"], ["extra-constraint", "pattern-unchecked"]))


class Fix(Case):
    def test_indentation_that_would_pass_the_limit_is_left_out(self) -> None:
        deep = "[" * 100 + ",".join("1" * 350_000) + "]" * 100
        schema = f'{{"type":"object","properties":{{}},"x-a":{deep}}}'
        outcome = self.text("fix", self.file("a", schema))
        self.assertEqual((outcome.exit, outcome.out), (0, schema + "\n"))

    def test_a_schema_that_its_escapes_would_take_past_the_limit_is_not_written(self) -> None:
        schema = json.dumps({**form(), "x-a": "\x7f" * 12_000_000}, ensure_ascii=False)
        outcome = self.text("fix", self.file("a", schema))
        self.assertEqual((outcome.exit, outcome.out), (1, ""))
        self.assertIn("over the limit", outcome.err)


if __name__ == "__main__":
    unittest.main()
