"""Runs the command on a pseudo-terminal, as a person would meet it."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import subprocess
import termios
from pathlib import Path

from support import PROGRAM


class Terminal:
    """All three streams are the terminal, but for output that is `piped` and a given `stdin`."""

    def __init__(
        self, *arguments: str, cwd: Path, piped: bool = True, stdin: bytes = b"", **environment: str
    ) -> None:
        self.master, slave = pty.openpty()
        self.screen = b""
        self.seen = 0
        self.child = subprocess.Popen(
            [PROGRAM, *arguments],
            cwd=cwd,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "1", **environment},
            stdin=subprocess.PIPE if stdin else slave,
            stdout=subprocess.PIPE if piped else slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0),  # noqa: PLW1509 (no thread runs)
        )
        os.close(slave)
        if self.child.stdin:
            with self.child.stdin as pipe:
                pipe.write(stdin)

    def read(self) -> bool:
        if not select.select([self.master], [], [], 60)[0]:
            self.child.kill()
            raise AssertionError(f"no more output after:\n{self.screen.decode()}")
        try:
            data = os.read(self.master, 65536)
        except OSError:  # How Linux says that the other side is closed
            return False
        self.screen += data
        return bool(data)

    def expect(self, text: str) -> None:
        """Waits for text that comes after whatever was last waited for."""
        while (at := self.screen.find(text.encode(), self.seen)) < 0:
            if not self.read():
                raise AssertionError(f"{text!r} never came after:\n{self.screen.decode()}")
        self.seen = at + len(text.encode())

    def answer(self, text: str, keys: str) -> None:
        """Waits for the text and the prompt after it, then types."""
        self.expect(text)
        self.expect("> ")
        os.write(self.master, keys.encode())

    def finish(self) -> tuple[int, str]:
        """The exit status, and what went down the pipe."""
        while self.read():
            pass
        with self.child as child:
            out = child.stdout.read() if child.stdout else b""
        os.close(self.master)
        return child.returncode, out.decode()
