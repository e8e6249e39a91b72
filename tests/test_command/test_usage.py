"""`test` as a command: scripts, formats, exit statuses, and the processes that it starts."""

from __future__ import annotations

import json
import os
import select
import signal
import subprocess
import unittest
from unittest import mock
from xml.etree import ElementTree

from runs import BOOK, DEPLOY_SERVER, OLDEST, STATEFUL, STATELESS, Report, planted, replayed, tested
from support import PROGRAM, Case, Json
from terminal import Terminal

TABLE: Json = {"name": "Ada", "guests": 2, "day": "2027-03-01", "seating": "bar", "confirm": True}
HOSTILE = "\x1b[2J'\"$(touch x)`y`<b>&]]>\u202e\uffff\\n\nend"


def accept(**content: Json) -> Json:
    return {"action": "accept", "content": content}


class Scripts(Case):
    def scripted(self, server: list[str], flags: tuple[str, ...], *calls: Json) -> Report:
        lines = "".join(json.dumps(call) + "\r\n" for call in calls).encode("utf-16")
        return tested(server, *flags, "--answer", str(self.folder / self.file("calls.jsonl", lines)))

    def test_each_line_is_a_call_that_is_judged_by_its_response(self) -> None:
        calls = (
            accept(**TABLE),
            accept(**TABLE | {"guests": 9}),
            {"action": "decline"},
            {"error": {"code": 1, "message": ""}},
        )
        report = self.scripted(planted(STATEFUL), BOOK, *calls)
        self.assertEqual((report.exit, report.passed), (0, {"valid", "invalid", "decline", "error", "messages"}))
        faulty = planted(STATEFUL, "unchecked-maximum")
        self.assertEqual(self.scripted(faulty, BOOK, *calls).found, {"took-invalid /content/guests"})
        self.assertIn("Try --acted '^Booked'", self.scripted(faulty, BOOK[:2], *calls).cannot_tell)

    def test_a_script_with_no_valid_answer_says_so(self) -> None:
        slip = {"action": "Accept", "content": TABLE}
        self.assertIn("whether the tool ever acts", self.scripted(planted(STATEFUL), BOOK, slip).not_judged)
        self.assertEqual(self.scripted(planted(STATEFUL), BOOK, slip, accept(**TABLE)).not_judged, "")

    def test_an_array_answers_the_questions_in_turn(self) -> None:
        order = "--tool", "order", "--acted", "^Ordered"
        steps = [accept(way="collect"), accept(value=9), accept(value=8), accept(value=1)]
        self.assertEqual(self.scripted(planted(STATELESS), order, steps).passed, {"valid", "messages"})
        short = self.scripted(planted(STATELESS), order, steps[:1])
        self.assertEqual(short.exit, 2)
        self.assertIn("no response to question 2 of call 1", short.err)
        long = self.scripted(planted(STATELESS), BOOK, [accept(**TABLE), accept()])
        self.assertIn("did not ask for", long.not_judged)

    def test_a_response_that_the_revision_cannot_carry_is_refused(self) -> None:
        for revision, response in (STATEFUL, None), (STATELESS, {"error": {"code": 1, "message": ""}}):
            report = self.scripted(planted(revision), BOOK, response)
            self.assertEqual(report.exit, 2)
            self.assertIn(f"cannot be sent under {revision}", report.err)

    def test_a_file_that_is_no_script_is_refused_before_the_server_runs(self) -> None:
        for content, message in [
            (TABLE, "a.json:1: this is no response"),
            ("[]", "from 1 to 64 responses"),
            ('{"action": "accept",}', "a.json:1:20: "),
            ("{}\n{}", "pass --lines"),
            ("", "a.json"),
        ]:
            with self.subTest(content):
                outcome = self.text("test", *BOOK, "--answer", self.file("a.json", content), "--", "touch", "ran")
                self.assertEqual((outcome.exit, (self.folder / "ran").exists()), (2, False))
                self.assertIn(message, outcome.err)


