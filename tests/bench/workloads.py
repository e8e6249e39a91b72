#!/usr/bin/env python3
"""Write the benchmark's four workloads, the same for the same seed.

Each is a folder with schema.json, content.jsonl (valid answers) and invalid.jsonl (answers that
break one rule each).
"""
from __future__ import annotations

import argparse
import datetime
import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SHORT = "a an we no so up if do my us go of our was and can you all but its".split()
LONG = """train ticket north coach seats delay route board fares night gate trip late town
station luggage harbour journey arrival morning weather transfer platform
booking refund window travel return bridge island season driver airport ferry museum garden
passenger timetable departure connection with from then""".split()
ACCENTED = ["Málaga", "Köln", "fjörd", "Liège"]
FOREIGN = [*ACCENTED, "東京駅", "вокзал", "£15", "…", "🚆", "Ω"]
ESCAPED = ['"express"', '"local"', '"direct"', "D:\\maps"]
DOMAINS = ["example.org", "rail.example.com", "post.example.net"]
MALFORMED = {"email": "nobody.example.org", "uri": "two words", "date": "2031-04-31",
             "date-time": "2031-04-01T24:30:00Z"}

OPTIONAL_IS_GIVEN = 0.85
OUT_OF_ORDER = 0.1
ABSENT = object()


@dataclass(frozen=True)
class Field:
    rules: Json
    sample: Callable[[], object]
    options: list[str] = field(default_factory=list)
    required: bool = True

    def optional(self) -> Field:
        return replace(self, required=False)

    def wrong_values(self) -> Iterator[object]:
        """Values that each break one of the field's rules."""
        rules, kind = self.rules, self.rules["type"]
        if self.required:
            yield ABSENT
        if kind == "boolean":
            yield from ("yes", None)
        elif kind in ("integer", "number"):
            yield from (rules["minimum"] - 1, rules["maximum"] + 1)
            if kind == "integer":
                yield rules["maximum"] - 0.5
        elif kind == "array":
            yield from ([], self.options[-rules["maxItems"] - 1:], [self.options[-1], "other"])
        elif self.options:
            yield self.options[-1] + "z"
        elif "format" in rules:
            yield MALFORMED[rules["format"]]
        else:
            yield from ("ö" * (rules["minLength"] - 1), "z" * (rules["maxLength"] + 1), 7)


