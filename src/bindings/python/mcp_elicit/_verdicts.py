"""What the calls give back. A verdict has the members of the command's JSON output."""

import json
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal, NoReturn, TypeAlias

Status: TypeAlias = Literal["ok", "unchecked", "invalid", "bad-schema", "bad-json", "limit"]
Action: TypeAlias = Literal["accept", "decline", "cancel"]
Reason: TypeAlias = Literal[
    "required",
    "not-utf8",
    "not-number",
    "decimal-comma",
    "not-integer",
    "not-boolean",
    "not-option",
    "not-const",
    "too-short",
    "too-long",
    "not-email",
    "not-uri",
    "not-date",
    "not-date-time",
    "no-offset",
    "no-match",
    "too-small",
    "not-above",
    "too-large",
    "not-below",
    "not-multiple",
    "too-few",
    "too-many",
    "chosen-twice",
    "past-limit",
    "unchecked",
    "ambiguous-point",
    "invisible",
    "not-ascii",
    "date-shape",
    "bad-month",
    "bad-day",
    "after-date",
    "no-time",
    "no-separator",
    "time-shape",
    "bad-time",
    "no-seconds",
    "no-seconds-or-offset",
    "bad-fraction",
    "bad-offset",
    "url-plain-http",
    "url-user-info",
    "url-punycode",
    "url-ip-host",
    "url-credential",
    "url-email",
    "root-backslash",
    "root-path-as-host",
]
"""Why an entry was refused, or a URL is unsafe. A later release may add to these."""
Number: TypeAlias = int | float | Decimal
Value: TypeAlias = str | Number | bool | list[str]
Reply: TypeAlias = tuple[Status, Action | None, bytes, bytes]
"""The members of a flat_reply. The last two are its JSON and its document."""

INVALID_PARAMS = -32602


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


@dataclass(frozen=True, slots=True)
class Verdict:
    """True if the status is "ok". `omitted` counts the diagnostics that did not fit in the list."""

    status: Status
    diagnostics: list[Diagnostic]
    omitted: int
    ok: bool = field(init=False, repr=False)
    """No error, and nothing left unchecked. There may be warnings."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "ok", self.status == "ok")  # A property would cost a third of a short validation

    def __bool__(self) -> bool:
        return self.ok


@dataclass(frozen=True, slots=True)
class ResultVerdict(Verdict):
    """The verdict on a whole result. `action` is None unless the status is "ok" or "unchecked"."""

    action: Action | None

    def __bool__(self) -> NoReturn:
        raise TypeError('a decline is ok too, so test `verdict.ok and verdict.action == "accept"`')


@dataclass(frozen=True, slots=True)
class FixVerdict(Verdict):
    """A rewritten schema, as a dict and as text. Each diagnostic is a change that was made."""

    schema: dict[str, Any]
    json: str


@dataclass(frozen=True, slots=True)
class EntryVerdict:
    """The verdict on one field's entry, and true if the status is "ok".

    `value` is what goes into the answer, or None. Unless the status is "ok", `reason` is a fixed
    word such as "too-long", and `message` is a sentence for the person. `cause` may be a closer reason,
    such as "bad-month" for "not-date".
    """

    status: Status
    value: Value | None = None
    reason: Reason | None = None
    message: str | None = None
    cause: Reason | None = None

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def __bool__(self) -> bool:
        return self.status == "ok"


@dataclass(frozen=True, slots=True)
class BuiltResult:
    """What a person's entries make, and true if the status is "ok".

    `result` is the ElicitResult that accepts the form, or None unless the status is "ok" or
    "unchecked". `problems` has the verdict on each field that is not "ok", by its name.
    """

    status: Status
    result: dict[str, Any] | None
    problems: dict[str, EntryVerdict]

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    def __bool__(self) -> bool:
        return self.status == "ok"


class _VerdictError(ValueError):
    def __init__(self, status: Status, diagnostics: list[Diagnostic], omitted: int = 0) -> None:
        super().__init__(status, diagnostics, omitted)
        self.status = status
        self.diagnostics = diagnostics
        self.omitted = omitted


class SchemaError(_VerdictError):
    """A schema that cannot be used, with the members of its verdict."""

    __module__ = "mcp_elicit"  # As a traceback shows it

    def __str__(self) -> str:
        return f"the schema cannot be used: {summary(self.status, self.diagnostics)}"


class RequestError(_VerdictError):
    """A request that a host must refuse, with the members of its verdict.

    `code` and `data` are those of the JSON-RPC error to reply with.
    """

    __module__ = "mcp_elicit"

    code = INVALID_PARAMS
    data: dict[str, Any]

    def __str__(self) -> str:
        return f"the request cannot be used: {summary(self.status, self.diagnostics)}"


def error_data(status: Status, diagnostics: list[Diagnostic]) -> dict[str, Any]:
    """A verdict as the `data` of a JSON-RPC error."""
    return {"status": status, "diagnostics": [asdict(found) for found in diagnostics]}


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


class _NoDiagnostics(list[Diagnostic]):
    """The list of a verdict that many calls share, so it must stay empty."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a verdict cannot be changed; copy its diagnostics with list()")

    append = extend = insert = __iadd__ = __setitem__ = _refuse


# The extension gives these two for every answer that has no diagnostic, and calls answer_verdict for the rest.
VALID = Verdict("ok", _NoDiagnostics(), 0)
ACCEPTED = ResultVerdict("ok", _NoDiagnostics(), 0, "accept")


def answer_verdict(reply: Reply, is_result: bool, is_str: bool) -> Verdict:
    status, action, text, _ = reply
    diagnostics, omitted = read_diagnostics(text)
    if is_str:
        hint = f"; if this str is JSON text of your own, call validate{'_result' if is_result else ''}_json"
        diagnostics = [replace(found, message=found.message + hint) for found in diagnostics]
    return ResultVerdict(status, diagnostics, omitted, action) if is_result else Verdict(status, diagnostics, omitted)
