"""`test --suite`. The folder suite1 is a suite as release 1.2.0 reads it, and is never changed."""

from __future__ import annotations

import json
import unittest
from xml.etree import ElementTree

from runs import HERE, OLDEST, STATEFUL, STATELESS, planted, replayed, tested
from support import Case, Json

SAMPLE = str(HERE / "suite1/suite.json")
NOTES: Json = {"tool": "remove_all", "before": [{"tool": "add_note"}], "probe": {"tool": "list_notes"}}
QUICK = "--wait", "0", "--count", "0", "--skip", "capability"


def summary(runs: list[Json]) -> list[tuple[str, str, str]]:
    return [(run.get("tool") or run.get("prompt") or run["resource"], run["revision"], run["verdict"]) for run in runs]


class Suites(Case):
    def suite(self, *entries: Json) -> str:
        return str(self.folder / self.file("suite.json", {"tools": entries}))

    def test_the_sample_of_version_1_runs_whole(self) -> None:
        report = tested(planted("any"), "--suite", SAMPLE)
        expected = [
            *((tool, revision) for tool in ("book", "remove_all") for revision in (STATELESS, STATEFUL, OLDEST)),
            *(("order", STATELESS), ("paint", STATELESS), ("book", STATEFUL), ("planted:book", OLDEST)),
        ]
        self.assertEqual(summary(report.json["runs"]), [(*run, "passed") for run in expected])
        self.assertEqual((report.exit, report.json["verdict"], report.json["runs"][0]["seed"]), (0, "passed", "7"))
        self.assertIn("other-args", [check["name"] for check in report.json["runs"][0]["checks"]])

    def test_a_tool_that_asks_only_when_data_exists_is_judged_and_replayed(self) -> None:
        suite = self.suite(NOTES, {"tool": "book", "acted": "^Booked", "count": 2.0}, {"tool": "mute"})
        report = tested(planted(STATEFUL, "removes-anyway"), "--suite", suite, *QUICK)
        verdicts = ("remove_all", "failed"), ("book", "passed"), ("mute", "incomplete")
        self.assertEqual(summary(report.json["runs"]), [(tool, STATEFUL, verdict) for tool, verdict in verdicts])
        self.assertEqual(report.exit, 1)
        finding = report.json["runs"][0]["findings"][0]
        self.assertEqual([found["message"] for found in replayed(finding).findings], [finding["message"]])

    def test_text_and_junit_name_the_tool_and_the_revision(self) -> None:
        flags = "--suite", self.suite(NOTES), *QUICK, "--", *planted("any", "acts-on-cancel")
        out = self.text("test", *flags).out
        self.assertIn("tool remove_all, revision 2025-06-18: the tool acted after a cancel", out)
        self.assertRegex(out, r"\nfailed: 3 errors and 0 warnings in \d+ cases; 0 of 3 runs passed\n$")
        cases = ElementTree.fromstring(self.text("test", "--format", "junit", *flags).out).findall("*/testcase")
        names = [case.get("name", "") for case in cases]
        self.assertEqual((len(set(names)), all("remove_all" in name for name in names)), (len(names), True))

    def test_a_server_that_cannot_be_reached_or_has_no_known_revision_is_tried_once(self) -> None:
        for server in ["false"], planted(STATELESS, "from-the-future"):
            report = tested(server, "--suite", self.suite(NOTES, NOTES))
            self.assertEqual((report.exit, len(report.json["runs"])), (2, 1))

    def test_the_list_is_a_suite_to_start_from(self) -> None:
        entries = json.loads(self.json("test", "--list", "--", *planted(STATELESS)).out)["tools"]
        self.assertIn({"tool": "add_note", "args": {"text": None}, "acted": None}, entries)
        report = tested(planted(STATELESS), "--suite", self.suite(entries[0]), *QUICK)
        self.assertIn("Try --acted '^Booked'", report.json["runs"][0]["cannotTell"][-1])

    def test_a_wrong_file_is_refused_before_the_server_runs(self) -> None:
        for content, message in [
            (
                '{"tools": [\n{"tool": "a",\n"other_args": {}}]}',
                "a.json:3: unknown key 'other_args'; did you mean 'otherArgs'?",
            ),
            ({"tool": "a"}, "unknown key 'tool'; did you mean 'tools'?"),
            ([], "a suite is"),
            ({"tools": []}, "from 1 to 1000 entries"),
            ({"tools": ["a"]}, "an entry is an object"),
            ({"tools": [{}]}, 'the entry has no "tool"'),
            ({"tools": [{"tool": "a", "url": "x"}]}, "--url belongs on the command line"),
            ({"tools": [{"tool": "a", "args": "{}"}]}, '"args" takes JSON as it is'),
            ({"tools": [{"tool": "a\0b"}]}, '"tool" takes a string'),
            ({"tools": [{"tool": "a", "only": "list"}]}, '"only" takes a name'),
            ({"tools": [{"tool": "a", "optional": "yes"}]}, "true or false"),
            ({"tools": [{"tool": "a", "count": -1}]}, "a.json:1: --count takes a whole number"),
            ({"tools": [{"tool": "a", "base": {"name": "Ada"}}]}, "this is no response"),
            ('{"tools": [{"tool": "a", "tool": "b"}]}', "a.json:1:26: "),
            ('{"tools": [{"tool": "a"},]}', "a.json:1:25: "),
        ]:
            with self.subTest(content):
                outcome = self.text("test", "--suite", self.file("a.json", content), "--", "touch", "ran")
                self.assertEqual((outcome.exit, (self.folder / "ran").exists()), (2, False))
                self.assertIn(message, outcome.err)
        self.assertIn("about one tool", self.text("test", "--suite", SAMPLE, "--acted", "x", "--", "true").err)


if __name__ == "__main__":
    unittest.main()
