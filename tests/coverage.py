#!/usr/bin/env python3
"""Run the tests of an instrumented build, and report the branches that they take in the library.

Each operand of a condition has two branches. One that several files inline counts once. The
command, the generated scanners and jsmn are left out. BUILD/uncovered.txt lists what no test takes.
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
LEAST = 0.95
OF_THE_COMMAND = "^(test_command_|http_|serve_|watch_process)"  # Slow, and about transports and processes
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
        if file.is_relative_to(ROOT / "src") and is_library(file.relative_to(ROOT / "src")):
            for outcome, count in ((True, if_true), (False, if_false)):
                yield Branch(file.relative_to(ROOT), line, column, within_macro, outcome), count > 0


def run_tests(build: Path) -> dict[Branch, bool]:
    profiles, merged = build / "profiles", build / "tests.profdata"
    shutil.rmtree(profiles, ignore_errors=True)
    subprocess.run(["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error", "-E", OF_THE_COMMAND],
                   env=os.environ | {"LLVM_PROFILE_FILE": str(profiles / "%m.profraw")}, check=True)
    subprocess.run(["llvm-profdata", "merge", "-o", merged, *profiles.iterdir()], check=True)
    export = subprocess.check_output(
        ["llvm-cov", "export", "-skip-expansions", f"-instr-profile={merged}", *libraries(build)])
    taken: dict[Branch, bool] = {}
    for function in json.loads(export)["data"][0]["functions"]:
        for branch, here in branches_of(function):
            taken[branch] = here or taken.get(branch, False)
    return taken


def is_library(below_src: Path) -> bool:
    return below_src.parts[0] not in ("verdict", "cli", "bindings")


def libraries(build: Path) -> list[str]:
    """Every object file of the libraries, so that one that no test links counts too."""
    objects = [str(path) for path in sorted((build / "src").rglob("*.o"))
               if is_library(path.relative_to(build / "src"))]
    return [objects[0], *(f"-object={path}" for path in objects[1:])]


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

    totals = Counter(str(branch.file.parent) for branch in taken)
    covered = Counter(str(branch.file.parent) for branch in taken if taken[branch])
    rows = [(part, covered[part], totals[part]) for part in sorted(totals)]
    print(f"\n{'Branches':<14}{'Taken':>7}{'All':>7}")
    for part, some, total in [*rows, ("in all", sum(covered.values()), len(taken))]:
        print(f"{part:<14}{some:>7}{total:>7}{some / total:>8.1%}")
    if sum(covered.values()) < LEAST * len(taken):
        sys.exit(f"error: under {LEAST:.0%}; see {build / 'uncovered.txt'}")


if __name__ == "__main__":
    main()
