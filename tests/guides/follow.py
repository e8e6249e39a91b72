"""follow.py GUIDE...: does what each guide says, in an empty folder, and compares what is printed.

libelicit must be installed, and on PATH and PKG_CONFIG_PATH. A fence is handled by its language:

- `sh` is set-up that needs root or the network. It is left to the caller.
- `console` holds commands after `$`, each followed by what it prints. A line `...` stands for any lines.
- `diff` changes the file that the text named last, in the words "to `NAME`:".
- Any other is saved if the text before it ends in "as `NAME`:", and appended after "to `NAME`:".

A page in the current folder, as the README is, is followed in that folder. With UPDATE=1,
output that differs is written into the guide.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FENCE = re.compile(r"^```(?P<language>\S*)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL)
FILE = re.compile(r"\b(?P<verb>as|to)\s`(?P<name>[^`]+)`:\s*(?:<!--.*-->\s*)?\Z")
COMMAND = re.compile(r"^\$ (?P<line>.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)


def fits(shown: str, printed: str) -> bool:
    pattern = "(?:.*\n)*".join(re.escape(part) for part in re.split(r"(?m)^\.\.\.\n", shown))
    return re.fullmatch(pattern, printed) is not None


def apply(diff: str, path: Path) -> None:
    lines = diff.splitlines(keepends=True)
    before, after = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text("utf-8")
    if text.count(before) != 1:
        sys.exit(f"{path.name} does not hold these lines exactly once:\n{before}")
    path.write_text(text.replace(before, after), "utf-8")


class Reader:
    """Someone who follows one guide from its top."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path: Path | None = None
        self.position = 0
        self.commands = 0
        self.differences: list[str] = []

    def run(self, command: re.Match[str]) -> str:
        printed = subprocess.run(["bash", "-c", command["line"]], cwd=self.folder, stdin=subprocess.DEVNULL,
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False).stdout
        self.commands += 1
        if fits(command["shown"], printed):
            return command[0]
        self.differences.append(f"$ {command['line']}\n{printed}---- but the guide shows:\n{command['shown']}")
        return f"$ {command['line']}\n{printed}"

    def follow(self, fence: re.Match[str]) -> str:
        """Returns the fence as it should read."""
        named = FILE.search(fence.string, self.position, fence.start())
        self.position = fence.end()
        if named:
            self.path = self.folder / named["name"]
        if fence["language"] == "console":
            return f"```console\n{COMMAND.sub(self.run, fence['body'])}```"
        if self.path and fence["language"] == "diff":
            apply(fence["body"], self.path)
        elif self.path and named:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("w" if named["verb"] == "as" else "a", encoding="utf-8") as file:
                file.write(fence["body"])
        return fence[0]


def passes(guide: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(Path(folder) if guide.parent != Path() else Path())
        renewed = FENCE.sub(reader.follow, guide.read_text("utf-8"))
    print(f"{guide}: {reader.commands} commands, {len(reader.differences)} differences", *reader.differences, sep="\n")
    if os.environ.get("UPDATE"):
        guide.write_text(renewed, "utf-8")
    return reader.commands > 0 and not reader.differences


if __name__ == "__main__":
    failures = [name for name in sys.argv[1:] if not passes(Path(name))]
    sys.exit(1 if failures else 0)
