"""A form's fields, for a host to show."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ._verdicts import Number, Value


@dataclass(frozen=True, slots=True)
class Option:
    value: str | Number | bool
    label: str


@dataclass(frozen=True, slots=True)
class Field:
    """A member is None where the schema does not have it."""

    name: str
    kind: Literal["string", "number", "integer", "boolean", "choice", "multiple-choice"]
    required: bool
    title: str | None = None
    description: str | None = None
    format: Literal["email", "uri", "date", "date-time"] | None = None
    pattern: str | None = None
    min_length: int | None = None
    max_length: int | None = None
    minimum: Number | None = None
    exclusive_minimum: Number | None = None
    maximum: Number | None = None
    exclusive_maximum: Number | None = None
    multiple_of: Number | None = None
    min_items: int | None = None
    max_items: int | None = None
    unique_items: bool = False
    options: list[Option] | None = None
    default: Value | None = None


def read_field(members: dict[str, Any]) -> Field:
    if "options" in members:
        members["options"] = [Option(**option) for option in members["options"]]
    return Field(**{re.sub("(?=[A-Z])", "_", name).lower(): value for name, value in members.items()})
