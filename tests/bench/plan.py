"""Who is measured, on what, and against which targets."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple


class BenchError(Exception):
    """A fault that the person who runs the benchmark should read."""


@dataclass(frozen=True)
class Contestant:
    label: str
    role: Literal["library", "peer", "floor"]
    setups: tuple[str, ...]  # The worker's names for it; in each cell the fastest counts
    native: bool = True
    dialect: str = "plain"  # How its schema is rewritten: a key of corpus.DIALECTS


LIBELICIT = Contestant("libelicit", "library", ("libelicit",))
RAPIDJSON = Contestant("RapidJSON", "peer", ("rapidjson",), dialect="enum")
STOCK_SCHEMA = Contestant("RapidJSON, stock schema", "peer", ("rapidjson-stock",), dialect="enum")
JSMN = Contestant("jsmn_parse alone", "floor", ("jsmn",))
CONTESTANTS = [
    Contestant("libelicit, with a report", "library", ("libelicit-report",)),
    LIBELICIT,
    RAPIDJSON,
    STOCK_SCHEMA,
    Contestant("RapidJSON, flat options", "peer", ("rapidjson",), dialect="flat"),
    Contestant("ata-validator", "peer",
               ("ata-buffer", "ata-string", "ata-object", "ata-interpreter"), native=False),
    Contestant("Ajv", "peer", ("ajv",), native=False),
    Contestant("@cfworker/json-schema", "peer", ("cfworker",), native=False),
    JSMN,
    Contestant("simdjson parse alone", "floor", ("simdjson",)),
]

# RapidJSON ignores `format`, and ata-validator's native addon takes the 31st of April for a date.
LAX_ABOUT_FORMATS = {"rapidjson", "rapidjson-stock", "ata-buffer"}


class Scenario(NamedTuple):
    name: str
    title: str
    mode: Literal["warm", "cold"]
    pretty: bool = False
    valid: bool = True


WARM = Scenario("warm", "Warm", "warm")
COLD = Scenario("cold", "Cold", "cold")
SCENARIOS = [
    WARM,
    COLD,
    Scenario("pretty-warm", "Pretty-printed, warm", "warm", pretty=True),
    Scenario("pretty-cold", "Pretty-printed, cold", "cold", pretty=True),
    Scenario("invalid", "Invalid, warm", "warm", valid=False),
]


class Target(NamedTuple):
    """How many times as fast as RapidJSON libelicit must be, and aims to be."""
    must: float
    aim: float


WORKLOADS = ["confirm", "contact", "wide", "text"]
TARGETS = {
    WARM: dict(zip(WORKLOADS, [Target(2.5, 3.3), Target(3, 3.5), Target(3.5, 4.3), Target(20, 30)])),
    COLD: dict(zip(WORKLOADS, [Target(5, 7), Target(5, 7), Target(5, 7.5), Target(12, 19)])),
}
