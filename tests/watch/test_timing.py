"""When requests, responses and replies come, and what a gate makes of that."""

from __future__ import annotations

import json
import unittest
from typing import ClassVar

from script import Json, Outcome, Turn, client, judge, server, transcript
from turns import SIGN_IN, accept, answer, ask, call, form, hello, need, old_call, retry

WARM_UP = transcript([*hello(), ask(1, form()), answer(1, 8)], "warm-up")
CANCEL: Json = {"action": "cancel"}
RELATED: Json = {"_meta": {"io.modelcontextprotocol/related-task": {"taskId": "k"}}}


def done(number: int, **result: Json) -> Turn:
    return server({"id": number, "result": {"content": [], **result}})


def says(number: int, text: str, **more: Json) -> Turn:
    return done(number, content=[{"type": "text", "text": text}], **more)


def withdraw(number: int) -> Turn:
    return server({"method": "notifications/cancelled", "params": {"requestId": number}})


def give_up(number: int) -> Turn:
    return client({"method": "notifications/cancelled", "params": {"requestId": number}})


def respond(number: int, result: Json) -> Turn:
    return client({"id": number, "result": result})


def blames(outcome: Outcome) -> list[str]:
    return [f"{d['severity']} {d['code']} {r['blames']}" for r in outcome.reports for d in r["diagnostics"]]


class Case(unittest.TestCase):
    def check(self, start: list[Turn], rows: list[tuple[list[Turn], list[str]]]) -> None:
        """Each row has the turns that follow `start`, and its findings as SEVERITY CODE BLAMED."""
        for number, (turns, expected) in enumerate(rows):
            with self.subTest(number):
                outcome = judge(WARM_UP + transcript([*start, *turns]))
                self.assertEqual(blames(outcome), expected, outcome.err)
                self.assertEqual(outcome.exit, int(any(each.startswith("error") for each in expected)))


class Calls(Case):
    def test_a_form_must_end_before_its_call(self) -> None:
        abandoned, late = "warning abandoned-form server", "warning late-answer "
        failure = server({"id": 1, "error": {"code": -32603, "message": "No"}})
        self.check(
            [*hello(), old_call(1), ask(7, form())],
            [
                ([answer(7, 8), done(1)], []),
                ([withdraw(7), done(1)], []),
                ([done(1), answer(7, 8)], [abandoned, late + "server"]),
                ([failure, respond(7, CANCEL)], [abandoned]),
                ([give_up(1), answer(7, 8)], [late + "client"]),
                ([give_up(1), withdraw(7), answer(7, 8)], [late + "client"]),
                ([give_up(1), respond(7, CANCEL)], []),
                ([give_up(1), withdraw(7), respond(7, CANCEL)], []),
                ([withdraw(7), answer(7, 8), done(1)], [late + "client"]),
                ([withdraw(7), respond(7, CANCEL), done(1)], []),
                ([withdraw(7), done(1), respond(7, CANCEL)], [late + "client"]),
                ([withdraw(7), done(1), answer(7, 9)], ["error maximum client", late + "client"]),
            ],
        )

    def test_a_url_outlives_its_call(self) -> None:
        start = [*hello(can={"elicitation": {"url": {}}}), old_call(1), ask(7, SIGN_IN)]
        self.check(start, [([done(1), respond(7, {"action": "accept"})], [])])

    def test_a_request_may_belong_to_any_call_that_was_running(self) -> None:
        ping = client({"id": 3, "method": "ping"})
        self.check(
            [*hello(), old_call(1), old_call(2), ping, ask(7, form())],
            [
                ([done(1), answer(7, 8), done(2)], []),
                ([give_up(2), answer(7, 8), done(1)], []),
                ([old_call(4), done(1), done(2), respond(7, CANCEL)], ["warning abandoned-form server"]),
                ([answer(7, 8), done(2)], []),
                ([answer(7, 8)], ["warning no-reply server"]),
            ],
        )

    def test_an_answered_call_needs_its_reply(self) -> None:
        self.check(
            [*hello(), old_call(1), ask(7, form())],
            [
                ([answer(7, 8)], ["warning no-reply server"]),
                ([respond(7, CANCEL)], ["warning no-reply server"]),
                ([answer(7, 8), give_up(1)], []),
                ([answer(7, 8), ask(8, form())], ["warning unanswered client"]),
                ([ask(8, form()), answer(7, 8)], ["warning unanswered client"]),
            ],
        )
        rows = [([], ["warning no-reply server"]), ([give_up(2)], []), ([done(2)], [])]
        self.check([call(1), need(1, form()), retry(2, 8)], rows)

    def test_a_message_that_cannot_be_read_blames_only_its_sender(self) -> None:
        self.check(
            [*hello(), old_call(1), ask(7, form())],
            [
                ([answer(7, 8), server('{"id":1,')], ["error json-syntax server"]),
                ([client('{"id":7,'), done(1)], ["error json-syntax client", "warning unanswered client"]),
            ],
        )

    def test_a_call_needs_jsonrpc_with_or_without_an_id(self) -> None:
        request = {"method": "elicitation/create", "params": form()}
        bare_retry = json.loads(retry(2, 8)[1])
        del bare_retry["jsonrpc"]
        bad = "error bad-message "
        self.check(hello(), [([server(json.dumps(request))], [bad + "server"])])
        self.check(hello(), [([server(json.dumps({"id": 7, **request})), answer(7, 8)], [bad + "server"])])
        self.check([call(1), need(1, form())], [([client(json.dumps(bare_retry)), done(2)], [bad + "client"])])


