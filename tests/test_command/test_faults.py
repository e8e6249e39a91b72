"""`test` finds each planted fault and nothing else, and passes the server without them."""

from __future__ import annotations

import json
import os
import shlex
import tempfile
import unittest
from unittest import mock

from runs import BOOK, DEPLOY_SERVER, OLDEST, REVISIONS, SEEDS, STATEFUL, STATELESS, planted, replayed, tested

FIELDS = "name", "guests", "day", "seating", "confirm"
EVERY_CHECK = {
    *("valid", "invalid", "says-no", "decline", "cancel", "no-content", "no-action"),
    *("concurrent", "capability", "messages"),
}
STATELESS_CHECKS = {"missing-response", "altered-state", "no-state"}

# Each fault, and the errors that it gives.
FAULTS = {
    "unchecked-maximum": {"took-invalid /content/guests", "took-invalid /content/name"},
    "unchecked-minimum": {"took-invalid /content/guests", "took-invalid /content/name"},
    "unchecked-enum": {"took-invalid /content/seating"},
    "unchecked-format": {"took-invalid /content/day"},
    "unchecked-required": {f"took-invalid /content/{name}" for name in FIELDS},
    "skips-empty": {f"took-invalid /content/{name}" for name in ("name", "day", "seating")},
    "ignores-no": {"acted-without-consent /content/confirm"},
    "takes-no-content": {"took-invalid no-content"},
    "takes-no-action": {"took-invalid no-action"},
    "off-by-one": {"refused-valid /content/guests"},
    "acts-on-cancel": {"acted-without-consent cancel"},
    "acts-on-declined-content": {"acted-without-consent decline"},
    "crash-on-silence": {"crash"},
    "ignores-capability": {"capability"},
    "nullable": {"nullable"},
    "logs-to-stdout": {"json-syntax messages"},
}


def without_places(found: set[str]) -> set[str]:
    """The places of these depend on the revision."""
    return {error.split()[0] if error.split()[0] in ("capability", "nullable", "crash") else error for error in found}


class Seeds(unittest.TestCase):
    """The revisions take turns."""

    maxDiff = None

    def test_the_correct_server_passes_every_check(self) -> None:
        for seed in range(max(len(SEEDS), len(REVISIONS))):
            revision = REVISIONS[seed % len(REVISIONS)]
            with self.subTest(revision=revision, seed=seed):
                report = tested(planted(revision), *BOOK, "--seed", str(seed))
                self.assertEqual((report.exit, report.findings, report.json["revision"]), (0, [], revision))
                self.assertEqual(
                    report.passed, EVERY_CHECK | (STATELESS_CHECKS if revision == STATELESS else {"error"})
                )

    def test_each_fault_is_found_and_nothing_else(self) -> None:
        for number, (fault, expected) in enumerate(FAULTS.items()):
            # Before 2026-07-28, each case of that check starts the server anew.
            skipped = () if "capability" in expected else ("--skip", "capability")
            for seed in SEEDS:
                revision = REVISIONS[(number + seed) % len(REVISIONS)]
                with self.subTest(revision=revision, fault=fault, seed=seed):
                    report = tested(planted(revision, fault), *BOOK, "--seed", str(seed), "--count", "20", *skipped)
                    self.assertEqual((report.exit, without_places(report.found)), (1, expected))


