"""What holds for all the commands: help, numbers in flags, and output that cannot be written."""

from __future__ import annotations

import subprocess
import unittest
from pathlib import Path

from script import transcript
from support import PROGRAM, ROOT, Case, form
from turns import answer, ask, hello
from turns import form as number_form

SCHEMA = str(ROOT / "docs/examples/deploy.schema.json")
ANSWER = str(ROOT / "docs/examples/deploy.good.json")


class EveryCommand(Case):
    def test_a_short_flag_is_its_long_one(self) -> None:
        for short, long in (["-V"], ["--version"]), (["-h"], ["--help"]), (["lint", "-h"], ["help", "lint"]):
            with self.subTest(short):
                outcome = self.text(*short)
                self.assertEqual((outcome.exit, outcome), (0, self.text(*long)))
                self.assertIn("mcp-elicit", outcome.out)

    def test_a_flag_before_the_command_is_called_a_flag(self) -> None:
        outcome = self.text("--tolerant", "lint", SCHEMA)
        self.assertEqual(outcome.exit, 2)
        self.assertIn("unknown flag '--tolerant'", outcome.err)

    def test_a_number_is_decimal_digits_within_its_range(self) -> None:
        for value in "", "-1", "+1", " 1", "1x", "1.0", "0x1", "x", str(2**64):
            with self.subTest(value):
                outcome = self.text("generate", "schema", f"--seed={value}")
                self.assertEqual((outcome.exit, outcome.out), (2, ""))
                self.assertIn("--seed", outcome.err)
        self.assertEqual(self.text("generate", "schema", f"--seed={2**64 - 1}").exit, 0)

    @unittest.skipUnless(Path("/dev/full").exists(), "there is no /dev/full")
    def test_output_that_cannot_be_written_exits_with_2(self) -> None:
        many = self.file("many.jsonl", '{"type":"object","properties":{}}\n' * 2000)
        commands = [
            ["--version"],
            ["lint", "--format", "json", "--lines", many, many],
            ["check", SCHEMA, ANSWER],
            ["fix", SCHEMA],
            ["explain"],
            ["generate", "schema", "--count", "4000000000"],
            ["ask", self.file("form.json", form())],
            ["judge", self.file("runs.jsonl", transcript([*hello(), ask(1, number_form()), answer(1, 8)]))],
        ]
        for command in commands:
            with self.subTest(command[0]), open("/dev/full", "wb") as full:
                done = subprocess.run(
                    [PROGRAM, *command], input=b"y\n", stdout=full, stderr=subprocess.PIPE,
                    cwd=self.folder, timeout=120, check=False,
                )
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"cannot write to standard output: No space left", done.stderr)


if __name__ == "__main__":
    unittest.main()