class Rounds(Case):
    def test_the_state_of_an_earlier_round_does_not_hide_an_answer(self) -> None:
        mismatch = "error state-mismatch client"
        states: list[tuple[Json, Json]] = [
            ({"requestState": "1"}, {"requestState": "2"}),
            ({"requestState": "1"}, {}),
            ({}, {"requestState": "2"}),
        ]
        for first, second in states:
            start = [call(1), need(1, form(100), **first), retry(2, 99, **first), need(2, form(8), **second)]
            self.check(start, [([retry(3, 8, **second), done(3)], []), ([retry(3, 8, **first), done(3)], [mismatch])])
            outcome = judge(transcript([*start, retry(3, 99, **first), done(3)]))
            self.assertEqual(sorted(blames(outcome)), ["error maximum client", mismatch])

    def test_a_retry_may_be_sent_again_beside_a_new_call(self) -> None:
        first = [call(1), need(1, form(), requestState="1"), retry(2, 8, requestState="1"), give_up(2)]
        second = [call(3), need(3, form(), requestState="2")]
        retries = [retry(4, 8, requestState="1"), done(4), retry(5, 8, requestState="2"), done(5)]
        self.check([*first, *second], [(retries, [])])

    def test_a_retry_has_the_arguments_of_its_call_in_any_spelling(self) -> None:
        def again(n: int, arguments: str) -> list[Turn]:
            return [client(retry(2, n, arguments="@")[1].replace('"@"', arguments)), done(2)]

        mismatch = ["error state-mismatch client"]
        self.check(
            [call(1, arguments={"a": [1, 2], "b": {"c": "é", "d": None}}), need(1, form())],
            [
                (again(8, '{ "b": {"d":null,"\\u0063":"é"}, "a": [1.0, 0.2e1] }'), []),
                (again(8, '{"a":[2,1],"b":{"c":"é","d":null}}'), mismatch),
                (again(8, '{"a":[1,2],"b":{"c":"é"}}'), mismatch),
                (again(8, '{"a":[1,2],"b":{"d":"é","c":null}}'), mismatch),
                (again(8, '{"a":[1,"2"],"b":{"c":"é","d":null}}'), mismatch),
                ([retry(2, 8), done(2)], mismatch),
                (again(99, "{}"), [*mismatch, "error maximum client"]),
            ],
        )
        self.check([call(1), need(1, form())], [(again(8, "{}"), []), (again(8, '{"a":{}}'), mismatch)])

    def test_the_states_of_two_calls_may_not_be_swapped_or_used_again(self) -> None:
        a: Json = {"arguments": {"target": "a"}}
        b: Json = {"arguments": {"target": "b"}}
        start = [call(1, **a), need(1, form(), requestState="a"), retry(2, 8, requestState="a", **a), done(2)]
        misused = [retry(4, 8, requestState="a", **b), done(4)]
        mismatch = ["error state-mismatch client"]
        self.check(
            start, [(misused, mismatch), ([call(3, **b), need(3, form(), requestState="b"), *misused], mismatch)]
        )


