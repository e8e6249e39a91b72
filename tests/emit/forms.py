"""Emits many forms, and builds one program that holds them all to the library's verdicts."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

from support import PROGRAM, ROOT

HERE = Path(__file__).resolve().parent
BUILD = json.loads((Path(PROGRAM).parent / "tests/emit/build.json").read_bytes())
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow",
          "-Wcast-qual", "-Wundef", "-Werror", f"-I{ROOT}/include"]
MEMBER = re.compile(r"^    (\w+) (\w+)(\[\w+\])?; /\*", re.MULTILINE)
FLAG = re.compile(r"^    bool (has_\w+);$", re.MULTILINE)
VALUES = re.compile(r"^extern const elicit_text (\w+)\[", re.MULTILINE)


def call(*command: str | Path, stdin: bytes = b"") -> bytes:
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode != 0:
        words = " ".join(map(str, command))
        raise AssertionError(f"{words} gave {done.returncode}:\n"
                             + done.stderr.decode(errors="replace")[-6000:])
    return done.stdout


def emit(folder: Path, name: str, schema: str) -> Path:
    """Gives the C file. RE2C names the re2c that makes it."""
    call(PROGRAM, "emit", "-", "--name", name, "--out", folder, stdin=schema.encode())
    source = folder / f"{name}.c"
    call(os.environ.get("RE2C", "re2c"), "-W", "-Werror", source.with_suffix(".re"), "-o", source)
    return source


def description(name: str, header: str, schema: str) -> str:
    """The C that says where each field is, going by the header as a user would."""
    root = json.loads(schema, parse_float=str, parse_int=str)
    flags, values = iter(FLAG.findall(header)), iter(VALUES.findall(header))
    rows = []
    for field, (kind, member, elements) in zip(root["properties"], MEMBER.findall(header), strict=False):
        flag = "NO_FLAG" if field in root.get("required", []) else f"offsetof({name}, {next(flags)})"
        table = next(values) if elements or kind.startswith(f"{name}_") else "NULL"
        rows.append(f"{{MEMBER_AT({name}, {member}), {flag}, {table}}},")
    return (f"static const struct_member {name}_members[] = {{{' '.join(rows)} {{0, 0, 0, NULL}}}};\n"
            f"EMITTED_FORM({name}, {name.upper()}_ARENA_SIZE);\nDRIVEN_FORM({name});\n")


def build(folder: Path, schemas: list[str], *flags: str) -> Path:
    """One program for all the schemas, in one run of the compiler."""
    names = [f"form{i}" for i in range(len(schemas))]
    lines = ['#include "driver.h"\n']
    for name, schema in zip(names, schemas, strict=True):
        source = emit(folder, name, schema)
        header = source.with_suffix(".h").read_text(encoding="utf-8")
        lines += [f'#include "{source.name}"\n', description(name, header, schema)]
    lines.append("int main(void) {\n"
                 f"    const driven_form *forms[] = {{{', '.join(f'&{n}_driven' for n in names)}}};\n"
                 f"    return drive_forms(forms, {len(names)});\n}}\n")
    return link(folder, "".join(lines), *flags)


def link(folder: Path, program: str, *flags: str) -> Path:
    (folder / "main.c").write_text(f"{program}\n", encoding="utf-8")
    call(BUILD["cc"], *BUILD["flags"].split(), *flags, "-std=c11", *STRICT, f"-I{HERE}", f"-I{ROOT}/fuzz",
         folder / "main.c", *BUILD["libraries"], f"-Wl,-rpath,{Path(PROGRAM).parent}",
         "-o", folder / "main")
    return folder / "main"


def statuses(program: Path, answers: list[tuple[int, bytes]]) -> Counter[str]:
    """Fails unless each form's reader agrees with the library on each of its answers."""
    records = b"".join(b"%d %d\n%s" % (form, len(text), text) for form, text in answers)
    found = call(program, stdin=records).decode().split()
    assert len(found) == len(answers)
    return Counter(found)
