"""The guard, on each way by which the official SDK and FastMCP send an elicitation."""

import json
import logging
import math
import unittest
import warnings
from collections.abc import Awaitable, Callable
from importlib import metadata
from typing import Any
from unittest import mock

import fastmcp
import mcp_elicit
from fastmcp.server.tasks import elicitation as background
from installed import accept, form
from mcp import McpError, ServerSession, UrlElicitationRequiredError, types
from mcp.server import Server
from mcp.server.experimental.task_context import ServerTaskContext
from mcp.shared.message import SessionMessage
from scripted import Client, Json

SIZE = form(required=["size"], size={"type": "integer", "maximum": 8})
NEAR_MISS = {**form(required=["size"], size={"type": ["integer", "null"], "maximum": 8}), "title": "Size"}
NOTE = form(note={"type": "string"})
EVERYTHING: Json = {"elicitation": {"form": {}, "url": {}}, "tasks": {"requests": {"elicitation": {"create": {}}}}}

# Each takes a session or, if its name starts with "task", a server's task.
Way = Callable[[Any, Json], Awaitable[types.ElicitResult]]


def params_of(schema: Json) -> Json:
    return {"message": "How many?", "requestedSchema": schema}


async def by_request(session: ServerSession, schema: Json) -> types.ElicitResult:
    request = types.ServerRequest.model_validate({"method": "elicitation/create", "params": params_of(schema)})
    return await session.send_request(request=request, result_type=types.ElicitResult)


async def by_untyped_request(session: Any, schema: Json) -> Any:
    request = types.Request[Json, str](method="elicitation/create", params=params_of(schema))
    return await session.send_request(request, types.ElicitResult)


WAYS: dict[str, Way] = {
    "elicit": lambda session, schema: session.elicit("How many?", schema),
    "elicit_form": lambda session, schema: session.elicit_form(**params_of(schema)),
    "send_request": by_request,
    "send_request, untyped": by_untyped_request,
    "elicit_as_task": lambda session, schema: session.experimental.elicit_as_task("How many?", schema),
    "task.elicit": lambda task, schema: task.elicit(**params_of(schema)),
    "task.elicit_as_task": lambda task, schema: task.elicit_as_task("How many?", schema, ttl=5000),
}


def outcome(client: Client, schema: Json, way: Way = WAYS["elicit_form"], *, in_task: bool = False) -> Any:
    """What the tool got: the result, or the class and the text of an error."""
    server: Server[Any] = Server("test")
    server.experimental.enable_tasks()

    async def ask(sender: ServerSession | ServerTaskContext) -> types.CallToolResult:
        try:
            got: object = (await way(sender, schema)).model_dump(exclude_none=True)
        except (McpError, mcp_elicit.SchemaError) as error:
            got = f"{type(error).__name__}: {error}"
        return types.CallToolResult(content=[types.TextContent(type="text", text=json.dumps(got))])

    async def call_tool(_: object) -> types.ServerResult:
        context = server.request_context
        return types.ServerResult(await (context.experimental.run_task(ask) if in_task else ask(context.session)))

    server.request_handlers[types.CallToolRequest] = call_tool
    return json.loads(client.call(server, as_task=in_task))


class Case(unittest.TestCase):
    def setUp(self) -> None:
        warnings.simplefilter("ignore", DeprecationWarning)  # Of the SDK's tasks
        mcp_elicit.guard()


