"""Inputs that are made to cost as much as they can, each at any size."""
from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

NULLABLE = '"@":{"type":["string","null"]}'
SLOW_PATTERN = '"type":"string","pattern":"(?:|){40}x","default":""'


@dataclass(frozen=True)
class Case:
    name: str
    status: str
    size: int  # It is run at a tenth of this too
    make: Callable[[int], tuple[str, ...]]  # The runner's action, and one or two documents


def form(*fields: str, rest: str = "") -> str:
    return f'{{"type":"object","properties":{{{",".join(fields)}}}{rest}}}'


def field(members: str) -> str:
    return form(f'"f":{{{members}}}')


def accept(members: str) -> str:
    return f'{{"action":"accept","content":{{{members}}}}}'


def each(template: str, items: Iterable[object]) -> str:
    return ",".join(template.replace("@", str(item)) for item in items)


def repeated(text: str, count: int) -> str:
    return ",".join([text] * count)


def fields_named(names: list[str]) -> tuple[str, ...]:
    required = ',"required":[' + each('"@"', names) + "]"
    return ("form", form(each('"@":{"type":"boolean"}', names), rest=required),
            accept(each('"@":true', reversed(names))))


def options_named(names: Iterable[object]) -> tuple[str, ...]:
    options = each('"@"', names)
    return ("form", field(f'"type":"array","default":[{options}],"items":{{"enum":[{options}]}}'),
            accept(f'"f":[{options}]'))


def in_string(members: str, text: str) -> tuple[str, ...]:
    return "form", field(f'"type":"string",{members}'), accept(f'"f":"{text}"')


def unasked(value: str) -> tuple[str, ...]:
    return "form", form(), accept(f'"x":{value}')


def url_request(url: str) -> tuple[str, ...]:
    return "request", f'{{"mode":"url","message":"","url":"{url}"}}'


def references(count: int, definition: str, rest: str = "") -> str:
    return form(each(f'"f@":{{"$ref":"#/$defs/d"{rest}}}', range(count)),
                rest=f',"$defs":{{"d":{{{definition}}}}}')


def asking(names: Iterable[object], schema: str) -> str:
    params = f'{{"message":"","requestedSchema":{schema}}}'
    ask = f'"@":{{"method":"elicitation/create","params":{params}}}'
    return f'{{"resultType":"input_required","inputRequests":{{{each(ask, names)}}}}}'


def retry(names: list[str]) -> tuple[str, ...]:
    responses = each('"@":{"action":"accept"}', reversed(names))
    return "retry", asking(names, form()), f'{{"inputResponses":{{{responses}}}}}'


