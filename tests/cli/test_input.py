"""Files as editors and shells save them, lines, and input that is far too big."""

import json
import select
import subprocess
import unittest

from support import PROGRAM, Case, form

SCHEMA = form(name={"type": "string", "title": "Näme 🍋", "maxLength": 2})
ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


class Encodings(Case):
    def test_every_way_to_save_a_file_gives_the_same_diagnostics(self) -> None:
        for encoding in ENCODINGS:
            for mark in ("", "\ufeff"):
                for end in ("\n", "\r\n"):

                    def save(name: str, value: object, mark: str = mark, end: str = end, codec: str = encoding) -> str:
                        text = json.dumps(value, indent=2, ensure_ascii=False) + "\n\n"
                        return self.file(name, (mark + text.replace("\n", end)).encode(codec))

                    with self.subTest(encoding=encoding, mark=mark, end=end):
                        good, bad = save("good", {"name": "é🍋"}), save("bad", {"name": "é🍋!"})
                        outcome = self.json("check", save("schema", SCHEMA), good, bad)
                        self.assertEqual(outcome.statuses, ["ok", "invalid"])
                        [found] = outcome.lines[1]["diagnostics"]
                        place = (found["code"], found["pointer"], found["line"], found["column"])
                        self.assertEqual(place, ("max-length", "/name", 2, 11))

    def test_a_surrogate_pair_may_straddle_two_reads(self) -> None:
        schema = self.file("s", form(f={"type": "string", "pattern": "^x?🍋+$"}))
        for lead in ("", "x"):
            answer = json.dumps({"f": lead + "🍋" * 40000}, ensure_ascii=False).encode("utf-16")
            self.assertEqual(self.json("check", schema, self.file("a", answer)).statuses, ["ok"])

    def test_broken_text_stays_broken(self) -> None:
        rows = [
            ('{"name":"\ud83c"}'.encode("utf-16", "surrogatepass"), "a lone surrogate"),
            ('{"name":"\udf4b"}'.encode("utf-16-be", "surrogatepass"), "a lone low surrogate"),
            ("{}\ud83c".encode("utf-16", "surrogatepass"), "half a pair at the end"),
            ('{"name":"\ud83c"}'.encode("utf-32", "surrogatepass"), "a surrogate in UTF-32"),
            ('{"name":"?"}'.encode("utf-32-be").replace(b"\0\0?", b"\x11\0\0"), "past U+10FFFF"),
            ('{"name":"é"}'.encode("cp1252"), "a Windows code page"),
            ("{}".encode("utf-16") + b" ", "half a code unit"),
            (b"1\0", "a NUL, too short to be UTF-16"),
        ]
        for data, why in rows:
            with self.subTest(why):
                outcome = self.json("check", self.file("s", SCHEMA), self.file("a", data))
                self.assertEqual((outcome.exit, outcome.statuses), (1, ["bad-json"]))

    def test_the_habits_of_other_languages_are_refused_by_name(self) -> None:
        rows = [
            ('{"type": "object" /* form */}', "comment"),
            ('{"type": "object",}', "trailing comma"),
            ("{'type': 'object'}", "single quote"),
            ('{"additionalProperties": True}', "True"),
        ]
        for text, name in rows:
            with self.subTest(name):
                [found] = self.json("lint", self.file("s", text)).lines[0]["diagnostics"]
                self.assertEqual(found["code"], "json-syntax")
                self.assertIn(name, found["message"])


class Lines(Case):
    def test_each_line_is_a_document_and_keeps_its_number(self) -> None:
        lines = ['{"name":"a"}', "", "  \t", '\ufeff{"name":1}', '{"name":', '{"name":"abc"}']
        for encoding in ("utf-8", "utf-16"):
            for end in ("\n", "\r\n", "\r"):
                with self.subTest(encoding=encoding, end=end):
                    answers = self.file("a.jsonl", end.join(lines).encode(encoding))
                    outcome = self.json("check", self.file("s", SCHEMA), answers)
                    self.assertEqual(outcome.statuses, ["ok", "invalid", "bad-json", "invalid"])
                    numbers = [d["line"] for r in outcome.lines for d in r["diagnostics"]]
                    self.assertEqual((outcome.exit, numbers), (1, [4, 5, 6]))

    def test_lines_with_no_document_cannot_pass_a_gate(self) -> None:
        for data in (b"", b"\n \r\n", b"\xef\xbb\xbf"):
            outcome = self.text("lint", "--lines", "-", stdin=data)
            self.assertEqual((outcome.exit, outcome.out), (2, ""))
            self.assertIn("holds no document", outcome.err)

    def test_an_empty_file_is_bad_json(self) -> None:
        outcome = self.json("lint", "-")
        self.assertEqual((outcome.exit, outcome.codes), (1, ["json-syntax"]))

    def test_reading_a_file_the_wrong_way_says_so(self) -> None:
        rows = [
            ("s", "{}\n{}\n", "--lines"),
            ("s.jsonl", json.dumps(SCHEMA, indent=2), "must be on one line"),
            ("s.jsonl", json.dumps([SCHEMA], indent=2), "must be on one line"),
            ("s", "```json\n{}\n```\n", "code fence"),
            ("s", json.dumps(json.dumps(SCHEMA)), "encoded twice"),
        ]
        for name, text, note in rows:
            with self.subTest(text):
                self.assertIn(note, self.text("lint", self.file(name, text)).out)

    def test_a_line_is_answered_before_the_next_arrives(self) -> None:
        command = [PROGRAM, "lint", "--format", "json", "--lines", "-"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            assert child.stdin and child.stdout
            child.stdin.write(json.dumps(SCHEMA).encode() + b"\n")
            child.stdin.flush()
            self.assertTrue(select.select([child.stdout], [], [], 60)[0])
            self.assertEqual(json.loads(child.stdout.readline())["status"], "ok")


class Size(Case):
    def test_floods_of_brackets_get_one_short_diagnostic(self) -> None:
        for data, status in ((b"[" * 1_000_000, "limit"), (b"}" * 100_000, "bad-json")):
            self.assertEqual(self.json("lint", "-", stdin=data).statuses, [status])
            outcome = self.text("lint", "-", stdin=data)
            self.assertEqual(outcome.exit, 1)
            self.assertLess(len(outcome.out), 600)

    def test_an_endless_file_is_past_the_limit(self) -> None:
        self.assertEqual(self.json("lint", "/dev/zero").statuses, ["limit"])

    def test_the_line_after_one_that_is_too_long_is_still_read(self) -> None:
        data = b" " * (2**26 + 9) + b"{}\n" + json.dumps(SCHEMA).encode()
        self.assertEqual(self.json("lint", "--lines", "-", stdin=data).statuses, ["limit", "ok"])


if __name__ == "__main__":
    unittest.main()
