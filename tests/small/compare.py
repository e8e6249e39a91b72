"""Checks that a build with ELICIT_SMALL gives what an ordinary one does, less the advice.

The advice is what docs/reference/building.md lists. The cases are the rules' examples, generated documents,
those of tests/cases, and a copy of each with a few bytes changed.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import case_files

ROOT = Path(__file__).resolve().parents[2]
ELICIT_TOLERANT = 1
CALLS_THAT_LINT = ("compile", "request", "rewrite")
PIECES = [bytes([byte]) for byte in b'"\\{}[],:.-e0 9x\0\xff'] + [b"", b"\\u0061", b"null", b"e" + b"9" * 19]


class Case(NamedTuple):
    flags: int
    revision: int
    engine: int
    form: bytes
    answer: bytes

    def line(self) -> str:
        return f"{self.flags} {self.revision} {self.engine} {self.form.hex()} {self.answer.hex()} \n"


def run(*command: str, given: str = "") -> list[str]:
    result = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True)
    return result.stdout.splitlines()


def documented_advice() -> set[str]:
    page = (ROOT / "docs/reference/building.md").read_text(encoding="utf-8")
    (row,) = re.findall(r"^\| Warnings that go \|.*", page, re.MULTILINE)
    return set(re.findall(r"`([a-z-]+)`", row))


def own_cases(program: str, count: int) -> Iterator[Case]:
    for line in run(program, str(count)):
        flags, revision, engine, form, answer, _ = line.split(" ")
        yield Case(int(flags), int(revision), int(engine), bytes.fromhex(form), bytes.fromhex(answer))


def written_cases() -> Iterator[Case]:
    def document(case: case_files.DataCase, *keys: str) -> bytes:
        return b"".join(case_files.bytes_of(case, key) or b"" for key in keys)

    for case in case_files.all_documents():
        texts = document(case, "schema", "request"), document(case, "content", "result")
        yield from (Case(0, 0, 0, *texts), Case(ELICIT_TOLERANT, 0, 1, *texts))


def changed(case: Case, chance: random.Random) -> Case:
    name = "answer" if case.answer and chance.random() < 0.5 else "form"
    text = getattr(case, name)
    at = chance.randint(0, len(text))
    return case._replace(**{name: text[:at] + chance.choice(PIECES) + text[at + chance.randint(0, 1) :]})


def without_advice(outcome: str, advice: set[str], seen: Counter[str]) -> str:
    def keep(word: str) -> bool:
        call, severity, code, *_ = [*word.split(":"), "", ""]
        goes = call in CALLS_THAT_LINT and severity == "warning" and code in advice
        seen[code] += goes
        return not goes

    return " ".join(filter(keep, outcome.split(" ")))


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ordinary", help="the program `outcomes` of an ordinary build")
    parser.add_argument("small", help="the same with ELICIT_SMALL")
    parser.add_argument("--forms", type=int, default=1000, help="how many to generate")
    arguments = parser.parse_args()

    cases = [*own_cases(arguments.ordinary, arguments.forms), *written_cases()]
    chance = random.Random(1)
    cases += [changed(case, chance) for case in cases]
    lines = "".join(case.line() for case in cases)
    outcomes = run(arguments.ordinary, given=lines), run(arguments.small, given=lines)

    advice = documented_advice()
    seen: Counter[str] = Counter()
    for case, ordinary, small in zip(cases, *outcomes, strict=True):
        if (expected := without_advice(ordinary, advice, seen)) != small:
            return f"{case}\n    gave: {small}\nexpected: {expected}"
    if unseen := sorted(code for code in advice if seen[code] == 0):
        return f"No case gives {', '.join(unseen)}, so nothing shows that the small build lacks it"
    print(f"The two builds agree on {len(cases):,} cases, apart from {seen.total():,} pieces of advice.")
    return None


if __name__ == "__main__":
    sys.exit(main())
