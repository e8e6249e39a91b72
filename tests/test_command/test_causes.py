"""`test` as a client that keeps to the specification, and that names why a tool cannot be tested."""

from __future__ import annotations

import json
import os
import unittest
from unittest import mock

from runs import BOOK, OLDEST, STATEFUL, STATELESS, planted, tested
from support import Case, Json

NOTES = "--tool", "remove_all", "--before", '{"tool": "add_note"}'


class Causes(unittest.TestCase):
    def test_each_is_named(self) -> None:
        for server, flags, cause in [
            (("any", "cannot-ask-statelessly"), BOOK, "under revision 2025-11-25, but not under 2026-07-28"),
            ((STATELESS, "wraps-its-request"), BOOK, "input_required result is wrapped"),
            ((STATEFUL, "wraps-its-request"), BOOK, "-32042, which asks for a URL elicitation, is wrapped"),
            ((STATEFUL, "strict-capabilities"), BOOK, 'refuses the capability "elicitation"'),
            ((STATELESS, "needs-more"), BOOK, "refuses the client's capabilities"),
            ((STATELESS, "from-the-future"), BOOK, 'has the revisions ["2099-01-01"]'),
            ((STATELESS,), NOTES[:2], "give --args or --before"),
            ((STATELESS, "varies"), (*NOTES, "--probe", '{"tool": "list_notes"}'), "changes by itself"),
            ((STATELESS, "crash-on-note"), NOTES, "'add_note', which prepares each case, came to no end"),
        ]:
            with self.subTest(server):
                report = tested(planted(*server), *flags)
                self.assertEqual((report.exit, report.found), (2, set()))
                self.assertIn(cause, report.json["stopped"])

    def test_a_run_names_the_revisions_that_it_left_untested(self) -> None:
        for server, flags, untested in [
            ("any", (), [STATEFUL, OLDEST]),
            ("any", ("--revision", STATEFUL), [STATELESS, OLDEST]),
            (OLDEST, (), []),
        ]:
            self.assertEqual(
                tested(planted(server), *BOOK, "--only", "cancel", *flags).json["untestedRevisions"], untested
            )


class Client(Case):
    def received(self, server: list[str], *flags: str, **environment: str) -> list[Json]:
        log = self.folder / "received"
        log.write_text("")
        with mock.patch.dict(os.environ, RECEIVED=str(log), **environment):
            tested(server, *flags, "--count", "0")
        return [json.loads(line) for line in log.read_text().splitlines()]

    def methods(self, server: list[str], *flags: str, **environment: str) -> set[str]:
        return {message.get("method") for message in self.received(server, *flags, **environment)}

    def test_it_does_not_fall_back_from_a_server_that_is_newer_or_slow_to_start(self) -> None:
        self.assertEqual(self.methods(planted(STATELESS, "from-the-future"), *BOOK), {"server/discover"})
        methods = self.methods(planted("any"), *BOOK, "--only", "cancel", "--timeout", "1", START_SECONDS="2.5")
        self.assertEqual(methods & {"initialize", "tools/call"}, {"tools/call"})

    def test_it_cancels_a_call_that_it_abandons(self) -> None:
        flags = "--tool", "sign_in", "--acted", "^Signed", "--only", "url"
        self.assertIn("notifications/cancelled", self.methods(planted(STATEFUL, "asks-for-ever"), *flags))
        self.assertIn("tasks/cancel", self.methods(planted(STATELESS, "tasks", "asks-for-ever"), *flags))

    def test_it_never_sends_arguments_that_it_was_not_given(self) -> None:
        calls = [
            message
            for message in self.received(planted(STATELESS), *BOOK, "--args", '{"hall": 1}')
            if message["method"] == "tools/call"
        ]
        self.assertEqual({json.dumps(call["params"]["arguments"]) for call in calls}, {'{"hall": 1}'})

    def test_a_list_calls_no_tool(self) -> None:
        log = self.folder / "received"
        with mock.patch.dict(os.environ, RECEIVED=str(log)):
            listed = self.text("test", "--list", "--", *planted(STATELESS))
        self.assertRegex(listed.out, r"\nremove_all +\(destructive\) Removes every note.\nmute\n$")
        self.assertNotIn("tools/call", log.read_text())
        self.assertEqual(self.text("test", "--list", "--", "false").exit, 2)


if __name__ == "__main__":
    unittest.main()
