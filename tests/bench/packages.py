"""Times the packages for other languages beside their peers, from each language's own objects and from bytes.

A language is a row of LANGUAGES. Its worker takes the `time` and `verdicts` requests of workers.py,
with the modes `cold` and `warm`. For a setup whose name starts with "objects-", it parses the
documents before it starts the clock.
"""
from __future__ import annotations

import platform
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import tables
from corpus import Workload
from machine import ROOT
from plan import COLD, LAX_ABOUT_FORMATS, VALIDATE, BenchError, Scenario
from workers import PEERS, Worker

# By label, with the package first. A contestant's time is that of its fastest setup.
Contestants = dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Language:
    name: str
    installer: str  # The program that gets its peers
    # Builds the package in the checkout, and gives a worker's command. It gets the bench's build.
    prepare: Callable[[Path], list[str | Path]]
    from_objects: Contestants
    from_bytes: Contestants

    def races(self) -> list[tuple[str, Scenario, Contestants]]:
        return [("validate objects", VALIDATE, self.from_objects),
                ("validate bytes", VALIDATE, self.from_bytes),
                ("compile and validate objects", COLD, self.from_objects)]


def make(target: str) -> None:
    if subprocess.call(["make", "--no-print-directory", "-s", target], cwd=ROOT, stdout=sys.stderr):
        raise BenchError(f"`make {target}` failed; --native runs without the packages")


def prepare_node(build: Path) -> list[str | Path]:
    make("npm-library")
    return ["node", PEERS / "worker.mjs", build / "peers"]


def prepare_python(build: Path) -> list[str | Path]:
    make("wheel")
    python, folder = ROOT / "build/python-mcp2/bin/python", build / "python"
    [wheel] = (ROOT / "build/package").glob("mcp_elicit-*.whl")
    pip = "-m", "pip", "install", "--quiet", "--root-user-action=ignore", "--no-index", "--no-compile", "--upgrade"
    install_peers: list[str | Path] = [ROOT / ".ci/python-env", "mcp2"]
    if subprocess.call(install_peers) or subprocess.call([python, *pip, "--target", folder, wheel]):
        raise BenchError("the wheel and its peers could not be installed; --native runs without them")
    return [python, "-B", ROOT / "tests/bench/python/worker.py", folder]


LANGUAGES = [
    Language("JavaScript", "npm", prepare_node, {
        "mcp-elicit": ("objects-mcp-elicit",),
        "Ajv": ("objects-ajv",),
        "ata-validator": ("objects-ata", "objects-ata-interpreter"),
        "@cfworker/json-schema": ("objects-cfworker",),
    }, {
        "mcp-elicit": ("mcp-elicit",),
        "Ajv": ("ajv",),
        "ata-validator": ("ata-buffer", "ata-string", "ata-object"),
    }),
    Language("Python", "python3", prepare_python, {
        "mcp-elicit": ("objects-mcp-elicit",),
        "pydantic-core": ("objects-pydantic-core",),
        "msgspec": ("objects-msgspec",),
        "jsonschema-rs": ("objects-jsonschema-rs",),
        "python-jsonschema": ("objects-jsonschema",),
    }, {
        "mcp-elicit": ("mcp-elicit",),
        "pydantic-core": ("pydantic-core",),
        "msgspec": ("msgspec",),
        "jsonschema-rs": ("jsonschema-rs",),
    }),
]

Times = dict[tuple[Scenario, str, str], float]  # By scenario, setup and workload


def check_verdicts(workers: dict[str, Worker], workload: Workload) -> None:
    def verdicts(setup: str, name: str, contents: list[str], dialect: str = "plain") -> str:
        schema, answers = workload.schema_file(VALIDATE, dialect), workload.answers_file(VALIDATE, name, contents)
        return workers[setup].ask("verdicts", setup, "warm", schema, answers)

    ignoring_formats = verdicts("mcp-elicit", "invalid", workload.invalid, "no-format")
    refused = [line for line, verdict in zip(workload.invalid, ignoring_formats, strict=True) if verdict == "0"]
    for setup in workers:
        invalid = ("refused", refused) if setup in LAX_ABOUT_FORMATS else ("invalid", workload.invalid)
        for (name, contents), verdict in (("valid", workload.valid), "1"), (invalid, "0"):
            if verdicts(setup, name, contents) != verdict * len(contents):
                raise BenchError(f"{setup} gave a wrong verdict on the {name} answers of {workload.name}")


def measure(language: Language, build: Path, workloads: list[Workload], rounds: int,
            seconds: float) -> Times:
    command = language.prepare(build)
    times: Times = defaultdict(lambda: float("inf"))
    turns = [(workload, scenario, setup) for workload in workloads for _, scenario, contestants in language.races()
             for setups in contestants.values() for setup in setups]
    with ExitStack() as stack:
        workers = {setup: stack.enter_context(closing(Worker(*command)))
                   for setup in dict.fromkeys(setup for _, _, setup in turns)}
        for workload in workloads:
            check_verdicts(workers, workload)
        for number in range(rounds):
            for workload, scenario, setup in turns[::-1] if number % 2 else turns:
                time = workers[setup].ask("time", setup, scenario.mode, workload.schema_file(scenario),
                                          workload.answers_file(scenario, "valid", workload.valid), 1, seconds)
                cell = scenario, setup, workload.name
                times[cell] = min(times[cell], float(time))
    return times


def rows(language: Language, times: Times, names: list[str]) -> Iterator[tables.Row]:
    for title, scenario, contestants in language.races():
        best = {label: [min(times[scenario, setup, name] for setup in setups) for name in names]
                for label, setups in contestants.items()}
        ours = best.pop("mcp-elicit")
        yield [f"**{language.name}: {title}**", *map(tables.duration, ours)]
        for label, theirs in best.items():
            ratios = (time / our_time for time, our_time in zip(theirs, ours, strict=True))
            yield [f"times as fast as {label}", *map(tables.times, ratios)]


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
    times = tables.table([["The packages", *names], *(
        row for language in languages
        for row in rows(language, measure(language, build, workloads, rounds, seconds), names))])
    pins = (ROOT / ".ci/python/mcp2.txt").read_text(encoding="utf-8")
    peers = re.findall(r"^(pydantic_core|msgspec|jsonschema_rs|jsonschema)==(.*)", pins, re.MULTILINE)
    versions = ", ".join(f"{name.replace('_', '-')} {version}" for name, version in peers)
    return f"{times}\n\nPython {platform.python_version()} with {versions}."
