"""Emitted readers agree with the library, on generated and mutated answers to generated schemas and
to real ones. FORMS is how many of each to take, and SEED chooses them."""

from __future__ import annotations

import os
import unittest
from itertools import islice
from random import Random

import case_files
import forms
from mutations import mutated
from support import Case, run

COUNT = int(os.environ.get("FORMS", "12"))
SEED = os.environ.get("SEED", "1")


def generated(*arguments: str, stdin: str = "") -> list[str]:
    """It may give too few: some forms have no answer that the generator can find."""
    outcome = run("generate", *arguments, "--seed", SEED, stdin=stdin.encode())
    assert outcome.exit in (0, 1), outcome.err
    return outcome.out.split("\n")[:-1]


def answers_to(random: Random, schema: str) -> list[bytes]:
    valid = generated("answer", "-", "--count", "20", stdin=schema)
    invalid = generated("answer", "-", "--count", "20", "--invalid", stdin=schema)
    seeds = [each for each in valid + valid + invalid if len(each) < 100_000] or ["{}"]
    return [each.encode() for each in valid + invalid] + [
        mutated(random, random.choice(seeds)) for _ in range(160)]


class Agreement(Case):
    def agree_on(self, schemas: list[str], *flags: str) -> None:
        random = Random(SEED)
        answers = [(i, each) for i, schema in enumerate(schemas) for each in answers_to(random, schema)]
        found = forms.statuses(forms.build(self.folder, schemas, *flags), answers)
        print(f"{len(schemas)} forms, {len(answers)} answers: {dict(found)}")
        for status in ("ok", "invalid", "bad-json"):
            self.assertGreater(found[status], len(answers) // 20, status)

    def test_generated_schemas(self) -> None:
        schemas = generated("schema", "--count", str(COUNT))
        self.assertEqual(len(schemas), COUNT)
        self.agree_on(schemas)

    def test_every_keyword_and_awkward_names(self) -> None:
        schemas = [(forms.HERE / name).read_text(encoding="utf-8")
                   for name in ("version1/sample.json", "awkward.json")]
        self.agree_on(schemas)
        self.agree_on(schemas, "-Os")  # With no guesses, so that the automata find every string

    @unittest.skipUnless(case_files.EXTERNAL.is_dir(), case_files.NO_EXTERNAL)
    def test_real_schemas(self) -> None:
        schemas = [case["schema"] for case in case_files.read([case_files.EXTERNAL / "real-schemas.jsonl"])]
        Random(SEED).shuffle(schemas)
        valid = (each for each in schemas if run("lint", "-", stdin=each.encode()).exit == 0)
        self.agree_on(list(islice(valid, COUNT)))


if __name__ == "__main__":
    unittest.main()
