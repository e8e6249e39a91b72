"""Runs the command that the wheel holds."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these two, and the command and its servers would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).with_name("command") / "mcp-elicit", ["mcp-elicit", *sys.argv[1:]])