class Results(Case):
    def test_a_request_for_input_may_not_be_wrapped(self) -> None:
        inputs = json.loads(need(1, form())[1])["result"]
        error = {"code": -32042, "message": "Sign in", "data": {"elicitations": [SIGN_IN]}}
        wrapped = ["warning wrapped-request server"]
        self.check(
            [call(1)],
            [
                ([says(1, json.dumps(inputs))], wrapped),
                ([says(1, json.dumps({"error": error}, indent=1))], wrapped),
                ([done(1, structuredContent=inputs)], wrapped),
                ([done(1, structuredContent={"result": inputs})], wrapped),
                ([done(1, error=error)], wrapped),
                ([says(1, "MCP error -32042: Sign in", isError=True)], wrapped),
                ([says(1, "Error running t: URL elicitation required", isError=True)], wrapped),
                ([says(1, "The error -32042 and input_required are parts of MCP")], []),
                ([says(1, '{"status":"input_required"}')], []),
            ],
        )

    def test_a_missing_capability_is_named(self) -> None:
        def refusal(**data: Json) -> list[Turn]:
            return [server({"id": 1, "error": {"code": -32021, "message": "No", **data}})]

        bad = ["error bad-message server"]
        named = refusal(data={"requiredCapabilities": {"elicitation": {}}})
        listed = refusal(data={"requiredCapabilities": ["elicitation"]})
        self.check([call(1)], [(named, []), (refusal(), bad), (listed, bad)])
        self.check([*hello(), old_call(1)], [(refusal(), [])])


class TaskHandles(Case):
    def poll(self, status: str) -> list[Turn]:
        get = client({"id": 2, "method": "tasks/get", "params": {"taskId": "k"}})
        return [get, server({"id": 2, "result": {"taskId": "k", "status": status}})]

    def test_a_task_that_needs_input_is_fetched_and_names_itself(self) -> None:
        fetch, cancel = (
            client({"id": 3, "method": f"tasks/{verb}", "params": {"taskId": "k"}}) for verb in ("result", "cancel")
        )
        waiting = self.poll("input_required")
        pushed = server({"method": "notifications/tasks/status", "params": {"taskId": "k", "status": "input_required"}})
        unnamed = [ask(7, form()), answer(7, 8)]
        unfetched = ["warning unanswered client"]
        self.check(
            [
                *hello(),
                old_call(1, task={}),
                server({"id": 1, "result": {"task": {"taskId": "k", "status": "working"}}}),
            ],
            [
                ([*waiting, *waiting], unfetched),
                ([pushed], unfetched),
                ([*waiting, *self.poll("failed")], unfetched),
                ([*waiting, cancel], []),
                ([*waiting, *self.poll("completed")], []),
                ([*waiting, fetch, ask(7, {**form(), **RELATED}), answer(7, 8), done(3)], []),
                ([*waiting, fetch, *unnamed, done(3)], ["error missing-related-task server"]),
                ([fetch, *unnamed, done(3)], ["warning missing-related-task server"]),
                ([*waiting, fetch, old_call(4), *unnamed, done(4)], []),
            ],
        )

    def test_a_request_is_a_task_only_for_a_client_that_declared_that(self) -> None:
        turns = [ask(7, {**form(), "task": {}}), answer(7, 8)]
        rows: list[tuple[Json, list[str]]] = [
            ({"elicitation": {"create": {}}}, []),
            ({"sampling": {"createMessage": {}}}, ["warning undeclared-task server"]),
        ]
        for requests, expected in rows:
            self.check(hello(can={"elicitation": {}, "tasks": {"requests": requests}}), [(turns, expected)])