class Trouble(Case):
    def test_what_cannot_be_tested_exits_with_2_and_says_why(self) -> None:
        server = ["--", *planted(STATEFUL)]
        for arguments, message in [
            (server, "name the tool with --tool"),
            ([*BOOK], "after '--'"),
            ([*BOOK, "--args", "[]", *server], "takes a JSON object"),
            ([*BOOK, "--args", "{'a': 1}", *server], "--args:1:2: "),
            ([*BOOK, "--acted", "(", *server], "regular expression"),
            ([*BOOK, "--timeout", "0", *server], "takes seconds"),
            ([*BOOK, "--answer", "a", "--seed", "1", *server], "--seed has no use"),
            ([*BOOK, "--", "./absent"], "cannot run ./absent"),
            ([*BOOK, "--", "sh", "-c", "echo usage; echo no licence >&2; exit 4"],
             "status 4\nThe server's standard error ended with:\n    no licence"),
            (["--tool", "cook", *server], "no tool 'cook'; did you mean 'book'?"),
            (["--tool", "launch", *server], "no tool 'launch'; it has book, order,"),
            ([*BOOK, "--prompt", "book", *server], "not of both"),
            (["--resource", "a:b", "--args", "{}", *server], "takes no arguments"),
            ([*BOOK, "--other-args", "{}", *server], "must differ from --args"),
            ([*BOOK, "--probe", '{"tol": "a"}', *server], "did you mean 'tool'?"),
            ([*BOOK, "--before", "[1]", *server], "takes a call"),
            ([*BOOK, "--before", '{"tool": "add_notes"}', *server], "did you mean 'add_note'?"),
            ([*BOOK, "--list", *server], "no use with --list"),
            (["--tool", "mute", *server], "did not ask for input"),
            (["--tool", "deploy", "--", DEPLOY_SERVER], 'requires a value for "build"; give that with --args'),
            ([*BOOK, "--revision", STATELESS, *server], "does not offer 2026-07-28"),
            ([*BOOK, "--revision", OLDEST, *server], "offers 2025-11-25"),
            ([*BOOK, "--", *planted("2025-03-26")], "offers 2025-03-26"),
            ([*BOOK, "--only", "pattern", *server], "leave no case"),
        ]:  # fmt: skip
            with self.subTest(arguments):
                outcome = self.text("test", *arguments)
                self.assertEqual(outcome.exit, 2)
                self.assertIn(message, outcome.err)

    def test_a_server_that_exits_on_the_probe_is_started_again(self) -> None:
        self.assertEqual(tested(planted(OLDEST, "exits-on-probe"), *BOOK).exit, 0)


class Names(Case):
    def test_only_and_skip_take_the_names_of_checks(self) -> None:
        server = planted(STATELESS, "unchecked-enum", "acts-on-cancel")
        only = tested(server, *BOOK, "--only", "invalid,decline", "--count", "0")
        self.assertEqual([check["name"] for check in only.json["checks"]], ["invalid", "decline", "messages"])
        self.assertEqual(only.found, {"took-invalid /content/seating"})
        skipped = tested(server, *BOOK, "--skip", "invalid", "--count", "0")
        self.assertEqual(skipped.found, {"acted-without-consent cancel"})
        self.assertIn("altered-state", self.text("test", "--only", "list").out)
        self.assertIn("did you mean 'invalid'", self.text("test", "--only", "invalud").err)

    def test_explain_knows_the_codes_of_a_test(self) -> None:
        self.assertIn("acted on an invalid response", self.text("explain", "took-invalid").out)
        self.assertIn("'took-invalid' is an error", self.text("lint", "--allow", "took-invalid", "-").err)


