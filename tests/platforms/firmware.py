"""Builds the amalgamation for a Cortex-M4, runs it, and checks the table in docs/reference/building.md.

It needs `make all dist`.
"""

import argparse
import re
import struct
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import emitted_forms
import thermostat
from stack_depth import Chain, Stack, read_graph, total

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCE = ROOT / "build/dist/elicit.c"
OUT = ROOT / "build/firmware"
CONSUMER = ROOT / "tests/package/consumer.c"
PAGE = ROOT / "docs/reference/building.md"

GCC = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-Os", "-g", "-std=c11", "-ffreestanding"]
COMPILE = ["-Wall", "-Wextra", "-Werror", "-ffunction-sections", "-fdata-sections"]
LINK = ["-nostdlib", "-Wl,--gc-sections", "-Wl,-Ttext=0x8000000"]
LIBRARIES = ["-lc_nano", "-lgcc"]

CORE = "Compile and validate"
CORE_CALLS = ["arena_init", "report_init", "compile", "validate", "validate_result"]
STACK_BUDGET = 1536
SMALL = "With `ELICIT_SMALL`: compile and validate"
SMALL_WITH_ERROR = "The same, and `elicit_build_error`"
SMALL_FLASH_BUDGET = 32 * 1024
TOLERANCE = 0.03
DETAILS = {"first": CORE, "small": SMALL, "server": thermostat.LABEL}

# What compiling and validating must not bring along.
OPTIONAL_SOURCES = ("src/message/", "src/generate/")
SENTENCE = re.compile(rb"[A-Za-z]{2,} [a-z]+ [a-z]{2,}[ -~]*")


class Symbol(NamedTuple):
    address: int
    size: int
    name: str
    line: int | None  # In the amalgamation


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=OUT).stdout


class Image:
    """The library linked for the sake of `roots`, with all else collected as garbage."""

    def __init__(self, name: str, roots: list[str], objects: tuple[str | Path, ...] = (),
                 library: str = "elicit.o") -> None:
        self.path = OUT / f"{name}.elf"
        kept = [f"-Wl,--require-defined={root}" for root in roots]
        entry = [] if roots == ["main"] else [f"-Wl,--entry={roots[0]}"]
        run(*GCC, *LINK, *kept, *entry, *objects, library, *LIBRARIES, "-o", self.path)
        run("arm-none-eabi-objcopy", "-O", "binary", self.path, f"{name}.bin")
        self.flash = (OUT / f"{name}.bin").read_bytes()
        self.symbols = self.read_symbols()
        self.chain = self.deepest_chain(roots, (library, *objects))

    def read_symbols(self) -> list[Symbol]:
        listing = run("arm-none-eabi-nm", "--print-size", "--line-numbers", self.path)
        rows = re.findall(r"^(\w{8}) (\w{8}) \w (\S+)(?:\t.*/elicit\.c:(\d+))?", listing, re.MULTILINE)
        return [Symbol(int(a, 16), int(s, 16), n, int(at) if at else None) for a, s, n, at in rows]

    def deepest_chain(self, roots: list[str], objects: tuple[str | Path, ...]) -> Chain:
        graphs = [OUT / Path(each).with_suffix(".ci") for each in objects]
        graph = "".join(path.read_text(encoding="utf-8") for path in graphs if path.exists())
        functions = read_graph(graph, run("arm-none-eabi-objdump", "-d", self.path))
        words = set(struct.unpack_from(f"<{len(self.flash) // 4}I", self.flash))
        # A pointer to a Thumb function is its address with the lowest bit set.
        pointed_to = {s.name for s in self.symbols if s.name in functions and s.address | 1 in words}
        stack = Stack(functions, pointed_to)
        return max((stack.deepest(root) for root in roots), key=total)


def compile_libraries() -> None:
    def build(options: list[str]) -> str:
        return run(*GCC, *COMPILE, "-fcallgraph-info=su", "-c", SOURCE, *options)

    with ThreadPoolExecutor() as pool:
        list(pool.map(build, (["-o", "elicit.o"], ["-o", "small.o", "-DELICIT_SMALL"])))


def declared(*headers: str) -> list[str]:
    text = "".join((ROOT / f"include/elicit/{h}.h").read_text(encoding="utf-8") for h in headers)
    names = re.findall(r"^ELICIT_API [^;(]*?(elicit_\w+)[(;]", text, re.MULTILINE)
    return [name for name in names if name != "elicit_value_double"]


