"""`lint` and `check` on whole messages, and how they tell the kinds of document apart."""

from __future__ import annotations

import json
import unittest

from support import Case, Json, form

TEXT: Json = {"type": "string"}
SCHEMA = {**form(n={"type": "integer", "maximum": 8}), "required": ["n"]}
PARAMS = {"message": "How many?", "requestedSchema": SCHEMA}
LINK = {"mode": "url", "message": "Sign in", "url": "https://example.com/"}
OLD = ("--revision", "2025-11-25")


def call(method: str, params: Json) -> Json:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def reply(result: Json) -> Json:
    return {"jsonrpc": "2.0", "id": 1, "result": result}


def accept(**content: Json) -> Json:
    return {"action": "accept", "content": content}


def inputs(params: Json) -> Json:
    request = {"method": "elicitation/create", "params": params}
    return {"resultType": "input_required", "inputRequests": {"k": request}, "requestState": "s"}


def retry(responses: Json, state: str = "s") -> Json:
    return call("tools/call", {"name": "t", "inputResponses": responses, "requestState": state})


def initialize(version: str, **capabilities: Json) -> Json:
    info = {"name": "c", "version": "1"}
    return call(
        "initialize", {"protocolVersion": version, "capabilities": capabilities, "clientInfo": info}
    )


class Lint(Case):
    def test_a_diagnostic_is_placed_in_the_whole_document(self) -> None:
        nested = {"message": "m", "requestedSchema": form(f={"type": "object"})}
        field = "/requestedSchema/properties/f"
        rows = [
            (nested, field),
            (call("elicitation/create", nested), "/params" + field),
            (inputs(nested), "/inputRequests/k/params" + field),
            (reply(inputs(nested)), "/result/inputRequests/k/params" + field),
        ]
        for document, pointer in rows:
            with self.subTest(pointer):
                [found] = self.json("lint", self.file("d", document)).lines[0]["diagnostics"]
                self.assertEqual(found["code"], "nested-field")
                self.assertTrue(found["pointer"].startswith(pointer), found)

    def test_each_kind_is_judged_as_what_it_is(self) -> None:
        needs_link = {
            "code": -32042,
            "message": "m",
            "data": {"elicitations": [{**LINK, "elicitationId": "e"}]},
        }
        rows = [
            (PARAMS, (), []),
            (LINK, (), []),
            (LINK, OLD, ["bad-message"]),
            ({**LINK, "url": "file:///etc"}, (), ["bad-url"]),
            ({"jsonrpc": "2.0", "id": 1, "error": needs_link}, OLD, []),
            (call("roots/list", {}), OLD, []),
            (call("sampling/createMessage", {"messages": []}), OLD, ["bad-message"]),
            (initialize("2025-11-25", elicitation={}), (), []),
            (initialize("2025-11-25", elicitation=True), (), ["bad-message"]),
            (initialize("2099-01-01"), (), ["unknown-revision"]),
            (
                '{"method": "elicitation/create", "params": {"mode": 1, "mode": 2}}',
                (),
                ["duplicate-key"],
            ),
            (PARAMS, ("--as", "schema"), ["root-not-object"]),
            ({"message": "m"}, ("--as", "request"), ["bad-message"]),
            (inputs(PARAMS), ("--as", "request"), []),
        ]
        for document, flags, codes in rows:
            with self.subTest(document=document, flags=flags):
                outcome = self.json("lint", *flags, self.file("d", document))
                self.assertEqual((outcome.exit, outcome.codes), (int(bool(codes)), codes))

    def test_a_near_miss_inside_a_request_is_corrected_too(self) -> None:
        params = {"message": "m", "requestedSchema": form(f={"type": ["string", "null"]})}
        for document in (params["requestedSchema"], params, reply(inputs(params))):
            out = self.text("lint", self.file("d", document)).out
            self.assertIn('= write: "f": {"type": "string"}\n', out)

    def test_a_message_that_is_not_judged_does_not_pass(self) -> None:
        rows = [
            (reply(accept()), "check REQUEST"),
            (retry({}), "check REQUEST"),
            (call("ping", {}), "no elicitation"),
        ]
        for document, cause in rows:
            with self.subTest(document):
                outcome = self.json("lint", self.file("d", document))
                self.assertEqual((outcome.exit, outcome.out), (2, ""))
                self.assertIn(cause, outcome.err)

    def test_a_client_brings_its_capabilities_and_its_revision(self) -> None:
        link = {**LINK, "elicitationId": "e"}
        both = initialize("2025-11-25", elicitation={"form": {}, "url": {}})
        rows: list[tuple[Json, Json, tuple[str, ...], list[str]]] = [
            (both, link, (), []),
            (both, LINK, (), ["bad-message"]),
            (both, LINK, ("--revision", "2026-07-28"), []),
            (initialize("2025-11-25", elicitation={}), link, (), ["capability"]),
            ({"roots": {}}, PARAMS, (), ["capability"]),
            ("{", PARAMS, (), ["json-syntax"]),
        ]
        for client, request, flags, codes in rows:
            with self.subTest(client=client, request=request, flags=flags):
                files = ("--client", self.file("c", client), self.file("d", request))
                outcome = self.json("lint", *flags, *files)
                self.assertEqual((outcome.exit, outcome.codes), (int(bool(codes)), codes))