class Ways(Case):
    def test_each_mends_the_form_and_checks_the_answer(self) -> None:
        for name, way in WAYS.items():
            with self.subTest(name):
                in_task = name.startswith("task")
                client = Client(accept(size=8), EVERYTHING)
                self.assertEqual(outcome(client, NEAR_MISS, way, in_task=in_task), accept(size=8))
                self.assertEqual([params["requestedSchema"] for params in client.asked], [SIZE])
                client.result = accept(size=9)
                self.assertRegex(outcome(client, SIZE, way, in_task=in_task), r"^McpError: .*refused.*\[maximum\]")

    def test_none_sends_a_form_that_cannot_be_mended(self) -> None:
        for name, way in WAYS.items():
            with self.subTest(name):
                client = Client(accept(), EVERYTHING)
                got = outcome(client, form(address={"type": "object"}), way, in_task=name.startswith("task"))
                self.assertRegex(got, r"^SchemaError: .*\[nested-field\]")
                self.assertEqual(client.asked, [])

    def test_url_mode_is_linted(self) -> None:
        async def by_url(sender: Any, params: Json) -> Any:
            return await sender.elicit_url("Connect", params["url"], "e1")

        cases = [
            (EVERYTHING, "https://a.example/", "accept"),
            (EVERYTHING, "ftp://a.example/", "bad-url"),
            ({"elicitation": {}}, "https://a.example/", "capability"),
        ]
        for in_task in False, True:
            for capabilities, url, expected in cases:
                client = Client({"action": "accept"}, capabilities)
                self.assertIn(expected, str(outcome(client, {"url": url}, by_url, in_task=in_task)))
                self.assertEqual(len(client.asked), expected == "accept")

    def test_a_result_in_url_mode_is_checked(self) -> None:
        async def by_url(sender: Any, _: Json) -> Any:
            return await sender.elicit_url("Connect", "https://a.example/", "e1")

        for in_task in False, True:
            for action in "accept", "decline":
                client = Client({"action": action, "content": {"x": "unchecked"}}, EVERYTHING)
                self.assertEqual(outcome(client, {}, by_url, in_task=in_task), {"action": action})
        self.assertIn("[bad-action]", outcome(Client({"action": "yes"}, EVERYTHING), {}, by_url))

    def test_a_raw_message_is_refused(self) -> None:
        async def by_message(session: ServerSession, members: Json) -> Any:
            request = {"jsonrpc": "2.0", "method": "elicitation/create", "params": params_of(SIZE), **members}
            await session.send_message(SessionMessage(types.JSONRPCMessage.model_validate(request)))

        for request_id in 7, "task-a-7":
            self.assertRegex(outcome(Client(accept()), {"id": request_id}, by_message), "^McpError: .*use send_request")

    def test_a_task_of_the_client_keeps_its_form(self) -> None:
        """Else the answer to the first form, which is too large, would be checked against the second."""

        async def twice(session: ServerSession, schema: Json) -> types.ElicitResult:
            for each in schema, form(size={"type": "integer"}):
                params = types.ElicitRequestFormParams(**params_of(each), task=types.TaskMetadata())
                request = types.ServerRequest(types.ElicitRequest(params=params))
                created = await session.send_request(request, types.CreateTaskResult)
            return await session.experimental.get_task_result(created.task.taskId, types.ElicitResult)

        self.assertRegex(str(outcome(Client(accept(size=9), EVERYTHING), SIZE, twice)), "^McpError: .*earlier one")

    def test_other_requests_are_left_alone(self) -> None:
        self.assertEqual(outcome(Client({"roots": []}), {}, lambda session, _: session.list_roots()), {"roots": []})

    def test_a_background_task_of_fastmcp_gets_a_cancel_for_a_bad_answer(self) -> None:
        server = fastmcp.FastMCP("test")

        @server.tool
        async def ask(context: fastmcp.Context) -> str:
            with mock.patch.object(background, "handle_task_input") as worker:
                await background.relay_elicitation(context.session, "s", "t", params_of(SIZE), server)
            return str(worker.call_args.kwargs["action"])

        self.assertEqual(Client(accept(size=8)).call(server._mcp_server), "accept")
        with self.assertLogs(background.logger, logging.WARNING):
            self.assertEqual(Client(accept(size=9)).call(server._mcp_server), "cancel")


