"""check_symbols.py ARCHIVE: what the library imports, exports and keeps in writable memory."""

import re
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

# The mem* functions, and what a compiler adds for CPU dispatch, hardening and addressing.
ALLOWED = re.compile(
    r"mem(chr|cmp|cpy|move|set)|__mem(cpy|move|set)_chk|__stack_chk_(fail|guard)"
    r"|__cpu_(model|features2|indicator_init)|_GLOBAL_OFFSET_TABLE_"
)
ALLOWED_IN = {"double.c.o": {"strtod", "__errno_location"}}
WRITABLE = re.compile(r"\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*")


class Symbol(NamedTuple):
    member: str
    name: str
    kind: str
    section: str


def read_symbols(archive: str) -> Iterator[Symbol]:
    command = ["nm", "--print-file-name", "--format=sysv", "--quiet", archive]
    for line in subprocess.check_output(command, text=True).splitlines():
        if "|" in line:
            place, _, kind, *_, section = (column.strip() for column in line.split("|"))
            *_, member, name = place.split(":")
            yield Symbol(member, name, kind, section)


def errors(symbols: list[Symbol]) -> Iterator[str]:
    exported = {s.name for s in symbols if s.kind.isupper() and s.kind != "U"}
    if "elicit_compile" not in exported:
        yield "elicit_compile is not among the symbols"
    for member, name, kind, section in symbols:
        if kind == "U":
            if not (name in exported or ALLOWED.fullmatch(name) or name in ALLOWED_IN.get(member, ())):
                yield f"{member} imports {name}"
        elif kind.isupper() and not name.startswith("elicit_"):
            yield f"{member} exports {name}"
        if WRITABLE.match(section):
            yield f"{member} has a mutable global, {name}"


if __name__ == "__main__":
    sys.exit("\n".join(errors(list(read_symbols(sys.argv[1])))) or None)
