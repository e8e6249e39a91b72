"""Checks the contestants' verdicts, and times them in interleaved rounds."""
from __future__ import annotations

import itertools
import sys
from collections import defaultdict
from dataclasses import dataclass, field

from corpus import Workload
from plan import EXCHANGE, LAX_ABOUT_FORMATS, LIBELICIT, VALIDATE, BenchError, Contestant, Scenario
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
    # Bytes that the schema keeps, and the peaks of validating and of an exchange
    arenas: dict[str, list[int]] = field(default_factory=dict)

    def time(self, contestant: Contestant, cell: Cell) -> float:
        return min(self.rounds[contestant, cell])

    def lead(self, other: Contestant, cell: Cell, library: Contestant = LIBELICIT) -> float:
        """How many times as fast as `other` the library is."""
        return self.time(other, cell) / self.time(library, cell)

    def entrants(self, scenario: Scenario) -> list[Contestant]:
        return [each for each in scenario.contestants if each in self.contestants]

    def cells(self, scenario: Scenario) -> list[Cell]:
        return [(scenario, workload.name) for workload in self.workloads]


def refused_by_all(workers: Workers, workload: Workload) -> list[str]:
    """The invalid answers that break a rule other than `format`."""
    verdicts = workers.native.ask(
        "verdicts", "libelicit", "warm", workload.schema_file(VALIDATE, "no-format"),
        workload.answers_file(VALIDATE, "invalid", workload.invalid))
    refused = [line for line, verdict in zip(workload.invalid, verdicts, strict=True) if verdict == "0"]
    if not refused:
        raise BenchError(f"{workload.name}: no invalid answer breaks a rule other than `format`")
    return refused


def check_cell(workers: Workers, contestant: Contestant, scenario: Scenario, workload: Workload,
               refused: list[str]) -> None:
    """A validator must accept every valid answer and refuse every invalid one, but one that is lax
    about `format` may accept those that break nothing else."""
    schema = workload.schema_file(scenario, contestant.dialect)
    for setup in contestant.setups:
        invalid = ("refused", refused) if setup in LAX_ABOUT_FORMATS else ("invalid", workload.invalid)
        wrong_verdicts = {workload.answers_file(scenario, "valid", workload.valid): "0",
                          workload.answers_file(scenario, *invalid): "1"}
        if scenario.mode not in ("warm", "cold"):
            bad_action = workload.answers_file(scenario, "bad-action", workload.valid[:1], "agree")
            wrong_verdicts[bad_action] = "1"
        for answers, wrong in wrong_verdicts.items():
            verdicts = workers.get(setup, contestant.native).ask(
                "verdicts", setup, scenario.mode, schema, answers)
            if wrong in verdicts:
                raise BenchError(f"{setup} gave the wrong verdict on answer "
                                 f"{verdicts.index(wrong) + 1} of {answers.name}")


def check_verdicts(workers: Workers, results: Results) -> None:
    for workload in results.workloads:
        refused = refused_by_all(workers, workload)
        for scenario in results.scenarios:
            for contestant in results.entrants(scenario):
                # A JavaScript peer takes up to 10 ms to compile, so only its timed passes do that.
                if contestant.role != "floor" and (contestant.native or scenario.mode == "warm"):
                    check_cell(workers, contestant, scenario, workload, refused)


def measure_arenas(workers: Workers, results: Results) -> None:
    def kept_and_peak(workload: Workload, scenario: Scenario) -> list[int]:
        sizes = workers.native.ask("arena", "libelicit", scenario.mode, workload.schema_file(scenario),
                                   workload.answers_file(scenario, "valid", workload.valid))
        return [int(size) for size in sizes.split()]

    for each in results.workloads:
        results.arenas[each.name] = [*kept_and_peak(each, VALIDATE), kept_and_peak(each, EXCHANGE)[1]]


def time_cell(workers: Workers, contestant: Contestant, scenario: Scenario, workload: Workload,
              refused: list[str], seconds: float) -> float:
    schema = workload.schema_file(scenario, contestant.dialect)
    # As many invalid answers as valid ones, or the branch predictor would learn them
    repeated = list(itertools.islice(itertools.cycle(refused), max(len(refused), len(workload.valid))))
    answers = (workload.answers_file(scenario, "valid", workload.valid) if scenario.valid
               else workload.answers_file(scenario, "repeated", repeated))
    verdict = int(scenario.valid or contestant.role == "floor")
    return min(float(workers.get(setup, contestant.native).ask(
        "time", setup, scenario.mode, schema, answers, verdict, seconds))
        for setup in contestant.setups)


def measure(workers: Workers, results: Results, rounds: int, seconds: float) -> None:
    refused = {workload: refused_by_all(workers, workload) for workload in results.workloads}
    turns = [(workload, scenario, contestant) for workload in results.workloads
             for scenario in results.scenarios for contestant in results.entrants(scenario)]
    for number in range(rounds):
        if sys.stderr.isatty():
            print(f"round {number + 1} of {rounds}", end="\r", file=sys.stderr)
        for workload, scenario, contestant in turns[::-1] if number % 2 else turns:
            results.rounds[contestant, (scenario, workload.name)].append(
                time_cell(workers, contestant, scenario, workload, refused[workload], seconds))
    if sys.stderr.isatty():
        print(" " * 20, end="\r", file=sys.stderr)
