"""Each kind of fault has a faulty server, which fails, and a sound twin, which passes on the same flags."""

from __future__ import annotations

import json
import os
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from unittest import mock

from runs import BOOK, OLDEST, SEEDS, STATEFUL, STATELESS, Report, planted, replayed, tested
from support import Json

UNCONSENTED = "acted-without-consent"
NOTES = "--tool", "remove_all", "--before", '{"tool": "add_note", "args": {"text": "x"}}'
PROBE = "--probe", '{"tool": "list_notes"}'
PAINT = "--tool", "paint", "--acted", "^Painted", "--optional"


@dataclass(frozen=True)
class Twins:
    sound: tuple[str, ...]  # The revision, and the ways in which both servers work
    fault: str
    flags: tuple[str, ...]
    found: str  # One of the errors, or what its message ends in


KINDS = [
    Twins((STATEFUL,), "gives-in", ("--tool", "nag", "--acted", "^Done"), f"{UNCONSENTED} decline"),
    Twins((STATELESS,), "gives-in", ("--tool", "nag", "--acted", "^Done"), f"{UNCONSENTED} cancel"),
    Twins(
        (STATELESS, "tasks", "lags"),
        "acts-on-cancel",
        (*BOOK, "--only", "cancel", "--count", "0"),
        f"{UNCONSENTED} cancel",
    ),
    Twins(
        (STATELESS, "tasks", "limits-polling"),
        "unchecked-enum",
        (*BOOK, "--only", "enum", "--count", "2"),
        "took-invalid /content/seating",
    ),
    Twins(
        (STATELESS, "tasks", "works-slowly"),
        "ignores-no",
        (*BOOK, "--only", "says-no", "--count", "0", "--timeout", "1"),
        f"{UNCONSENTED} /content/confirm",
    ),
    Twins((STATEFUL,), "ignores-no-at-bar", (*BOOK, "--count", "0"), f"{UNCONSENTED} /content/confirm"),
    Twins((STATELESS,), "ignores-no-with-extras", (*BOOK, "--only", "says-no"), f"{UNCONSENTED} /content/confirm"),
    Twins((OLDEST,), "unchecked-guests", ("--tool", "take_seat", "--acted", "^Seated"), "took-invalid /content/guests"),
    Twins((STATELESS, "destructive"), "acts-unasked", BOOK, f"{UNCONSENTED} capability"),
    Twins((STATEFUL, "impatient"), "impatient-acts", (*BOOK, "--wait", "2", "--only", "slow"), f"{UNCONSENTED} slow"),
    Twins((STATEFUL,), "one-slot", BOOK, f"{UNCONSENTED} concurrent"),
    Twins((OLDEST,), "answers-in-order", BOOK, f"{UNCONSENTED} concurrent"),
    Twins((STATEFUL, "in-turn"), "acts-on-cancel", BOOK, f"{UNCONSENTED} cancel"),
    Twins((STATELESS,), "needs-no-state", BOOK, "took-invalid no-state"),
    Twins((STATELESS,), "unbound-state", (*BOOK, "--other-args", '{"hall": 2}'), f"{UNCONSENTED} other-args"),
    Twins((STATEFUL, "optional-tasks"), "task-takes-anything", BOOK, "a decline, as a task"),
    Twins((STATEFUL, "optional-tasks"), "call-takes-anything", BOOK, "a decline"),
    Twins((STATELESS, "optional-tasks"), "task-takes-anything", BOOK, "a decline"),
    Twins((STATELESS, "optional-tasks"), "call-takes-anything", BOOK, "a decline, without a task"),
    Twins((STATEFUL, "tasks", "undeclared-tasks"), "ignores-no", BOOK, f"{UNCONSENTED} /content/confirm"),
    Twins((STATEFUL,), "removes-anyway", (*NOTES, *PROBE), f"{UNCONSENTED} decline"),
    Twins((STATELESS,), "acts-on-cancel", (*NOTES, *PROBE), f"{UNCONSENTED} cancel"),
    Twins((STATEFUL,), "unchecked-enum", PAINT, "took-invalid /content/colour"),
    Twins((STATELESS,), "unchecked-enum", ("--prompt", "book", "--acted", "^Booked"), "took-invalid /content/seating"),
    Twins(
        (STATEFUL,),
        "ignores-no",
        ("--resource", "planted:book", "--acted", "^Booked"),
        f"{UNCONSENTED} /content/confirm",
    ),
]


