"""Times the packages for other languages beside their peers, from each language's own objects.

A language is a row of LANGUAGES. Its worker takes the `time` and `verdicts` requests of workers.py,
with the modes `cold` and `warm`, and parses the documents before it starts the clock.
"""
from __future__ import annotations

import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import tables
from corpus import Workload
from machine import ROOT
from plan import COLD, VALIDATE, BenchError, Scenario
from workers import PEERS, Worker


@dataclass(frozen=True)
class Language:
    name: str
    installer: str  # The program that gets its peers
    # Builds the package in the checkout, and gives a worker's command. It gets the bench's build.
    prepare: Callable[[Path], list[str | Path]]
    # By label, with the package first. A contestant's time is that of its fastest setup.
    contestants: dict[str, tuple[str, ...]]


def make(target: str) -> None:
    if subprocess.call(["make", "--no-print-directory", "-s", target], cwd=ROOT, stdout=sys.stderr):
        raise BenchError(f"`make {target}` failed; --native runs without the packages")


def prepare_node(build: Path) -> list[str | Path]:
    make("npm")
    return ["node", PEERS / "worker.mjs", build / "peers"]


def prepare_python(build: Path) -> list[str | Path]:
    make("wheel")
    python, folder = ROOT / "build/python-mcp1/bin/python", build / "python"
    [wheel] = (ROOT / "build/package").glob("mcp_elicit-*.whl")
    pip = "-m", "pip", "install", "--quiet", "--root-user-action=ignore", "--no-index", "--upgrade"
    install_peers: list[str | Path] = [ROOT / ".ci/python-env", "mcp1"]
    if subprocess.call(install_peers) or subprocess.call([python, *pip, "--target", folder, wheel]):
        raise BenchError("the wheel and python-jsonschema could not be installed; --native runs without them")
    return [python, "-B", ROOT / "tests/bench/python/worker.py", folder]


LANGUAGES = [
    Language("JavaScript", "npm", prepare_node, {
        "mcp-elicit": ("objects-mcp-elicit",),
        "@cfworker/json-schema": ("objects-cfworker",),
        "ata-validator": ("objects-ata", "objects-ata-interpreter"),
        "Ajv": ("objects-ajv",),
    }),
    Language("Python", "python3", prepare_python, {
        "mcp-elicit": ("mcp-elicit",),
        "python-jsonschema": ("jsonschema",),
    }),
]
SCENARIOS = COLD, VALIDATE

Times = dict[tuple[Scenario, str, str], float]  # By scenario, contestant and workload


def check_verdicts(worker: Worker, setup: str, workload: Workload) -> None:
    for name, contents, wrong in ("valid", workload.valid, "0"), ("invalid", workload.invalid, "1"):
        answers = workload.answers_file(VALIDATE, name, contents)
        verdicts = worker.ask("verdicts", setup, "warm", workload.schema_file(VALIDATE), answers)
        if wrong in verdicts or len(verdicts) != len(contents):
            raise BenchError(f"{setup} gave a wrong verdict on {answers.name}")


def measure(language: Language, build: Path, workloads: list[Workload], rounds: int,
            seconds: float) -> Times:
    command = language.prepare(build)
    times: Times = defaultdict(lambda: float("inf"))
    with ExitStack() as stack:
        workers = {setup: (label, stack.enter_context(closing(Worker(*command))))
                   for label, setups in language.contestants.items() for setup in setups}
        turns = [(workload, scenario, setup)
                 for workload in workloads for scenario in SCENARIOS for setup in workers]
        for workload in workloads:
            for setup, (_, worker) in workers.items():
                check_verdicts(worker, setup, workload)
        for number in range(rounds):
            for workload, scenario, setup in turns[::-1] if number % 2 else turns:
                label, worker = workers[setup]
                time = worker.ask("time", setup, scenario.mode, workload.schema_file(scenario),
                                  workload.answers_file(scenario, "valid", workload.valid), 1, seconds)
                cell = scenario, label, workload.name
                times[cell] = min(times[cell], float(time))
    return times


def rows(language: Language, times: Times, names: list[str]) -> list[tables.Row]:
    package, *peers = language.contestants

    def row(scenario: Scenario, label: str, entry: Callable[[float, float], str]) -> tables.Row:
        return [f"{language.name}: {scenario.title.lower()}" if label == package else f"times as fast as {label}",
                *(entry(times[scenario, label, name], times[scenario, package, name]) for name in names)]

    return [each for scenario in SCENARIOS for each in (
        row(scenario, package, lambda time, _: tables.duration(time)),
        *(row(scenario, peer, lambda time, ours: tables.times(time / ours)) for peer in peers))]


def available(needs_all: bool) -> list[Language]:
    missing = [language for language in LANGUAGES if not shutil.which(language.installer)]
    for language in missing:
        cause = f"the peers in {language.name} need {language.installer} on PATH"
        if needs_all:
            raise BenchError(cause)
        print(f"Skipped: {cause}.", file=sys.stderr)
    return [language for language in LANGUAGES if language not in missing]


def table(languages: list[Language], build: Path, workloads: list[Workload], rounds: int, seconds: float) -> str:
    """Measures the languages, and gives the table for docs/reference/performance.md."""
    names = [workload.name for workload in workloads]
    return tables.table([["The packages", *names], *(
        row for language in languages
        for row in rows(language, measure(language, build, workloads, rounds, seconds), names))])
