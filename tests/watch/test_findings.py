"""What watch finds in scripted conversations."""

from __future__ import annotations

import json
import tempfile
import unittest
from pathlib import Path

from script import Json, Turn, client, play, server
from turns import SIGN_IN, TASK_HANDLES, accept, answer, ask, call, form, hello, need, old_call, retry


class Case(unittest.TestCase):
    def finds(self, turns: list[Turn], *findings: str) -> None:
        outcome = play(turns, "--allow", "unanswered", "--allow", "no-reply")
        self.assertEqual((outcome.exit, outcome.findings), (0, list(findings)), outcome.err)


class CallsFromTheServer(Case):
    def test_overlapping_calls_pair_by_id(self) -> None:
        asked = [*hello(), ask(1, form(8)), ask("1", form(16))]
        self.finds([*asked, answer(1, 8), answer("1", 9)])
        self.finds([*asked, answer("1", 8), answer(1, 9)], "client:2:minimum", "client:3:maximum")

    def test_a_form_that_comes_again_has_its_warning_and_its_rules_each_time(self) -> None:
        even = form(multipleOf=2)
        outcome = play([*hello(), ask(1, even), answer(1, 8), ask(1000, even), answer(1000, 7)])
        self.assertEqual(outcome.findings, ["server:2:extra-constraint", "client:3:multiple-of"])
        self.assertEqual(json.loads(outcome.err.splitlines()[-1])["repeated"]["count"], 2)

    def test_ids_are_per_direction(self) -> None:
        ping = [client({"id": 1, "method": "ping"}), server({"id": 1, "result": {}})]
        self.finds([*hello(), ask(1, form()), *ping, answer(1, 9)], "client:3:maximum")

    def test_an_id_may_be_spelt_anew(self) -> None:
        reply = '{"jsonrpc":"2.0","id":"é","result":' + json.dumps(accept(9)) + "}"
        self.finds([*hello(), ask("é", form()), client(reply)], "client:2:maximum")

    def test_the_answer_of_a_task_comes_later(self) -> None:
        task = {"taskId": "k", "status": "working", "createdAt": "", "lastUpdatedAt": "", "ttl": 1}
        turns = [
            ask(1, {**form(), "task": {}}),
            client({"id": 1, "result": {"task": task}}),
            server({"id": 2, "method": "tasks/get", "params": {"taskId": "k"}}),
            client({"id": 2, "result": task}),
            server({"id": 3, "method": "tasks/result", "params": {"taskId": "k"}}),
            answer(3, 9),
        ]
        self.finds([*hello(can=TASK_HANDLES), *turns], "client:4:maximum")

    def test_the_revision_is_that_of_the_reply(self) -> None:
        can: Json = {"elicitation": {"url": {}}}
        self.finds([*hello(can=can), ask(1, SIGN_IN)])
        self.finds([*hello(reply="2025-06-18", can=can), ask(1, SIGN_IN)], "server:2:bad-message")
        self.finds([*hello(offer="2031-01-01"), ask(1, form()), answer(1, 9)], "client:2:maximum")

    def test_with_no_revision_a_call_is_judged_by_the_last_that_has_one(self) -> None:
        link = {"mode": "url", "message": "m", "url": "https://a.example"}
        turns = [ask(1, link), client({"id": 1, "result": {"action": "cancel"}})]
        self.assertEqual(play(turns).findings, ["server:1:bad-message"])
        self.assertEqual(play(turns, "--revision", "2026-07-28").findings, [])

    def test_an_unknown_revision_is_not_checked(self) -> None:
        turns = [*hello(reply="2031-01-01"), ask(1, {}), answer(1, 9)]
        self.finds(turns, "server:1:unknown-revision", "server:2:not-checked")
        turns = [call(1, version="2031-01-01"), need(1, {}), retry(2, 9, version="2031-01-01")]
        self.finds(turns, "client:1:unknown-revision", "server:1:not-checked")

    def test_capabilities_are_followed(self) -> None:
        roots = server({"id": 2, "method": "roots/list"})
        error = {"code": -32042, "message": "m", "data": {"elicitations": [SIGN_IN]}}
        self.finds([*hello(), ask(1, SIGN_IN), roots], "server:2:capability", "server:3:capability")
        self.finds([*hello(), old_call(1), server({"id": 1, "error": error})], "server:2:capability")

    def test_the_answer_to_a_near_miss_is_still_checked(self) -> None:
        turns = [*hello(), ask(1, form(default=None)), answer(1, 9)]
        self.finds(turns, "server:2:nullable", "client:2:maximum")

    def test_what_is_not_json_passes_with_a_finding(self) -> None:
        turns = [server("Listening..."), server("\r"), server("[" * 200), client("{"), *hello()]
        self.finds(turns, "server:1:json-syntax", "server:3:limit", "client:1:json-syntax")


