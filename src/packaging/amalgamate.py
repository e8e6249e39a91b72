"""Joins the core library and jsmn into elicit.c and elicit.h, and the C++ headers into elicit.hpp.

Around elicit.c it then lays out an ESP-IDF component and a Zephyr module.
"""

import argparse
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PUBLIC = [
    ROOT / "include/elicit" / f"{name}.h"
    for name in ("elicit", "form", "message", "write", "json", "generate", "emitted")
]
CPP = ROOT / "include/elicit/elicit.hpp"
FRAMEWORKS = ("esp-idf", "zephyr")
NEEDS_STRTOD = ROOT / "src/typed/double.c"
IF_STRTOD = """#ifndef ELICIT_HAS_STRTOD
#define ELICIT_HAS_STRTOD __STDC_HOSTED__
#endif
#if ELICIT_HAS_STRTOD"""
UNUSED_HELPERS = """
/* No one target uses every inline function of the private headers, which clang minds here. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
"""
AROUND_JSMN = (
    """#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif""",
    """#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif""",
)

INCLUDE = re.compile(r'\s*#\s*include\s*(?:"(?P<private>[^"]+)"|<(?P<system>[^>]+)>)')
CONDITIONAL = re.compile(r"\s*#\s*(?:(?P<opens>if)|endif)")
GUARD = re.compile(r"^#ifndef (\w+_H(?:PP)?)\n#define \1$", re.MULTILINE)


class Joiner:
    """Puts each header's text where it is first included for certain, that is, outside any #if."""

    def __init__(self, jsmn: Path) -> None:
        self.jsmn = jsmn
        self.done: set[Path] = set()

    def find(self, include: re.Match[str], beside: Path) -> Path | None:
        """The file that an #include names; None for a header of the C library or the compiler."""
        name = include["private"] or include["system"]
        if name == "jsmn.h":
            return self.jsmn
        if include["system"] and not name.startswith("elicit/"):
            return None
        for folder in (beside.parent, ROOT / "src", ROOT / "gen", ROOT / "include"):
            if (folder / name).is_file():
                return (folder / name).resolve()
        raise SystemExit(f"{beside}: cannot find {name}")

    def banner(self, path: Path) -> str:
        return f"/* ======== {'jsmn.h' if path == self.jsmn else path.relative_to(ROOT).as_posix()} */"

    def lines(self, path: Path, certain: bool = True) -> Iterator[str]:
        text = path.read_text(encoding="utf-8")
        if path == self.jsmn:
            text = text.join(f"{pragmas}\n" for pragmas in AROUND_JSMN)
        # An X-macro table means something else each time that it is included.
        if certain and path.suffix != ".def":
            self.done.add(path)
        depth = -1 if GUARD.search(text) else 0
        yield self.banner(path)
        for line in text.splitlines():
            if conditional := CONDITIONAL.match(line):
                depth += 1 if conditional["opens"] else -1
            include = INCLUDE.match(line)
            header = self.find(include, path) if include else None
            if header is None:
                yield line
            elif header not in self.done:
                yield from self.lines(header, certain and depth <= 0)
                yield self.banner(path)

    def header(self) -> Iterator[str]:
        for path in PUBLIC:
            yield from self.lines(path)

    def cpp_header(self) -> Iterator[str]:
        yield '#include "elicit.h"'
        yield from self.lines(CPP)

    def source(self, sources: list[Path]) -> Iterator[str]:
        yield '#include "elicit.h"'
        yield UNUSED_HELPERS
        for path in sources:
            if path == NEEDS_STRTOD:
                yield from (IF_STRTOD, *self.lines(path, certain=False), "#endif")
            else:
                yield from self.lines(path)


def write(path: Path, version: str, lines: Iterator[str]) -> None:
    licence = (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    notice = [f"/* libelicit {version}, joined by `make dist`. Edit its sources, not this file."]
    notice += [f" * {line}".rstrip() for line in ("", *licence)] + [" */"]
    path.write_text("".join(f"{line}\n" for line in (*notice, *lines)), encoding="utf-8")


def lay_out(framework: str, output: Path, version: str) -> None:
    """Writes FRAMEWORK/elicit, with the usual headers, so that <elicit/form.h> and the rest work."""
    folder = output / framework / "elicit"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "src/packaging" / framework, folder)
    for template in list(folder.rglob("*.in")):
        text = template.read_text(encoding="utf-8").replace("@PROJECT_VERSION@", version)
        template.with_suffix("").write_text(text, encoding="utf-8")
        template.unlink()
    shutil.copytree(ROOT / "include", folder / "include", ignore=shutil.ignore_patterns("pcre2.h"))
    shutil.copy(ROOT / "LICENSE", folder)
    (folder / "src").mkdir()
    for name in ("elicit.c", "elicit.h"):
        shutil.copy(output / name, folder / "src")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jsmn", type=Path, required=True, help="the path of jsmn.h")
    parser.add_argument("--version", required=True)
    parser.add_argument("--output", type=Path, required=True, help="the folder to write to")
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    joiner = Joiner(arguments.jsmn)
    sources = [path.resolve() for path in arguments.sources]
    write(arguments.output / "elicit.h", arguments.version, joiner.header())
    write(arguments.output / "elicit.c", arguments.version, joiner.source(sources))
    write(arguments.output / "elicit.hpp", arguments.version, joiner.cpp_header())
    for framework in FRAMEWORKS:
        lay_out(framework, arguments.output, arguments.version)


if __name__ == "__main__":
    main()
