"""Reads the cases that are written as data. tests/cases/README.md describes them."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
EXTERNAL = ROOT.parent / "shared/cases"
EXTERNAL_FILES = "json-parsing-suite.jsonl", "json-schema-test-suite.jsonl", "real-schemas.jsonl"
NO_EXTERNAL = "the external cases are not in ../shared/cases"

DataCase = dict[str, Any]


def read(paths: Iterable[Path]) -> list[DataCase]:
    cases = [json.loads(line) for path in sorted(paths) for line in path.read_bytes().splitlines()]
    assert cases, "there are no cases"
    return cases


def conversations() -> list[DataCase]:
    return read(ROOT.glob("tests/cases/conversations/*.jsonl"))


def documents() -> list[DataCase]:
    return read(ROOT.glob("tests/cases/documents/*.jsonl"))


def external_documents() -> list[DataCase]:
    return read(EXTERNAL / name for name in EXTERNAL_FILES)


def all_documents() -> list[DataCase]:
    """For a script that is no unittest program. It prints the line that CI counts as a skip."""
    if EXTERNAL.is_dir():
        return documents() + external_documents()
    print(f"Skipped: {NO_EXTERNAL}.")
    return documents()


def bytes_of(case: DataCase, key: str) -> bytes | None:
    """Returns the case's document of that kind, or None if it has none."""
    if key in case:
        return str(case[key]).encode()
    return bytes.fromhex(case[f"{key}_hex"]) if f"{key}_hex" in case else None


def gate(conversation: DataCase) -> tuple[list[str], int]:
    """Returns the flags with which to watch the conversation, and the exit status that it must get."""
    gates = {"error": ("error", 1), "finding": ("warning", 1), "no-error": ("error", 0), "clean": ("warning", 0)}
    level, status = gates[conversation["expect"]]
    return ["--fail-on", level, *conversation.get("flags", [])], status
