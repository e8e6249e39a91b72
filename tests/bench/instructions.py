#!/usr/bin/env python3
"""Count libelicit's instructions an answer with callgrind, and compare them with the baseline."""
from __future__ import annotations

import argparse
import itertools
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import machine
from plan import WORKLOADS, BenchError
from tables import table
from workloads import write_workloads

BASELINE = Path(__file__).with_name("instructions.json")
TOLERANCE = 0.10
ANSWERS = 100

# The arguments of elicit-profile, and the calls whose instructions count
RUNS = {
    "warm": (["warm"], ["elicit_validate"]),
    "cold": (["cold"], ["elicit_compile", "elicit_validate"]),
    "invalid, with a report": (["warm", "--invalid", "--report"], ["elicit_validate"]),
}

# The library and glibc's mem* functions both choose their code by the processor.
GLIBC_WITHOUT_AVX2 = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-AVX_Fast_Unaligned_Load"}

Counts = dict[str, int]


def code_paths() -> list[str]:
    """The paths that this processor can take. With AVX2 it can take both of x86-64's."""
    if platform.machine() != "x86_64":
        return ["default"]
    return ["avx2", "sse2"] if machine.has_cpu_flag("avx2") else ["sse2"]


def count(build: Path, workload: Path, run: str, path: str) -> int:
    (mode, *options), calls = RUNS[run]
    environment = dict(os.environ, LD_BIND_NOW="1")  # Or the first mem* call counts the linker
    if path == "sse2":
        options.append("--no-avx2")
        environment |= GLIBC_WITHOUT_AVX2
    done = subprocess.run(
        ["valgrind", "--tool=callgrind", f"--callgrind-out-file={workload}/callgrind.%p",
         *(f"--toggle-collect={call}" for call in calls),
         str(build / "elicit-profile"), str(workload), mode, "1", *options],
        env=environment, capture_output=True, text=True, check=False)
    collected = re.search(r"Collected : ([1-9]\d*)", done.stderr)
    if done.returncode != 0 or not collected:
        raise BenchError(f"callgrind counted nothing for {workload.name}, {run}:\n{done.stderr}")
    return round(int(collected[1]) / ANSWERS)


def count_all(build: Path) -> Counts:
    cases = list(itertools.product(code_paths(), WORKLOADS, RUNS))
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        write_workloads(Path(scratch), ANSWERS)
        jobs = {f"{path}: {workload}, {run}":
                pool.submit(count, build, Path(scratch, workload), run, path)
                for path, workload, run in cases}
        return {name: job.result() for name, job in jobs.items()}


def compare(counts: Counts, baseline: Counts) -> None:
    if missing := [name for name in counts if name not in baseline]:
        raise BenchError(f"the baseline has no count for '{missing[0]}' with this compiler and "
                         "architecture; `make bench-baseline` records one")
    changes = {name: now / baseline[name] - 1 for name, now in counts.items()}
    print(table([["Instructions an answer", "Baseline", "Now", "Change"]] + [
        [name, f"{baseline[name]:,}", f"{counts[name]:,}", f"{change:+.1%}"]
        for name, change in changes.items()]))
    if worse := [name for name, change in changes.items() if change > TOLERANCE]:
        raise BenchError(f"over {TOLERANCE:.0%} more instructions in {'; '.join(worse)}. "
                         "If that is meant, run `make bench-baseline`.")
    if min(changes.values()) < -TOLERANCE:
        print("Some counts fell well below the baseline; `make bench-baseline` keeps the gain.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="make the counts the new baseline")
    parser.add_argument("--build", type=Path, default=machine.DEFAULT_BUILD, metavar="FOLDER")
    arguments = parser.parse_args()
    arguments.build = arguments.build.resolve()
    try:
        compiler, version, flags = machine.toolchain(arguments.build)
        key = f"{platform.machine()}, {compiler} {version.split('.')[0]}, {flags}"
        baselines: dict[str, Counts] = json.loads(BASELINE.read_bytes())
        counts = count_all(arguments.build)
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