class Retries(Case):
    def test_a_retry_is_checked_against_its_round(self) -> None:
        asked = [call(1), need(1, form(), requestState="s")]
        self.finds([*asked, retry(2, 8, requestState="s")])
        self.finds([*asked, retry(2, 9, requestState="s")], "client:2:maximum")
        self.finds([*asked, retry(2, 8)], "client:2:state-mismatch")
        self.finds([*asked, retry(2, 8, requestState="t")], "client:2:state-mismatch")
        self.finds([*asked, retry(2, 8, requestState="s", name="u")], "client:2:state-mismatch")
        self.finds([*asked, call(2, requestState="s")], "client:2:missing-response")
        self.finds([call(1, requestState="")], "client:1:not-checked")

    def test_it_is_wrong_only_if_it_fits_none(self) -> None:
        asked = [call(1), call(2), need(2, form(16)), need(1, form(8))]
        self.finds([*asked, retry(3, 9), retry(4, 1)])
        self.finds([*asked, retry(3, 17)], "client:3:maximum")

    def test_an_answer_that_fits_two_rounds_closes_neither(self) -> None:
        asked = [call(1), call(2), need(1, form(8)), need(2, form(12))]
        self.finds([*asked, retry(3, 6), retry(4, 12)])
        self.finds([*asked, retry(3, 6), retry(4, 1)])

    def test_state_tells_rounds_apart(self) -> None:
        rounds = [need(1, form(8), requestState="a"), need(2, form(16), requestState="b")]
        self.finds([call(1), call(2), *rounds, retry(3, 9, requestState="a")], "client:3:maximum")

    def test_a_finished_round_excuses_no_later_answer(self) -> None:
        turns = [call(1), need(1, form(16)), retry(2, 9), need(2, form(8)), retry(3, 9)]
        self.finds(turns, "client:3:maximum")

    def test_a_retry_may_be_repeated(self) -> None:
        turns = [call(1), need(1, form(), requestState="s"), retry(2, 9, requestState="s")]
        self.finds([*turns, retry(3, 8, requestState="s")], "client:2:maximum")

    def test_each_call_has_its_own_capabilities(self) -> None:
        turns = [call(1, can={}), call(2), need(1, form()), need(2, form())]
        self.finds(turns, "server:1:capability")

    def test_a_server_asks_only_where_it_may(self) -> None:
        self.finds([call(1, "tools/list"), need(1, form())], "server:1:bad-message")
        self.finds([call(1), ask(1, form())], "server:1:bad-message")
        self.finds([*hello(), old_call(1), need(1, form())], "server:2:bad-message")


class Reporting(Case):
    def test_the_gate(self) -> None:
        good = [*hello(), ask(1, form()), answer(1, 8)]
        warned = [*hello(), ask(1, form(multipleOf=2)), answer(1, 8)]
        roots = [*hello(can={"roots": {}}), server({"id": 1, "method": "roots/list"})]
        cases: list[tuple[list[Turn], list[str], int]] = [
            (good, ["warning"], 0),
            ([call(1), need(1, form()), retry(2, 8), server({"id": 2, "result": {}})], ["warning"], 0),
            ([*good, ask(2, form()), answer(2, 9)], ["error"], 1),
            (warned, ["error"], 0),
            (warned, ["warning"], 1),
            (warned, ["warning", "--allow", "extra-constraint"], 0),
            (roots, ["error"], 1),
        ]
        for number, (turns, options, expected) in enumerate(cases):
            with self.subTest(number):
                self.assertEqual(play(turns, "--fail-on", *options).exit, expected)
        self.assertIn("no elicitation", play(roots, "--fail-on", "error").err)

    def test_no_value_is_shown(self) -> None:
        broken = client('{"id":2,"result":{"content":{"n":hunter2}}}')
        turns = [*hello(), ask(1, form()), answer(1, "hunter2"), broken]
        for style in "text", "json":
            err = play(turns, "--format", style).err
            self.assertRegex(err, r"(?s)type.*json-syntax")
            self.assertNotIn("hunter2", err)

    def test_findings_go_to_the_report_file(self) -> None:
        turns = [*hello(), ask(1, form()), answer(1, 9)]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "report")
            self.assertEqual(play(turns, "--report", str(path)).err, "")
            found = json.loads(path.read_text())["diagnostics"]
        self.assertEqual([each["pointer"] for each in found], ["/result/content/n"])

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_lost_report_is_not_a_pass(self) -> None:
        self.assertEqual(play([server("oops")], "--report", "/dev/full").exit, 2)


if __name__ == "__main__":
    unittest.main()
