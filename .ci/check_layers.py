"""check_layers.py BUILD: the folders of src/ depend one way, and no files call each other in a circle."""

import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path("src")
# Each folder may include only itself and those before it.
CORE = ["base", "json", "report", "form", "compile", "answer", "typed", "write", "message", "generate"]
# These stand on the public headers alone.
OUTSIDE = ["pcre2", "cli", "bindings", "packaging"]
INCLUDE = re.compile(r'^#include "(?:\.\./)*(\w+)/', re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def include_errors() -> Iterator[str]:
    for path in sorted(SOURCE.glob("*/**/*.[ch]")):
        folder = path.parts[1]
        if folder not in CORE + OUTSIDE:
            yield f"{path} is in a folder that {__file__} does not list"
            continue
        text = COMMENT.sub("", path.read_text(encoding="utf-8"))
        allowed = CORE[: CORE.index(folder) + 1] if folder in CORE else [folder]
        for included in INCLUDE.findall(text):
            if included in CORE + OUTSIDE and included not in allowed:
                yield f"{path} includes from {included}/"
        if folder != "json" and re.search("jsmn", text, re.IGNORECASE):
            yield f"{path} names jsmn, which only src/json may"


def symbols(path: Path, *flags: str) -> list[str]:
    command = ["nm", "--format=just-symbols", "--quiet", *flags, str(path)]
    return subprocess.check_output(command, text=True).split()


def call_errors(build: Path) -> Iterator[str]:
    objects: dict[str, Path] = {}
    for path in (build / SOURCE).rglob("*.c.o"):
        source = re.sub(r"CMakeFiles/[^/]+/", "", path.relative_to(build).as_posix())[:-2]
        if Path(source).exists():
            objects[source] = path
    if not objects:
        yield f"there is no object file in {build}"
    homes = {name: source for source, path in objects.items()
             for name in symbols(path, "--defined-only", "--extern-only")}
    calls = {source: {homes[name] for name in symbols(path, "--undefined-only") if name in homes}
             for source, path in objects.items()}
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        yield f"these call each other in a circle: {', '.join(error.args[1])}"


if __name__ == "__main__":
    sys.exit("\n".join([*include_errors(), *call_errors(Path(sys.argv[1]))]) or None)