class Faults(unittest.TestCase):
    maxDiff = None

    def test_faults_of_one_revision_are_found(self) -> None:
        for revision, fault, expected in [
            (OLDEST, "acts-on-silence", "acted-without-consent error"),
            (STATELESS, "acts-on-silence", "acted-without-consent missing-response"),
            (STATELESS, "unsealed-state", "took-invalid altered-state"),
        ]:
            self.assertEqual(tested(planted(revision, fault), *BOOK, "--count", "0").found, {expected})

    def test_a_check_is_given_up_after_many_crashes_and_the_run_goes_on(self) -> None:
        report = tested(planted(STATELESS, "crash-on-type"), *BOOK, "--count", "0")
        self.assertTrue(
            set() < report.found <= {f"crash /content/{name}" for name in (*FIELDS, "extras")}, report.found
        )
        self.assertIn("TypeError: expected", report.findings[0]["log"])
        self.assertIn("given up after many restarts", report.cannot_tell)
        self.assertIn("capability", report.passed)

    def test_the_id_of_a_reply_is_compared_by_value(self) -> None:
        for revision in STATEFUL, STATELESS:
            for way, expected in ("float-id", set[str]()), ("string-id", {"bad-message /id"}):
                with self.subTest(revision=revision, way=way):
                    report = tested(planted(revision, way), *BOOK, "--only", "enum", "--count", "0")
                    self.assertEqual((report.exit, report.found), (len(expected), expected))

    def test_a_log_among_the_messages_is_shown(self) -> None:
        [finding] = tested(planted(STATELESS, "logs-to-stdout"), *BOOK, "--only", "enum", "--count", "0").findings
        self.assertEqual(finding["received"], "booking a table")
        self.assertIn("write logs to standard error", finding["hint"])

    def test_a_hang_is_found(self) -> None:
        flags = "--count", "0", "--timeout", "0.5", "--only", "valid"
        self.assertIn("hang cancel", tested(planted(STATEFUL, "hang-on-cancel"), *BOOK, *flags).found)

    def test_a_crash_on_every_valid_answer_is_reported_once(self) -> None:
        report = tested(planted(STATELESS, "crash-on-booking"), *BOOK)
        self.assertEqual((report.exit, len(report.findings)), (1, 1))
        self.assertIn("exited with status 1 after a valid answer", report.findings[0]["message"])

    def test_a_tool_that_checks_nothing_gets_one_finding_for_that(self) -> None:
        faults = [f"unchecked-{rule}" for rule in ("type", "required", "minimum", "maximum", "enum", "format")]
        [finding] = tested(planted(STATELESS, *faults), *BOOK).findings
        self.assertIn("the tool checks nothing", finding["message"])
        self.assertGreater(finding["count"], 20)
        self.assertEqual(replayed(finding).exit, 1)

    def test_each_replay_shows_its_finding_and_passes_once_that_is_mended(self) -> None:
        for fault in (
            *FAULTS,
            "unsealed-state",
            "needs-no-state",
            "acts-unasked",
            "acts-on-silence",
            "exits-after-refusing",
        ):
            with self.subTest(fault):
                finding = tested(planted(STATELESS, "destructive", fault), *BOOK, "--count", "0").findings[0]
                again = replayed(finding)
                self.assertEqual({found["code"] for found in again.findings}, {finding["code"]})
                mended = replayed({"replay": finding["replay"].removesuffix(fault)})
                self.assertEqual((again.exit, mended.exit), (1, 0))

    def test_a_random_answer_is_shrunk_to_what_matters(self) -> None:
        [crash] = tested(planted(STATELESS, "crash-on-digit"), *BOOK, "--count", "400", "--only", "valid").findings
        self.assertEqual(crash["pointer"], "/content/name")
        self.assertRegex(json.loads(crash["sent"])["content"]["name"], r"^\d$")
        [pair] = tested(planted(STATELESS, "pair"), *BOOK, "--count", "400").findings
        content, usual = (json.loads(finding["sent"])["content"] for finding in (pair, crash))
        self.assertEqual((content["seating"], content["guests"] > 4, content["day"]), ("bar", True, usual["day"]))

    def test_an_exit_after_a_reply_is_blamed_on_that_call(self) -> None:
        report = tested(planted(STATEFUL, "exits-after-refusing"), *BOOK, "--only", "enum", "--count", "0")
        self.assertEqual(report.found, {"crash messages"})
        self.assertIn("exited with status 3", report.findings[0]["message"])
        flags = "--only", "enum", "--count", "0", "--timeout", "0.5"
        self.assertIn("hang messages", tested(planted(STATEFUL, "hangs-after-refusing"), *BOOK, *flags).found)


