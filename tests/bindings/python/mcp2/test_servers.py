"""Whole servers on mcp 2 and FastMCP 4 fail `mcp-elicit test` without the guard, and pass it with the guard."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from installed import COMMAND, ROOT, running, tested

EXAMPLES = ROOT / "docs/examples/python"
DEPLOY = "--tool", "deploy", "--acted", "^Deployed"
PASSED, FAILED = (0, set[str]()), (1, {"took-invalid"})


def tested_on_http(server: Path, app: str, **entry: str) -> tuple[int, set[str]]:
    """A suite runs under each revision, unless its entry names one."""
    program = running(server, then=f"import deployment; deployment.listen(server.{app}())")
    with (
        tempfile.NamedTemporaryFile("w", suffix=".json") as suite,
        subprocess.Popen(
            program, cwd=ROOT / "tests/sdk/sound", stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process,
    ):
        try:
            print(json.dumps({"tools": [{"tool": "deploy", "acted": "^Deployed", **entry}]}), file=suite, flush=True)
            assert process.stdout is not None
            return tested("--suite", suite.name, "--url", process.stdout.readline().strip())
        finally:
            process.kill()


class Servers(unittest.TestCase):
    def test_the_guide_works_as_it_is_written(self) -> None:
        path = {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}"}
        follow = [sys.executable, "-B", "tests/guides/follow.py", "docs/guides/python.md"]
        subprocess.run(follow, cwd=ROOT, env=os.environ | path, check=True)

    def test_the_example_on_the_official_sdk(self) -> None:
        server = EXAMPLES / "server.py"
        self.assertEqual(tested_on_http(server, "streamable_http_app"), PASSED)
        self.assertEqual(tested(*DEPLOY, "--only", "invalid", "--", *running(server, guarded=False)), FAILED)

    def test_the_example_on_fastmcp(self) -> None:
        server = EXAMPLES / "server_fastmcp.py"
        self.assertEqual(tested(*DEPLOY, "--", *running(server)), PASSED)
        self.assertEqual(tested_on_http(server, "http_app"), PASSED)
        self.assertEqual(tested(*DEPLOY, "--only", "invalid", "--", *running(server, guarded=False)), FAILED)

    def test_a_task_of_fastmcp(self) -> None:
        server = Path(__file__).with_name("fastmcp_task.py")
        self.assertEqual(tested_on_http(server, "http_app", revision="2026-07-28"), PASSED)
        self.assertEqual(tested(*DEPLOY, "--only", "maximum", "--", *running(server, guarded=False)), FAILED)