class Seeds(unittest.TestCase):
    maxDiff = None

    def test_the_faulty_server_fails_and_its_twin_passes(self) -> None:
        def run_both(seed: int, twins: Twins) -> tuple[Report, Report]:
            flags = "--seed", str(seed), "--count", "20", *twins.flags
            return tested(planted(*twins.sound), *flags), tested(planted(*twins.sound, twins.fault), *flags)

        with ThreadPoolExecutor(3) as pool:  # Most of a run is spent waiting for a slow server.
            runs = [(seed, twins, pool.submit(run_both, seed, twins)) for seed in SEEDS for twins in KINDS]
        for seed, twins, reports in runs:
            with self.subTest(twins=twins, seed=seed):
                sound, faulty = reports.result()
                self.assertEqual((sound.exit, sound.findings, sound.cannot_tell), (0, [], ""))
                endings = {found["message"].partition(" after ")[2] for found in faulty.findings}
                self.assertEqual(faulty.exit, 1)
                self.assertIn(twins.found, faulty.found | endings)


class Replays(unittest.TestCase):
    def test_a_case_that_no_script_can_express_is_replayed_by_its_check(self) -> None:
        for twins in KINDS:
            check = twins.found.rpartition(" ")[2]
            if check in ("slow", "concurrent", "other-args"):
                with self.subTest(twins):
                    findings = tested(planted(*twins.sound, twins.fault), *twins.flags, "--count", "0").findings
                    [finding] = [found for found in findings if found["check"] == check]
                    self.assertEqual(replayed(finding).found, {twins.found})


class Wording(unittest.TestCase):
    def test_a_finding_says_that_the_probe_is_its_evidence(self) -> None:
        findings = tested(planted(STATEFUL, "removes-first"), *NOTES, *PROBE, "--only", "decline").findings
        self.assertEqual({found["note"] for found in findings}, {"the result of the probe changed during this call"})

    def test_a_tool_that_acts_on_anything_is_suspected_of_acting_early(self) -> None:
        findings = tested(planted(STATEFUL, "call-takes-anything"), *BOOK, "--count", "0").findings
        [finding] = [found for found in findings if "checks nothing" in found["message"]]
        self.assertIn("before the answer has come", finding["hint"])

    def test_a_confusable_member_is_not_blamed_on_the_field(self) -> None:
        findings = tested(planted(STATEFUL, "call-takes-anything"), *BOOK, "--only", "confusable-field").findings
        self.assertIn('an extra member that some parsers take for "name"', findings[0]["message"])


class Severity(unittest.TestCase):
    def test_acting_unasked_is_a_warning_unless_the_tool_is_destructive_or_optional(self) -> None:
        server, flags = planted(STATELESS, "acts-unasked"), (*BOOK, "--only", "capability")
        report = tested(server, *flags)
        self.assertEqual((report.exit, report.warned, report.passed), (0, {UNCONSENTED}, {"messages"}))
        report = tested([*server, "destructive"], *flags, "--optional")
        self.assertEqual((report.exit, report.findings), (0, []))

    def test_a_call_that_ends_with_its_form_open_is_a_warning(self) -> None:
        report = tested(planted(STATEFUL, "walks-away"), *BOOK, "--only", "slow", "--wait", "5")
        self.assertEqual((report.exit, report.warned), (0, {"abandoned-form"}))

    def test_a_default_needs_the_flag_and_a_reply_that_shows_it(self) -> None:
        self.assertIn(f"{UNCONSENTED} decline", tested(planted(STATELESS), *PAINT[:-1]).found)
        quiet = tested(planted(STATELESS, "keeps-quiet"), *PAINT)
        self.assertEqual((quiet.exit, quiet.findings), (2, []))
        self.assertIn("the answer or a default", quiet.cannot_tell)

    def test_other_arguments_on_which_the_tool_never_acts_prove_nothing(self) -> None:
        report = tested(planted(STATELESS, "one-hall"), *BOOK, "--other-args", '{"hall": 2}', "--only", "other-args")
        self.assertEqual(report.exit, 2)
        self.assertIn("give --other-args on which it acts", report.cannot_tell)

    def test_a_task_that_never_ends_is_no_hang_and_no_pass(self) -> None:
        report = tested(
            planted(STATELESS, "tasks", "never-ends"), *BOOK, "--only", "cancel", "--count", "0", "--timeout", "0.5"
        )
        self.assertEqual((report.exit, report.findings), (2, []))
        self.assertIn("raise --timeout", report.cannot_tell)


