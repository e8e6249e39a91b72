"""cases.py COMMAND...: runs the conformance cases through a build of verdicts.c, in one process.

The cases are kept outside the repository, and are skipped where they are absent. Those with a
`pattern` are left out, since the core library has no engine.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

CASES = Path(__file__).resolve().parents[3] / "shared/cases"
FLAGS = {"--tolerant": 1, "--closed": 2, "--null-is-absent": 4}
Case = dict[str, Any]


def document(case: Case, kinds: dict[str, str]) -> tuple[str, str]:
    """The letter of the first of these kinds that the case has, and its bytes in hexadecimal."""
    for key, letter in kinds.items():
        if key in case or f"{key}_hex" in case:
            return letter, case[key].encode().hex() if key in case else case[f"{key}_hex"]
    return "-", ""


def line(case: Case) -> str:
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


def agrees(case: Case, verdict: str) -> bool:
    status, *codes = verdict.split()
    is_too_noisy = case.get("clean") and codes
    return status == case["status"] and set(case.get("codes", [])) <= set(codes) and not is_too_noisy


def main() -> int:
    if not CASES.is_dir():
        print("Skipped: there is no ../shared/cases.")
        return 0
    cases = [json.loads(row) for path in sorted(CASES.glob("*.jsonl")) for row in path.open("rb")]
    cases = [case for case in cases if '"pattern"' not in case.get("schema", "")]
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
