"""worker.py FOLDER: runs the Python contestants, with the package that is installed in FOLDER.

It takes the `time` and `verdicts` requests of ../workers.py. For a setup whose name starts with
"objects-", the answers are parsed before the clock starts.
"""

import json
import random
import sys
import time
from functools import cache
from pathlib import Path

sys.path.insert(0, sys.argv[1])

from setups import SETUPS

PASS_NS = 5e6
FEWEST_IN_PASS = 3


@cache
def load(path: str) -> list[bytes]:
    return Path(path).read_bytes().split(b"\0")[:-1]


def answers_for(setup: str, texts: list[bytes]) -> list[object]:
    """Each document is parsed anew, since a str keeps its UTF-8."""
    return [json.loads(text) if setup.startswith("objects-") else text for text in texts]


def timed_pass(setup: str, mode: str, schema_text: bytes, answer_texts: list[bytes]) -> float:
    """The nanoseconds an answer. Each must be valid."""
    answers, compile_schema = answers_for(setup, answer_texts), SETUPS[setup]
    if mode == "warm":
        check = compile_schema(json.loads(schema_text))
        start = time.thread_time_ns()
        are_valid = check(answers)
    else:
        pairs = [(json.loads(schema_text), [answer]) for answer in answers]
        start = time.thread_time_ns()
        are_valid = all(compile_schema(schema)(one) for schema, one in pairs)
    elapsed = time.thread_time_ns() - start
    if not are_valid:
        raise ValueError("wrongly refused an answer")
    return elapsed / len(answers)


def best_pass(setup: str, mode: str, schema: bytes, answers: list[bytes], seconds: float) -> float:
    deadline = time.perf_counter() + seconds
    times: list[float] = []
    while len(times) < (2 if seconds else 1) or time.perf_counter() < deadline:
        length = max(FEWEST_IN_PASS, int(PASS_NS / min(times, default=PASS_NS)))
        times.append(timed_pass(setup, mode, schema, random.sample(answers, min(length, len(answers)))))
    return min(times)


def reply(verb: str, setup: str, mode: str, schema_path: str, answers_path: str, *rest: str) -> str:
    [schema], answers = load(schema_path), load(answers_path)
    if verb == "verdicts":
        check = SETUPS[setup](json.loads(schema))
        return "".join(str(int(check([answer]))) for answer in answers_for(setup, answers))
    if verb == "time" and rest[0] == "1":
        return str(best_pass(setup, mode, schema, answers, float(rest[1])))
    raise ValueError(f"there is no request {verb}")


for line in sys.stdin:
    try:
        outcome = "ok\t" + reply(*line.rstrip("\n").split("\t"))
    except ValueError as error:
        outcome = f"error\t{error}"
    print(outcome, flush=True)
