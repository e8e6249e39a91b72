"""Whole servers fail `mcp-elicit test` without the guard, and pass all of it with the guard."""

import json
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from installed import ROOT, command

FASTMCP = ROOT / "tests/sdk/fastmcp_server.py"
OFFICIAL = ROOT / "docs/examples/forms.py"
ADD_GUARD = "mcp_elicit.guard()"
REMOVE_GUARD = "mcp_elicit.guard = lambda: None"


def findings(server: Path, prelude: str, *flags: str) -> tuple[int, set[str]]:
    """The exit status, and the codes of all findings."""
    program = f"import mcp_elicit, runpy; {prelude}; runpy.run_path({str(server)!r}, run_name='__main__')"
    flags = "--format", "json", "--deny-warnings", "--count", "20", "--timeout", "60", *flags
    done = command("test", "--acted", "^(Deployed|Scaled)", *flags, "--", sys.executable, "-c", program)
    return done.returncode, {finding["code"] for finding in json.loads(done.stdout)["findings"]}


class Servers(unittest.TestCase):
    def test_the_guard_mends_every_finding(self) -> None:
        cases: list[tuple[Path, str, str, set[str]]] = [
            (FASTMCP, REMOVE_GUARD, "--tool deploy", {"took-invalid", "capability"}),
            (FASTMCP, ADD_GUARD, "--tool deploy", set()),
            (FASTMCP, ADD_GUARD, "--tool deploy --revision 2025-06-18", set()),
            (FASTMCP, ADD_GUARD, "--tool scale", set()),
            (OFFICIAL, REMOVE_GUARD, "--tool deploy", {"took-invalid", "capability", "nullable", "root-annotation"}),
            (OFFICIAL, "pass", "--tool deploy", set()),
        ]
        with ThreadPoolExecutor(2) as pool:
            runs = [pool.submit(findings, server, prelude, *flags.split()) for server, prelude, flags, _ in cases]
        for (*case, expected), run in zip(cases, runs, strict=True):
            self.assertEqual(run.result(), (1 if expected else 0, expected), case)

    def test_the_other_example_prints_what_its_comments_say(self) -> None:
        example = ROOT / "docs/examples/validate.py"
        said = [line.partition("  # ")[2] for line in example.read_text().splitlines() if "print(" in line]
        self.assertEqual(subprocess.check_output([sys.executable, example], text=True).splitlines(), said)
