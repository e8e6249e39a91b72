"""check_excerpts.py PAGE...: the code that the pages show comes from the files that they name.

A fence of C or C++ must follow a line `<!-- from docs/examples/NAME.c -->`; any other fence may.
Its lines must stand in that file, in order and together, apart from indentation and blank lines.
A line of `...` or `/* ... */` skips ahead.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FENCE = re.compile(
    r"^(?:[ ]*<!-- from (?P<source>\S+) -->\n\s*?)?"
    r"^[ ]*```(?P<language>\S*)\n(?P<code>.*?)^[ ]*```$",
    re.MULTILINE | re.DOTALL,
)
GAP = re.compile(r"^(?:\.\.\.|/\* \.\.\. \*/)\n", re.MULTILINE)
COMPILED = {"c", "cpp", "c++"}


def bare(code: str) -> str:
    return "".join(f"{line.strip()}\n" for line in code.splitlines() if line.strip())


def fault(language: str, code: str, source: str | None) -> str | None:
    if source is None:
        return "no <!-- from FILE --> before this code" if language in COMPILED else None
    if not Path(source).is_file():
        return f"there is no file {source}"
    rest = "\n" + bare(Path(source).read_text(encoding="utf-8"))
    for run in GAP.split(bare(code)):
        _, found, after = rest.partition("\n" + run)
        if not found:
            return f"{source} does not have the lines that start at {run.splitlines()[0]!r}"
        rest = "\n" + after
    return None


def faults(page: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    for fence in FENCE.finditer(text):
        if why := fault(fence["language"], fence["code"], fence["source"]):
            line = text.count("\n", 0, fence.start()) + 1
            yield f"{page}:{line}: {why}"


if __name__ == "__main__":
    sys.exit("\n".join(why for page in sys.argv[1:] for why in faults(Path(page))) or None)
