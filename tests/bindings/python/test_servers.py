"""Whole servers fail `mcp-elicit test` without the guard, and pass all of it with the guard."""

import json
import subprocess
import sys
import unittest
from pathlib import Path

from installed import ROOT, command

FASTMCP = ROOT / "tests/runner/peers/fastmcp_server.py"
OFFICIAL = ROOT / "docs/examples/forms.py"
ADD_GUARD = "mcp_elicit.guard()"
REMOVE_GUARD = "mcp_elicit.guard = lambda: None"


def findings(server: Path, prelude: str, tool: str, acted: str, *flags: str) -> tuple[int, set[str]]:
    program = f"import mcp_elicit, runpy; {prelude}; runpy.run_path({str(server)!r}, run_name='__main__')"
    flags = "--format", "json", "--deny-warnings", "--count", "20", "--tool", tool, "--acted", acted, *flags
    done = command("test", *flags, "--", sys.executable, "-c", program)
    return done.returncode, {finding["code"] for finding in json.loads(done.stdout)["findings"]}


class Servers(unittest.TestCase):
    def test_fastmcp(self) -> None:
        self.assertEqual(findings(FASTMCP, REMOVE_GUARD, "deploy", "^Deployed"), (1, {"took-invalid", "capability"}))
        self.assertEqual(findings(FASTMCP, ADD_GUARD, "deploy", "^Deployed"), (0, set()))
        self.assertEqual(findings(FASTMCP, ADD_GUARD, "deploy", "^Deployed", "--revision", "2025-06-18"), (0, set()))
        self.assertEqual(findings(FASTMCP, ADD_GUARD, "scale", "^Scaled"), (0, set()))

    def test_the_example_on_the_official_sdk(self) -> None:
        unguarded = {"took-invalid", "capability", "nullable", "root-annotation"}
        self.assertEqual(findings(OFFICIAL, REMOVE_GUARD, "deploy", "^Deployed"), (1, unguarded))
        self.assertEqual(findings(OFFICIAL, "pass", "deploy", "^Deployed"), (0, set()))

    def test_the_other_example_prints_what_its_comments_say(self) -> None:
        example = ROOT / "docs/examples/validate.py"
        said = [line.partition("  # ")[2] for line in example.read_text().splitlines() if "print(" in line]
        self.assertEqual(subprocess.check_output([sys.executable, example], text=True).splitlines(), said)