def growing(names: list[str], keys: list[str]) -> list[Case]:
    """Within the limits, where the cost may grow with the input and no faster.

    `names` collide as they are, and `keys` with their quotes, which is how repeats are looked for.
    """
    choices = '"type":"array","items":{"const":"a"}'

    def prefixed(count: int) -> list[str]:
        return [f"{'x' * 64}{i:06}{'x' * 16}" for i in range(count)]

    return [
        Case("colliding fields", "ok", 10_000, lambda n: fields_named(names[:n])),
        Case("fields with one prefix", "ok", 5_000, lambda n: fields_named(prefixed(n))),
        Case("colliding options", "ok", 10_000, lambda n: options_named(names[:n])),
        Case("100,000 options", "ok", 100_000, lambda n: options_named(range(n))),
        Case("one option, repeated", "ok", 50_000, lambda n: options_named(["a"] * n)),
        Case("numeric options", "ok", 50_000, lambda n: (
            "form", field(f'"type":["number","null"],"enum":[{each("@.5", range(n))},null]'),
            accept('"f":0.5'))),
        Case("the densest list", "ok", 50_000, lambda n: (
            "form", field(f'"type":"number","enum":[{repeated("1", n)}]'))),
        Case("the densest fields", "bad-schema", 10_000, lambda n: (
            "form", form(each('"@":{"items":{"const":1}}', range(n))))),
        Case("titled options, rewritten", "ok", 10_000, lambda n: (
            "rewrite", field('"anyOf":[' + each('{"const":"@","x-a":1}', range(n)) + "]"))),
        Case("colliding extra members", "ok", 10_000, lambda n: (
            "form", form(), accept(each('"@":1', keys[:n])))),
        Case("extra members beside many fields", "invalid", 5_000, lambda n: (
            "form", form(each('"f@":{"type":"boolean"}', range(n))),
            accept(each('"F@":1', range(n))))),
        Case("unknown keywords", "ok", 10_000, lambda n: (
            "form", field('"type":"string",' + each('"@":1', keys[:n])))),
        Case("own keywords, rewritten", "ok", 10_000, lambda n: (
            "rewrite", field('"type":"string",' + each('"x-@":1', range(n))))),
        Case("a definition for each field", "ok", 5_000, lambda n: (
            "form", form(each('"f@":{"$ref":"#/$defs/@"}', range(n)),
                         rest=',"$defs":{' + each(f'"@":{{{choices}}}', range(n)) + "}"))),
        Case("long names with many errors", "invalid", 10_000, lambda n: (
            "form", form(f'"{"n" * n}":{{"type":"array","items":{{"enum":["a"]}}}}'),
            accept(f'"{"n" * n}":[{repeated("1", n)}]'))),
        Case("a megabyte number", "invalid", 1_000_000, lambda n: (
            "form", field(f'"type":"integer","maximum":{"9" * n},"multipleOf":7'),
            accept(f'"f":1{"0" * n}'))),
        Case("a megabyte of zeros in an exponent", "ok", 1_000_000, lambda n: (
            "form", field('"type":"number","minimum":1'), accept(f'"f":1e{"0" * n}5'))),
        Case("a megabyte exponent", "limit", 1_000_000, lambda n: (
            "form", field('"type":"number","minimum":1'), accept(f'"f":1e{"9" * n}'))),
        Case("integer bounds far out", "ok", 100_000, lambda n: (
            "form", field(f'"type":"integer","minimum":{"9" * n}e{10**15},'
                          f'"maximum":1e{10**15 + n}'))),
        Case("a chain of colons", "bad-json", 1_000_000, lambda n: unasked(
            '{"a"' + ':"a"' * n + "}")),
        Case("colons in an address", "invalid", 200_000, lambda n: in_string(
            '"format":"uri"', f'a://[{":" * n}]')),
        Case("colons in a URI", "ok", 200_000, lambda n: in_string(
            '"format":"uri"', f'a://{"b:" * n}@c')),
        Case("hyphens in a mailbox", "invalid", 200_000, lambda n: in_string(
            '"format":"email"', f'a@a{"-" * n}')),
        Case("escapes", "ok", 100_000, lambda n: in_string(
            '"minLength":1', "\\\\\\ud83d\\ude00" * n)),
        Case("white space", "ok", 500_000, lambda n: unasked(f'[{" " * n}"a"{" " * n}]')),
        Case("strings as long as the window", "ok", 2_000, lambda n: unasked(
            "[" + ",".join(f'"{"é" * (i % 200)}"' for i in range(n)) + "]")),
        Case("nesting at the limit, many times", "invalid", 1_000, lambda n: unasked(
            f'[{repeated("[" * 125 + "]" * 125, n)}]')),
        Case("unmatched closing brackets", "bad-json", 100_000, lambda n: unasked(
            f'[{repeated("[]", n)}{"]}" * n}')),
        Case("near secrets and links in a title", "ok", 10_000, lambda n: (
            "form", field(f'"type":"string","title":"{"api card http:/ aB" * n}"'))),
        Case("instructions in a description", "ok", 10_000, lambda n: (
            "form", field(f'"type":"string","description":"{"enter the api name and " * n}"'))),
        Case("groups and references in a pattern", "ok", 10_000, lambda n: (
            "form", field('"type":"string","pattern":"'
                          + "".join(rf"(?<n{i}>\\k<n{i}>" for i in range(n)) + ")" * n + '"'))),
        Case("a long query", "ok", 10_000, lambda n: url_request(
            f'https://{"a." * n}a/?{"tok=1&" * n}')),
        Case("many requests in a reply", "ok", 2_000, lambda n: retry(names[:n])),
        Case("many roots", "ok", 5_000, lambda n: (
            "request", '{"method":"roots/list"}',
            '{"roots":[' + each('{"uri":"file:///@"}', range(n)) + "]}")),
        Case("dot segments", "ok", 20_000, lambda n: (
            "scope", "file://" + "/a" * n + "\n", "file://" + "/a/b/%2e." * 2 * n)),
        Case("many roots and a long URI", "invalid", 5_000, lambda n: (
            "scope", "file:///a/b/c\n" * n, f'file:///a{"/x/.." * n}/{"b" * n}/c')),
        Case("many deep roots and a long URI", "invalid", 500, lambda n: (
            "scope", f'file://{"/a" * 65}\n' * n, "file://" + "/a" * 64 + "/b" * 10 * n)),
        Case("an error with 20,000 diagnostics", "invalid", 20_000, lambda n: (
            "error", field('"type":"array","items":{"enum":["a"]}'),
            accept(f'"f":[{repeated("1", n)}]'))),
        Case("an error about a long name and list", "invalid", 300, lambda n: (
            "error", form(f'"{"n" * 300 * n}":{{"type":"array","items":{{"enum":'
                          f'["a",{" " * 300 * n}"b"]}}}}'),
            accept(f'"{"n" * 300 * n}":[' + repeated('"c"', n) + "]"))),
        Case("many labels sent for their values", "invalid", 2_000, lambda n: (
            "form", field('"type":"array","items":{"anyOf":['
                          + each('{"const":"@","title":"t@"}', range(n)) + "]}"),
            accept('"f":[' + each('"t@"', range(n)) + "]"))),
        Case("a suggestion for each field", "ok", 1_000, lambda n: (
            "suggest", form(each(NULLABLE, range(n))))),
    ]


