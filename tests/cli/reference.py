"""Turns the command's help into the reference of its flags and into its manual page, so that the three agree."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from support import run

ORIGIN = "This page is made from `mcp-elicit --help`"
ROW = re.compile(r"^  (-\S+(?: \S+(?=  ))?|\S+) +(.*(?:\n {8,}.*)*)", re.MULTILINE)
CODE_WORDS = re.compile(r"(?<!\w)'([^']+)'(?!\w)|(?<![\w-])(--[a-z][a-z-]*|\$\{\w+\})")


@dataclass(frozen=True)
class Block:
    """A paragraph of a help: its lines of usage, a table under a heading, or prose."""

    usages: list[str]
    heading: str
    rows: list[tuple[str, str]]
    prose: str


def blocks(*arguments: str) -> list[Block]:
    found = []
    for paragraph in run(*arguments).out.strip().split("\n\n"):
        heading, _, rest = paragraph.partition("\n")
        if paragraph.startswith("Usage: "):
            found.append(Block([line[len("Usage: ") :] for line in paragraph.split("\n")], "", [], ""))
        elif rest.startswith("  "):
            rows = [(name, " ".join(meaning.split())) for name, meaning in ROW.findall(rest)]
            assert len(rows) == len(re.findall(r"(?m)^  \S", rest)), rest
            found.append(Block([], heading.removesuffix(":"), rows, ""))
        else:
            found.append(Block([], "", [], " ".join(paragraph.split())))
    return found


def commands() -> list[str]:
    return [name for block in blocks("--help") if block.heading == "Commands" for name, _ in block.rows]


def marked(text: str) -> str:
    return CODE_WORDS.sub(lambda words: f"`{words[1] or words[2]}`", text)


def markdown_of(block: Block) -> str:
    if block.usages:
        return "\n".join(["```text", *block.usages, "```"])
    if not block.rows:
        return marked(block.prose)
    link = "[`{0}`](#{0})" if block.heading == "Commands" else "`{0}`"
    rows = [[link.format(name), marked(meaning)] for name, meaning in block.rows]
    lines = [[block.heading.removesuffix("s"), "Meaning"], ["---", "---"], *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def markdown() -> str:
    parts = ["# Commands and flags", f"<!-- {ORIGIN}. -->", *map(markdown_of, blocks("--help"))]
    for command in commands():
        parts += [f"## {command}", *map(markdown_of, blocks(command, "--help"))]
    return "\n\n".join(parts) + "\n"


def escaped(text: str) -> str:
    return "\\&" * text.startswith((".", "'")) + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def roff_of(block: Block) -> str:
    if block.usages:
        return "\n".join([".PP", ".nf", *(f"\\fB{escaped(usage)}\\fR" for usage in block.usages), ".fi"])
    rows = [f".TP\n\\fB{escaped(name)}\\fR\n{escaped(meaning)}" for name, meaning in block.rows]
    return "\n".join(rows) or f".PP\n{escaped(block.prose)}"


def manual_page() -> str:
    summary, usage, *others = blocks("--help")
    parts = [f'.\\" {ORIGIN}.', '.TH MCP-ELICIT 1 "" "libelicit" "User Commands"']
    parts += [".SH NAME", f"mcp-elicit \\- {summary.prose[0].lower()}{summary.prose[1:-1]}"]
    parts += [".SH SYNOPSIS", roff_of(usage), ".SH DESCRIPTION", *map(roff_of, others), ".SH COMMANDS"]
    for command in commands():
        parts += [f".SS {command}", *map(roff_of, blocks(command, "--help"))]
    parts.append(".SH CODES")
    for block in blocks("explain"):
        rows = [(code, re.sub(r"^([a-z ]+) ", r"(\1) ", meaning)) for code, meaning in block.rows]
        parts += [f".SS {block.heading}"] * bool(block.heading) + [roff_of(replace(block, rows=rows))]
    return re.sub(r"(?m)^(\.S[HS] .*\n)\.PP\n", r"\1", "\n".join(parts)) + "\n"
