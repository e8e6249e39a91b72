"""Native values reach the library unchanged, or are refused with their cause and place."""

import datetime
import enum
import json
import math
import subprocess
import sys
import unittest
from collections import OrderedDict
from decimal import Decimal
from types import MappingProxyType
from typing import Any
from unittest import mock

import mcp_elicit
from installed import form
from mcp_elicit._json import _exact_decimal

EMPTY = mcp_elicit.compile(form())


def as_written(value: object) -> str:
    """The JSON that the library was given. `fix` keeps an x- member as it is."""
    return mcp_elicit.fix({**form(), "x-v": value}).json.partition('"x-v":')[2][:-1]


def nested(depth: int) -> list[Any]:
    value: list[Any] = []
    for _ in range(depth - 1):
        value = [value]
    return value


class Colour(str, enum.Enum):
    RED = "red"


class Level(enum.IntEnum):
    HIGH = 3
    HUGE = 2**80


class Values(unittest.TestCase):
    def test_each_kind_is_written_as_json(self) -> None:
        reordered = OrderedDict(a=1, b=2)
        reordered.move_to_end("a")
        shared = [1]
        cases: list[tuple[object, str]] = [
            ([None, True, False, 0, -(2**63), 2**63], "[null,true,false,0,-9223372036854775808,9223372036854775808]"),
            ([0.1, 5.0, -0.0, 1e300], "[0.1,5.0,-0.0,1e+300]"),
            ([Decimal("0.30"), Decimal("1e3")], "[0.30,1E+3]"),
            (10**5000, "1" + "0" * 5000),
            ({Colour.RED: (Colour.RED, Level.HIGH, Level.HUGE)}, f'{{"red":["red",3,{2**80}]}}'),
            (reordered, '{"b":2,"a":1}'),
            (MappingProxyType({"a": {}}), '{"a":{}}'),
            ([shared, shared], "[[1],[1]]"),
        ]
        for value, text in cases:
            self.assertEqual(as_written(value), text)

    def test_a_huge_int_is_exact_and_never_converted_in_one_step(self) -> None:
        """str(int) and Decimal(int) take quadratic time. An int of too many digits is not converted at all."""
        sizes = []

        def measured(integer: int) -> Decimal:
            sizes.append(integer.bit_length())
            return Decimal(integer)

        with mock.patch("mcp_elicit._json.Decimal", measured):
            self.assertEqual(str(_exact_decimal(7 - 10**400_000)), "-" + "9" * 399_999 + "3")
        self.assertLessEqual(max(sizes), 1024)
        bounded = mcp_elicit.compile(form(n={"type": "integer", "maximum": 8}))
        self.assertEqual(bounded.validate({"n": 10**400_000}).diagnostics[0].code, "maximum")
        self.assertEqual(bounded.validate({"n": 1 << 2**28}).status, "limit")

    def test_every_character_stays_text(self) -> None:
        text = "".join(chr(point) for point in range(0x110000) if not 0xD800 <= point < 0xE000)
        self.assertEqual(json.loads(as_written({text: text})), {text: text})

    def test_what_json_cannot_hold_is_refused(self) -> None:
        cycle: dict[str, Any] = {"b": []}
        cycle["b"].append(cycle)
        cases: list[tuple[object, type[Exception], str]] = [
            ({"a/~": math.nan}, ValueError, "JSON cannot hold NaN, at '/a~1~0'"),
            ({"a": [1, -math.inf]}, ValueError, "JSON cannot hold infinity, at '/a/1'"),
            ({"a": Decimal("sNaN")}, ValueError, "JSON cannot hold NaN, at '/a'"),
            ({"a": "x\ud800"}, ValueError, "JSON cannot hold a lone surrogate, at '/a'"),
            ({"\udc00": 1}, ValueError, r"JSON cannot hold a lone surrogate, at '/\udc00'"),
            ({"a": cycle}, ValueError, "JSON cannot hold a cycle: the dict at '/a/b/0' contains itself"),
            ({"a": {1: 2}}, TypeError, "a name in JSON must be a str, not int, at '/a'"),
            ({"a": {1}}, TypeError, "JSON cannot hold a value of type set, at '/a'"),
            ({"a": b"x"}, TypeError, "JSON cannot hold a value of type bytes, at '/a'"),
            (datetime.date(2026, 1, 1), TypeError, "JSON cannot hold a value of type date, at the root"),
        ]
        for value, error, message in cases:
            for call in mcp_elicit.lint, mcp_elicit.fix, mcp_elicit.compile, EMPTY.validate, EMPTY.validate_result:
                with self.subTest(message), self.assertRaises(error) as caught:
                    call(value)
                self.assertEqual(str(caught.exception), message)
        for reader in mcp_elicit.lint, EMPTY.validate_json, EMPTY.validate_result_json:
            self.assertRaisesRegex(ValueError, "a lone surrogate, at index 7 of the text$", reader, '{"a": "\ud800"}')

    def test_a_value_has_the_limits_of_its_text(self) -> None:
        doubled: list[Any] = ["x" * 1000]
        for _ in range(100):
            doubled = [doubled, doubled]
        for value, status in (nested(127), "ok"), (nested(128), "limit"), (nested(2000), "limit"), (doubled, "limit"):
            self.assertEqual(mcp_elicit.lint({**form(), "x-v": value}).status, status)

    def test_a_container_may_change_while_it_is_written(self) -> None:
        outer: list[object] = []

        class Clearing(list[int]):
            def __iter__(self) -> Any:
                outer.clear()
                return iter([EMPTY.validate({}).status])

        outer.extend([Clearing(), 2, 3])
        self.assertEqual(as_written(outer), '[["ok"]]')


GROWTH = """
import mcp_elicit, resource

def work(rounds):
    for i in range(rounds):
        form = mcp_elicit.compile({"type": "object", "properties": {"a": {"type": "integer", "maximum": i}}})
        form.validate({"a": 0})
        if i % 50 == 0:
            form.validate_result({"action": "accept", "content": {"a": 2**70}})
            form.fields, form.check("a", "1"), form.generate()
            form.validate({"a": "é" * 600})
            for schema, revision in ({}, "2025-11-25"), ({"a": [1.5, {i: 1}]}, "2025-11-25"), ({}, "never"):
                try:
                    mcp_elicit.fix(schema, revision=revision)
                except (TypeError, ValueError):
                    pass
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

before = work(10_000)
print(work(1_000_000) - before)
"""


class Memory(unittest.TestCase):
    def test_a_million_forms_leave_memory_flat(self) -> None:
        """The shell forks, so that the process does not inherit this one's peak."""
        kibibytes = int(subprocess.check_output(["sh", "-c", '"$0" -c "$1"; exit', sys.executable, GROWTH]))
        self.assertLess(kibibytes, 512)
