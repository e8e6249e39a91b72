"""The rules that only a whole conversation shows: nothing passes unchecked, and nothing correct fails."""

from __future__ import annotations

import json
import random
import unittest

from judged import Case, judged
from script import Json, Outcome, Turn, client, judge, server, transcript
from turns import SIGN_IN, TASK_HANDLES, accept, answer, ask, call, form, hello, need, old_call, retry

BOTH_MODES: Json = {"elicitation": {"form": {}, "url": {}}, "sampling": {}}
HANDLE = {"taskId": "k", "status": "working", "createdAt": "", "lastUpdatedAt": "", "ttl": 1}
DEEP = json.loads("[" * 200 + "]" * 200)


def notify(method: str, **params: Json) -> Turn:
    return server({"method": f"notifications/{method}", "params": params})


def fail(number: int, code: int = -32603) -> Turn:
    return client({"id": number, "error": {"code": code, "message": "hunter2"}})


def answer_as(spelling: str, n: int) -> Turn:
    return client(f'{{"jsonrpc":"2.0","id":{spelling},"result":{json.dumps(accept(n))}}}')


class Unanswered(Case):
    def test_a_request_needs_a_response_or_a_cancellation(self) -> None:
        asked = [*hello(), ask(1, form())]
        self.finds(asked, "server:2:unanswered", status=0)
        self.finds([*asked, notify("cancelled", requestId=1.0)])
        self.finds([*asked, notify("cancelled", requestId="1")], "server:2:unanswered", status=0)
        self.finds([*asked, notify("cancelled", requestId=1), answer(1, 9)], "client:2:maximum", "client:2:late-answer")
        self.finds([*asked, notify("cancelled", requestId=1), fail(1)])
        self.finds([*hello(), ask(1, {})], "server:2:bad-message", "server:2:bad-message", "server:2:unanswered")

    def test_numeric_ids_compare_by_value(self) -> None:
        for number, spelling in (2, "2.0"), (20, "2e1"), (20, "0.200E+2"), (0, "-0.0"), (-5, "-50e-1"):
            with self.subTest(spelling):
                self.finds([*hello(), ask(number, form()), answer_as(spelling, 9)], "client:2:maximum")

    def test_a_reply_whose_id_nearly_matches_is_named(self) -> None:
        for number, spelling in (7, '"7"'), ("7", "7"), ("ab", '"AB"'), (2**53 + 1, str(2**53)):
            with self.subTest(spelling):
                turns = [*hello(), ask(number, form()), answer_as(spelling, 8)]
                outcome = self.finds(turns, "server:2:unanswered", status=0)
                self.assertIn(f"client:2 has the id {spelling}", outcome.reports[0]["diagnostics"][0]["message"])

    def test_an_answer_to_nothing_is_not_checked(self) -> None:
        asked = [*hello(), ask(1, form())]
        self.finds([*asked, answer(1, 8), answer(1, 9)], "client:3:not-checked", status=1)
        self.finds([*asked, answer(-1, 8)], "client:2:not-checked", "server:2:unanswered")

    def test_each_round_needs_its_retry(self) -> None:
        asked = [call(1), call(2), need(1, form()), need(2, form())]
        self.finds([*asked, retry(3, 8)], "server:1:unanswered", status=0)
        self.finds([*asked, retry(3, 8), retry(4, 8)])
        self.finds([call(1), need(1, {})], "server:1:bad-message", "server:1:bad-message")
        cancel = client({"method": "notifications/cancelled", "params": {"requestId": 1}})
        self.finds([call(1), cancel, need(1, form())])

    def test_a_clients_task_needs_its_result(self) -> None:
        made = [*hello(can=TASK_HANDLES), ask(1, {**form(), "task": {}}), client({"id": 1, "result": {"task": HANDLE}})]
        cancel, fetch, poll = (
            server({"id": 2, "method": f"tasks/{verb}", "params": {"taskId": "k"}})
            for verb in ("cancel", "result", "get")
        )
        self.finds(made, "server:2:unanswered", status=0)
        self.finds([*made, cancel])
        self.finds([*made, fetch], "server:3:unanswered", status=0)
        self.finds([*made, fetch, fail(2)], "client:3:client-error", status=0)
        self.finds([*made, poll, client({"id": 2, "result": {**HANDLE, "status": "cancelled"}}), fetch, fail(2)])
        failed = client({"id": 2, "result": {**HANDLE, "status": "failed"}})
        self.finds([*made, poll, failed], "client:3:client-error", status=0)


class ClientErrors(Case):
    def test_only_an_error_for_a_valid_request_is_a_finding(self) -> None:
        outcome = self.finds([*hello(), ask(1, form()), fail(1)], "client:2:client-error", status=0)
        self.assertIn("-32603", outcome.err)
        self.assertNotIn("hunter2", outcome.err)
        self.finds([*hello(), ask(1, form(default=None)), fail(1)], "server:2:nullable")

    def test_a_person_may_refuse_sampling(self) -> None:
        sample = server({"id": 1, "method": "sampling/createMessage", "params": {"messages": [], "maxTokens": 1}})
        self.finds([*hello(can=BOTH_MODES), sample, fail(1, -1)])
        self.finds([*hello(can=BOTH_MODES), sample, fail(1)], "client:2:client-error", status=0)


