"""check_layers.py BUILD: the folders of src/ depend one way, and no files call each other in a circle."""

import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path("src")
# Each folder may include only itself and those before it.
CORE = ["base", "json", "report", "form", "compile", "answer", "typed", "emitted",
        "write", "message", "generate"]
# These stand on the public headers alone, and the command and the bindings on "heap" and
# "verdict" too.
OUTSIDE = ["pcre2", "heap", "verdict", "cli", "bindings", "packaging"]
SHARED_WITH_ALL = [SOURCE / name for name in ("base/revision_table.h", "report/vocabulary.h",
                                              "report/formats.def", "report/kinds.def")]
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def circles(graph: dict[str, set[str]], what: str) -> Iterator[str]:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield f"these {what} in a circle: {', '.join(error.args[1])}"


def headers(path: Path, text: str) -> Iterator[Path]:
    for name in INCLUDE.findall(text):
        places = (path.parent / name, SOURCE / path.parts[1] / name, SOURCE / name)
        if header := next((place for place in places if place.exists()), None):
            yield header.resolve().relative_to(Path.cwd())


def include_errors() -> Iterator[str]:
    command_folders: dict[str, set[str]] = {}
    for path in sorted(SOURCE.glob("*/**/*.[ch]")):
        folder = path.parts[1]
        if folder not in CORE + OUTSIDE:
            yield f"{path} is in a folder that {__file__} does not list"
            continue
        text = COMMENT.sub("", path.read_text(encoding="utf-8"))
        allowed = CORE[: CORE.index(folder) + 1] if folder in CORE else [folder, "heap", "verdict"]
        for header in headers(path, text):
            if header in SHARED_WITH_ALL:
                continue
            if header.parts[1] not in allowed:
                yield f"{path} includes {header}"
            elif folder == "cli" and header.parts[2] != path.parts[2]:
                command_folders.setdefault(path.parts[2], set()).add(header.parts[2])
        if folder != "json" and re.search("jsmn", text, re.IGNORECASE):
            yield f"{path} names jsmn, which only src/json may"
    yield from circles(command_folders, "folders of the command include each other")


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
    yield from circles(calls, "files call each other")


if __name__ == "__main__":
    sys.exit("\n".join([*include_errors(), *call_errors(Path(sys.argv[1]))]) or None)