class Check(Case):
    def test_any_shape_of_answer_goes_with_any_shape_of_form(self) -> None:
        values: list[tuple[Json, list[str]]] = [(8, []), (9, ["maximum"])]
        for question in (SCHEMA, PARAMS, call("elicitation/create", PARAMS)):
            for n, codes in values:
                rows = [
                    ({"n": n}, "/n"),
                    (accept(n=n), "/content/n"),
                    (reply(accept(n=n)), "/result/content/n"),
                ]
                for answer, pointer in rows:
                    with self.subTest(question=question, answer=answer):
                        outcome = self.json(
                            "check", self.file("q", question), self.file("a", answer)
                        )
                        self.assertEqual((outcome.exit, outcome.codes), (len(codes), codes))
                        pointers = [found["pointer"] for found in outcome.lines[0]["diagnostics"]]
                        self.assertEqual(pointers, [pointer] * len(codes))

    def test_the_rule_is_shown_where_the_file_has_it(self) -> None:
        schema = self.file("q", json.dumps(SCHEMA, indent=1))
        for answer in ({"n": 9}, reply(accept(n=9))):
            out = self.text("check", schema, self.file("a", answer)).out
            self.assertIn('the rule is at q:6:15\n 6 |    "maximum": 8\n', out)

    def test_an_answer_that_is_no_consent_says_so(self) -> None:
        task = {
            "taskId": "t",
            "status": "working",
            "createdAt": "",
            "lastUpdatedAt": "",
            "ttl": None,
        }
        rows = [
            (accept(n=1), "accepted"),
            ({"action": "decline"}, "declined"),
            (reply({"action": "cancel"}), "cancelled"),
            (
                {"jsonrpc": "2.0", "id": 1, "error": {"code": -1, "message": "m"}},
                "an error with no answer",
            ),
            (reply({"task": task}), "a task with no answer yet"),
        ]
        for answer, remark in rows:
            with self.subTest(remark):
                outcome = self.text("check", *OLD, self.file("q", SCHEMA), self.file("a", answer))
                self.assertEqual((outcome.exit, outcome.out), (0, f"a: ok, {remark}\n"))

    def test_a_broken_result_is_never_taken_for_content(self) -> None:
        rows = [
            ({"action": "reject"}, "bad-action"),
            ({"action": 1}, "bad-action"),
            ({"content": {"n": 1}}, "bad-action"),
            ({"action": "accept"}, "required"),
            ('{"\\u0061ction": "reject"}', "bad-action"),
        ]
        for answer, code in rows:
            with self.subTest(answer):
                self.assertEqual(
                    self.json("check", self.file("q", SCHEMA), self.file("a", answer)).codes, [code]
                )

    def test_the_kind_of_an_answer_does_not_depend_on_the_members_before_content(self) -> None:
        schema = self.file("q", form(name=TEXT))
        rows: list[tuple[Json, list[str]]] = [
            ({"content": {"name": 1}}, ["bad-action"]),
            ({"a": {}, "content": {"name": 1}}, ["bad-action"]),
            ({"content": {"name": 1}, "a": {}}, ["bad-action"]),
            ({**{f"a{i}": {} for i in range(2000)}, "content": {}}, ["bad-action"]),
            ({"a": {}, "content": [1]}, ["bad-action"]),
            ({"content": ["text"]}, ["unknown-field"]),
            ({"content": "text"}, ["unknown-field"]),
        ]
        for answer, codes in rows:
            with self.subTest(str(answer)[-60:]):
                self.assertEqual(self.json("check", schema, self.file("a", answer)).codes, codes)

    def test_a_schema_at_the_depth_limit_takes_a_json_rpc_response(self) -> None:
        schema = self.file("q", {**SCHEMA, "x-deep": json.loads("[" * 127 + "]" * 127)})
        outcome = self.json("check", schema, self.file("a", reply(accept(n=9))))
        self.assertEqual(outcome.codes, ["maximum"])

    def test_fields_may_have_the_names_of_the_protocol(self) -> None:
        names = "method id result error code message params role task roots type content".split()
        names += "mode url jsonrpc requestState inputResponses resultType requestedSchema".split()
        for fields in [*([name] for name in names), names]:
            with self.subTest(fields):
                schema = self.file("q", form(**{field: {**TEXT, "maxLength": 1} for field in fields}))
                outcome = self.json(
                    "check", schema, self.file("a", dict.fromkeys(fields, "tools/call"))
                )
                self.assertEqual(outcome.codes, ["max-length"] * len(fields))

    def test_a_field_named_action_needs_as(self) -> None:
        schema = self.file("q", form(action={**TEXT, "enum": ["restart"]}))
        answer = self.file("a", {"action": "decline"})
        outcome = self.json("check", schema, answer)
        self.assertEqual((outcome.exit, outcome.out), (2, ""))
        self.assertIn("--as content or --as result", outcome.err)
        self.assertEqual(self.json("check", "--as", "content", schema, answer).codes, ["enum"])
        self.assertEqual(self.json("check", "--as", "result", schema, answer).statuses, ["ok"])
        self.assertEqual(
            self.json("check", schema, self.file("b", reply(accept()))).statuses, ["ok"]
        )

    def test_a_retry_is_checked_against_its_inputs(self) -> None:
        rows = [
            (retry({"k": accept(n=8)}), "ok", []),
            (retry({"k": accept(n=9)}), "invalid", ["maximum"]),
            (retry({"k": accept(n=8)}, "forged"), "invalid", ["state-mismatch"]),
            (retry({}), "unchecked", ["missing-response"]),
        ]
        for answer, status, codes in rows:
            with self.subTest(codes):
                outcome = self.json(
                    "check", self.file("q", reply(inputs(PARAMS))), self.file("a", answer)
                )
                self.assertEqual((outcome.statuses, outcome.codes), ([status], codes))

    def test_requests_with_no_form_have_responses_too(self) -> None:
        roots = call("roots/list", {})
        rows: list[tuple[Json, Json, list[str]]] = [
            (LINK, {"action": "accept"}, []),
            (roots, reply({"roots": [{"uri": "file:///srv"}]}), []),
            (roots, reply({"roots": [{"uri": "https://example.com"}]}), ["bad-url"]),
        ]
        for request, answer, codes in rows:
            with self.subTest(answer):
                outcome = self.json("check", self.file("q", request), self.file("a", answer))
                self.assertEqual((outcome.exit, outcome.codes), (len(codes), codes))

    def test_documents_that_do_not_go_together_are_named(self) -> None:
        rows = [
            ((), PARAMS, retry({"k": accept(n=1)}), 2, "input_required result"),
            (("--as", "content"), LINK, {}, 2, "form mode"),
            ((), accept(n=1), SCHEMA, 1, "looks like an answer"),
        ]
        for flags, question, answer, status, cause in rows:
            with self.subTest(cause):
                outcome = self.text(
                    "check", *flags, self.file("q", question), self.file("a", answer)
                )
                self.assertEqual(outcome.exit, status)
                self.assertIn(cause, outcome.out + outcome.err)


