"""Draws the exchanges, the read and the validation as an SVG: a panel of bars for each workload."""
from __future__ import annotations

from collections.abc import Iterator
from html import escape

from measure import Cell, Results
from plan import EXCHANGE, LIBELICIT, NO_REPORT, READ, REPEAT, STOCK_SCHEMA, VALIDATE, Contestant, Scenario
from tables import duration

MARGIN, NAMES, PANEL, LONGEST_BAR, ROW, HEAD, TOP = 20, 170, 170, 105, 21, 44, 56

# The chart has its own background, so it reads on any page, whichever scheme the viewer picks.
STYLE = """
text { font: 12px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #24292f }
.page { fill: #ffffff; stroke: #d0d7de }
.library { fill: #0969da } .peer { fill: #d97b29 } .floor { fill: #afb8c1 }
.strong, .title { font-weight: 600 } .title { font-size: 15px } .note { fill: #57606a }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .note { fill: #9da7b3 } .page { fill: #0d1117; stroke: #30363d }
  .library { fill: #4493f8 } .floor { fill: #57606a }
}
"""
TITLE = "Speed on compact JSON, with a report"
NOTE = ("Longer is faster; each panel has its own scale. Labels give the time for one answer. "
        "Grey parsers validate nothing.")
SHOWN = [REPEAT, EXCHANGE, READ, VALIDATE]


def text(x: float, y: float, words: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<text x="{x:.1f}" y="{y:.1f}"{attribute}>{escape(words)}</text>'


def weight(contestant: Contestant) -> str:
    return "strong" if contestant is LIBELICIT else "note" if contestant.role == "floor" else ""


def panel(results: Results, shown: list[Contestant], cell: Cell, x: int, y: int) -> Iterator[str]:
    yield text(x, y, cell[1], "strong")
    fastest = min(results.time(contestant, cell) for contestant in shown)
    for row, contestant in enumerate(shown, 1):
        time, baseline = results.time(contestant, cell), y + row * ROW
        length = max(1.0, LONGEST_BAR * fastest / time)
        yield (f'<rect x="{x}" y="{baseline - 12}" width="{length:.1f}" height="15" '
               f'class="{contestant.role}"/>')
        yield text(x + length + 5, baseline, duration(time), weight(contestant))


def band(results: Results, shown: list[Contestant], scenario: Scenario, y: int) -> Iterator[str]:
    yield text(MARGIN, y, scenario.title, "strong")
    for row, contestant in enumerate(shown, 1):
        yield text(MARGIN, y + row * ROW, contestant.label, weight(contestant))
    for column, cell in enumerate(results.cells(scenario)):
        yield from panel(results, shown, cell, MARGIN + NAMES + column * PANEL, y)


def draw(results: Results) -> str:
    bands: list[str] = []
    y = TOP + 28
    for scenario in SHOWN:
        shown = [each for each in results.entrants(scenario) if each not in (NO_REPORT, STOCK_SCHEMA)]
        bands += band(results, shown, scenario, y)
        y += HEAD + len(shown) * ROW
    width = MARGIN + NAMES + max(4, len(results.workloads)) * PANEL + MARGIN // 2
    height = y - MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        f"<title>{TITLE}</title>",
        f"<style>{STYLE}</style>",
        f'<rect x="0.5" y="0.5" width="{width - 1}" height="{height - 1}" rx="6" class="page"/>',
        text(MARGIN, 30, TITLE, "title"),
        text(MARGIN, 49, NOTE, "note"),
    ]
    return "\n".join([*parts, *bands, "</svg>", ""])
