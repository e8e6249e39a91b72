"""What the commands give for inputs that multiply diagnostics, choices or work on patterns."""

from __future__ import annotations

import unittest

from support import Case, form

HIDDEN = {"type": "string", "enum": [f"\u202e{i}" for i in range(3000)]}
SECRET_LAST = form(f=HIDDEN, password={"type": "string"})


class ManyWarnings(Case):
    def test_allowed_warnings_hide_no_other_and_deny_nothing(self) -> None:
        flags = ("--allow", "hidden-text", "--deny-warnings")
        self.assertEqual(self.json("lint", *flags, self.file("a", form(f=HIDDEN))).exit, 0)
        outcome = self.json("lint", *flags, self.file("b", SECRET_LAST))
        self.assertEqual((outcome.exit, outcome.codes), (1, ["secret-field"]))

    def test_ask_shows_and_counts_each_caution_past_a_full_report(self) -> None:
        shown = self.text("ask", self.file("a", SECRET_LAST), stdin=b":cancel\n").err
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
        slow = {"type": ["string", "null"], "pattern": "^(a+)+$", "default": "a" * 40 + "b"}
        quick = {"type": ["string", "null"], "pattern": "a", "default": "x"}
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


if __name__ == "__main__":
    unittest.main()