def link_rows() -> dict[str, Image]:
    core = [f"elicit_{call}" for call in CORE_CALLS]
    rows = {
        CORE: core,
        "The same, and `elicit_describe`": [*core, "elicit_describe"],
        "The same, and `form.h`": [*core, "elicit_describe", *declared("form")],
        "The same, and `message.h`": [*core, "elicit_describe", *declared("form", "message")],
        "The whole library": declared("elicit", "form", "message", "write", "json", "generate",
                                      "emitted"),
    }
    return {label: Image(f"row{i}", roots) for i, (label, roots) in enumerate(rows.items())}


def link_small_rows() -> dict[str, Image]:
    core = [f"elicit_{call}" for call in CORE_CALLS]
    rows = {SMALL: core, SMALL_WITH_ERROR: [*core, "elicit_build_error"]}
    return {label: Image(f"small{i}", roots, library="small.o")
            for i, (label, roots) in enumerate(rows.items())}


def source_files() -> list[str]:
    """For each line of the amalgamation, from 1, the file that it came from."""
    files = [""]
    for line in SOURCE.read_text(encoding="utf-8").split("\n"):
        banner = re.fullmatch(r"/\* =+ (\S+) \*/", line)
        files.append(banner[1] if banner else files[-1])
    return files


def core_faults(core: Image) -> Iterator[str]:
    if total(core.chain) > STACK_BUDGET:
        yield f"{CORE}: {total(core.chain)} bytes of stack are over the budget of {STACK_BUDGET}"
    files = source_files()
    # gcc folds equal constants into one, which may then bear the line of any of them.
    names_at = Counter(symbol.address for symbol in core.symbols)
    for symbol in core.symbols:
        file = files[symbol.line or 0]
        if names_at[symbol.address] == 1 and file.startswith(OPTIONAL_SOURCES):
            yield f"{CORE} links {symbol.name} of {file}"
    yield from text_faults(CORE, core)


def text_faults(label: str, image: Image) -> Iterator[str]:
    if sentences := SENTENCE.findall(image.flash):
        yield f"{label} links {len(sentences)} pieces of message text, such as {sentences[0]!r}"


def small_faults(small: Image) -> Iterator[str]:
    if len(small.flash) >= SMALL_FLASH_BUDGET:
        yield f"{SMALL}: {len(small.flash)} bytes of flash are not under {SMALL_FLASH_BUDGET}"
    calls = ["elicit_describe", "elicit_problem_describe", "elicit_explain", "elicit_build_error"]
    yield from text_faults("ELICIT_SMALL", Image("small_texts", calls, library="small.o"))
    yield from run_faults(CONSUMER, library="small.o")


def import_faults(library: str) -> Iterator[str]:
    for name in run("arm-none-eabi-nm", "--undefined-only", "--just-symbols", library).split():
        if not re.fullmatch(r"mem(chr|cmp|cpy|move|set)|__aeabi_u?ldivmod|__\w+[sd]i2", name):
            yield f"The freestanding library imports {name}"


def compile_beside(source: str | Path) -> str:
    """Compiles a file that uses the amalgamation, and gives its object."""
    run(*GCC, *COMPILE, "-fcallgraph-info=su", "-DAMALGAMATED", "-DELICIT_AMALGAMATED",
        f"-I{SOURCE.parent}", "-c", source)
    return f"{Path(source).stem}.o"


def link_emitted_rows() -> dict[str, Image]:
    emitted_forms.write_sources(OUT)
    return {form.label: Image(form.name, [f"{form.name}_read", "elicit_arena_init", "elicit_report_init"],
                              (compile_beside(f"{form.name}.c"),))
            for form in emitted_forms.FORMS}


def emitted_faults(rows: dict[str, Image]) -> Iterator[str]:
    for form in emitted_forms.FORMS:
        image = rows[form.label]
        if len(image.flash) > form.flash_budget or total(image.chain) > emitted_forms.STACK_BUDGET:
            yield (f"{form.label} is over its budget of {form.flash_budget} bytes of flash and "
                   f"{emitted_forms.STACK_BUDGET} of stack")
        yield from run_faults(OUT / f"{form.name}_main.c", f"{form.name}.o")


def link_server() -> Image:
    sources = thermostat.write_sources(OUT)
    run(*GCC, *COMPILE, "-fcallgraph-info=su", f"-I{ROOT}/include", "-I.", "-c", *sources)
    objects: tuple[str | Path, ...] = (HERE / "start.S", HERE / "serial.S", *(f"{source.stem}.o" for source in sources))
    return Image("thermostat", ["main"], objects, "small.o")