class Revision(Case):
    def test_a_call_is_judged_by_the_last_revision_that_has_one(self) -> None:
        link = call("elicitation/create", LINK)
        entry = {"id": 1, "method": "elicitation/create", "params": LINK}
        lines = "\n".join(map(json.dumps, [link, LINK, link, entry]))
        outcome = self.json("lint", self.file("all.jsonl", lines))
        self.assertEqual(outcome.statuses, ["invalid", "ok", "invalid", "ok"])
        self.assertIn("elicitationId", outcome.out)
        named = self.json("lint", "--revision", "2026-07-28", "all.jsonl")
        self.assertEqual(named.statuses, ["ok"] * 4)

    def test_so_is_its_response(self) -> None:
        times = {"createdAt": "2031-02-28T09:30:00Z", "lastUpdatedAt": "2031-02-28T09:30:00Z"}
        handle = reply({"task": {"taskId": "t", "status": "working", "ttl": None, **times}})
        files = self.file("call.json", call("elicitation/create", PARAMS)), self.file("r.json", handle)
        self.assertEqual(self.json("check", *files).statuses, ["ok"])
        self.assertEqual(self.json("check", "--revision", "2026-07-28", *files).statuses, ["invalid"])


def task(status: str, name: str = "t", **forms: Json) -> Json:
    requests = {key: {"method": "elicitation/create", "params": one} for key, one in forms.items()}
    return {"taskId": name, "status": status, **({"inputRequests": requests} if forms else {})}


