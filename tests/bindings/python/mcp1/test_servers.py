"""Whole servers on mcp 1.x and FastMCP 3 fail `mcp-elicit test` without the guard, and pass it with the guard."""

import unittest

from installed import ROOT, running, tested

OFFICIAL = ROOT / "docs/examples/python/server_mcp1.py"
FASTMCP = ROOT / "tests/bindings/python/mcp1/fastmcp3.py"
DEPLOY = "--tool", "deploy", "--acted", "^Deployed", "--"


class Servers(unittest.TestCase):
    def test_the_example_on_the_official_sdk(self) -> None:
        for revision in "2025-06-18", "2025-11-25":
            self.assertEqual(tested("--revision", revision, *DEPLOY, *running(OFFICIAL)), (0, set()))
        faults = {"took-invalid", "capability", "nullable", "root-annotation"}
        self.assertEqual(tested(*DEPLOY, *running(OFFICIAL, guarded=False)), (1, faults))

    def test_fastmcp_3(self) -> None:
        self.assertEqual(tested(*DEPLOY, *running(FASTMCP)), (0, set()))
        self.assertEqual(tested(*DEPLOY, *running(FASTMCP, guarded=False)), (1, {"took-invalid", "capability"}))
