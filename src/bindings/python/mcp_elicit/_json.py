"""Reads the library's JSON exactly, and does the rare work of encode.c."""

import json
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal, InvalidOperation
from functools import cache
from typing import Any, Literal, NoReturn

_MOST_BYTES = 64 * 1024 * 1024  # ELICIT_MAX_BYTES
_DIRECT_BITS = 1024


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


def _read_fraction_or_nan(text: str) -> float | Decimal:
    try:
        return _read_fraction(text)
    except OverflowError:
        return Decimal("NaN")


def decode_lossy(text: bytes) -> Any:
    """As `decode`, but a number that no Decimal holds is Decimal("NaN")."""
    return json.loads(text, parse_float=_read_fraction_or_nan, parse_int=_read_integer)


def _exact_decimal(integer: int) -> Decimal:
    """Decimal(integer) takes quadratic time, but the product of two Decimals does not. So this joins halves."""
    exact = Context(prec=MAX_PREC, Emax=MAX_EMAX)
    power_of_two = cache(lambda bits: exact.power(2, bits))

    def join(part: int, bits: int) -> Decimal:
        if bits <= _DIRECT_BITS:
            return Decimal(part)
        half = bits // 2
        return exact.fma(join(part >> half, bits - half), power_of_two(half), join(part & (1 << half) - 1, half))

    return join(integer, integer.bit_length())


def decimal_text(value: object) -> bytes | None:
    """None unless the value is an int or a finite Decimal."""
    if isinstance(value, int):
        if value.bit_length() * 0.301 > _MOST_BYTES:  # The library refuses so many digits, whatever they are
            return b"1" * (_MOST_BYTES + 1)
        value = _exact_decimal(value)
    return str(Decimal(value)).encode() if isinstance(value, Decimal) and value.is_finite() else None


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