def poll(members: Json, kind: str = "complete") -> Json:
    return reply({"resultType": kind, **members})


def notice(members: Json) -> Json:
    return {"jsonrpc": "2.0", "method": "notifications/tasks", "params": members}


def update(name: str = "t", **responses: Json) -> Json:
    return call("tasks/update", {"taskId": name, "inputResponses": responses})


class Tasks(Case):
    def test_lint_reads_every_poll_of_every_task(self) -> None:
        nested = {"message": "m", "requestedSchema": form(f={"type": "object"})}
        field = "/inputRequests/a/params/requestedSchema/properties/f/type"
        rows: list[tuple[Json, list[str]]] = [
            (poll(task("working"), "task"), []),
            (poll(task("input_required", a=PARAMS)), []),
            (poll(task("input_required", a=PARAMS)), []),
            (poll(task("input_required", "u", a=nested)), ["/result" + field]),
            (notice(task("input_required", "u", a=nested)), ["/params" + field]),
            (task("input_required", a=nested), [field]),
            (poll(task("input_required")), ["/result"]),
            (poll(task("input-required")), ["/result/status"]),
            (notice(task("working")), []),
            (poll({**task("completed"), "result": {"content": []}}), []),
        ]
        lines = "\n".join(json.dumps(document) for document, _ in rows)
        outcome = self.json("lint", self.file("polls.jsonl", lines))
        found = [[one["pointer"] for one in report["diagnostics"]] for report in outcome.lines]
        self.assertEqual((outcome.exit, found), (1, [pointers for _, pointers in rows]))

    def test_what_only_answers_gets_no_verdict(self) -> None:
        for document in update(a=accept(n=1)), reply({"task": task("working")}):
            self.assertEqual(self.json("lint", self.file("d.json", document)).exit, 2)

    def test_the_client_must_have_declared_tasks(self) -> None:
        asking = self.file("poll.json", poll(task("input_required", a=PARAMS)))
        extensions: Json = {"io.modelcontextprotocol/tasks": {}}
        for declared, codes in ({}, ["capability"]), (extensions, []):
            client = self.file("client.json", {"elicitation": {}, "extensions": declared})
            self.assertEqual(self.json("lint", "--client", client, asking).codes, codes)

    def test_check_takes_partial_updates_of_that_task(self) -> None:
        asking = self.file("task.json", notice(task("input_required", a=PARAMS, b=PARAMS)))
        updates = [
            update(a=accept(n=1)),
            update(b=accept(n=9)),
            update(c=accept(n=1)),
            update("u", a=accept(n=1)),
            update(a=reply(accept(n=1))),
        ]
        outcome = self.json("check", asking, self.file("u.jsonl", "\n".join(map(json.dumps, updates))))
        self.assertEqual(outcome.statuses, ["ok", "invalid", "unchecked", "invalid", "invalid"])
        self.assertEqual(outcome.codes, ["maximum", "missing-response", "bad-message", "bad-action"])


if __name__ == "__main__":
    unittest.main()
