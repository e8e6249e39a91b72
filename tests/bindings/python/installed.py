"""What the tests share. They run on the installed package, and on the command beside its Python."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
COMMAND = Path(sys.executable).with_name("mcp-elicit")


def command(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, text=True, timeout=300, check=False)


def form(required: list[str] | None = None, **fields: object) -> dict[str, Any]:
    return {"type": "object", "properties": fields} | ({"required": required} if required else {})


def accept(**content: object) -> dict[str, Any]:
    return {"action": "accept", "content": content}


def running(server: Path, guarded: bool = True, then: str = "") -> list[str]:
    """The command for a server that calls `guard`. With `then`, that statement serves it in place of its own."""
    prelude = "pass" if guarded else "mcp_elicit.guard = lambda *_: None"
    run = f"server = runpy.run_path({str(server)!r}, run_name={'loaded' if then else '__main__'!r})['server']"
    return [sys.executable, "-B", "-c", f"import mcp_elicit, runpy; {prelude}; {run}; {then}"]


def tested(*arguments: str) -> tuple[int, set[str]]:
    """The exit status of `mcp-elicit test`, and the codes of all findings."""
    done = command("test", *"--format json --deny-warnings --count 20 --timeout 20 --wait 0.2".split(), *arguments)
    report = json.loads(done.stdout)
    return done.returncode, {finding["code"] for run in report.get("runs", [report]) for finding in run["findings"]}
