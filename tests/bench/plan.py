"""Who is measured, and on what."""
from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple


class BenchError(Exception):
    """An error that the person who runs the benchmark should read."""


# What a contestant does for each answer; native/contestant.hpp describes them.
Mode = Literal["warm", "cold", "read", "response", "form-retry", "exchange", "repeat", "empty-cache",
               "full-cache", "retry", "repeat-retry"]
# The modes that read a form from a JSON-RPC request, and from an `input_required` result
IN_REQUEST: tuple[Mode, ...] = ("exchange", "repeat", "empty-cache", "full-cache")
IN_RESULT: tuple[Mode, ...] = ("retry", "repeat-retry")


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
ON_KEPT_FORMS = (LIBELICIT, RAPIDJSON, FLAT_OPTIONS)

# RapidJSON ignores `format`, and ata-validator's native addon takes the 31st of April for a date.
LAX_ABOUT_FORMATS = {"rapidjson", "rapidjson-stock", "ata-buffer"}


class Scenario(NamedTuple):
    name: str
    title: str
    mode: Mode
    contestants: tuple[Contestant, ...]
    spelling: str = "compact"  # A key of corpus.SPELLINGS
    valid: bool = True


SPELLING_TITLES = {"typescript": "in TypeScript's order"}


def respelled(scenario: Scenario, *spellings: str) -> list[Scenario]:
    return [scenario._replace(name=f"{scenario.name}-{spelling}", spelling=spelling,
                              title=f"{scenario.title}, {SPELLING_TITLES.get(spelling, spelling)}")
            for spelling in spellings]


REPEAT = Scenario("repeat", "Repeated form", "repeat", ON_KEPT_FORMS)
REPEAT_RETRY = Scenario("repeat-retry", "Repeated form, through `input_required`", "repeat-retry",
                        ON_KEPT_FORMS, "typescript")
EXCHANGE = Scenario("exchange", "New form", "exchange", ON_MESSAGES)
ON_A_SERVER = [
    Scenario("server-response", "A server's response", "response", ON_KEPT_FORMS, "typescript"),
    Scenario("server-retry", "A server's retry", "form-retry", ON_KEPT_FORMS, "typescript"),
]
READ = Scenario("read", "Read", "read", ON_MESSAGES)
VALIDATE = Scenario("validate", "Validate", "warm", CONTESTANTS)
INVALID = Scenario("validate-invalid", "Validate, invalid answers", "warm", CONTESTANTS, valid=False)
COLD = Scenario("cold", "Compile and validate", "cold", CONTESTANTS)
# These are compared with libelicit's own time for EXCHANGE.
OTHER_EXCHANGES = [
    Scenario("exchange-empty-cache", "With a cache that then keeps the form", "empty-cache", (LIBELICIT,)),
    Scenario("exchange-full-cache", "With a cache that is full of similar forms", "full-cache",
             (LIBELICIT,)),
    Scenario("exchange-retry", "Through `input_required` and its retry", "retry", (LIBELICIT,)),
    Scenario("exchange-sorted", "Keys sorted by name", "exchange", (LIBELICIT,), "sorted"),
    Scenario("exchange-method-last", "Keys sorted, but `params` before `method`", "exchange",
             (LIBELICIT,), "method-last"),
]
# For the generated workloads alone, whose readers are built with the benchmark.
READ_EMITTED = Scenario("read-emitted", "Read into a struct", "read", (LIBELICIT, EMITTED))
SCENARIOS = [
    *OTHER_EXCHANGES,
    REPEAT, *respelled(REPEAT, "typescript", "spaced"), REPEAT_RETRY,
    EXCHANGE, *respelled(EXCHANGE, "typescript", "spaced", "indented"), *ON_A_SERVER,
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
