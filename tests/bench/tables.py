"""A run's results as Markdown tables, aligned so that they also read in a terminal."""
from __future__ import annotations

from collections.abc import Callable

from measure import Cell, Results
from plan import (
    COLD,
    EMITTED,
    EXCHANGE,
    LIBELICIT,
    NO_REPORT,
    OTHER_EXCHANGES,
    RAPIDJSON,
    READ,
    READ_EMITTED,
    REPEAT,
    STOCK_SCHEMA,
    Contestant,
    Scenario,
)

Row = list[str]


def table(rows: list[Row]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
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


def header(results: Results, title: str) -> Row:
    return [title, *(workload.name for workload in results.workloads)]


def row(results: Results, label: str, scenario: Scenario, entry: Callable[[Cell], str]) -> Row:
    return [label, *map(entry, results.cells(scenario))]


def lead_row(results: Results, label: str, scenario: Scenario, peer: Contestant = RAPIDJSON,
             library: Contestant = LIBELICIT) -> Row:
    return row(results, label, scenario, lambda cell: times(results.lead(peer, cell, library)))


def leads(results: Results) -> str:
    rows = [lead_row(results, scenario.title, scenario)
            for scenario in results.scenarios if RAPIDJSON in scenario.contestants]
    if COLD in results.scenarios:
        label = f"{COLD.title}, no report"
        rows += [lead_row(results, label, COLD, RAPIDJSON, NO_REPORT),
                 lead_row(results, f"{label}, against the stock schema", COLD, STOCK_SCHEMA, NO_REPORT)]
    return table([header(results, "Times as fast as RapidJSON"), *rows])


def other_exchanges(results: Results) -> str:
    def cost(cell: Cell) -> str:
        return times(results.time(LIBELICIT, cell) / results.time(LIBELICIT, (EXCHANGE, cell[1])))

    rows = [row(results, scenario.title, scenario, cost)
            for scenario in OTHER_EXCHANGES if scenario in results.scenarios]
    return table([header(results, "Cost, against a new form with no cache"), *rows]) if rows else ""


def emitted(results: Results) -> str:
    if READ_EMITTED not in results.scenarios:
        return ""
    return table([header(results, "Times as fast as `elicit_read_result`"),
                  lead_row(results, "The emitted reader", READ_EMITTED, LIBELICIT, EMITTED)])


def durations(results: Results, scenarios: list[Scenario]) -> str:
    def contestant_row(contestant: Contestant, scenario: Scenario) -> Row:
        return row(results, contestant.label, scenario,
                   lambda cell: duration(results.time(contestant, cell)))

    return "\n\n".join(
        table([header(results, scenario.title),
               *(contestant_row(each, scenario) for each in results.entrants(scenario))])
        for scenario in scenarios)


def headline(results: Results) -> str:
    """The README's table, which has the generated workloads in their usual order."""
    def entry(cell: Cell) -> str:
        return f"{results.lead(RAPIDJSON, cell):.1f}× ({duration(results.time(LIBELICIT, cell))})"

    return table([["With a report", "2 fields", "6 fields", "40 fields", "4 KB of text"],
                  row(results, "A request and its response, with a new form", EXCHANGE, entry),
                  row(results, "The same, with a form that both libraries have cached", REPEAT, entry),
                  row(results, "A result, for a form that both libraries have compiled", READ, entry)])


def memory(results: Results) -> str:
    labels = ["Schema text", "Mean content text", "Arena kept by the schema",
              "Arena's peak, to compile and validate", "Arena's peak, in an exchange"]
    columns = [[len(each.schema.encode()), each.answer_bytes(), *results.arenas[each.name]]
               for each in results.workloads]
    return table([header(results, "Bytes")] + [
        [label, *(f"{size:,}" for size in sizes)] for label, *sizes in zip(labels, *columns, strict=True)])