class Formats(Case):
    def junit(self, *arguments: str) -> ElementTree.Element:
        [suite] = ElementTree.fromstring(self.text("test", "--format", "junit", "--wait", "0", *arguments).out)
        for count, element in ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"):
            self.assertEqual(suite.get(count), str(len(suite.findall(f"testcase/{element}"))))
        self.assertEqual(suite.get("tests"), str(len(suite.findall("testcase"))))
        return suite

    def test_text_has_the_findings_the_checks_and_a_summary(self) -> None:
        outcome = self.text("test", *BOOK, "--", *planted(STATELESS, "unchecked-enum"))
        self.assertEqual((outcome.exit, outcome.err), (1, ""))
        self.assertRegex(outcome.out, r'^error\[took-invalid\]: .* "seating" breaks the rule enum \(\d+ times\)\n')
        self.assertRegex(outcome.out, r"\n  invalid +\d+ passed, \d+ failed\n")
        self.assertRegex(outcome.out, r"\nfailed: 1 error and 0 warnings in \d+ cases.*\n$")

    def test_junit_tells_failures_doubts_and_trouble_apart(self) -> None:
        suite = self.junit(*BOOK, "--", *planted(STATELESS, "unchecked-enum"))
        self.assertEqual([failure.get("type") for failure in suite.iter("failure")], ["took-invalid"])
        suite = self.junit(*BOOK[:2], "--", *planted(STATELESS))
        self.assertIsNotNone(suite.find("testcase[@name='decline']/skipped"))
        self.assertEqual((suite.get("failures"), suite.get("errors")), ("0", "2"))
        self.assertEqual(self.junit(*BOOK, "--", "./absent").get("errors"), "1")

    def test_a_servers_text_stays_text(self) -> None:
        flags, server = ("--tool", "echo", "--acted", "end", "--only", "maximum"), planted(STATEFUL, HOSTILE)
        with mock.patch.dict(os.environ, TEXT=HOSTILE, FIELD=HOSTILE):
            [finding] = [found for found in tested(server, *flags).findings if found["code"] == "took-invalid"]
            self.assertEqual((finding["received"], finding["pointer"]), (HOSTILE, "/content/" + HOSTILE))
            self.assertIn(finding["message"], [found["message"] for found in replayed(finding).findings])
            self.assertIn(finding["replay"], replayed(finding).findings[-1]["replay"])
            self.assertIn("<b>&]]>", self.junit(*flags, "--", *server).findtext("testcase/failure", ""))
            self.assertNotRegex(self.text("test", *flags, "--", *server).out, "[\x1b\u202e]")

    def test_a_terminal_shows_progress(self) -> None:
        terminal = Terminal("test", *BOOK, "--wait", "0", "--", *planted(STATELESS), cwd=self.folder)
        terminal.finish()
        self.assertRegex(terminal.screen, rb"call 1, 0 findings\r")


class Processes(Case):
    """The server and a child that it starts hold a pipe open, which ends only once both have."""

    def start(self, *flags: str) -> tuple[subprocess.Popen[str], int]:
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        script = f'trap "" INT TERM; sleep 600 >/dev/null 2>&1 & echo >&{writer}; exec "$@"'
        server = ["bash", "-c", script, "-", *planted(STATELESS, "hang-on-cancel")]
        command = [PROGRAM, "test", *BOOK, *flags, "--", *server]
        child = subprocess.Popen(command, pass_fds=[writer], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        os.close(writer)
        self.assertEqual(os.read(reader, 1), b"\n")
        return child, reader

    def count_restarts(self, reader: int) -> int:
        restarts = 0
        while True:
            self.assertTrue(select.select([reader], [], [], 30)[0], "a process is left")
            if not os.read(reader, 1):
                return restarts
            restarts += 1

    def test_none_is_left_after_a_hang(self) -> None:
        child, reader = self.start("--timeout", "0.5", "--count", "0")
        self.assertIn("error[hang]", child.communicate()[0])
        self.assertGreater(self.count_restarts(reader), 0)

    def test_none_is_left_after_a_signal(self) -> None:
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            with self.subTest(number):
                child, reader = self.start("--timeout", "600")
                child.send_signal(number)
                out, _ = child.communicate()
                self.assertEqual((child.returncode, self.count_restarts(reader)), (-number, 0))
                self.assertNotIn("passed:", out)


if __name__ == "__main__":
    unittest.main()
