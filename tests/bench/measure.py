"""Checks the contestants' verdicts, and times them in interleaved rounds."""
from __future__ import annotations

import itertools
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from corpus import Workload
from plan import LAX_ABOUT_FORMATS, LIBELICIT, BenchError, Contestant, Scenario
from workers import Workers

Cell = tuple[Scenario, str]  # With a workload's name


@dataclass
class Results:
    contestants: list[Contestant]
    scenarios: list[Scenario]
    workloads: list[Workload]
    # Nanoseconds an answer, in the best pass of each round
    rounds: dict[tuple[Contestant, Cell], list[float]] = field(
        default_factory=lambda: defaultdict(list))
    # Bytes kept, and at the peak
    arenas: dict[str, list[int]] = field(default_factory=dict)

    def time(self, contestant: Contestant, cell: Cell) -> float:
        return min(self.rounds[contestant, cell])

    def lead(self, other: Contestant, cell: Cell) -> float:
        """How many times as fast as `other` libelicit is."""
        return self.time(other, cell) / self.time(LIBELICIT, cell)

    def leads_by_round(self, other: Contestant, cell: Cell) -> list[float]:
        return [a / b for a, b in zip(self.rounds[other, cell], self.rounds[LIBELICIT, cell])]

    def cells(self, scenario: Scenario) -> list[Cell]:
        return [(scenario, workload.name) for workload in self.workloads]


def check_refusals(workers: Workers, contestants: list[Contestant], workload: Workload) -> Path:
    """Every validator must refuse every invalid answer, but one that is lax about `format` may
    accept those that break nothing else. Returns the file of the answers that all refuse."""
    answers = workload.invalid_file()
    without_formats = workers.native.ask("verdicts", "libelicit", "warm",
                                         workload.schema_file("no-format"), answers)
    for contestant in contestants:
        if contestant.role == "floor":
            continue
        for setup in contestant.setups:
            verdicts = workers.get(setup, contestant.native).ask(
                "verdicts", setup, "warm", workload.schema_file(contestant.dialect), answers)
            for index in range(len(workload.invalid)):
                excused = setup in LAX_ABOUT_FORMATS and without_formats[index] == "1"
                if verdicts[index] != "0" and not excused:
                    raise BenchError(f"{setup} wrongly accepted answer {index + 1} of "
                                     f"{workload.name}/invalid.jsonl")
    return workload.refused_file(without_formats)


def time_contestant(workers: Workers, contestant: Contestant, scenario: Scenario, schema: Path,
                    answers: Path, seconds: float) -> float:
    verdict = int(scenario.valid or contestant.role == "floor")
    return min(float(workers.get(setup, contestant.native).ask(
        "time", setup, scenario.mode, schema, answers, verdict, seconds))
        for setup in contestant.setups)


def measure(workers: Workers, results: Results, rounds: int, seconds: float) -> None:
    refused = {}
    for workload in results.workloads:
        refused[workload] = check_refusals(workers, results.contestants, workload)
        sizes = workers.native.ask("arena", "libelicit", "warm", workload.schema_file(),
                                   workload.valid_file())
        results.arenas[workload.name] = [int(size) for size in sizes.split()]

    for number in range(rounds):
        if sys.stderr.isatty():
            print(f"round {number + 1} of {rounds}", end="\r", file=sys.stderr)
        order = results.contestants[::-1] if number % 2 else results.contestants
        for scenario, workload, contestant in itertools.product(results.scenarios,
                                                                results.workloads, order):
            schema = workload.schema_file(contestant.dialect, scenario.pretty)
            answers = workload.valid_file(scenario.pretty) if scenario.valid else refused[workload]
            results.rounds[contestant, (scenario, workload.name)].append(
                time_contestant(workers, contestant, scenario, schema, answers, seconds))
    if sys.stderr.isatty():
        print(" " * 20, end="\r", file=sys.stderr)
