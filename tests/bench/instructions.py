#!/usr/bin/env python3
"""Count libelicit's instructions an answer with callgrind, and compare them with the baseline.

The inputs and callgrind's profiles stay in the folder `profile` of the build.
"""
from __future__ import annotations

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import machine
from corpus import Workload, find_workloads
from plan import (
    COLD,
    IN_REQUEST,
    IN_RESULT,
    INVALID,
    READ_EMITTED,
    VALIDATE,
    BenchError,
    Mode,
    Scenario,
    choose_scenarios,
)
from tables import table
from workloads import write_workloads

BASELINE = Path(__file__).with_name("instructions.json")
TOLERANCE = 0.10
ANSWERS = 100
# Enough where the same schema is compiled with a report for each, which is most of the count
FEW_ANSWERS = 10

# The calls whose instructions count
CALLS: dict[Mode, list[str]] = {
    "warm": ["elicit_validate"],
    "cold": ["elicit_compile", "elicit_validate"],
    "read": ["elicit_read_result"],
    "response": ["elicit_read_form_response"],
    "form-retry": ["elicit_read_form_retry"],
    **{mode: ["elicit_read_request", "elicit_read_response"] for mode in IN_REQUEST},
    **{mode: ["elicit_read_inputs", "elicit_read_input_responses"] for mode in IN_RESULT},
}
# The runs with no report, and their names in the baseline
NO_REPORT_NAMES = {VALIDATE: "warm", COLD: "cold"}

# The library and glibc's mem* functions both choose their code by the processor.
GLIBC_WITHOUT_AVX2 = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-AVX_Fast_Unaligned_Load"}

Counts = dict[str, int]


class Run(NamedTuple):
    path: str
    workload: Workload
    scenario: Scenario
    report: bool

    def name(self) -> str:
        scenario = "invalid" if self.scenario == INVALID else self.scenario.name
        label = f"{scenario}, with a report" if self.report else NO_REPORT_NAMES[self.scenario]
        return f"{self.path}: {self.workload.name}, {label}"


def code_paths() -> list[str]:
    """The paths that this processor can take. With AVX2 it can take both of x86-64's."""
    if platform.machine() != "x86_64":
        return ["default"]
    return ["avx2", "sse2"] if machine.has_cpu_flag("avx2") else ["sse2"]


def choose_runs(workloads: list[Workload], scenarios: list[Scenario], paths: list[str]) -> list[Run]:
    """Every scenario on the first path, and the compact ones on the others."""
    return [Run(path, workload, scenario, report)
            for path in paths for workload in workloads for scenario in scenarios
            if path == paths[0] or scenario.spelling == "compact"
            for report in ([True, False] if scenario in NO_REPORT_NAMES else [True])]


def profile_of(run: Run) -> Path:
    report = "" if run.report else ".no-report"
    return run.workload.scratch / f"{run.workload.name}.{run.scenario.name}{report}.{run.path}.callgrind"


def command(build: Path, run: Run) -> tuple[list[str], int]:
    """Writes the run's input files. Returns its command, and the number of its answers."""
    path, workload, scenario, report = run
    kind, contents = ("valid", workload.valid) if scenario.valid else ("invalid", workload.invalid)
    if scenario.name.startswith("exchange") or (scenario.mode == "cold" and report):
        kind, contents = "few", contents[:FEW_ANSWERS]
    flags = {"--report": report, "--invalid": not scenario.valid, "--no-avx2": path == "sse2",
             "--emitted": scenario == READ_EMITTED}
    calls = ["elicit_emitted_result"] if scenario == READ_EMITTED else CALLS[scenario.mode]
    return ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile_of(run)}",
            "--dump-before=bench::Documents::shuffle()",  # Filling a cache goes to another file
            *(f"--toggle-collect={call}" for call in calls),
            str(build / "elicit-profile"), scenario.mode, str(workload.schema_file(scenario)),
            str(workload.answers_file(scenario, kind, contents)), "1",
            *(flag for flag, is_set in flags.items() if is_set)], len(contents)


def count(run: Run, words: list[str], answers: int) -> int:
    environment = dict(os.environ, LD_BIND_NOW="1")  # Or the first mem* call counts the linker
    if run.path == "sse2":
        environment |= GLIBC_WITHOUT_AVX2
    done = subprocess.run(words, env=environment, capture_output=True, text=True, check=False)
    profile = profile_of(run).read_text(encoding="utf-8") if done.returncode == 0 else ""
    collected = re.search(r"^totals: ([1-9]\d*)", profile, re.MULTILINE)
    if not collected:
        raise BenchError(f"callgrind counted nothing for {run.name()}:\n{done.stderr}")
    return round(int(collected[1]) / answers)


def count_all(arguments: argparse.Namespace) -> Counts:
    scenarios = choose_scenarios(arguments.scenario)
    folder = arguments.build / "profile"
    shutil.rmtree(folder, ignore_errors=True)
    write_workloads(folder, ANSWERS)
    runs = choose_runs(find_workloads(folder, arguments.workload, folder), scenarios,
                       code_paths()[:1] if arguments.one_path else code_paths())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = {run.name(): pool.submit(count, run, *command(arguments.build, run)) for run in runs}
        return {name: job.result() for name, job in jobs.items()}


def compare(counts: Counts, baseline: Counts) -> None:
    changes = {name: now / baseline[name] - 1 for name, now in counts.items() if name in baseline}
    print(table([["Instructions an answer", "Baseline", "Now", "Change"]] + [
        [name, f"{baseline[name]:,}", f"{now:,}", f"{changes[name]:+.1%}"] if name in baseline
        else [name, "none", f"{now:,}", "skipped"] for name, now in counts.items()]))
    if skipped := len(counts) - len(changes):
        print(f"Skipped: {skipped} of {len(counts)} counts, which have no baseline for this "
              "compiler and architecture; `make bench-baseline` records one.")
    if worse := [name for name, change in changes.items() if change > TOLERANCE]:
        raise BenchError(f"over {TOLERANCE:.0%} more instructions in {'; '.join(worse)}. "
                         "If that is meant, run `make bench-baseline`.")
    if min(changes.values(), default=0) < -TOLERANCE:
        print("Some counts fell well below the baseline; `make bench-baseline` keeps the gain.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="make the counts the new baseline")
    parser.add_argument("-w", "--workload", action="append", metavar="NAME",
                        help="only this workload; may repeat")
    parser.add_argument("-s", "--scenario", action="append", metavar="PATTERN",
                        help="only these scenarios, such as read or 'exchange*'; may repeat")
    parser.add_argument("--one-path", action="store_true",
                        help="only the code that this processor would choose")
    parser.add_argument("--build", type=Path, default=machine.DEFAULT_BUILD, metavar="FOLDER")
    arguments = parser.parse_args()
    arguments.build = arguments.build.resolve()
    try:
        compiler, version, flags = machine.toolchain(arguments.build)
        key = f"{platform.machine()}, {compiler} {version.split('.')[0]}, {flags}"
        baselines: dict[str, Counts] = json.loads(BASELINE.read_bytes())
        counts = count_all(arguments)
        if arguments.update:
            baselines[key] = baselines.get(key, {}) | counts
            BASELINE.write_text(json.dumps(baselines, indent=2) + "\n")
            print(f"Wrote {len(counts)} counts for {key} to {BASELINE}.")
        else:
            compare(counts, baselines.get(key, {}))
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
