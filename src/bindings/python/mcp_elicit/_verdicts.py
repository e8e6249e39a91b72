"""What the calls give back. A verdict has the members of the command's JSON output."""

import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NoReturn, TypeAlias

Status: TypeAlias = Literal["ok", "unchecked", "invalid", "bad-schema", "bad-json", "limit"]
Action: TypeAlias = Literal["accept", "decline", "cancel"]
Number: TypeAlias = int | float | Decimal
Value: TypeAlias = str | Number | bool | list[str]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One occurrence of a broken rule. `mcp-elicit explain CODE` explains the rule.

    `offset` is an index into the str or the bytes that was given; `line` and `column` count from 1.
    For a native value they refer to its compact JSON, so use `pointer`.
    """

    code: str
    severity: Literal["error", "warning"]
    pointer: str
    offset: int
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return f"{self.severity}[{self.code}]: {self.message}"


@dataclass(slots=True)
class Verdict:
    """True if the status is "ok". `omitted` counts the diagnostics that did not fit in the list."""

    status: Status
    diagnostics: list[Diagnostic]
    omitted: int

    @property
    def ok(self) -> bool:
        """No error, and nothing left unchecked. There may be warnings."""
        return self.status == "ok"

    def __bool__(self) -> bool:
        return self.status == "ok"


@dataclass(slots=True)
class ResultVerdict(Verdict):
    """The verdict on a whole result. `action` is None unless the status is "ok" or "unchecked"."""

    action: Action | None

    def __bool__(self) -> NoReturn:
        raise TypeError('a decline is ok too, so test `verdict.ok and verdict.action == "accept"`')


@dataclass(slots=True)
class FixVerdict(Verdict):
    """A rewritten schema, as a dict and as text. Each diagnostic is a change that was made."""

    schema: dict[str, Any]
    json: str


@dataclass(slots=True)
class EntryVerdict:
    """The verdict on one field's entry, and true if the status is "ok".

    `value` is what goes into the answer, or None. Unless the status is "ok", `reason` is a fixed
    word such as "too-long", and `message` is a sentence for the person.
    """

    status: Status
    value: Value | None = None
    reason: str | None = None
    message: str | None = None

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def __bool__(self) -> bool:
        return self.status == "ok"


class SchemaError(ValueError):
    """A schema that cannot be used, with the members of its verdict."""

    __module__ = "mcp_elicit"  # As a traceback shows it

    def __init__(self, status: Status, diagnostics: list[Diagnostic], omitted: int = 0) -> None:
        super().__init__(status, diagnostics, omitted)
        self.status = status
        self.diagnostics = diagnostics
        self.omitted = omitted

    def __str__(self) -> str:
        return f"the schema cannot be used: {summary(self.status, self.diagnostics)}"


def summary(status: Status, diagnostics: list[Diagnostic]) -> str:
    """The first few diagnostics that gave the status. For "ok" those are the warnings."""
    if status == "unchecked":
        chosen = [found for found in diagnostics if found.code == "pattern-unchecked"]
    else:
        chosen = [found for found in diagnostics if found.severity == "error"] or diagnostics
    rest = f"; and {len(chosen) - 5} more" if len(chosen) > 5 else ""
    return "; ".join(f"{found.message} [{found.code}]" for found in chosen[:5]) + rest or f"the status is {status}"


def read_diagnostics(text: bytes) -> tuple[list[Diagnostic], int]:
    """The diagnostics of a verdict's JSON, and the number omitted."""
    if not text:
        return [], 0
    verdict = json.loads(text)
    return [Diagnostic(**members) for members in verdict["diagnostics"]], verdict.get("omitted", 0)
