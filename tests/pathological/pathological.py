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

from commands import Command, large, multiplying
from inputs import Case, bounded, growing, too_long

# For ten times the input. Sorting, where names collide, is n log n.
MOST_GROWTH = 15.0
MOST_GROWTH_PAST_A_LIMIT = 2.0
MOST_TO_REFUSE_A_LONG_DOCUMENT = 20_000

# For the whole process: the documents, the runner's 64 MiB arena and PCRE2.
ADDRESS_SPACE = 192 * 2**20
STACK = 128 * 2**10

# For the command: with inputs that multiply, and with documents near the limit of 64 MiB.
COMMAND_ADDRESS_SPACE = 48 * 2**20
LARGE_COMMAND_ADDRESS_SPACE = 2**30

# This ends a program that loops. It counts the processor's time, which a busy machine does not stretch.
MOST_SECONDS = 120


@dataclass(frozen=True)
class Cost:
    instructions: int
    arena: int


def cap_process(address_space: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def cap_runner() -> None:
    cap_process(ADDRESS_SPACE)
    resource.setrlimit(resource.RLIMIT_STACK, (STACK, STACK))


def instructions_in(dump: Path) -> int:
    return int(re.findall(r"^totals: (\d+)", dump.read_text(encoding="utf-8"), re.MULTILINE)[0])


def measure(runner: Path, runs: list[tuple[Case, int]], errors: list[str]) -> list[Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(runner)]
        for index, (case, size) in enumerate(runs):
            action, *documents = case.make(size)
            command += [action, f"{index}a", f"{index}b"]
            for name, text in zip(command[-2:], [*documents, ""], strict=False):
                Path(scratch, name).write_text(text, encoding="utf-8")
        bare: dict[str, str] = {}
        lines = subprocess.run(command, cwd=scratch, env=bare, check=True, stdout=subprocess.PIPE,
                               text=True, preexec_fn=cap_runner).stdout.splitlines()
        subprocess.run(["valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=count",
                        "--toggle-collect=measured", "--dump-after=measured", *command],
                       cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        costs = []
        for index, (case, size) in enumerate(runs):
            status, peak, bound = lines[index].split()
            if status != case.status:
                errors.append(f"{case.name}, at {size:,}: {status}, not {case.status}")
            if int(peak) > int(bound):
                errors.append(f"{case.name}, at {size:,}: {peak} bytes, past ELICIT_ARENA_SIZE")
            costs.append(Cost(instructions_in(Path(scratch, f"count.{index + 1}")), int(peak)))
        return costs


def too_costly(name: str, growth: float) -> str:
    return f"{name}: ten times the input costs {growth:.1f} times as much"


def check_growth(runner: Path, title: str, cases: list[Case], most: float) -> list[str]:
    errors: list[str] = []
    costs = measure(runner, [(case, case.size // n) for case in cases for n in (10, 1)], errors)
    print(f"\n{title:<38}{'Size':>12}{'Instructions':>15}{'Growth':>8}{'Arena':>12}")
    for case, tenth, whole in zip(cases, costs[::2], costs[1::2], strict=True):
        growth = whole.instructions / tenth.instructions
        print(f"{case.name:<38}{case.size:>12,}{whole.instructions:>15,}"
              f"{growth:>8.1f}{whole.arena:>12,}")
        if growth > most:
            errors.append(too_costly(case.name, growth))
    return errors


def run_command(program: list[str], command: Command, size: int, cap: int, scratch: str) -> str:
    """Gives what went wrong, or nothing."""
    files = command.make(size)
    for name, text in {"stdin": "", **files}.items():
        Path(scratch, name).write_text(text, encoding="utf-8")
    with Path(scratch, "stdin").open("rb") as stdin:
        done = subprocess.run(
            [*program, *command.arguments.split()], cwd=scratch, stdin=stdin, capture_output=True,
            preexec_fn=lambda: cap_process(cap), check=False)
    if done.returncode == command.exit and command.prints.encode() in done.stdout + done.stderr:
        return ""
    return f"{command.name}, at {size:,}: exit {done.returncode}, {done.stderr[-200:]!r}"


def check_commands(program: Path) -> list[str]:
    errors: list[str] = []
    counted = ["valgrind", "-q", "--tool=callgrind", "--callgrind-out-file=count",
               "--toggle-collect=main", str(program)]
    print(f"\n{'The command':<38}{'Size':>12}{'Instructions':>15}{'Growth':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        for command in multiplying():
            errors.append(run_command([str(program)], command, command.capped_size,
                                      COMMAND_ADDRESS_SPACE, scratch))
            counts = []
            for size in (command.size // 10, command.size):
                errors.append(run_command(counted, command, size, resource.RLIM_INFINITY, scratch))
                counts.append(instructions_in(Path(scratch, "count")))
            growth = counts[1] / counts[0]
            print(f"{command.name:<38}{command.size:>12,}{counts[1]:>15,}{growth:>8.1f}")
            if growth > MOST_GROWTH:
                errors.append(too_costly(command.name, growth))
        errors += [run_command([str(program)], command, command.capped_size,
                               LARGE_COMMAND_ADDRESS_SPACE, scratch) for command in large()]
    return [error for error in errors if error]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", type=Path, help="the program pathological_runner")
    parser.add_argument("command", type=Path, help="the program mcp-elicit")
    arguments = parser.parse_args()
    runner = arguments.runner.resolve()
    printed = subprocess.check_output([runner], text=True).split()
    names = [name for name in printed if name[0] != '"']
    keys = [name.strip('"') for name in printed if name[0] == '"']

    errors = check_growth(runner, "Within the limits", growing(names, keys), MOST_GROWTH)
    errors += check_growth(runner, "Past a limit", bounded(), MOST_GROWTH_PAST_A_LIMIT)
    case = too_long()
    [cost] = measure(runner, [(case, case.size)], errors)
    print(f"{case.name:<38}{case.size:>12,}{cost.instructions:>15,}{'':>8}{cost.arena:>12,}")
    if cost.instructions > MOST_TO_REFUSE_A_LONG_DOCUMENT:
        errors.append(f"{case.name}: the refusal is not quick")
    errors += check_commands(arguments.command.resolve())
    if errors:
        sys.exit("\n".join(f"error: {error}" for error in errors))


if __name__ == "__main__":
    main()