class Flows(unittest.TestCase):
    maxDiff = None

    def test_later_forms_and_branches_are_tested(self) -> None:
        order = "--tool", "order", "--acted", "^Ordered", "--count", "20", "--skip", "capability"
        for server in [OLDEST], [STATELESS], [STATEFUL, "tasks"], [STATELESS, "tasks"]:
            for fault, question in ("", None), ("unchecked-drinks", 3), ("unchecked-street", 4):
                with self.subTest(server=server, fault=fault):
                    report = tested(planted(*server, fault), *order)
                    places = {(found["code"], found["message"].rpartition(", ")[2]) for found in report.findings}
                    self.assertEqual(places, {("took-invalid", f"at question {question}")} if question else set())
                    self.assertEqual(report.exit, 1 if question else 0)

    def test_a_url_needs_consent_and_the_capability(self) -> None:
        flags = "--tool", "sign_in", "--acted", "^Signed"
        for revision in STATEFUL, STATELESS:
            self.assertLessEqual({"url", "capability"}, tested(planted(revision), *flags).passed)
            self.assertEqual(tested(planted(revision, "acts-on-cancel"), *flags).found, {"acted-without-consent url"})
            report = tested(planted(revision, "ignores-capability"), *flags)
            self.assertIn({"name": "capability", "passed": 0, "failed": 2, "notJudged": 0}, report.json["checks"])

    def test_a_tool_that_acts_only_once_is_restarted_for_each_case(self) -> None:
        flags = "--tool", "book_once", "--acted", "^Booked", "--only", "enum", "--count", "0"
        self.assertEqual(tested(planted(STATELESS), *flags).exit, 0)
        self.assertEqual(tested(planted(STATELESS, "unchecked-enum"), *flags).found, {"took-invalid /content/seating"})

    def test_a_tool_that_changes_after_some_calls_is_restarted_from_then_on(self) -> None:
        flags = "--tool", "book_some", "--acted", "^Booked", "--count", "0"
        for way in "remembers", "has-a-quota":
            with self.subTest(way), mock.patch.dict(os.environ, CALLS="2"):
                report = tested(planted(STATELESS, way, "unchecked-enum"), *flags, "--only", "enum")
                self.assertEqual((report.found, report.not_judged), ({"took-invalid /content/seating"}, ""))

    def test_a_tool_that_changes_for_good_gets_no_verdict(self) -> None:
        for way in "remembers", "has-a-quota":
            with self.subTest(way), tempfile.NamedTemporaryFile() as tally:
                with mock.patch.dict(os.environ, CALLS="8", TALLY=tally.name):
                    report = tested(planted(STATELESS, way), "--tool", "book_some", "--acted", "^Booked")
                self.assertEqual((report.exit, report.findings), (2, []))
                self.assertIn("no longer", report.json["stopped"])

    def test_a_tool_that_needs_real_values_gets_a_default_or_the_base(self) -> None:
        server = planted(STATELESS, "knows-its-guests", "unchecked-enum")
        flags = *BOOK, "--allow", "refused-valid"
        table = {"name": "Ada", "guests": 2, "day": "2027-03-01", "seating": "bar", "confirm": True}
        base = json.dumps({"action": "accept", "content": table}).encode()
        unbased = tested(server, *BOOK)
        self.assertEqual((unbased.exit, unbased.findings), (2, []))
        self.assertIn("--base (its reply was: There is no such guest)", unbased.cannot_tell)
        for report in tested(server, *flags, "--base", "-", stdin=base), tested([*server, "suggests-a-guest"], *flags):
            self.assertEqual(report.found, {"took-invalid /content/seating"})
        wrong = tested(server, *flags, "--base", "-", stdin=base.replace(b"2,", b"9,"))
        self.assertEqual(wrong.exit, 2)
        self.assertIn("question 1: it breaks the rule maximum", wrong.err)

    def test_a_pattern_that_gives_up_stops_the_run(self) -> None:
        with mock.patch.dict(os.environ, TEXT="a" * 100 + "!b"):
            report = tested(planted(STATEFUL), "--tool", "echo", "--acted", "^(a|aa)+b")
        self.assertEqual((report.exit, report.findings), (2, []))

    def test_the_example_server_passes_in_each_revision(self) -> None:
        flags = "--tool", "deploy", "--args", '{"build": 7}', "--acted", '"confirmed":true', "--deny-warnings"
        for revision in REVISIONS:
            report = tested([DEPLOY_SERVER], *flags, "--revision", revision, "--count", "1000", "--only", "all")
            self.assertEqual((report.exit, report.findings, report.not_judged), (0, [], ""))
            self.assertLessEqual(EVERY_CHECK - {"says-no"}, report.passed)