Form = dict[str, Field]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def pick(self, pool: list[str], fewest: int, most: int) -> list[str]:
        return self.random.choices(pool, k=self.random.randint(fewest, most))

    def phrase(self, fewest: int, most: int) -> str:
        return " ".join(self.pick(SHORT + LONG, fewest, most))

    def slugs(self, count: int, joiner: str = "-") -> list[str]:
        """Distinct names: of one word in a short list, of two in a long one."""
        if count <= 12:
            return self.random.sample(LONG, count)
        return self.random.sample([a + joiner + b for a in LONG for b in LONG], count)

    def essay(self) -> str:
        """About 4 KB. One word in 30 has an escape or is not ASCII, and one in 40 ends a line."""
        words = self.pick(SHORT + LONG, 640, 760)
        for index in self.random.sample(range(len(words)), len(words) // 30):
            words[index] = self.random.choice(FOREIGN + ESCAPED)
        gaps = self.random.choices([" ", ", ", ".\n", "\t"], [92, 5.2, 2.5, 0.3], k=len(words))
        return "".join(word + gap for word, gap in zip(words, gaps, strict=True))

    def in_format(self, name: str) -> str:
        choose = self.random.choice
        if name == "email":
            return choose("._+").join(self.pick(LONG, 2, 2)) + "@" + choose(DOMAINS)
        if name == "uri":
            query = "?car=208" if self.random.random() < 1 / 3 else ""
            return "/".join(["https:/", choose(DOMAINS), *self.pick(LONG, 1, 2)]) + query
        since = datetime.timedelta(seconds=self.random.randrange(80 * 365 * 86400))
        moment = datetime.datetime(1955, 1, 1) + since
        if name == "date":
            return moment.date().isoformat()
        fraction = ".125" if self.random.random() < 1 / 3 else ""
        return moment.isoformat() + fraction + choose(["Z", choose(["+09:00", "-03:30"])])

    def string(self, shortest: int, longest: int, sample: Callable[[], str]) -> Field:
        return Field({"type": "string", "minLength": shortest, "maxLength": longest}, sample)

    def formatted(self, name: str) -> Field:
        return Field({"type": "string", "format": name}, lambda: self.in_format(name))

    def flag(self) -> Field:
        return Field({"type": "boolean"}, lambda: self.random.choice([True, False]))

    def bounded(self, kind: str, least: int, most: int) -> Field:
        def sample() -> float:
            if kind == "integer":
                return self.random.randint(least, most)
            return round(self.random.uniform(least, most), self.random.choice([1, 2, 3]))
        return Field({"type": kind, "minimum": least, "maximum": most}, sample)

    def one_of(self, options: list[str], keyword: str = "enum") -> Field:
        return Field({"type": "string", **listing(options, keyword)},
                     lambda: self.random.choice(options), options)

    def some_of(self, options: list[str], most: int, keyword: str = "enum") -> Field:
        items = {**({"type": "string"} if keyword == "enum" else {}), **listing(options, keyword)}
        return Field({"type": "array", "minItems": 1, "maxItems": most, "items": items},
                     lambda: self.random.sample(options, self.random.randint(1, most)), options)

    def confirm(self) -> Form:
        classes = "economy business first sleeper couchette standard premium bike".split()
        return {"purchased": self.flag(), "travel_tier": self.one_of(classes)}

    def contact(self) -> Form:
        def person() -> str:
            return " ".join(self.pick(LONG + ACCENTED, 1, 1) + self.pick(LONG, 1, 1)).title()
        channels = ["call", "letter", "mobile-push", "voice-mail"]
        return {
            "rider": self.string(2, 100, person),
            "mail": self.formatted("email"),
            "valid_from": self.formatted("date"),
            "bags": self.bounded("integer", 10, 110).optional(),
            "reminder_channel": self.one_of(channels, "oneOf"),
            "carrier": self.string(2, 80, lambda: " ".join(self.pick(LONG, 2, 4)).title()).optional(),
        }

    def wide(self) -> Form:
        fields = [
            *[self.string(2, 120, lambda: self.phrase(2, 6)), self.flag()] * 6,
            *map(self.formatted, list(MALFORMED) * 2),
            *(self.bounded("integer", *ends)
              for ends in [(0, 12), (1, 50000), (-120, 120), (0, 999999)]),
            *(self.bounded("number", *ends) for ends in [(0, 1), (-80, 80), (0, 9000)]),
            *(self.one_of(self.slugs(count)) for count in [3, 5, 12, 50, 200]),
            *(self.one_of(self.slugs(count), "oneOf") for count in [4, 8, 30]),
            *(self.some_of(self.slugs(count), most) for count, most in [(8, 4), (40, 5), (200, 6)]),
            *(self.some_of(self.slugs(count), most, "anyOf") for count, most in [(6, 3), (20, 4)]),
        ]
        self.random.shuffle(fields)
        fields[::2] = [each.optional() for each in fields[::2]]
        self.random.shuffle(fields)
        return dict(zip(self.slugs(len(fields), "_"), fields, strict=True))

    def text(self) -> Form:
        return {
            "topic": self.string(3, 200, lambda: self.phrase(4, 9)),
            "priority": self.one_of(["none", "minor", "major", "blocker"]).optional(),
            "explanation": self.string(10, 8000, self.essay),
        }

    def schema(self, form: Form) -> Json:
        def describe(name: str, rules: Json) -> Json:
            return {"type": rules["type"], "title": title(name),
                    "description": self.phrase(4, 8).capitalize()} | rules
        return {"type": "object",
                "properties": {name: describe(name, each.rules) for name, each in form.items()},
                "required": [name for name, each in form.items() if each.required]}

    def answer(self, form: Form) -> Json:
        members = [(name, each.sample()) for name, each in form.items()
                   if each.required or self.random.random() < OPTIONAL_IS_GIVEN]
        if self.random.random() < OUT_OF_ORDER:
            self.random.shuffle(members)
        return dict(members)

    def invalid_answers(self, form: Form, count: int) -> Iterator[Json]:
        wrong = [(name, value) for name, each in form.items() for value in each.wrong_values()]
        self.random.shuffle(wrong)
        for index in range(count):
            broken = self.answer(form) | dict([wrong[index % len(wrong)]])
            yield {name: value for name, value in broken.items() if value is not ABSENT}


def title(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").title()


def listing(options: list[str], keyword: str) -> Json:
    if keyword == "enum":
        return {keyword: options}
    return {keyword: [{"const": option, "title": title(option)} for option in options]}


def compact(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def write_workloads(root: Path, answers: int = 1000, seed: int = 0) -> None:
    generator = Generator(seed)
    forms = {"confirm": generator.confirm(), "contact": generator.contact(),
             "wide": generator.wide(), "text": generator.text()}
    for name, form in forms.items():
        files = {"schema.json": [generator.schema(form)],
                 "content.jsonl": [generator.answer(form) for _ in range(answers)],
                 "invalid.jsonl": list(generator.invalid_answers(form, answers))}
        (root / name).mkdir(parents=True, exist_ok=True)
        for file, documents in files.items():
            (root / name / file).write_bytes("".join(compact(d) + "\n" for d in documents).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--answers", type=int, default=1000, help="in each file (default: 1000)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    write_workloads(arguments.folder, arguments.answers, arguments.seed)


if __name__ == "__main__":
    main()
