"""What the tests share. They run on the installed package, and on the command beside its Python."""

import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
COMMAND = Path(sys.executable).with_name("mcp-elicit")


def command(*arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *arguments], input=stdin, capture_output=True, text=True, timeout=120, check=False)


def form(required: list[str] | None = None, **fields: object) -> dict[str, Any]:
    return {"type": "object", "properties": fields} | ({"required": required} if required else {})
