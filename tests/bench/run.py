#!/usr/bin/env python3
"""Time libelicit beside its peers. docs/reference/performance.md has the method."""
from __future__ import annotations

import argparse
import platform
import re
import sys
import tempfile
import textwrap
from contextlib import closing
from pathlib import Path

import chart
import machine
import packages
import tables
from corpus import Workload, find_workloads
from measure import Results, check_verdicts, measure, measure_arenas
from plan import (
    CONTESTANTS,
    EMITTED,
    EXCHANGE,
    LIBELICIT,
    NO_REPORT,
    OTHER_EXCHANGES,
    RAPIDJSON,
    READ_EMITTED,
    SIMDJSON,
    STOCK_SCHEMA,
    BenchError,
    Contestant,
    choose_scenarios,
)
from workers import Workers, install_peers, node_version, peer_versions
from workloads import write_workloads

PAGE = machine.ROOT / "docs/reference/performance.md"
CHART = machine.ROOT / "docs/performance.svg"
README = machine.ROOT / "README.md"
GENERATOR = Path(__file__).with_name("workloads.py")
# Rounds, and the seconds that a contestant gets in each cell of a round
FULL, QUICK, CHECK = (9, 0.015), (7, 0.004), (1, 0.0)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--quick", action="store_true",
                      help="short turns of libelicit, RapidJSON and simdjson alone")
    kind.add_argument("--check", action="store_true",
                      help="one pass of each cell, to check the verdicts; prints no times")
    kind.add_argument("--update", action="store_true",
                      help="a full run that rewrites the figures in the README and the manual")
    kind.add_argument("--packages", action="store_true",
                      help="the packages for other languages and their peers alone")
    parser.add_argument("-w", "--workload", action="append", metavar="NAME",
                        help="only this workload; may repeat")
    parser.add_argument("-s", "--scenario", action="append", metavar="PATTERN",
                        help="only these scenarios, such as read or 'exchange*'; may repeat")
    parser.add_argument("--native", action="store_true",
                        help="leave out the JavaScript peers and the packages")
    parser.add_argument("--workloads", type=Path, metavar="FOLDER",
                        help="take FOLDER/*/{schema.json,content.jsonl,invalid.jsonl}")
    parser.add_argument("--rounds", type=int, metavar="N")
    parser.add_argument("--cpu", type=int, metavar="N", help="where to pin (default: the last)")
    parser.add_argument("--build", type=Path, default=machine.DEFAULT_BUILD, metavar="FOLDER")
    arguments = parser.parse_args()
    arguments.build = arguments.build.resolve()
    rounds, arguments.seconds = QUICK if arguments.quick else CHECK if arguments.check else FULL
    if arguments.rounds is None:
        arguments.rounds = rounds
    if arguments.rounds < (5 if arguments.update else 1):
        parser.error("a run needs one round, and --update five")
    if arguments.packages and (arguments.scenario or arguments.native):
        parser.error("--packages goes with neither --scenario nor --native")
    if arguments.update and (arguments.workload or arguments.scenario or arguments.native
                             or arguments.workloads):
        parser.error("--update needs every generated workload, scenario and peer")
    return arguments


def choose_contestants(arguments: argparse.Namespace) -> list[Contestant]:
    if arguments.quick:
        return [LIBELICIT, NO_REPORT, RAPIDJSON, STOCK_SCHEMA, SIMDJSON]
    if not arguments.native:
        if node_version():
            install_peers(arguments.build)
            return list(CONTESTANTS)
        cause = "Ajv, @cfworker/json-schema and ata-validator need Node 20 or later, with npm"
        if arguments.update or arguments.packages:
            raise BenchError(cause)
        print(f"Skipped: {cause}.", file=sys.stderr)
    return [contestant for contestant in CONTESTANTS if contestant.native]


def own_workloads(build: Path, answers: int) -> Path:
    """The generated workloads, which are kept in the build until the generator changes."""
    folder = build / ("workloads" if answers == 1000 else f"workloads-{answers}")
    stamp = folder / "complete"
    if not stamp.exists() or stamp.stat().st_mtime < GENERATOR.stat().st_mtime:
        write_workloads(folder, answers)
        stamp.touch()
    return folder


