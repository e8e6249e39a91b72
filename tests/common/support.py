"""What the tests of the command share. MCP_ELICIT names the program."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/cli/data"
PROGRAM = str(Path(os.environ.get("MCP_ELICIT", ROOT / "build/release/mcp-elicit")).resolve())

# A sanitizer's default exit status is 1, which would pass for a finding.
os.environ.setdefault("ASAN_OPTIONS", "exitcode=99")
os.environ.setdefault("UBSAN_OPTIONS", "exitcode=99")

Json = Any


@dataclass(frozen=True)
class Outcome:
    exit: int
    out: str
    err: str

    @property
    def lines(self) -> list[Json]:
        """Standard output, read as JSON Lines."""
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def codes(self) -> list[str]:
        return [found["code"] for report in self.lines for found in report["diagnostics"]]

    @property
    def statuses(self) -> list[str]:
        return [report["status"] for report in self.lines]


def run(*arguments: str, stdin: bytes = b"", cwd: Path = DATA) -> Outcome:
    """Runs the command. Its output must be UTF-8, whatever the input."""
    done = subprocess.run(
        [PROGRAM, *arguments], input=stdin, cwd=cwd, capture_output=True, timeout=120, check=False
    )
    return Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())


def replay(transcript: str, cwd: Path) -> str:
    """Runs each `$` line in a shell, and gives those lines with what a terminal would show."""
    shown = ""
    for command in re.findall(r"^\$ (.*)$", transcript, re.MULTILINE):
        done = subprocess.run(
            command,
            shell=True,
            cwd=cwd,
            env={**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        assert done.returncode <= 2, done.stdout
        shown += f"$ {command}\n{done.stdout.decode()}"
    return shown


def form(**fields: Json) -> Json:
    return {"type": "object", "properties": fields}


class Case(unittest.TestCase):
    """A test with a folder of its own, in which the command runs."""

    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name: str, content: Json) -> str:
        """Writes bytes and text as they are, and anything else as JSON."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content, ensure_ascii=False)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def text(self, *arguments: str, stdin: bytes = b"") -> Outcome:
        return run(*arguments, stdin=stdin, cwd=self.folder)

    def json(self, command: str, *arguments: str, stdin: bytes = b"") -> Outcome:
        return self.text(command, "--format", "json", *arguments, stdin=stdin)
