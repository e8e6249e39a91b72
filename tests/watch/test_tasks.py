"""The tasks of 2026-07-28 in a conversation."""

from __future__ import annotations

import unittest

from judged import Case, judged
from script import Json, Turn, client, server
from turns import accept, call, form, hello, old_call

TASKS: Json = {"elicitation": {}, "extensions": {"io.modelcontextprotocol/tasks": {}}}


def start(number: int = 1, task: str = "k", can: Json = TASKS, name: str = "t") -> list[Turn]:
    handle = {"resultType": "task", "taskId": task, "status": "working"}
    return [call(number, can=can, name=name), server({"id": number, "result": handle})]


def status(forms: Json, task: str = "k") -> Json:
    requests = {key: {"method": "elicitation/create", "params": params} for key, params in forms.items()}
    return {"taskId": task, "status": "input_required", "inputRequests": requests}


def poll(result: Json, can: Json = TASKS) -> list[Turn]:
    return [
        call(9, "tasks/get", can=can, taskId=result.get("taskId")),
        server({"id": 9, "result": {"resultType": "complete", **result}}),
    ]


def push(params: Json) -> Turn:
    return server({"method": "notifications/tasks", "params": params})


def update(responses: Json, task: str = "k") -> list[Turn]:
    return [
        call(9, "tasks/update", can=TASKS, taskId=task, inputResponses=responses),
        server({"id": 9, "result": {"resultType": "complete"}}),
    ]


class Tasks(Case):
    def test_a_repeated_poll_is_one_request(self) -> None:
        asked = poll(status({"a": form(multipleOf=2)}))
        turns = [*start(), *asked, *asked, *update({"a": accept(8)}), *asked]
        self.assertEqual(len(self.finds(turns, "server:2:extra-constraint", status=0).reports), 1)
        self.assertIn("ok: 2 elicitations", judged(turns, "--format", "text").err)

    def test_an_update_may_be_partial(self) -> None:
        asked = [*start(), *poll(status({"a": form(8), "b": form(16)})), *update({"b": accept(9)})]
        self.finds(asked, "server:2:unanswered", status=0)
        self.finds([*asked, *poll(status({"a": form(8)})), *update({"a": accept(8)})])
        self.finds([*asked, *update({"a": accept(9)})], "client:4:maximum")

    def test_tasks_are_apart_and_findings_have_their_place(self) -> None:
        asked = [
            *start(),
            *start(2, "l", name="u"),
            push(status({"a/b": form(8)})),
            push(status({"a/b": form(16)}, "l")),
        ]
        wrong = update({"a/b": accept(8)}, "l")
        [report] = self.finds([*asked, *update({"a/b": accept(8)}), *wrong], "client:4:minimum").reports
        [found] = report["diagnostics"]
        self.assertEqual((report["tool"], found["pointer"]), ("u", "/params/inputResponses/a~1b/content/n"))
        self.assertEqual((wrong[0][1][found["offset"] :], found["column"]), ("8}}}}}", found["offset"] + 1))

    def test_a_request_needs_no_answer_once_the_task_has_moved_on(self) -> None:
        asked = [*start(), push(status({"a": form()}))]
        self.finds(asked, "server:2:unanswered", status=0)
        self.finds([*asked, call(2, "tasks/cancel", can=TASKS, taskId="k"), push(status({"b": form()}))])
        self.finds([*asked, *poll({"taskId": "k", "status": "failed"})])
        self.finds([*asked, push(status({"b": form()})), *update({"b": accept(8)})])

    def test_a_key_names_one_request(self) -> None:
        asked = [*start(), push(status({"a": form()})), *update({"a": accept(8)})]
        self.finds([*asked, push(status({"a": dict(reversed(form().items()))}))])
        self.finds([*asked, push(status({"a": form(16)})), *update({"a": accept(16)})], "server:4:bad-message")

    def test_the_client_must_declare_tasks_and_what_they_ask(self) -> None:
        self.finds(start(can={"elicitation": {}}), "server:1:capability")
        self.finds(
            [*poll(status({"a": form()}), {"elicitation": {}}), *update({"a": accept(8)})], "server:1:capability"
        )
        self.finds(
            [*start(can={"extensions": TASKS["extensions"]}), push(status({"a": form()}))], "server:2:capability"
        )
        self.finds([call(1, "prompts/get", can=TASKS), start()[1]], "server:1:bad-message")

    def test_what_is_malformed_is_reported(self) -> None:
        asked = status({"a": form()})
        changes: list[Json] = [{"inputRequests": None}, {"inputRequests": {"a": form()}}, {"taskId": 1}]
        for broken in changes:
            with self.subTest(broken):
                self.finds([*start(), push({**asked, **broken})], "server:2:bad-message")
        self.finds([*start(), push({**asked, "status": "working"})], "server:2:not-checked", status=1)
        wrapped = {"jsonrpc": "2.0", "id": 1, "result": accept(8)}
        for response in wrapped, {"result": accept(8)}, {"code": 1, "message": "no"}, "accept":
            with self.subTest(response):
                self.finds([*start(), push(asked), *update({"a": response})], "client:2:bad-message")
        self.finds([*start(), *update([])], "client:2:bad-message")

    def test_a_task_has_a_status_that_a_client_knows(self) -> None:
        cases: list[Json] = [{"status": "input-required"}, {"status": 1}, {}, {**status({"a": form()}), "status": ""}]
        for members in cases:
            task = {"taskId": "k", **members}
            handle = [call(1, can=TASKS), server({"id": 1, "result": {"resultType": "task", **task}})]
            self.assertEqual(len(self.finds(handle, "server:1:bad-message").reports), 1)
            self.finds([*start(), *poll(task)], "server:2:bad-message")
            self.finds([*start(), push(task)], "server:2:bad-message")

    def test_a_task_may_be_from_before_a_restart(self) -> None:
        self.finds(update({"a": accept(8)}), "client:1:not-checked", status=0)
        self.finds([*poll(status({"a": form()})), *update({"a": accept(9)})], "client:2:maximum")

    def test_a_lone_surrogate_is_an_error_only_in_an_elicitation(self) -> None:
        asked = [*start(), push({**status({"a": form()}), "statusMessage": "\ud83d"})]
        self.finds([*asked, *update({"a": accept(8)})])
        self.finds([*asked, *update({"a": accept("\ud83d")})], "client:2:json-encoding")

    def test_a_task_of_2025_11_25_asks_by_calls_of_its_own(self) -> None:
        get = client({"id": 2, "method": "tasks/get", "params": {"taskId": "k"}})
        waiting = {"taskId": "k", "status": "input_required"}
        made = [old_call(1, task={}), server({"id": 1, "result": {"task": waiting}})]
        self.finds([*hello(), *made, get, server({"id": 2, "result": waiting})], "server:2:unanswered", status=0)


if __name__ == "__main__":
    unittest.main()
