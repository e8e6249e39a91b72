"""Plays a conversation through `mcp-elicit watch`, or gives it to `mcp-elicit judge`.

Run as a program, it is the server's half.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

BUILD = Path(__file__).resolve().parents[2] / "build/release"
PROGRAM = os.environ.get("MCP_ELICIT", str(BUILD / "mcp-elicit"))
WATCH = [PROGRAM, "watch"]

# A sanitizer's default exit status is 1, which would pass for a finding.
os.environ.setdefault("ASAN_OPTIONS", "exitcode=99")
os.environ.setdefault("UBSAN_OPTIONS", "exitcode=99")

Json = Any
Turn = tuple[str, str]  # Who speaks, and the line


def turn(side: str, message: Json) -> Turn:
    return side, message if isinstance(message, str) else json.dumps({"jsonrpc": "2.0", **message})


def client(message: Json) -> Turn:
    return turn("client", message)


def server(message: Json) -> Turn:
    return turn("server", message)


def act(role: str, turns: list[Turn], heard: IO[bytes], said: IO[bytes]) -> None:
    for side, text in turns:
        line = text.encode() + b"\n"
        if side == role:
            said.write(line)
            said.flush()
        elif (got := heard.readline()) != line:
            raise AssertionError(f"the {role} got {got[:200]!r} in place of {line[:200]!r}")


@dataclass(frozen=True)
class Outcome:
    exit: int
    err: str  # Where the findings went

    @property
    def reports(self) -> list[Json]:
        return [json.loads(line) for line in self.err.splitlines() if line.startswith("{")]

    @property
    def findings(self) -> list[str]:
        """Each as SENDER:LINE:CODE."""
        return [
            f"{report['file']}:{found['line']}:{found['code']}"
            for report in self.reports
            for found in report["diagnostics"]
        ]


def play(turns: list[Turn], *options: str) -> Outcome:
    with tempfile.NamedTemporaryFile("w") as script, tempfile.TemporaryFile("w+") as err:
        json.dump(turns, script)
        script.flush()
        peer = [sys.executable, "-B", "-S", __file__, script.name]
        with subprocess.Popen(
            [*WATCH, "--format", "json", *options, "--", *peer],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=err,
        ) as watch:
            assert watch.stdin and watch.stdout
            act("client", turns, watch.stdout, watch.stdin)
        err.seek(0)
        return Outcome(watch.returncode, err.read())


def transcript(turns: list[Turn], name: str = "c") -> str:
    counts = {"client": 0, "server": 0}
    lines: list[Json] = [{"transcript": 1}]
    for side, text in turns:
        counts[side] += 1
        lines.append({"from": side, "line": counts[side], "text": text})
    return "".join(json.dumps({"conversation": name, **line}) + "\n" for line in lines)


def judge(text: str, *options: str) -> Outcome:
    command = [PROGRAM, "judge", "--format", "json", *options, "-"]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    return Outcome(done.returncode, done.stdout + done.stderr)


if __name__ == "__main__":
    act("server", json.loads(Path(sys.argv[1]).read_text()), sys.stdin.buffer, sys.stdout.buffer)
    sys.exit(3 if sys.stdin.buffer.read() else 0)
