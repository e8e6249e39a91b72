"""What the command says to mend, and the warnings that it gives only on request."""

from __future__ import annotations

import json
import unittest

from support import Case, Json, form

TEXT: Json = {"type": "string"}


class Hints(Case):
    def test_portable_names_each_host_with_its_version_or_date(self) -> None:
        empty = self.file("empty", form())
        self.assertEqual(self.json("lint", empty).codes, [])
        outcome = self.text("lint", "--portable", "--deny-warnings", empty)
        self.assertEqual(outcome.exit, 1)
        self.assertIn("Codex in Full Access (from 2026-04) accepts", outcome.out)
        self.assertIn("VS Code (in 2026-04) hangs", outcome.out)
        request = self.file("r", {"message": "m", "requestedSchema": form(n={"type": "number"})})
        self.assertIn('field "n" is not portable', self.text("lint", "--portable", request).out)

    def test_a_null_keyword_is_shown_mended_and_can_be_allowed(self) -> None:
        schema = self.file("s", form(f={**TEXT, "title": None}))
        self.assertIn('write: "f": {"type": "string"}', self.text("lint", schema).out)
        self.assertEqual(json.loads(self.text("fix", schema).out), form(f=TEXT))
        allow = ("lint", "--deny-warnings", "--allow", "bad-keyword", schema)
        self.assertEqual(self.text(*allow).exit, 1)
        self.assertEqual(self.text(*allow, "--tolerant").exit, 0)

    def test_the_command_never_asks_for_an_engine(self) -> None:
        schema = self.file("s", form(f={**TEXT, "pattern": "(?i)a"}))
        for arguments in (["lint", schema], ["check", schema, self.file("a", {"f": "a"})]):
            said = self.text(*arguments).out
            self.assertIn("pattern-unchecked", said)
            self.assertNotIn("an engine", said)

    def test_ask_names_the_wrong_part_of_a_date_time(self) -> None:
        schema = json.dumps(form(f={**TEXT, "format": "date-time"}))
        typed = b"2026-03-04 09:30\n2026-03-04T09:30\n2026-03-04T09:30:00Z\ny\n"
        outcome = self.text("ask", self.file("s", schema), stdin=typed)
        self.assertRegex(outcome.err, "(?s)Put a T between.*Add the seconds and the time zone")
        self.assertEqual(json.loads(outcome.out)["content"], {"f": "2026-03-04T09:30:00Z"})


if __name__ == "__main__":
    unittest.main()
