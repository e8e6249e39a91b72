"""cases.py COMMAND...: runs the conformance cases through a build of verdicts.c, in one process.

Cases with a `pattern` are left out, since the core library has no engine, and so are whole requests
and cases with a flag that verdicts.c does not take.
"""

import subprocess
import sys

import case_files
from case_files import DataCase

FLAGS = {"--tolerant": 1, "--closed": 2, "--null-is-absent": 4}


def document(case: DataCase, kinds: dict[str, str]) -> tuple[str, str]:
    """The letter of the first of these kinds that the case has, and its bytes in hexadecimal."""
    for key, letter in kinds.items():
        if (text := case_files.bytes_of(case, key)) is not None:
            return letter, text.hex()
    return "-", ""


def line(case: DataCase) -> str:
    words = iter(case.get("flags", []))
    flags = revision = 0
    for word in words:
        if word == "--revision":
            revision = int(next(words).replace("-", ""))
        else:
            flags |= FLAGS[word]
    form_kind, form = document(case, {"schema": "s", "request": "q"})
    answer_kind, answer = document(case, {"content": "c", "result": "r"})
    return f"{form_kind}{answer_kind} {flags} {revision} x{form} x{answer}\n"


def agrees(case: DataCase, verdict: str) -> bool:
    status, *codes = verdict.split()
    is_too_noisy = case.get("clean") and codes
    return status == case["status"] and set(case.get("codes", [])) <= set(codes) and not is_too_noisy


def applies(case: DataCase) -> bool:
    flags = {word for word in case.get("flags", []) if word.startswith("--")}
    return "request" not in case and flags <= {*FLAGS, "--revision"} and '"pattern"' not in case.get("schema", "")


def main() -> int:
    cases = list(filter(applies, case_files.all_documents()))
    run = subprocess.run(
        sys.argv[1:], input="".join(map(line, cases)), stdout=subprocess.PIPE, text=True, check=True
    )
    failed = 0
    for case, verdict in zip(cases, run.stdout.splitlines(), strict=True):
        if not agrees(case, verdict):
            print(f"{case['name']}: {verdict}, expected {case['status']} {case.get('codes', [])}")
            failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