class NothingIsDropped(Case):
    def test_json_that_is_no_message(self) -> None:
        texts = ["{}", "[]", "5", "null", '"ready"', '{"level":"info","method":"GET"}', '{"id":1,"result":{}}']
        broken: list[Json] = [
            {"id": 1},
            {"id": 1, "result": {}, "error": {"code": 1, "message": ""}},
            {"id": 1, "result": None},
            {"result": {}},
            {"id": None, "method": "ping"},
            {"method": 5},
            {"method": "ping", "params": []},
        ]
        for each in [*texts, *broken]:
            with self.subTest(each):
                self.finds([server(each)], "server:1:bad-message", status=1)
                self.finds([client(each)], "client:1:bad-message", status=1)
        self.finds([server({"id": None, "error": {"code": -32700, "message": ""}})])

    def test_a_batch_is_refused_and_followed(self) -> None:
        batch = server(f'["é", {ask(1, form(default=None))[1]}]')
        outcome = judged([*hello(), batch, answer(1, 9)])
        found = [each for report in outcome.reports for each in report["diagnostics"]]
        self.assertEqual([each["code"] for each in found], ["bad-message", "nullable", "maximum"])
        self.assertEqual(found[1]["pointer"], "/1/params/requestedSchema/properties/n/default")
        self.assertEqual(found[1]["offset"], found[1]["column"])
        self.assertRegex(batch[1][found[1]["column"] - 1 :], r'^(null|"default")')

    def test_older_revisions_have_batches_and_no_elicitation(self) -> None:
        pings = client('[{"jsonrpc":"2.0","id":1,"method":"ping"}]')
        self.finds([*hello(reply="2025-03-26"), pings], "server:1:unknown-revision", status=0)
        for revision in "2024-11-05", "2025-03-26":
            turns = [*hello(reply=revision), ask(1, form()), answer(1, 8)]
            self.finds(turns, "server:1:unknown-revision", "server:2:capability")

    def test_result_types(self) -> None:
        def reply(kind: Json, **more: Json) -> Turn:
            return server({"id": 1, "result": {"resultType": kind, **more}})

        self.finds([call(1), reply("partial")], "server:1:bad-message")
        self.finds([call(1), reply(None)], "server:1:bad-message")
        self.finds([call(1, can={"extensions": {"a/b": {}}}), reply("partial")], "server:1:not-checked", status=0)
        self.finds([call(1), reply("complete", inputRequests={"q": {}})], "server:1:not-checked", status=1)
        self.finds([*hello(), old_call(1), reply("partial")])

    def test_input_is_asked_only_of_a_call_that_was_seen_with_its_meta(self) -> None:
        self.finds([call(1), old_call(2), need(2, form()), retry(3, 8)], "server:1:capability")
        self.finds([call(1), need(2, form())], "server:1:not-checked", status=1)

    def test_an_id_is_not_reused_in_flight_or_by_a_retry(self) -> None:
        self.finds([call(1), call(1)], "client:2:bad-message")
        self.finds([*hello(), ask(1, form()), ask(1.0, form()), answer(1, 8)], "server:3:bad-message")
        self.finds([call(1), need(1, form()), retry(1, 8)], "client:2:bad-message")
        self.finds([call(1), server({"id": 1, "result": {}}), call(1)])

    def test_calls_in_different_channels_may_share_an_id_but_a_retry_may_not(self) -> None:
        turns = [call(1), call(1, name="u"), need(1, form()), retry(1, 8)]
        start, *rest = map(json.loads, transcript(turns).splitlines())
        lines = [start, *({**line, "channel": channel} for line, channel in zip(rest, (1, 2, 1, 3), strict=True))]
        self.assertEqual(
            judge("\n".join(map(json.dumps, lines)), "--allow", "no-reply").findings, ["client:3:bad-message"]
        )

    def test_a_task_handle_must_be_asked_for(self) -> None:
        handle = {"id": 1, "result": {"task": HANDLE}}
        self.finds([*hello(), ask(1, form()), client(handle)], "client:2:bad-message")
        self.finds([*hello(), old_call(1), server(handle)], "server:2:bad-message")
        self.finds([*hello(), old_call(1, task={}), server(handle)])

    def test_elicitation_ids(self) -> None:
        def sign_in(number: int) -> list[Turn]:
            return [ask(number, SIGN_IN), client({"id": number, "result": {"action": "accept"}})]

        def require(number: int) -> list[Turn]:
            error = {"code": -32042, "message": "m", "data": {"elicitations": [SIGN_IN]}}
            return [old_call(number), server({"id": number, "error": error})]

        start, done = hello(can=BOTH_MODES), notify("elicitation/complete", elicitationId="e")
        self.finds([*start, *sign_in(1), *sign_in(2)], "server:3:bad-message")
        self.finds([*start, done], "server:2:bad-message")
        self.finds([*start, *sign_in(1), done, done], "server:4:not-checked", status=0)
        self.finds([*start, *require(1), *require(2), done])
        self.finds([*start, *require(1), done, *require(2)], "server:4:bad-message")


