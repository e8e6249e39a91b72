"""A run's results as Markdown tables, aligned so that they also read in a terminal."""
from __future__ import annotations

from measure import Cell, Results
from plan import LIBELICIT, RAPIDJSON, STOCK_SCHEMA, TARGETS, Contestant, Scenario, Target


def table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]]
    return "\n".join(
        "| " + " | ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) + " |"
        for row in [rows[0], rule, *rows[1:]])


def three_digits(value: float) -> str:
    return f"{value:,.{2 if value < 9.995 else 1 if value < 99.95 else 0}f}"


def duration(ns: float) -> str:
    unit, size = ("ns", 1.0) if ns < 999.5 else ("µs", 1e3) if ns < 999.5e3 else ("ms", 1e6)
    return f"{three_digits(ns / size)} {unit}"


def times(ratio: float) -> str:
    return three_digits(ratio) + "×"


def judge(ratio: float, target: Target) -> str:
    if ratio < target.must:
        return f"{times(ratio)}, MISSED"
    return f"{times(ratio)}, {'aim met' if ratio >= target.aim else 'held'}"


def closest_peer(results: Results, cell: Cell) -> Contestant:
    peers = [each for each in results.contestants if each.role == "peer"]
    return min(peers, key=lambda peer: results.time(peer, cell))


def target_row(results: Results, cell: Cell, target: Target) -> list[str]:
    scenario, workload = cell
    lead, by_round = results.lead(RAPIDJSON, cell), results.leads_by_round(RAPIDJSON, cell)
    closest = closest_peer(results, cell)
    return [f"{scenario.title}, {workload}", f"{target.must:g}, {target.aim:g}",
            judge(lead, target), f"{min(by_round):.1f} to {max(by_round):.1f}",
            judge(results.lead(STOCK_SCHEMA, cell), target),
            f"{closest.label}: {times(results.lead(closest, cell))}"]


def targets(results: Results) -> str:
    """The targets against RapidJSON, and whether libelicit leads every peer in every cell."""
    cells = [cell for scenario in results.scenarios for cell in results.cells(scenario)]
    rows = [target_row(results, (scenario, workload), TARGETS[scenario][workload])
            for scenario, workload in cells if workload in TARGETS.get(scenario, {})]
    header = ["", "Target, aim", RAPIDJSON.label, "By round", STOCK_SCHEMA.label, "Closest peer"]
    behind = [f"{cell[0].title.lower()}, {cell[1]} ({peer.label}: {times(results.lead(peer, cell))})"
              for cell in cells for peer in [closest_peer(results, cell)]
              if results.lead(peer, cell) <= 1]
    ahead = (f"Ahead of every validating peer that ran, in all {len(cells)} cells: "
             + (f"MISSED in {'; '.join(behind)}." if behind else "held."))
    return f"{table([header, *rows])}\n\n{ahead}" if rows else ahead


def scenario_table(results: Results, scenario: Scenario) -> str:
    def entry(contestant: Contestant, cell: Cell) -> str:
        ratio = "" if contestant is LIBELICIT else f" ({times(results.lead(contestant, cell))})"
        return duration(results.time(contestant, cell)) + ratio

    order = sorted(results.contestants, key=lambda each: each is not LIBELICIT)
    return table([[scenario.title, *(workload.name for workload in results.workloads)]] + [
        [each.label, *(entry(each, cell) for cell in results.cells(scenario))] for each in order])


def all_times(results: Results) -> str:
    return "\n\n".join(scenario_table(results, scenario) for scenario in results.scenarios)


def memory(results: Results) -> str:
    labels = ["Schema text", "Mean answer text", "Arena kept by the schema", "Arena at its peak"]
    columns = [[len(each.schema.encode()), each.answer_bytes(), *results.arenas[each.name]]
               for each in results.workloads]
    return table([["Bytes", *(workload.name for workload in results.workloads)]] + [
        [label, *(f"{size:,}" for size in sizes)] for label, *sizes in zip(labels, *columns)])
