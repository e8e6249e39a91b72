#!/usr/bin/env python3
"""Run the tests of an instrumented build, and report the branches that they take.

The library and the command each have a floor. Each operand of a condition has two branches, and one
that several files inline counts once. The generated scanners, jsmn and the bindings are left out.
BUILD/uncovered.txt lists what no test takes.
"""
from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
FLOORS = {"library": 0.95, "command": 0.85}
LEFT_OUT = "^cases_external$"  # It is slow, and a clone does not have its cases
FOR_THE_COMPILER = ":rows_match_"  # These functions only make the compiler check a table, and never run
EXPANSION = 1  # The kind of llvm-cov's region for the use of a macro


class Branch(NamedTuple):
    file: Path
    line: int
    column: int
    within_macro: tuple[int, ...]
    outcome: bool


def branches_of(function: dict[str, Any]) -> Iterator[tuple[Branch, bool]]:
    """Each branch and whether it was taken. One inside a macro is placed where that is used."""
    uses = {region[6]: region for region in function["regions"] if region[7] == EXPANSION}
    for branch in function.get("branches", []):
        line, column, *end, if_true, if_false, file_id, _, _ = branch
        within_macro = tuple(end)
        while file_id in uses:
            within_macro += (line, column)
            line, column, *_, file_id = uses[file_id][:6]
        file = Path(function["filenames"][file_id]).resolve()
        if file.is_relative_to(ROOT / "src") and part_of(file.relative_to(ROOT / "src")):
            for outcome, count in ((True, if_true), (False, if_false)):
                yield Branch(file.relative_to(ROOT), line, column, within_macro, outcome), count > 0


def run_tests(build: Path) -> dict[Branch, bool]:
    profiles, merged = build / "profiles", build / "tests.profdata"
    shutil.rmtree(profiles, ignore_errors=True)
    subprocess.run(["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error", "-E", LEFT_OUT],
                   env=os.environ | {"LLVM_PROFILE_FILE": str(profiles / "%m.profraw")}, check=True)
    subprocess.run(["llvm-profdata", "merge", "-o", merged, *profiles.iterdir()], check=True)
    export = subprocess.check_output(
        ["llvm-cov", "export", "-skip-expansions", f"-instr-profile={merged}", *objects(build)])
    taken: dict[Branch, bool] = {}
    for function in json.loads(export)["data"][0]["functions"]:
        if FOR_THE_COMPILER in function["name"]:
            continue
        for branch, here in branches_of(function):
            taken[branch] = here or taken.get(branch, False)
    return taken


def part_of(below_src: Path) -> str | None:
    return {"cli": "command", "verdict": "command", "bindings": None}.get(below_src.parts[0], "library")


def objects(build: Path) -> list[str]:
    """Every object file, so that one that no test links counts too."""
    first, *others = (path for path in sorted((build / "src").rglob("*.o")) if part_of(path.relative_to(build / "src")))
    return [str(first), *(f"-object={path}" for path in others)]


def report(part: str, taken: dict[Branch, bool]) -> float:
    """Prints the figures of each folder of the part, and returns the share of its branches that were taken."""
    branches = [branch for branch in taken if part_of(branch.file.relative_to("src")) == part]
    totals = Counter(str(branch.file.parent) for branch in branches)
    covered = Counter(str(branch.file.parent) for branch in branches if taken[branch])
    rows = [(folder, covered[folder], totals[folder]) for folder in sorted(totals)]
    print(f"\n{'Branches of the ' + part:<28}{'Taken':>7}{'All':>7}")
    for folder, some, total in [*rows, ("in all", covered.total(), len(branches))]:
        print(f"{folder:<28}{some:>7}{total:>7}{some / total:>8.1%}")
    return covered.total() / len(branches)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    build = parser.parse_args().build.resolve()
    try:
        taken = run_tests(build)
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: {error.cmd[0]} failed")

    with open(build / "uncovered.txt", "w", encoding="utf-8") as listing:
        for branch in sorted(branch for branch in taken if not taken[branch]):
            source = (ROOT / branch.file).read_text(encoding="utf-8").splitlines()[branch.line - 1]
            print(f"{branch.file}:{branch.line}:{branch.column}:",
                  f"never {str(branch.outcome).lower()}:", source.strip(), file=listing)

    if low := [f"the {part} is under {floor:.0%}" for part, floor in FLOORS.items() if report(part, taken) < floor]:
        sys.exit(f"error: {' and '.join(low)}; see {build / 'uncovered.txt'}")


if __name__ == "__main__":
    main()