class Requests(Case):
    def test_the_urls_of_the_error_32042_are_checked(self) -> None:
        server: Server[Any] = Server("test")

        async def call_tool(_: object) -> types.ServerResult:
            params = types.ElicitRequestURLParams(message="Connect", url=url, elicitationId="e1")
            raise UrlElicitationRequiredError([params], "Sign in")

        server.request_handlers[types.CallToolRequest] = call_tool
        cases: list[tuple[str, Json, str]] = [
            ("https://a.example/", EVERYTHING, "^error: Sign in$"),
            ("ftp://a.example/", EVERYTHING, r"not sent.*\[bad-url\]"),
            ("https://a.example/", {"elicitation": {}}, r"not sent.*\[capability\]"),
        ]
        for url, capabilities, expected in cases:
            self.assertRegex(Client({}, capabilities).call(server), expected, url)

    def test_a_client_is_asked_only_what_it_declared(self) -> None:
        declared: list[Json] = [{}, {"elicitation": {"url": {}}}]
        for capabilities in declared:
            client = Client(accept(size=1), capabilities)
            self.assertRegex(outcome(client, SIZE), r"^McpError: .*not sent.*\[capability\]")
            self.assertEqual(client.asked, [])

    def test_a_client_from_before_elicitation_gets_no_form(self) -> None:
        for revision in "2024-11-05", "2025-03-26":
            client = Client(accept(size=1), revision=revision)
            self.assertRegex(outcome(client, SIZE), f"^McpError: .*not sent.*{revision}, has no elicitation")
            self.assertEqual(client.asked, [])

    def test_a_session_that_knows_no_client_asks_nothing(self) -> None:
        with mock.patch.object(ServerSession, "client_params", None):
            self.assertIn("[capability]", outcome(Client(accept(size=1)), SIZE))

    def test_a_form_is_spelt_for_the_revision(self) -> None:
        titled = {"type": "string", "oneOf": [{"const": "a", "title": "A"}]}
        legacy = {"type": "string", "enum": ["a"], "enumNames": ["A"]}
        for revision, expected in ("2025-06-18", legacy), ("2025-11-25", titled), ("2099-01-01", titled):
            client = Client(accept(), revision=revision)
            outcome(client, form(pick=titled))
            self.assertEqual(client.asked[0]["requestedSchema"], form(pick=expected))

    def test_a_bound_is_sent_as_it_was_given(self) -> None:
        schema = form(size={"type": "number", "minimum": 0.1, "maximum": 2**70 + 1})
        client = Client(accept())
        outcome(client, schema)
        self.assertEqual(client.asked[0]["requestedSchema"], schema)

    def test_without_mending_a_near_miss_is_refused(self) -> None:
        mcp_elicit.guard(mend=False)
        self.assertRegex(outcome(Client(accept(size=1)), NEAR_MISS), r"^SchemaError: .*\[nullable\]")

    def test_a_warning_is_logged_or_denied(self) -> None:
        secret = form(password={"type": "string"})
        with self.assertLogs("mcp_elicit", logging.WARNING) as log:
            self.assertEqual(outcome(Client(accept()), secret), accept())
        self.assertEqual(["[secret-field]" in line for line in log.output], [True])
        mcp_elicit.guard(deny_warnings=True, portable=True)
        self.assertRegex(outcome(Client(accept()), secret), r"not sent.*\[secret-field\]")
        self.assertRegex(outcome(Client(accept()), SIZE), r"not sent.*\[host-quirk\]")


class Results(Case):
    def test_a_bad_result_raises(self) -> None:
        cases: list[tuple[Json, str]] = [
            ({"action": "accept"}, "[required]"),
            ({"action": "accept", "content": None}, "[required]"),
            (accept(size="3"), "[type]"),
            (accept(size=True), "[type]"),
            (accept(size=None), "[null-value]"),
            (accept(size=1, Size=99), "[confusable-field]"),
            (accept(size=math.nan), "NaN"),
            ({"content": {"size": 1}}, "[bad-action]"),
        ]
        for result, cause in cases:
            got = outcome(Client(result), SIZE)
            self.assertTrue(got.startswith("McpError") and cause in got, got)

    def test_a_pattern_that_cannot_be_checked_does_not_pass(self) -> None:
        for other_fields, cause in (0, "[pattern-unchecked]"), (9, "[pattern-unchecked]"), (1000, "is unchecked"):
            client = Client(accept(**{f"f{i}": 1 for i in range(other_fields)}, code="a"))
            with self.assertLogs("mcp_elicit"):
                self.assertIn(cause, outcome(client, form(code={"type": "string", "pattern": "("})))

    def test_the_tool_gets_only_what_was_checked(self) -> None:
        cases: list[tuple[Json, Json]] = [
            (accept(note="a", is_admin=True), accept(note="a")),
            ({"action": "accept"}, accept()),
            ({"action": "decline", "content": {"note": 1}}, {"action": "decline"}),
        ]
        for result, expected in cases:
            self.assertEqual(outcome(Client(result), NOTE), expected)

    def test_the_options_of_compile_apply(self) -> None:
        mcp_elicit.guard(closed=True, null_is_absent=True)
        self.assertEqual(outcome(Client(accept(note=None)), NOTE), accept())
        self.assertIn("[unknown-field]", outcome(Client(accept(is_admin=True)), NOTE))


class Versions(unittest.TestCase):
    def test_a_release_is_judged_by_its_hooks(self) -> None:
        with mock.patch.object(metadata, "version", return_value="1.280.0"):
            mcp_elicit.guard()
            with mock.patch.object(ServerTaskContext, "elicit_url"):
                del ServerTaskContext.elicit_url
                self.assertRaisesRegex(RuntimeError, "nothing is guarded.*1.280.0.*elicit_url", mcp_elicit.guard)

    def test_a_missing_sdk_is_an_error(self) -> None:
        with mock.patch.object(metadata, "version", side_effect=metadata.PackageNotFoundError):
            self.assertRaisesRegex(RuntimeError, "not installed", mcp_elicit.guard)
