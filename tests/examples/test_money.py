"""The examples that read money take every answer that their own form allows."""

from __future__ import annotations

import json
import subprocess
import unittest
from pathlib import Path

from support import PROGRAM, ROOT, run

BUILD = Path(PROGRAM).parent


def answers_to(form: bytes, wrapping: str) -> list[str]:
    """Only plain answers: these programs read a line of a few kilobytes."""
    flags = ["generate", "answer", "-", "--as", wrapping, "--only", "plain"]
    return [line for more in (["--walk"], ["--count", "40"])
            for line in run(*flags, *more, stdin=form).out.split("\n")[:-1]]


class Money(unittest.TestCase):
    def test_a_program_that_asks_takes_each_valid_answer(self) -> None:
        for program, wrapping in (("docs/examples/example_runtime_form", "content"),
                                  ("tests/cpp/example_deploy", "result")):
            command = [str(BUILD / program), "main"]
            request = subprocess.run(command, input=b"", capture_output=True, check=False).stdout
            answers = answers_to(request, wrapping)
            self.assertGreater(len(answers), 40)
            for answer in answers:
                done = subprocess.run(command, input=answer.encode(), capture_output=True, check=False)
                self.assertEqual(done.returncode, 0, (program, answer, done.stderr))

    def test_the_emitted_form_refuses_what_is_no_amount(self) -> None:
        for tip, status in (21.5, 0), (0.001, 1), (1e19, 1):
            content = json.dumps({"name": "a", "guests": 1, "seat": "aisle", "tip": tip})
            outcome = run("check", str(ROOT / "docs/examples/booking.json"), "-", stdin=content.encode())
            self.assertEqual(outcome.exit, status, tip)


if __name__ == "__main__":
    unittest.main()