class AllowedTraffic(Case):
    def test_what_the_library_refuses_is_no_error_outside_an_elicitation(self) -> None:
        for odd in "cut \ud83d", "\ude00\ud83d\\", DEEP, {"\udfff": DEEP}:
            with self.subTest(str(odd)[:9].encode("unicode_escape")):
                self.finds([call(1), server({"id": 1, "result": {"content": [odd]}})])
                asked = [call(1, arguments={"a": odd}), need(1, form(), _meta={"a": odd})]
                self.finds([*asked, retry(2, 9, arguments={"a": odd})], "client:2:maximum")

    def test_it_is_an_error_inside_one(self) -> None:
        cut = {**form(), "message": "\ud83d"}
        self.finds([*hello(), ask(1, cut), answer(1, 8)], "server:2:json-encoding")
        self.finds([*hello(), ask(1, form()), answer(1, "\ud83d")], "client:2:json-encoding")
        self.finds([*hello(), ask(1, form()), answer(1, DEEP)], "client:2:limit")
        self.finds([call(1), need(1, cut)], "server:1:json-encoding")
        self.finds(
            [call(1), need(1, form()), call(2, inputResponses={"q": accept("\ud83d")})], "client:2:json-encoding"
        )

    def test_state_from_before_a_restart_is_a_warning(self) -> None:
        old = retry(2, 8, requestState="old", arguments={"a": 1})
        self.finds([old], "client:1:not-checked", status=0)
        turns = [call(1), need(1, form(), requestState="new"), old, retry(3, 8, requestState="new")]
        self.finds(turns, "client:2:not-checked", status=0)

    def test_any_number_of_warnings_may_be_allowed(self) -> None:
        extra = {"action": "accept", "content": {f"x{n}": 1 for n in range(3000)}}
        turns = [*hello(), ask(1, form()), client({"id": 1, "result": extra})]
        self.assertEqual(judged(turns, "--fail-on", "warning").exit, 1)
        self.assertEqual(judged(turns, "--fail-on", "warning", "--allow", "unknown-field"), Outcome(0, ""))

    def test_many_rounds_of_one_tool_may_be_retried_in_any_order(self) -> None:
        numbers = random.Random(1).sample(range(200), 200)
        asked = [turn for n in range(200) for turn in (call(n, arguments={"n": n}), need(n, form(8 * n)))]
        self.finds([*asked, *(retry(200 + n, 8 * n, arguments={"n": n}) for n in numbers)])
        outcome = judged([*asked, retry(200, 8, arguments={"n": 2})], "--allow", "unanswered")
        self.assertEqual(outcome.findings, ["client:201:minimum"])

    def test_rounds_that_nothing_tells_apart_are_tried_up_to_a_limit(self) -> None:
        for count, finding in (32, "client:33:minimum"), (33, "client:34:not-checked"):
            asked = [turn for n in range(count) for turn in (call(n), need(n, form(8 * n)))]
            self.assertEqual(judged([*asked, retry(99, -99)], "--allow", "unanswered").findings, [finding])


class Findings(Case):
    def test_a_finding_names_the_tool(self) -> None:
        related = {"io.modelcontextprotocol/related-task": {"taskId": "k"}}
        in_task = [old_call(1, "a", task={}), server({"id": 1, "result": {"task": HANDLE}}), old_call(2, "b")]
        cases: list[tuple[list[Turn], str | None]] = [
            ([call(1), need(1, form()), retry(2, 9)], "t"),
            ([*hello(), old_call(1, "a"), ask(1, form()), answer(1, 9)], "a"),
            ([*hello(), old_call(1, "a"), old_call(2, "b"), ask(1, form()), answer(1, 9)], None),
            ([*hello(), *in_task, ask(1, {**form(), "_meta": related}), answer(1, 9)], "a"),
        ]
        for turns, tool in cases:
            self.assertEqual([report.get("tool") for report in judged(turns).reports], [tool])
        self.assertIn('error[maximum]: tool "t": field "n"', judged(cases[0][0], "--format", "text").err)

    def test_equal_findings_are_counted(self) -> None:
        turns = [*hello(), *(turn for n in range(603) for turn in (ask(n, form()), answer(n, 9 + n)))]
        outcome = self.finds(turns, "client:2:maximum")
        self.assertEqual([report.get("repeated", {}).get("count") for report in outcome.reports], [None, 603])
        self.assertIn("603 errors", outcome.err)
        self.assertIn("client:2:77: this error[maximum] came 603 times", judged(turns, "--format", "text").err)

    def test_a_near_miss_comes_with_its_mend(self) -> None:
        self.assertIn('= write: "n": {', judged([*hello(), ask(1, form(default=None))], "--format", "text").err)


if __name__ == "__main__":
    unittest.main()
