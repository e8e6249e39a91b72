"""Types its arguments into `ask`, one for each field of the request on standard input."""

import sys
import tempfile
from pathlib import Path

from terminal import Terminal


def main(answers: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "request.json").write_bytes(sys.stdin.buffer.read())
        terminal = Terminal("ask", "request.json", cwd=Path(folder))
        for number, answer in enumerate(answers, 1):
            terminal.answer(f"\n{number}/{len(answers)} ", answer + "\n")
        terminal.answer("Send?", "y\n")
        status, result = terminal.finish()
    print(result)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
