"""Fuzzes the shortcut for native values against the path through text. FORMS and SEED choose the campaign."""

import json
import math
import os
import random
import unittest
from collections import Counter
from typing import Any

import mcp_elicit
from installed import command

FORMS, SEED = os.environ.get("FORMS", "1000"), os.environ.get("SEED", "0")
ANY_FIELD: list[Any] = [
    *(None, True, False, [], {}, [[]], [1], ["", ""], "", "1", "true", "\0", "é", "\ufffd", "😀", "x" * 70),
    *(0, -0.0, 1, 0.1, 1e-6, 1e-7, 0.1 + 0.2, 10**11, 1e15 - 1, 1e15, 2**53 + 1, 2**63, -(2**63), 1e300, 5e-324),
]


def near(value: Any, field: mcp_elicit.Field, draw: random.Random) -> Any:
    """A value on the edge of a rule, or a small change to this one."""
    bounds = [field.minimum, field.maximum, field.exclusive_minimum, field.exclusive_maximum, field.multiple_of]
    if isinstance(value, str):
        at = draw.randint(0, len(value))
        length = draw.choice([field.min_length or 0, field.max_length or 0]) + draw.randint(-1, 1)
        inserted = value[:at] + draw.choice("a0é😀\0\n\"\\@.: \ufffd") + value[at:]
        return draw.choice([inserted, value[:at], value.upper(), draw.choice("aé東😀") * min(length, 9000)])
    if isinstance(value, list):
        return draw.choice([value[1:], value * 2, [*value, "?"], [option.value for option in field.options or []]])
    number = float(draw.choice([value, *(bound for bound in bounds if bound is not None)]))
    step = draw.choice([-1, 1]) * draw.choice([0, 1, 0.5, 1e-6, 1e-7, math.ulp(number)])
    changed = round(number + step, draw.choice([0, 6, 7, 400]))
    return int(changed) if changed.is_integer() and draw.random() < 0.5 else changed


def mutated(content: dict[str, Any], fields: list[mcp_elicit.Field], draw: random.Random) -> dict[str, Any]:
    changed = dict(draw.sample(list(content.items()), len(content)))
    field, way = draw.choice(fields), draw.random()
    if way < 0.1:
        changed.pop(field.name, None)
    elif way < 0.15:
        changed[draw.choice([field.name.upper(), field.name + "\0", "other"])] = content.get(field.name, 1)
    elif way < 0.35 or field.name not in content:
        changed[field.name] = draw.choice(ANY_FIELD)
    else:
        changed[field.name] = near(content[field.name], field, draw)
    return changed


def as_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def outline(verdict: mcp_elicit.Verdict) -> object:
    return verdict.status, getattr(verdict, "action", None), [(each.code, each.pointer) for each in verdict.diagnostics]


class Native(unittest.TestCase):
    def test_a_value_gets_the_verdict_of_its_text(self) -> None:
        draw, statuses = random.Random(SEED), Counter[str]()
        for schema in command("generate", "schema", "--count", FORMS, "--seed", SEED).stdout.splitlines():
            form = mcp_elicit.compile(schema, closed=draw.random() < 0.2, null_is_absent=draw.random() < 0.2)
            fields = form.fields
            for answer in form.generate(count=4, seed=int(SEED)) if fields else []:
                valid = json.loads(answer.json)
                for content in valid, *(mutated(valid, fields, draw) for _ in range(10)):
                    result = {"content": content, "action": draw.choice(["accept", "accept", "decline", "Accept"])}
                    verdict = form.validate(content)
                    native = outline(verdict), outline(form.validate_result(result))
                    verdicts = form.validate_json(as_text(content)), form.validate_result_json(as_text(result))
                    text = tuple(map(outline, verdicts))
                    if native != text:
                        self.fail(f"{schema} gives {native} for {result}, but {text} for its text")
                    statuses[verdict.status] += 1
        print(f"\n{self.id()}: {dict(statuses)}")
        self.assertGreater(min(statuses["ok"], statuses["invalid"]), 5 * int(FORMS))
