"""What a report looks like. Run with UPDATE=1 to write the golden files again."""

from __future__ import annotations

import os
import re
import unittest
from pathlib import Path

import reference
from support import DATA, ROOT, Case, form, replay, run
from terminal import Terminal

CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Golden(unittest.TestCase):
    maxDiff = None

    def assert_holds(self, path: Path, actual: str) -> None:
        if os.environ.get("UPDATE"):
            path.write_text(actual, "utf-8")
        self.assertEqual(path.read_text("utf-8"), actual, "UPDATE=1 writes the file again")

    def test_each_transcript_is_what_its_commands_print(self) -> None:
        transcripts = sorted(DATA.glob("*.txt"))
        self.assertTrue(transcripts)
        for path in transcripts:
            with self.subTest(path.name):
                self.assert_holds(path, replay(path.read_text("utf-8"), DATA))

    def test_so_is_each_transcript_in_the_manual(self) -> None:
        fence = re.compile(r"(?ms)(?<=^```console\n)\$ .*?(?=^```$)")
        page = ROOT / "docs/reference/command.md"
        text = page.read_text("utf-8")
        self.assertRegex(text, fence)
        self.assert_holds(page, fence.sub(lambda m: replay(m[0], ROOT / "docs/examples"), text))

    def test_the_page_of_rules_is_the_table_of_codes(self) -> None:
        self.assert_holds(ROOT / "docs/reference/rules.md", run("explain", "--format", "markdown").out)

    def test_the_reference_of_flags_and_the_manual_page_are_what_help_says(self) -> None:
        self.assert_holds(ROOT / "docs/reference/flags.md", reference.markdown())
        self.assert_holds(ROOT / "src/cli/mcp-elicit.1", reference.manual_page())


class Carets(Case):
    def snippet(self, answer: str) -> tuple[str, str]:
        """The line and the carets under it, for a bad value of the field n."""
        schema = self.file("s", form(n={"type": "integer"}))
        out = self.text("check", "--allow", "unknown-field", schema, self.file("a", answer)).out
        line, carets = (row.split(" | ", 1)[1] for row in out.split("\n")[1:3])
        return line, carets

    def test_carets_stand_under_the_value(self) -> None:
        rows = [
            ('{"n":true}', 5, 4),
            ('{\n\t\t"n":\ttrue}', 16, 4),
            ('{"日本":1,"n":"語"}', 14, 4),
            ('{"e\u0301":1,"n":"🍋"}', 11, 4),
            ('{"\u202e":1,"n":true}', 18, 4),
            ('{"n":[\r\n1]}', 5, 1),
        ]
        for answer, indent, width in rows:
            with self.subTest(answer):
                self.assertEqual(self.snippet(answer)[1], " " * indent + "^" * width)

    def test_a_long_line_is_shown_through_a_window(self) -> None:
        for filler in ("x", "é"):
            long = filler * 5000
            line, carets = self.snippet(f'{{"a":"{long}","n":true,"b":"{long}"}}')
            self.assertRegex(line, r"^\.\.\..{100}\.\.\.$")
            self.assertEqual(line[carets.index("^") : len(carets)], "true")

    def test_a_long_value_is_marked_as_far_as_it_is_shown(self) -> None:
        line, carets = self.snippet('{"n":"' + "x" * 5000 + '"}')
        self.assertEqual(len(line), len(carets) + len("..."))


class Safety(Case):
    def test_no_control_in_a_document_or_a_name_reaches_the_terminal(self) -> None:
        nasty = "\x1b[2J\x9b1m\x7f\u202e\r\0"
        schema = form(**{nasty: {"type": ["string", "null"], "title": nasty, nasty: 1}})
        for content in (schema, nasty.encode() + b"\xff"):
            name = self.file("\x1b[2J.json", content)
            for arguments in (["lint"], ["lint", "--format", "json"], ["fix"], [nasty[:-1]]):
                with self.subTest(arguments):
                    outcome = self.text(*arguments, name)
                    self.assertTrue(outcome.out + outcome.err)
                    self.assertIsNone(CONTROLS.search(outcome.out + outcome.err))

    def test_a_pointer_holds_the_name_exactly(self) -> None:
        name = 'a/~"\\\0\u202e🍋'
        outcome = self.json("check", self.file("s", form()), self.file("a", {name: 1}))
        self.assertEqual(outcome.lines[0]["diagnostics"][0]["pointer"], '/a~1~0"\\\0\u202e🍋')

    def test_colour_is_for_terminals_that_want_it(self) -> None:
        schema = self.file("s", "[]")
        self.assertNotIn("\x1b", self.text("lint", schema).out)
        for no_colour, term, coloured in (
            ("", "xterm", True),
            ("1", "xterm", False),
            ("", "dumb", False),
        ):
            terminal = Terminal(
                "lint", schema, cwd=self.folder, piped=False, NO_COLOR=no_colour, TERM=term
            )
            self.assertEqual(terminal.finish()[0], 1)
            self.assertEqual(b"\x1b[1;31m" in terminal.screen, coloured)


class Bounds(Case):
    def test_what_is_not_shown_is_counted_and_errors_come_through(self) -> None:
        schema = self.file("s", form(n={"type": "integer"}))
        answer = self.file("a", {**{f"g{i}": 1 for i in range(5000)}, "n": "x"})
        outcome = self.json("check", schema, answer)
        self.assertEqual(len(outcome.codes) + outcome.lines[0]["omitted"], 5001)
        self.assertEqual(outcome.codes[-1], "type")
        out = self.text("check", schema, answer).out
        self.assertIn("error[type]", out)
        self.assertIn(
            "4901 more diagnostics are not shown\na: invalid, 1 error, 5000 warnings", out
        )

    def test_stats_count_the_arena(self) -> None:
        def used(count: int) -> int:
            schema = self.file("s", form(**{f"f{i}": {"type": "string"} for i in range(count)}))
            return int(self.json("lint", "--stats", schema).lines[0]["arena_bytes"])

        self.assertLess(used(1), used(50))
        self.assertIn(f"ok, {used(1)} arena bytes", self.text("lint", "--stats", "s").out)


if __name__ == "__main__":
    unittest.main()