def server_faults(server: Image) -> Iterator[str]:
    if len(server.flash) >= thermostat.FLASH_BUDGET:
        yield f"{thermostat.LABEL}: {len(server.flash)} bytes of flash are not under {thermostat.FLASH_BUDGET}"
    result = emulate(server, thermostat.INPUT)
    yield from result_faults("the example server", server, result)
    if not thermostat.is_right(result.stderr):
        yield f"The example server answers wrongly:\n{result.stderr.decode()}"


def emulate(image: Image, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # qemu-user cannot start an M-profile core, so an A-profile one runs the same Thumb-2 code.
    return subprocess.run(["qemu-arm", image.path], input=stdin, capture_output=True, check=False)


def result_faults(what: str, image: Image, result: subprocess.CompletedProcess[bytes]) -> Iterator[str]:
    used = len(result.stdout.lstrip(b"\0"))
    print(f"A run of {what} used {used} bytes of stack; its bound is {total(image.chain)}.")
    if result.returncode != 0:
        yield f"A run of {what} exits with {result.returncode}: {result.stderr.decode()}"
    if not 0 < used <= total(image.chain):
        yield "The measured stack contradicts the bound"


def run_faults(program: Path, *objects: str, library: str = "elicit.o") -> Iterator[str]:
    image = Image(program.stem, ["main"], (HERE / "start.S", compile_beside(program), *objects), library)
    yield from result_faults(f"{program.name} on {library}", image, emulate(image))


def row_pattern(label: str) -> re.Pattern[str]:
    return re.compile(rf"^\| {re.escape(label)} \| ([\d,]+) \| ([\d,]+) \|$", re.MULTILINE)


def row_text(label: str, image: Image) -> str:
    return f"| {label} | {len(image.flash):,} | {total(image.chain):,} |"


def table_faults(rows: dict[str, Image]) -> Iterator[str]:
    page = PAGE.read_text(encoding="utf-8")
    for label, image in rows.items():
        row = row_pattern(label).search(page)
        published = [int(figure.replace(",", "")) for figure in row.groups()] if row else [0, 0]
        measured = [len(image.flash), total(image.chain)]
        if any(abs(p - m) > TOLERANCE * m for p, m in zip(published, measured, strict=True)):
            yield f"{PAGE.name} is out of date on '{label}': run `make footprint`"


def update_table(rows: dict[str, Image]) -> None:
    page = PAGE.read_text(encoding="utf-8")
    for label, image in rows.items():
        page = row_pattern(label).sub(row_text(label, image), page)
    PAGE.write_text(page, encoding="utf-8")


def print_detail(core: Image) -> None:
    """Where a row's bytes are, for whoever has to shrink it."""
    print("Deepest calls:", " > ".join(f"{name} {frame}" for name, frame in core.chain))
    files = source_files()
    by_file: defaultdict[str, list[Symbol]] = defaultdict(list)
    for symbol in sorted(core.symbols, key=lambda symbol: -symbol.size):
        by_file[files[symbol.line] if symbol.line else "libc, libgcc, tables"].append(symbol)
    sizes = Counter({file: sum(s.size for s in symbols) for file, symbols in by_file.items()})
    for file, size in sizes.most_common():
        print(f"{size:6} {file}:", ", ".join(f"{s.name} {s.size}" for s in by_file[file]))


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write the figures into the table")
    parser.add_argument("--detail", nargs="?", const="first", choices=DETAILS,
                        help="list the first row, that of ELICIT_SMALL or that of the server, by function")
    arguments = parser.parse_args()

    OUT.mkdir(exist_ok=True)
    compile_libraries()
    rows = link_rows() | link_small_rows() | link_emitted_rows() | {thermostat.LABEL: link_server()}
    print("\n".join(row_text(label, image) for label, image in rows.items()))
    if arguments.detail:
        print_detail(rows[DETAILS[arguments.detail]])
    if arguments.update:
        update_table(rows)
    faults = [*import_faults("elicit.o"), *import_faults("small.o"), *core_faults(rows[CORE]),
              *small_faults(rows[SMALL]), *emitted_faults(rows), *run_faults(CONSUMER),
              *server_faults(rows[thermostat.LABEL]), *table_faults(rows)]
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main())