def conditions(arguments: argparse.Namespace, results: Results, versions: str, pinned: bool) -> str:
    if not all(contestant.native for contestant in results.contestants):
        versions += f"; Node {node_version()} with {peer_versions()}"
    compiler, version, flags = machine.toolchain(arguments.build)
    return textwrap.fill(
        f"{machine.processor()}, {platform.system()}, {compiler} {version} with `{flags}`. "
        f"{versions}. Best pass of {arguments.rounds} rounds, "
        f"{'pinned to one processor' if pinned else 'not pinned'}.", 100, break_on_hyphens=False)


def rewrite(path: Path, sections: dict[str, str]) -> None:
    page = path.read_text(encoding="utf-8")
    for name, body in sections.items():
        found = re.search(f"<!-- bench:{name} -->(.*?)<!-- /bench:{name} -->", page, re.DOTALL)
        if not found:
            raise BenchError(f"{path} lacks the markers bench:{name} and /bench:{name}")
        page = f"{page[:found.start(1)]}\n\n{body}\n\n{page[found.end(1):]}"
    path.write_text(page, encoding="utf-8")


def publish(arguments: argparse.Namespace, results: Results, description: str) -> None:
    sections = {"conditions": description, "times": tables.durations(results, results.scenarios),
                "memory": tables.memory(results) if results.arenas else "",
                "leads": tables.leads(results), "exchanges": tables.other_exchanges(results),
                "emitted": tables.emitted(results)}
    print("\n\n".join(filter(None, sections.values())))
    if arguments.update:
        del sections["times"]  # The chart has them
        rewrite(PAGE, sections)
        rewrite(README, {"headline": tables.headline(results)})
        CHART.write_text(chart.draw(results), encoding="utf-8")
        print(f"\nRewrote {README}, {PAGE} and its chart.")
    elif not arguments.quick and set(chart.SHOWN) <= set(results.scenarios):
        path = arguments.build / "performance.svg"
        path.write_text(chart.draw(results), encoding="utf-8")
        print(f"\nThe chart is in {path}.")


def run(arguments: argparse.Namespace, scratch: Path) -> None:
    machine.toolchain(arguments.build)  # Fails early if there is no build
    scenarios = choose_scenarios(arguments.scenario)
    if EXCHANGE not in scenarios and set(OTHER_EXCHANGES) & set(scenarios):
        scenarios.insert(0, EXCHANGE)
    if arguments.workloads and not arguments.scenario:
        scenarios.remove(READ_EMITTED)
    root = arguments.workloads or own_workloads(arguments.build, 100 if arguments.check else 1000)
    results = Results([*choose_contestants(arguments), EMITTED], scenarios,
                      find_workloads(root, arguments.workload, scratch))
    pinned = not arguments.check and machine.pin(arguments.cpu)
    if not arguments.packages:
        run_library(arguments, results, pinned)
    if not (arguments.scenario or all(each.native for each in results.contestants)):
        run_packages(arguments, results.workloads)


def run_packages(arguments: argparse.Namespace, workloads: list[Workload]) -> None:
    languages = packages.available(needs_all=arguments.update or arguments.check)
    table = packages.table(languages, arguments.build, workloads, arguments.rounds, arguments.seconds)
    print("The packages and their peers give the right verdicts." if arguments.check else f"\n{table}")
    if arguments.update:
        rewrite(PAGE, {"packages": table})


def run_library(arguments: argparse.Namespace, results: Results, pinned: bool) -> None:
    with closing(Workers(arguments.build)) as workers:
        if not arguments.quick:
            check_verdicts(workers, results)
            measure_arenas(workers, results)
        measure(workers, results, arguments.rounds, arguments.seconds)
        versions = workers.native.ask("versions")
    if arguments.check:
        print(f"Every verdict is right: {len(results.contestants)} contestants, "
              f"{len(results.scenarios)} scenarios, {len(results.workloads)} workloads.")
    else:
        publish(arguments, results, conditions(arguments, results, versions, pinned))


def main() -> None:
    arguments = parse_arguments()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            run(arguments, Path(scratch))
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
