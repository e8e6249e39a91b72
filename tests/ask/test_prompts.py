"""What the prompts of `ask` say, and the words that they take."""

from __future__ import annotations

import json
import unittest

from support import Case, Json, Outcome, form

TEXT: Json = {"type": "string"}
SEVERAL: Json = {"type": "array", "items": {"type": "string", "enum": ["a", "b", "c"]}}


class Prompts(Case):
    def ask(self, schema: Json, *lines: str) -> Outcome:
        outcome = self.text("ask", self.file("form.json", schema), stdin="\n".join([*lines, ""]).encode())
        self.assertEqual(outcome.exit, 0, outcome.err)
        return outcome

    def test_a_field_shows_its_limits(self) -> None:
        rows: list[tuple[Json, str]] = [
            ({**TEXT, "minLength": 1}, ", at least 1 character)"),
            ({**TEXT, "maxLength": 5}, ", at most 5 characters)"),
            ({**TEXT, "minLength": 2, "maxLength": 5}, ", 2 to 5 characters)"),
            ({**TEXT, "minLength": 4, "maxLength": 4}, ", exactly 4 characters)"),
            ({**SEVERAL, "minItems": 2}, ", at least 2 choices)"),
            ({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}, ", above 0, below 1)"),
        ]
        for field, shown in rows:
            with self.subTest(shown):
                self.assertIn(shown, self.ask(form(f=field), ":cancel").err)

    def test_each_word_at_the_review_gives_its_action(self) -> None:
        words = {
            "accept": ["y", "YES", "accept", "\tyes "],
            "decline": ["d", "decline", "n", "No", ":decline"],
            "cancel": ["c", "cancel", ":cancel"],
        }
        # A word that is not understood would take the next line, which gives another action.
        for action, next_line in ("accept", "d"), ("decline", "y"), ("cancel", "y"):
            for word in words[action]:
                with self.subTest(word):
                    result = json.loads(self.ask(form(f=TEXT), "typed", word, next_line).out)
                    self.assertEqual(result["action"], action)
                    self.assertEqual(result.get("content"), {"f": "typed"} if action == "accept" else None)

    def test_nothing_else_at_the_review_sends_the_answers(self) -> None:
        for word in "", "yess", "ok", "0", "2", "18446744073709551617":
            with self.subTest(word):
                self.assertEqual(json.loads(self.ask(form(f=TEXT), "typed", word, "d").out), {"action": "decline"})

    def test_back_at_the_review_changes_the_last_field(self) -> None:
        outcome = self.ask(form(a=TEXT, b=TEXT), "one", "two", ":back", "three", "y")
        self.assertEqual(json.loads(outcome.out)["content"], {"a": "one", "b": "three"})

    def test_help_lists_the_commands_and_asks_again(self) -> None:
        outcome = self.ask(form(f=TEXT), ":help", "typed", "y")
        for command in ":back", ":skip", ":empty", ":decline", ":cancel":
            self.assertRegex(outcome.err, rf"\n  {command} +\w")
        self.assertEqual(json.loads(outcome.out)["content"], {"f": "typed"})

    def test_a_boolean_takes_true_and_false(self) -> None:
        outcome = self.ask(form(a={"type": "boolean"}, b={"type": "boolean"}), "true", "False", "y")
        self.assertEqual(json.loads(outcome.out)["content"], {"a": True, "b": False})

    def test_a_choice_that_is_not_listed_is_asked_for_again(self) -> None:
        outcome = self.ask(form(f=SEVERAL["items"]), "z", "4", "b", "y")
        self.assertEqual(outcome.err.count("  ! "), 2)
        self.assertEqual(json.loads(outcome.out)["content"], {"f": "b"})


if __name__ == "__main__":
    unittest.main()
