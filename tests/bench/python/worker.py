"""worker.py FOLDER: runs the Python contestants, with the package that is installed in FOLDER.

It takes the `time` and `verdicts` requests of ../workers.py. Documents are parsed before the clock
starts.
"""

import json
import random
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

sys.path.insert(0, sys.argv[1])

import mcp_elicit
from jsonschema import Draft202012Validator  # type: ignore[import-untyped]

Check = Callable[[Any], object]  # True for a valid answer

PASS_NS = 10e6
FEWEST_IN_PASS = 20

SETUPS: dict[str, Callable[[Any], Check]] = {
    "mcp-elicit": lambda schema: mcp_elicit.compile(schema).validate,
    # Its fastest way: the schema is not checked, and no error is collected.
    "jsonschema": lambda schema: (
        Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).is_valid
    ),
}


@cache
def load(path: str) -> list[bytes]:
    return Path(path).read_bytes().split(b"\0")[:-1]


def run(setup: str, mode: str, schema_text: bytes, answer_texts: list[bytes]) -> tuple[list[bool], float]:
    """The verdicts, and the nanoseconds an answer. Each document is parsed anew, since a str keeps its UTF-8."""
    answers = [json.loads(text) for text in answer_texts]
    schemas = [None if mode == "warm" else json.loads(schema_text) for _ in answers]
    compile_schema = SETUPS[setup]
    check = compile_schema(json.loads(schema_text)) if mode == "warm" else None
    start = time.perf_counter_ns()
    verdicts = [
        bool((check or compile_schema(schema))(answer)) for schema, answer in zip(schemas, answers, strict=True)
    ]
    return verdicts, (time.perf_counter_ns() - start) / len(answers)


def best_pass(setup: str, mode: str, schema: bytes, answers: list[bytes], expected: bool, seconds: float) -> float:
    deadline = time.perf_counter() + seconds
    times: list[float] = []
    while not times or time.perf_counter() < deadline:
        length = max(FEWEST_IN_PASS, int(PASS_NS / min(times, default=PASS_NS)))
        verdicts, ns = run(setup, mode, schema, random.sample(answers, min(length, len(answers))))
        if (not expected) in verdicts:
            raise ValueError(f"wrongly {'refused' if expected else 'accepted'} an answer")
        times.append(ns)
    return min(times)


def reply(verb: str, setup: str, mode: str, schema_path: str, answers_path: str, *rest: str) -> str:
    [schema], answers = load(schema_path), load(answers_path)
    if verb == "verdicts":
        return "".join(str(int(verdict)) for verdict in run(setup, mode, schema, answers)[0])
    if verb == "time":
        return str(best_pass(setup, mode, schema, answers, rest[0] == "1", float(rest[1])))
    raise ValueError(f"there is no request {verb}")


for line in sys.stdin:
    try:
        outcome = "ok\t" + reply(*line.rstrip("\n").split("\t"))
    except ValueError as error:
        outcome = f"error\t{error}"
    print(outcome, flush=True)
