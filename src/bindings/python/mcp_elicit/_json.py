"""Reads the library's JSON exactly, and does the rare work of encode.c."""

import json
from decimal import Decimal, InvalidOperation
from typing import Any, Literal, NoReturn


def _read_fraction(text: str) -> float | Decimal:
    number = float(text)
    try:
        exact = Decimal(text)
    except InvalidOperation:
        raise OverflowError("Python cannot hold a number with so large an exponent") from None
    return number if Decimal(repr(number)) == exact else exact


def _read_integer(text: str) -> int | Decimal:
    try:
        return int(text)
    except ValueError:  # Past sys.get_int_max_str_digits()
        return Decimal(text)


_decoder = json.JSONDecoder(parse_float=_read_fraction, parse_int=_read_integer)


def decode(text: bytes) -> Any:
    """A number that a float would change is a Decimal, and one that no Decimal holds an OverflowError."""
    return _decoder.decode(text.decode())


def decimal_text(value: object) -> bytes | None:
    """None unless the value is an int or a finite Decimal."""
    if isinstance(value, int | Decimal) and (number := Decimal(value)).is_finite():
        return str(number).encode()
    return None


Cause = Literal["surrogate", "surrogate-in-text", "not-finite", "cycle", "name", "other"]


def refuse(cause: Cause, value: object, path: list[str | int]) -> NoReturn:
    """Raises the error for a value that JSON cannot hold."""
    pointer = "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)
    place = f"at {pointer!r}" if path else "at the root"
    if cause == "surrogate":
        raise ValueError(f"JSON cannot hold a lone surrogate, {place}")
    if cause == "surrogate-in-text":
        index = next(i for i, character in enumerate(str(value)) if "\ud800" <= character <= "\udfff")
        raise ValueError(f"JSON cannot hold a lone surrogate, at index {index} of the text")
    if cause == "cycle":
        raise ValueError(f"JSON cannot hold a cycle: the {type(value).__name__} {place} contains itself")
    if cause == "not-finite" or isinstance(value, Decimal):
        raise ValueError(f"JSON cannot hold {'NaN' if 'nan' in str(value).lower() else 'infinity'}, {place}")
    if cause == "name":
        raise TypeError(f"a name in JSON must be a str, not {type(value).__name__}, {place}")
    raise TypeError(f"JSON cannot hold a value of type {type(value).__name__}, {place}")