class TaskKeys(Case):
    CAN: ClassVar[Json] = {"elicitation": {}, "extensions": {"io.modelcontextprotocol/tasks": {}}}

    def get(self, number: int) -> Turn:
        return call(number, "tasks/get", can=self.CAN, taskId="k")

    def status(self, number: int, asks: bool) -> Turn:
        requests = {
            "status": "input_required",
            "inputRequests": {"q": {"method": "elicitation/create", "params": form()}},
        }
        return server({"id": number, "result": {"taskId": "k", **(requests if asks else {"status": "working"})}})

    def test_a_key_that_has_gone_does_not_come_back(self) -> None:
        asks, works = ([self.get(2), self.status(2, each)] for each in (True, False))
        update = [call(3, "tasks/update", can=self.CAN, taskId="k", inputResponses={"q": accept(8)}), done(3)]
        handle = server({"id": 1, "result": {"resultType": "task", "taskId": "k", "status": "working"}})
        self.check(
            [call(1, can=self.CAN), handle, *asks],
            [
                ([*update, *asks, *works], []),
                ([*update, self.get(4), *works, self.status(4, True)], []),
                ([*update, *works, *asks, *asks], ["error bad-message server"]),
                ([*works, *asks], ["warning abandoned-form server"]),
                ([*works, *update], ["warning late-answer client"]),
            ],
        )


class Gate(unittest.TestCase):
    def test_it_needs_an_answer_that_came_in_time(self) -> None:
        failure = client({"id": 7, "error": {"code": -32603, "message": "No"}})
        rows: list[tuple[list[Turn], int, int, str]] = [
            ([answer(7, 8), done(1)], 0, 0, "1 accepted, 0 declined, 0 cancelled, 0 withdrawn, 0 left open"),
            ([respond(7, {"action": "decline"}), done(1)], 0, 1, "0 accepted, 1 declined, 0 cancelled, 0 withdrawn"),
            ([respond(7, CANCEL), done(1)], 0, 1, "0 declined, 1 cancelled"),
            ([withdraw(7), done(1)], 1, 1, "0 accepted, 0 declined, 0 cancelled, 1 withdrawn, 0 left open"),
            ([withdraw(7), done(1), answer(7, 8)], 1, 1, "0 accepted, 0 declined, 0 cancelled, 1 withdrawn"),
            ([], 1, 1, "0 withdrawn, 1 left open"),
            ([failure, done(1)], 1, 1, "0 left open, 1 failed"),
        ]
        for turns, on_error, on_warning, counts in rows:
            with self.subTest(counts):
                text = transcript([*hello(), old_call(1), ask(7, form()), *turns])
                outcome = judge(text, "--format", "text")
                self.assertEqual((outcome.exit, judge(text, "--fail-on", "warning").exit), (on_error, on_warning))
                self.assertIn(counts, outcome.err.splitlines()[-1])
                self.assertEqual("[not-checked]" in outcome.err, on_warning == 1)

    def test_each_request_of_a_round_is_counted_once(self) -> None:
        requests = {key: {"method": "elicitation/create", "params": form()} for key in "abc"}
        asked = server({"id": 1, "result": {"resultType": "input_required", "inputRequests": requests}})
        responses = {"a": accept(8), "b": CANCEL, "extra": CANCEL}
        turns = [call(1), asked, call(2, inputResponses=responses), done(2), call(3, inputResponses=responses), done(3)]
        last = judge(transcript(turns), "--format", "text").err.splitlines()[-1]
        self.assertIn("1 accepted, 0 declined, 1 cancelled, 0 withdrawn, 1 left open", last)

    def test_the_error_32042_has_no_answer_to_wait_for(self) -> None:
        error = server({"id": 1, "error": {"code": -32042, "message": "m", "data": {"elicitations": [SIGN_IN]}}})
        outcome = judge(transcript([*hello(can={"elicitation": {"url": {}}}), old_call(1), error]), "--format", "text")
        self.assertEqual(outcome.exit, 0)
        self.assertIn("0 left open, 1 sent as -32042", outcome.err)


if __name__ == "__main__":
    unittest.main()
