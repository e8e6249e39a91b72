"""`test --url` against servers on the official TypeScript SDK and on FastMCP. CI installs both."""

from __future__ import annotations

import json
import os
import unittest
from unittest import mock

from runs import BOOK, REVISIONS, STATEFUL, STATELESS, listening, replayed, tested, tested_at
from support import ROOT

SDK = ROOT / "tests/sdk"
FEW = "--count", "20"


class Case(unittest.TestCase):
    maxDiff = None

    def serve(self, *command: str, **environment: str) -> str:
        return self.enterContext(listening(*command, **environment))


class TypeScript(Case):
    def node(self, *arguments: str, **environment: str) -> str:
        return self.serve("node", str(SDK / "http-server.mjs"), *arguments, **environment)

    def test_the_careful_server_passes(self) -> None:
        url = self.node("careful")
        for revision in REVISIONS:
            with self.subTest(revision):
                report = tested_at(url, *BOOK, "--revision", revision)
                self.assertEqual((report.exit, report.found), (0, set()))
                self.assertLessEqual({"valid", "invalid", "decline", "cancel", "capability"}, report.passed)

    def test_the_careless_one_has_the_findings_of_stdio(self) -> None:
        url = self.node("careless")
        for revision in STATEFUL, STATELESS:
            with self.subTest(revision):
                flags = *BOOK, "--revision", revision
                report = tested_at(url, *flags)
                stdio = tested(["node", str(SDK / "booking-server.mjs"), "careless"], *flags, *FEW)
                self.assertIn("took-invalid /content", report.found)
                self.assertEqual((report.exit, report.found, report.passed), (1, stdio.found, stdio.passed))

    def test_a_server_that_is_polled(self) -> None:
        report = tested_at(self.node("careless", "polled"), *BOOK, "--revision", STATEFUL, "--only", "maximum")
        self.assertEqual(report.found, {"took-invalid /content/guests", "took-invalid /content/budget"})

    def test_an_argument_in_a_header_is_taken(self) -> None:
        report = tested_at(self.node("careful"), "--tool", "locate", "--args", '{"region": "Zürich"}')
        self.assertIn("did not ask for input", report.err)
        self.assertIn("In Zürich", report.err)

    def test_a_token(self) -> None:
        url = self.node("careless", TOKEN="secret")
        refused = tested_at(url, *BOOK)
        self.assertEqual(refused.exit, 2)
        self.assertIn("401", refused.err)
        report = tested_at(url, *BOOK, "--header", "Authorization: Bearer secret")
        [finding, *_] = [found for found in report.findings if found["code"] == "took-invalid"]
        self.assertNotIn("secret", json.dumps(report.json))
        with mock.patch.dict(os.environ, AUTHORIZATION="Bearer secret"):
            self.assertEqual(replayed(finding).found, {"took-invalid /content/name"})


class FastMcp(Case):
    def test_an_undeclared_request_is_caught_and_a_checked_form_passes(self) -> None:
        command = str(ROOT / "build/python-mcp2/bin/python"), "-B", str(ROOT / "tests/sdk/fastmcp_http.py")
        url = self.serve(*command, PYTHONPATH=str(ROOT / "tests/sdk"))
        report = tested_at(url, "--tool", "deploy", "--acted", "^Deployed", "--revision", STATEFUL)
        self.assertEqual((report.exit, report.found), (1, {"capability /params/mode"}))
        report = tested_at(url, "--tool", "scale", "--acted", "^Scaled", "--revision", STATEFUL, "--skip", "capability")
        self.assertEqual((report.exit, report.found), (0, set()))


if __name__ == "__main__":
    unittest.main()