def bounded() -> list[Case]:
    """Past a limit or a budget at both sizes, where the cost may not grow at all."""
    long_list = '"enum":[' + each('"@"', range(10_000)) + "]"
    return [
        Case("too deep", "limit", 1_000_000, lambda n: unasked("[" * n)),
        Case("too many fields", "limit", 101_000, lambda n: (
            "form", form(each('"@":{"type":"boolean"}', range(n))))),
        Case("too many options", "limit", 10_100_000, lambda n: (
            "form", field('"enum":[' + repeated('""', n) + "]"))),
        Case("options multiplied by references", "limit", 2_000, lambda n: (
            "form", references(n, long_list))),
        Case("text multiplied by references", "limit", 5_000, lambda n: (
            "form", references(n, f'"type":"boolean","description":"{"a" * 200_000}"'))),
        Case("options multiplied by forms", "limit", 20, lambda n: (
            "retry", asking(range(n), references(60, long_list)))),
        Case("a slow pattern in each form", "ok", 30, lambda n: (
            "retry", asking(range(n), field(SLOW_PATTERN)))),
        Case("suggestions after a slow pattern", "ok", 100, lambda n: (
            "suggest", form(f'"f":{{{SLOW_PATTERN}}}', each(NULLABLE, range(n))))),
        Case("a catastrophic pattern", "unchecked", 400, lambda n: in_string(
            '"pattern":"^(a+)+$"', "a" * n + "b")),
        Case("a quadratic pattern", "unchecked", 20_000, lambda n: in_string(
            '"pattern":"[a-z]+[0-9]"', "a" * n)),
    ]


def too_long() -> Case:
    return Case("too long", "limit", 64 * 2**20, lambda n: unasked(f'"{"a" * n}"'))