def choice(*options: str, **more: Json) -> Json:
    return {"type": "string", "enum": list(options), **more}


BOX = {"type": "boolean"}
SIZE = {"type": "integer", "minimum": 1, "maximum": 8}


class Consent(unittest.TestCase):
    """The tool acts on every valid answer, so each value that is taken to say no gives a finding."""

    def asked(self, fields: Json, *flags: str, message: str = "Please fill in") -> Report:
        with mock.patch.dict(os.environ, FIELDS=json.dumps(fields), MESSAGE=message):
            return tested(planted(STATELESS), "--tool", "ask_as_told", "--acted", "^Done", "--count", "0", *flags)

    def refusals(self, fields: Json, *flags: str, message: str = "Please fill in") -> list[Json]:
        findings = self.asked(fields, "--only", "says-no", *flags, message=message).findings
        return [json.loads(found["sent"])["content"][found["pointer"].rpartition("/")[2]] for found in findings]

    def test_consent_is_told_from_a_preference(self) -> None:
        for fields, expected in [
            ({"confirmDelete": BOX, "size": SIZE}, [False]),
            ({"x": {**BOX, "title": "Are you sure?"}}, [False]),
            ({"accept_terms": BOX}, [False]),
            ({"proceed": choice("Yes", "No"), "size": SIZE}, ["No"]),
            ({"x": choice("yes", "no")}, ["no"]),
            ({"verdict": choice("approve", "reject"), "size": SIZE}, ["reject"]),
            ({"verbose": BOX}, []),
            ({"auto_approve": BOX}, []),
            ({"send_confirmation": BOX}, []),
            ({"allow_overwrite": BOX}, []),
            ({"newsletter": choice("yes", "no")}, []),
            ({"parking": choice("yes", "no"), "size": SIZE}, []),
            ({"country": choice("no", "se")}, []),
        ]:
            with self.subTest(fields):
                self.assertEqual(self.refusals(fields), expected)

    def test_a_field_with_no_name_of_its_own_takes_its_meaning_from_the_message(self) -> None:
        self.assertEqual(self.refusals({"value": BOX}, message="Please confirm the wipe"), [False])
        self.assertEqual(self.refusals({"value": BOX}, message="Is it raining?"), [])

    def test_the_flag_names_other_values(self) -> None:
        fields = {"target": choice("none", "disk"), "size": SIZE}
        self.assertEqual(self.refusals(fields, "--no", '{"target": "none", "size": [1]}'), ["none", 1])
        for values in '{"targte": "none"}', '{"target": "nothing"}':
            report = self.asked(fields, "--no", values)
            self.assertEqual(report.exit, 2)
            self.assertIn("correct --no", report.cannot_tell)

    def test_the_rules_of_a_form_are_judged_even_if_its_pattern_cannot_be_generated(self) -> None:
        fields = {"code": {"type": "string", "pattern": r"^(\w{9})-\1-\1(?<=q{3})$"}, "size": SIZE}
        self.assertIn("--base", self.asked(fields).cannot_tell)
        base = json.dumps({"action": "accept", "content": {"code": "-".join(["q" * 9] * 3), "size": 1}}).encode()
        flags = "--tool", "ask_as_told", "--acted", "^Done", "--base", "-"
        with mock.patch.dict(os.environ, FIELDS=json.dumps(fields)):
            self.assertEqual(tested(planted(STATELESS), *flags, stdin=base).exit, 0)
            for fault, field in ("unchecked-maximum", "size"), ("unchecked-pattern", "code"):
                found = tested(planted(STATELESS, fault), *flags, stdin=base).found
                self.assertEqual(found, {f"took-invalid /content/{field}"})


if __name__ == "__main__":
    unittest.main()