class Doubts(unittest.TestCase):
    """What could not be judged is said, and is not counted as passed."""

    def test_without_a_pattern_the_replies_are_shown_and_one_is_proposed(self) -> None:
        server = planted(STATEFUL, "refuses-in-prose")
        report = tested(server, "--tool", "book")
        self.assertEqual((report.exit, report.findings, report.passed - {"capability"}), (2, [], {"valid", "messages"}))
        for words in 'invalid "guests"', "give --acted", '"Nothing was booked"', '"That is no booking"':
            self.assertIn(words, report.cannot_tell)
        [proposed] = shlex.split(report.cannot_tell.partition("Try --acted")[2])
        self.assertEqual((proposed, tested(server, "--tool", "book", "--acted", proposed).exit), ("^Booked", 0))

    def test_a_proposed_pattern_matches_only_its_text(self) -> None:
        with mock.patch.dict(os.environ, PREFIX="{(a.b)}\n'"):
            report = tested(planted(STATEFUL), "--tool", "book", "--count", "0")
            [proposed] = shlex.split(report.cannot_tell.partition("Try --acted")[2])
            self.assertEqual(tested(planted(STATEFUL), "--tool", "book", "--acted", proposed, "--count", "0").exit, 0)

    def test_replies_that_are_all_the_same_need_a_probe(self) -> None:
        report = tested(planted(STATEFUL), "--tool", "echo")
        self.assertEqual((report.exit, report.findings), (2, []))
        self.assertIn("only --probe", report.cannot_tell)

    def test_a_pattern_that_never_matches_cannot_pass(self) -> None:
        report = tested(planted(STATELESS, "unchecked-enum"), "--tool", "book", "--acted", "^Boked")
        self.assertEqual((report.exit, report.findings), (2, []))
        self.assertIn("check --acted", report.cannot_tell)
        self.assertNotIn("invalid", report.passed)

    def test_a_form_that_cannot_be_read_gets_no_answer(self) -> None:
        report = tested(planted(STATELESS, "nested"), *BOOK)
        self.assertEqual((report.exit, [found["code"] for found in report.findings]), (1, ["nested-field"]))
        self.assertIn("answers to question 1", report.not_judged)

    def test_a_tool_that_waits_for_its_page_does_not_hang(self) -> None:
        flags = "--tool", "sign_in", "--acted", "^Signed", "--timeout", "1"
        for way in "waits-for-the-page", "asks-until-opened", "asks-by-error":
            report = tested(planted(STATEFUL, way), *flags)
            self.assertEqual((report.exit, report.findings), (0, []))
            self.assertIn("once a person has opened its URL", report.not_judged)
        self.assertEqual(tested(planted(STATEFUL, "asks-by-error", "ignores-capability"), *flags).exit, 1)

    def test_an_option_that_stops_the_tool_may_mean_no(self) -> None:
        report = tested(planted(STATELESS), "--tool", "order", "--acted", "^Ordered", "--count", "0")
        self.assertIn('"way": a value on which the tool did not act', report.not_judged)

    def test_any_finding_may_be_allowed(self) -> None:
        for fault, code in (
            ("off-by-one", "refused-valid"),
            ("unchecked-enum", "took-invalid"),
            ("nullable", "nullable"),
        ):
            report = tested(planted(STATELESS, fault), *BOOK, "--allow", code)
            self.assertEqual((report.exit, report.findings), (0, []))
            self.assertIn(f"{code}, which is allowed", report.not_judged)
        report = tested(planted(STATELESS, "unchecked-enum", "acts-on-cancel"), *BOOK, "--allow", "took-invalid")
        self.assertEqual(report.found, {"acted-without-consent cancel"})

    def test_disputed_cases_come_only_on_request(self) -> None:
        """Python reads 5.0 as a float, and the server wants an int."""
        report = tested(planted(STATELESS), *BOOK, "--only", "number-notation", "--skip", "json-schema", "--count", "0")
        self.assertEqual(report.found, {"refused-valid /content/guests"})
        self.assertIn("(number-notation)", report.findings[0]["message"])
        self.assertEqual(tested(planted(STATELESS, "unchecked-enum"), *BOOK, "--skip", "enum").exit, 0)


if __name__ == "__main__":
    unittest.main()
