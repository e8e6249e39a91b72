#!/usr/bin/env python3
"""Count the instructions that pathological inputs cost, with callgrind, and cap their memory."""
from __future__ import annotations

import argparse
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from inputs import Case, bounded, growing, too_long

# For ten times the input. Sorting, where names collide, is n log n.
MOST_GROWTH = 15.0
MOST_GROWTH_PAST_A_LIMIT = 2.0
MOST_TO_REFUSE_A_LONG_DOCUMENT = 20_000

# For the whole process: the documents, the runner's 64 MiB arena and PCRE2.
ADDRESS_SPACE = 192 * 2**20
STACK = 128 * 2**10


@dataclass(frozen=True)
class Cost:
    instructions: int
    arena: int


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, STACK))


def measure(runner: Path, runs: list[tuple[Case, int]], faults: list[str]) -> list[Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(runner)]
        for index, (case, size) in enumerate(runs):
            action, *documents = case.make(size)
            command += [action, f"{index}a", f"{index}b"]
            for name, text in zip(command[-2:], [*documents, ""]):
                Path(scratch, name).write_text(text, encoding="utf-8")
        bare: dict[str, str] = {}
        lines = subprocess.run(command, cwd=scratch, env=bare, check=True, stdout=subprocess.PIPE,
                               text=True, preexec_fn=cap_memory, timeout=120).stdout.splitlines()
        subprocess.run(["valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=count",
                        "--toggle-collect=measured", "--dump-after=measured", *command],
                       cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        costs = []
        for index, (case, size) in enumerate(runs):
            status, peak, bound = lines[index].split()
            if status != case.status:
                faults.append(f"{case.name}, at {size:,}: {status}, not {case.status}")
            if int(peak) > int(bound):
                faults.append(f"{case.name}, at {size:,}: {peak} bytes, past ELICIT_ARENA_SIZE")
            dump = Path(scratch, f"count.{index + 1}").read_text(encoding="utf-8")
            costs.append(Cost(int(re.findall(r"^totals: (\d+)", dump, re.MULTILINE)[0]), int(peak)))
        return costs


def check_growth(runner: Path, title: str, cases: list[Case], most: float) -> list[str]:
    faults: list[str] = []
    costs = measure(runner, [(case, case.size // n) for case in cases for n in (10, 1)], faults)
    print(f"\n{title:<38}{'Size':>12}{'Instructions':>15}{'Growth':>8}{'Arena':>12}")
    for case, small, large in zip(cases, costs[::2], costs[1::2]):
        growth = large.instructions / small.instructions
        print(f"{case.name:<38}{case.size:>12,}{large.instructions:>15,}"
              f"{growth:>8.1f}{large.arena:>12,}")
        if growth > most:
            faults.append(f"{case.name}: ten times the input costs {growth:.1f} times as much")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", type=Path, help="the program stress_runner")
    runner = parser.parse_args().runner.resolve()
    printed = subprocess.check_output([runner], text=True).split()
    names = [name for name in printed if name[0] != '"']
    keys = [name.strip('"') for name in printed if name[0] == '"']

    faults = check_growth(runner, "Within the limits", growing(names, keys), MOST_GROWTH)
    faults += check_growth(runner, "Past a limit", bounded(), MOST_GROWTH_PAST_A_LIMIT)
    case = too_long()
    [cost] = measure(runner, [(case, case.size)], faults)
    print(f"{case.name:<38}{case.size:>12,}{cost.instructions:>15,}{'':>8}{cost.arena:>12,}")
    if cost.instructions > MOST_TO_REFUSE_A_LONG_DOCUMENT:
        faults.append(f"{case.name}: the refusal is not quick")
    if faults:
        sys.exit("\n".join(f"error: {fault}" for fault in faults))


if __name__ == "__main__":
    main()
