"""Linting, mending and compiling a schema, and what a compiled form does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from . import _core
from ._fields import Field, read_field
from ._json import decode, decode_lossy
from ._verdicts import (
    BuiltResult,
    Diagnostic,
    EntryVerdict,
    FixVerdict,
    Number,
    SchemaError,
    Status,
    Verdict,
    read_diagnostics,
)

Revision: TypeAlias = Literal["2025-06-18", "2025-11-25", "2026-07-28"]
Document: TypeAlias = object
"""JSON text, as a str or as bytes in UTF-8; or a native value, such as a dict."""
Entry: TypeAlias = str | Number | bool | Sequence[str] | None
"""What a person entered in one field: a str is what was typed, and None is nothing."""

_TOO_MANY_DIGITS = EntryVerdict("limit", None, "past-limit", "Enter a number with fewer digits")


@dataclass(frozen=True, slots=True)
class GeneratedAnswer:
    """An answer as text, with the status that validation gives it and the rule that it breaks."""

    status: Status
    code: str | None
    pointer: str | None
    field: str | None
    json: str

    @property
    def value(self) -> Any:
        """The answer as a native value."""
        return decode(self.json.encode())


def _raise_misuse(members: dict[str, Any]) -> None:
    if members["status"] == "bad-argument":
        raise ValueError((f"{members['field']!r}: " if "field" in members else "") + members["message"])


class Form(_core.CompiledForm):
    """A compiled schema, which `compile` makes. Threads may share it."""

    __slots__ = ("_lint",)
    _lint: bytes

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The schema's warnings."""
        return read_diagnostics(self._lint)[0]

    @property
    def fields(self) -> list[Field]:
        """The fields in the schema's order. Each use builds the list anew."""
        return [read_field(members) for members in decode(self._fields()[2])]

    def check(self, name: str, entry: Entry) -> EntryVerdict:
        """Checks what a person entered in one field. An empty entry for an optional field is nothing.

        Raises ValueError if the form has no such field, or the field takes no entry of that kind.
        """
        try:
            members = decode(self._check(name, entry)[2])
        except OverflowError:
            return _TOO_MANY_DIGITS
        _raise_misuse(members)
        return EntryVerdict(**members)

    def build_result(self, entries: Mapping[str, Entry]) -> BuiltResult:
        """Checks each field as `check` does, and builds the ElicitResult that accepts the form.

        A field with no entry is left out; a default is never filled in. The SDKs cannot send a number
        that a float would change, so that has the status "limit". Raises ValueError as `check` does.
        """
        status, _, json, document = self._build_result(dict(entries))
        outcome = decode(json)
        _raise_misuse(outcome)
        problems = {name: EntryVerdict(**members) for name, members in outcome["problems"].items()}
        if not document:
            return BuiltResult(status, None, problems)
        result = decode_lossy(document)
        rounded = {name: _TOO_MANY_DIGITS for name, value in result["content"].items() if isinstance(value, Decimal)}
        return BuiltResult("limit", None, problems | rounded) if rounded else BuiltResult(status, result, problems)

    def generate(
        self, *, count: int = 1, seed: int = 0, invalid: bool = False, result: bool = False, plain: bool = True
    ) -> list[GeneratedAnswer]:
        """Generates answers, which are the same for the same seed.

        With `invalid` each breaks a rule, and with `result` each is a whole ElicitResult. `plain`
        keeps out what well-known validators disagree on. Raises ValueError if there is no answer.
        """
        if count < 0:
            raise ValueError("count must not be negative")
        if not 0 <= seed < 2**64:
            raise ValueError("seed must be from 0 to 2**64 - 1")
        answers = []
        for index in range(count):
            status, _, json, answer = self._generate(seed, index, invalid, result, plain)
            label = decode(json)
            if status != "ok":
                raise ValueError(("" if label["field"] is None else f"{label['field']!r}: ") + label["message"])
            answers.append(GeneratedAnswer(**label, json=answer.decode()))
        return answers


def compile(
    schema: Document,
    *,
    revision: Revision = "2026-07-28",
    tolerant: bool = False,
    closed: bool = False,
    null_is_absent: bool = False,
    portable: bool = False,
    patterns: bool = True,
) -> Form:
    """Compiles a `requestedSchema`, or raises SchemaError.

    `closed` makes a field that was not asked for an error, and `null_is_absent` counts null as left
    out. Without `patterns`, an answer to a field with a pattern is "unchecked". See also `lint`.
    """
    options = revision, tolerant, closed, null_is_absent, portable, patterns
    (status, _, json, _), form = _core.compile(Form, schema, options)
    if form is None:
        raise SchemaError(status, *read_diagnostics(json))
    form._lint = json
    return form


def lint(
    schema: Document,
    *,
    revision: Revision = "2026-07-28",
    tolerant: bool = False,
    portable: bool = False,
    patterns: bool = True,
) -> Verdict:
    """Lints a `requestedSchema`.

    `tolerant` makes near misses warnings, as a host needs. `portable` adds a warning for what a known
    host mishandles.
    """
    status, _, json, _ = _core.lint(schema, (revision, tolerant, False, False, portable, patterns))
    return Verdict(status, *read_diagnostics(json))


def fix(schema: Document, *, revision: Revision = "2026-07-28", patterns: bool = True) -> FixVerdict:
    """Rewrites a schema in the strict subset of the revision, or raises SchemaError."""
    status, _, json, fixed = _core.fix(schema, (revision, False, False, False, False, patterns))
    if status != "ok":
        raise SchemaError(status, *read_diagnostics(json))
    return FixVerdict(status, *read_diagnostics(json), decode(fixed), fixed.decode())
