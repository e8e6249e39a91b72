"""Inputs that are made to cost the command as much as they can, each at any size."""
from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from inputs import accept, each, field, form, references, repeated


@dataclass(frozen=True)
class Command:
    name: str
    arguments: str
    prints: str  # A part of its output
    size: int  # Instructions are counted at this size, and at a tenth of it
    capped_size: int  # Memory is capped at this size
    make: Callable[[int], dict[str, str]]  # Files by name; "stdin" is standard input
    exit: int = 0


def hidden_options(fields: int) -> dict[str, str]:
    """Each field has 1,000 options, and each option a warning."""
    options = each('"\\u202e@"', range(1_000))
    return {"form": references(fields, f'"type":"string","enum":[{options}]'),
            "stdin": ":cancel\n"}


def multiplying() -> list[Command]:
    def choices(items: str, rest: str = "") -> str:
        return field(f'"type":"array","items":{{{items}}}{rest}')

    return [
        Command("lint, with allowed warnings", "lint --tolerant --allow hidden-text form", "ok",
                50, 1_000, hidden_options),
        Command("ask, with many warnings", "ask form", "cancel", 20, 1_000, hidden_options),
        Command("ask, with a title in a default", "ask form", "accept", 5_000, 5_000, lambda n: {
            "form": choices(f'"anyOf":[{{"const":"a","title":"{"t" * n}"}}]',
                            ',"default":[' + repeated('"a"', n) + "]"),
            "stdin": "\ny\n"}),
        Command("ask, choosing every option", "ask form", "accept", 3_000, 3_000, lambda n: {
            "form": choices('"enum":[' + each('"o@"', range(n)) + "]"),
            "stdin": each("O@", range(n)) + "\ny\n"}),
        Command("generate, with a long bound", "generate answer --count 3 form", "{",
                5_000, 5_000, lambda n: {
                    "form": field(f'"type":"number","enum":[{each("@", range(n))}],'
                                  f'"maximum":-0.{"1" * n},"multipleOf":1.{"0" * n}')}),
    ]


def large() -> list[Command]:
    """Near the limit of 64 MiB, where only memory is capped. Their sizes are in megabytes."""
    return [
        # The arenas that always suffice for these two documents would take 4.7 GB.
        Command("check, with two large documents", "check form answer", "accepted", 0, 42,
                lambda n: {"form": field(f'"type":"string","x-a":"{"a" * n * 10**6}"'),
                           "answer": accept(f'"f":"{"a" * 60 * 10**6}"')}),
        Command("fix, indented past the limit", "fix form", '"x-a":[[[', 0, 70, lambda n: {
            "form": form(rest=f',"x-a":{"[" * 100}{repeated("1", n * 5_000)}{"]" * 100}')}),
        Command("fix, escaped past the limit", "fix form", "over the limit", 0, 12, lambda n: {
            "form": form(rest=',"x-a":"' + "\x7f" * n * 10**6 + '"')}, exit=1),
    ]
