#!/usr/bin/env python3
"""Count the instructions that long conversations cost, with callgrind."""
from __future__ import annotations

import argparse
import functools
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pathological import MOST_GROWTH, instructions_in

Json = Any
Messages = Iterator[tuple[str, Json]]

META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}}}
WARNED = {"action": "accept", "content": {"n": 1, "unasked": 1}}


def form(fields: int = 1, title: str = "") -> Json:
    names = ["n", *map(str, range(1, fields))]
    properties = {name: {"type": "integer", "title": title} for name in names}
    return {"message": "m", "requestedSchema": {"type": "object", "properties": properties}}


def call(number: int, **params: Json) -> tuple[str, Json]:
    return "client", {"id": number, "method": "tools/call", "params": {"name": "t", "_meta": META, **params}}


def need(number: int, params: Json) -> tuple[str, Json]:
    requests = {"q": {"method": "elicitation/create", "params": params}}
    return "server", {"id": number, "result": {"resultType": "input_required", "inputRequests": requests}}


def equal_rounds(size: int) -> Messages:
    for n in range(size):
        yield from (call(n), need(n, form()))
    yield from (call(size + n, inputResponses={"q": WARNED}) for n in range(size))


def different_rounds(size: int) -> Messages:
    for n in range(size):
        yield from (call(n), need(n, form(title=str(n))))
    yield from (call(size + n, inputResponses={"q": WARNED}) for n in range(size))


def repeated_retries(size: int) -> Messages:
    yield from (call(0), need(0, form(fields=size)))
    yield from (call(1 + n, inputResponses={"q": {"action": "decline"}}) for n in range(size))


def near_ids(size: int) -> Messages:
    yield from (("server", {"id": n, "method": "elicitation/create", "params": form()}) for n in range(size))
    yield from (("client", {"id": str(n), "result": WARNED}) for n in range(size))
    yield "client", {"id": 0, "result": WARNED}


def old_calls(size: int) -> Messages:
    offer = {"protocolVersion": "2025-11-25", "capabilities": {"elicitation": {}}}
    yield "client", {"id": "i", "method": "initialize", "params": offer}
    yield from (("client", {"id": n, "method": "tools/call", "params": {"name": "ask"}}) for n in range(size))


def cancellations(size: int) -> Messages:
    yield from (("client", {"method": "notifications/cancelled", "params": {"requestId": n}}) for n in range(size))


def late_answers(size: int) -> Messages:
    yield from old_calls(size)
    yield from (("server", {"id": n, "method": "elicitation/create", "params": form()}) for n in range(size))
    yield "client", {"id": 0, "result": WARNED}
    yield from cancellations(size)
    yield from (("client", {"id": n, "result": WARNED}) for n in range(1, size))


def long_task(size: int) -> Messages:
    for n in range(size):
        requests = {str(n): {"method": "elicitation/create", "params": form()}}
        status = {"taskId": "k", "status": "input_required", "inputRequests": requests}
        yield "server", {"method": "notifications/tasks", "params": status}
        yield (
            "client",
            {"id": n, "method": "tasks/update", "params": {"taskId": "k", "inputResponses": {str(n): WARNED}}},
        )


# The name, the messages, and a code that shows that they were followed.
CASES: list[tuple[str, Callable[[int], Messages], str]] = [
    ("equal open rounds, warned retries", equal_rounds, "unknown-field"),
    ("different open rounds, warned retries", different_rounds, "unknown-field"),
    ("retries of one wide form", repeated_retries, "ok: 1 elicitation"),
    ("open requests, ids of the wrong type", near_ids, "nearly matches"),
    ("one task that goes on asking", long_task, "unknown-field"),
    ("open calls, cancelled, then answered", late_answers, "unknown-field"),
]
SIZE = 1000


def count_instructions(command: list[str], functions: list[str], text: str, status: int, expected: str) -> int:
    with tempfile.NamedTemporaryFile("r") as counts:
        done = subprocess.run(["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={counts.name}",
                               *(f"--toggle-collect={name}" for name in functions), *command],
                              input=text, capture_output=True, text=True, check=False)
        if done.returncode != status or expected not in done.stdout:
            sys.exit(f"error: expected '{expected}', and got:\n{done.stdout}{done.stderr}")
        return instructions_in(Path(counts.name))


def measure_judge(make: Callable[[int], Messages], expected: str, program: Path, size: int) -> int:
    lines: list[Json] = [{"transcript": 1},
                         *({"from": side, "line": number, "text": json.dumps({"jsonrpc": "2.0", **message})}
                           for number, (side, message) in enumerate(make(size), 1))]
    text = "".join(json.dumps({"conversation": "c", **line}) + "\n" for line in lines)
    functions = ["cli_conversation_add", "cli_conversation_close"]
    return count_instructions([str(program), "judge", "-"], functions, text, 0, expected)


def measure_serve(program: Path, size: int) -> int:
    messages = [*old_calls(size), *cancellations(size)]
    text = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for _, message in messages)
    command = [str(program), "serve", "--only", "valid", "--skip", "withdrawal"]
    return count_instructions(command, ["cli_handle_cancellation"], text, 1, f'"id":{size - 1},')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the command mcp-elicit")
    program = parser.parse_args().program
    errors = []
    print(f"\n{'Conversations':<38}{'Size':>12}{'Instructions':>15}{'Growth':>8}")
    measures: list[tuple[str, Callable[[Path, int], int]]] = [
        *((name, functools.partial(measure_judge, make, expected)) for name, make, expected in CASES),
        ("cancellations in serve", measure_serve),
    ]
    for name, measure in measures:
        small, large = (measure(program, size) for size in (SIZE // 10, SIZE))
        print(f"{name:<38}{SIZE:>12,}{large:>15,}{large / small:>8.1f}")
        if large > MOST_GROWTH * small:
            errors.append(f"error: {name}: ten times the input costs {large / small:.1f} times as much")
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
