"""Who is measured, and on what."""
from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple


class BenchError(Exception):
    """An error that the person who runs the benchmark should read."""


# What a contestant does for each answer; native/contestant.hpp describes them.
Mode = Literal["warm", "cold", "read", "exchange", "retry"]


@dataclass(frozen=True)
class Contestant:
    label: str
    role: Literal["library", "peer", "floor"]
    setups: tuple[str, ...]  # The worker's names for it; in each cell the fastest counts
    native: bool = True
    dialect: str = "plain"  # How its schema is rewritten: a key of corpus.DIALECTS


LIBELICIT = Contestant("libelicit", "library", ("libelicit-report",))
NO_REPORT = Contestant("libelicit, no report", "library", ("libelicit",))
EMITTED = Contestant("libelicit, emitted", "library", ("emitted",))
RAPIDJSON = Contestant("RapidJSON", "peer", ("rapidjson",), dialect="enum")
STOCK_SCHEMA = Contestant("RapidJSON, stock schema", "peer", ("rapidjson-stock",), dialect="enum")
FLAT_OPTIONS = Contestant("RapidJSON, flat options", "peer", ("rapidjson",), dialect="flat")
SIMDJSON = Contestant("simdjson, parse only", "floor", ("simdjson",))
CONTESTANTS = (
    LIBELICIT,
    NO_REPORT,
    RAPIDJSON,
    STOCK_SCHEMA,
    FLAT_OPTIONS,
    Contestant("ata-validator", "peer",
               ("ata-buffer", "ata-string", "ata-object", "ata-interpreter"), native=False),
    Contestant("Ajv", "peer", ("ajv",), native=False),
    Contestant("@cfworker/json-schema", "peer", ("cfworker",), native=False),
    Contestant("jsmn, parse only", "floor", ("jsmn",)),
    SIMDJSON,
)
ON_MESSAGES = (LIBELICIT, RAPIDJSON, FLAT_OPTIONS, SIMDJSON)

# RapidJSON ignores `format`, and ata-validator's native addon takes the 31st of April for a date.
LAX_ABOUT_FORMATS = {"rapidjson", "rapidjson-stock", "ata-buffer"}


class Scenario(NamedTuple):
    name: str
    title: str
    mode: Mode
    contestants: tuple[Contestant, ...]
    spelling: str = "compact"  # A key of corpus.SPELLINGS
    valid: bool = True


def respelled(scenario: Scenario, *spellings: str) -> list[Scenario]:
    return [scenario._replace(name=f"{scenario.name}-{spelling}", spelling=spelling,
                              title=f"{scenario.title}, {spelling}") for spelling in spellings]


EXCHANGE = Scenario("exchange", "Exchange", "exchange", ON_MESSAGES)
READ = Scenario("read", "Read", "read", ON_MESSAGES)
VALIDATE = Scenario("validate", "Validate", "warm", CONTESTANTS)
INVALID = Scenario("validate-invalid", "Validate, invalid answers", "warm", CONTESTANTS, valid=False)
COLD = Scenario("cold", "Compile and validate", "cold", CONTESTANTS)
# These are compared with libelicit's own time for EXCHANGE.
OTHER_EXCHANGES = [
    Scenario("exchange-retry", "Through `input_required` and its retry", "retry", (LIBELICIT,)),
    Scenario("exchange-sorted", "Keys sorted by name", "exchange", (LIBELICIT,), "sorted"),
    Scenario("exchange-method-last", "Keys sorted, but `params` before `method`", "exchange",
             (LIBELICIT,), "method-last"),
]
# For the generated workloads alone, whose readers are built with the benchmark.
READ_EMITTED = Scenario("read-emitted", "Read into a struct", "read", (LIBELICIT, EMITTED))
SCENARIOS = [
    *OTHER_EXCHANGES,
    EXCHANGE, *respelled(EXCHANGE, "spaced", "indented"),
    READ, *respelled(READ, "spaced", "indented"), READ_EMITTED,
    VALIDATE, *respelled(VALIDATE, "spaced", "indented"), INVALID,
    COLD, *respelled(COLD, "indented"),
]

WORKLOADS = ["confirm", "contact", "wide", "text"]


def choose_scenarios(patterns: list[str] | None) -> list[Scenario]:
    for pattern in patterns or []:
        if not any(fnmatchcase(each.name, pattern) for each in SCENARIOS):
            names = ", ".join(each.name for each in SCENARIOS)
            raise BenchError(f"no scenario matches '{pattern}'; there are {names}")
    return [each for each in SCENARIOS
            if any(fnmatchcase(each.name, pattern) for pattern in patterns or ["*"])]
