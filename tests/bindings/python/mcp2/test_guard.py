"""The guard, on each way by which mcp 2 and FastMCP 4 send an elicitation."""

import json
import logging
import unittest
from collections.abc import Iterator
from typing import Annotated, Any
from unittest import mock

import fastmcp
import mcp_elicit
from installed import accept, form
from mcp import MCPError, UrlElicitationRequiredError, types
from mcp.server import Server
from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from mcp.server.request_state import RequestStateSecurity
from mcp.server.session import ServerSession
from pydantic import BaseModel, Field
from scripted import STATELESS, Client, Json

STATEFUL = "2025-11-25"
SIZE = form(required=["size"], size={"type": "integer", "maximum": 8})
NEAR_MISS = {**form(required=["size"], size={"type": ["integer", "null"], "maximum": 8}), "title": "Size"}
URL = {"mode": "url", "message": "Connect", "url": "https://a.example/", "elicitationId": "e1"}


def asking(schema: Json) -> Json:
    return {"message": "How many?", "requestedSchema": schema}


async def ask(session: ServerSession, params: Json, responses: Any, state: str | None) -> str | Any:
    """Asks in the way of the session's revision. Gives what it got as JSON, or the text of an error."""
    request = types.ElicitRequest.model_validate({"method": "elicitation/create", "params": params})
    if session.protocol_version != STATELESS:
        try:
            responses = {"key": await session.send_request(request, types.ElicitResult)}
        except (MCPError, mcp_elicit.SchemaError) as error:
            return f"error: {error}"
    elif not responses:
        return types.InputRequiredResult(input_requests={"key": request}, request_state="own")
    else:
        assert (state, list(responses)) == ("own", ["key"])
    return json.dumps(responses["key"].model_dump(exclude_none=True))


def servers(params: Json, **options: bool) -> Iterator[object]:
    """A guarded server of each class, whose tool sends this request and checks nothing."""
    official, fast = MCPServer("test", log_level="CRITICAL"), fastmcp.FastMCP("test")

    @official.tool(name="ask", structured_output=False)
    async def ask_official(context: Context) -> str | types.InputRequiredResult:
        return await ask(context.session, params, context.input_responses, context.request_state)

    @fast.tool(name="ask")
    async def ask_fast(context: fastmcp.Context) -> str | types.InputRequiredResult:
        return await ask(context.session, params, context.input_responses, context.request_state)

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> Any:
        got = await ask(context.session, params, call.input_responses, call.request_state)
        return types.CallToolResult(content=[types.TextContent(text=got)]) if isinstance(got, str) else got

    for server in official, fast, Server("test", on_call_tool=call_tool):
        mcp_elicit.guard(server, **options)
        yield server


class Case(unittest.TestCase):
    def assert_outcome(
        self, params: Json, result: object, expected: Json | str, *, capabilities: Json | None = None, **options: bool
    ) -> list[Json]:
        """On every server and in both eras, the tool gets `expected`, or an error has it. Gives what was asked."""
        asked = []
        for server in servers(params, **options):
            for revision in STATEFUL, STATELESS:
                client = Client(result, revision) if capabilities is None else Client(result, revision, capabilities)
                got = client.call(server)
                with self.subTest(server=type(server).__name__, revision=revision):
                    if isinstance(expected, str):
                        self.assertRegex(got, f"^error: .*{expected}")
                    else:
                        self.assertEqual(got, json.dumps(expected))
                asked += client.asked
        return asked


class Requests(Case):
    def test_a_form_is_mended(self) -> None:
        asked = self.assert_outcome(asking(NEAR_MISS), accept(size=8), accept(size=8))
        self.assertEqual([params["requestedSchema"] for params in asked], [SIZE] * 6)

    def test_what_must_not_be_sent_is_not(self) -> None:
        cases: list[tuple[Json, Json, str]] = [
            (asking(form(address={"type": "object"})), {}, "nested-field"),
            (asking(NEAR_MISS), {"mend": False}, "nullable"),
            (asking(form(password={"type": "string"})), {"deny_warnings": True}, "secret-field"),
            (asking(SIZE), {"deny_warnings": True, "portable": True}, "host-quirk"),
            (asking(SIZE), {"capabilities": {}}, "capability"),
            (URL, {"capabilities": {"elicitation": {}}}, "capability"),
            (URL | {"url": "ftp://a.example/"}, {}, "bad-url"),
        ]
        for params, options, code in cases:
            # Later releases of FastMCP refuse a missing capability before the guard does.
            cause = "did not declare" if code == "capability" else rf"\[{code}\]"
            self.assertEqual(self.assert_outcome(params, accept(), cause, **options), [])

    def test_the_urls_of_the_error_32042_are_checked(self) -> None:
        server = MCPServer("test", log_level="CRITICAL")
        mcp_elicit.guard(server)

        @server.tool()
        def ask() -> str:
            raise UrlElicitationRequiredError([types.ElicitRequestURLParams.model_validate(params)], "Sign in")

        cases: list[tuple[Json, Json, str]] = [
            (URL, {"url": {}}, "Sign in$"),
            (URL | {"url": "ftp://a.example/"}, {"url": {}}, r"not sent.*\[bad-url\]"),
            (URL, {}, r"not sent.*\[capability\]"),
        ]
        for params, modes, expected in cases:
            self.assertRegex(Client(None, STATEFUL, {"elicitation": modes}).call(server), expected, params)

    def test_a_warning_is_logged_once(self) -> None:
        with self.assertLogs("mcp_elicit", logging.WARNING) as log:
            asked = self.assert_outcome(asking(form(password={"type": "string"})), accept(), accept())
        self.assertEqual(["[secret-field]" in line for line in log.output], [True] * len(asked))

    def test_a_client_from_before_elicitation_gets_no_form(self) -> None:
        for server in servers(asking(SIZE)):
            client = Client(accept(size=1), "2025-03-26")
            self.assertRegex(client.call(server), "not sent.*2025-03-26, has no elicitation")
            self.assertEqual(client.asked, [])


class Results(Case):
    def test_a_bad_result_never_reaches_the_tool(self) -> None:
        cases: list[tuple[Json, str]] = [
            (accept(size=9), "maximum"),
            (accept(size="3"), "type"),
            (accept(size=True), "type"),
            ({"action": "accept"}, "required"),
            (accept(size=1, Size=99), "confusable-field"),
        ]
        for result, code in cases:
            self.assert_outcome(asking(SIZE), result, rf"refused.*\[{code}\]")

    def test_the_tool_gets_only_what_was_checked(self) -> None:
        self.assert_outcome(asking(SIZE), accept(size=1, is_admin=True), accept(size=1))
        self.assert_outcome(asking(SIZE), {"action": "decline", "content": {"size": 9}}, {"action": "decline"})
        self.assert_outcome(URL, accept(x="unchecked"), {"action": "accept"})

    def test_the_options_of_compile_apply(self) -> None:
        note = asking(form(note={"type": "string"}))
        self.assert_outcome(note, accept(note=None), accept(), null_is_absent=True)
        self.assert_outcome(note, accept(is_admin=True), r"\[unknown-field\]", closed=True)

    def test_the_calls_that_take_a_model_are_guarded(self) -> None:
        class Contact(BaseModel):
            email: str = Field(json_schema_extra={"format": "email"})

        direct, resolving = (MCPServer("test", log_level="CRITICAL") for _ in range(2))

        def ask_for_contact() -> Elicit[Contact]:
            return Elicit("Who?", Contact)

        @direct.tool(name="ask")
        async def by_context(context: Context) -> str:
            return str((await context.elicit("Who?", Contact)).action)

        @resolving.tool(name="ask")
        def by_resolver(contact: Annotated[Contact, Resolve(ask_for_contact)]) -> str:
            return "accept"

        for server, revision in (direct, STATEFUL), (resolving, STATEFUL), (resolving, STATELESS):
            mcp_elicit.guard(server)
            self.assertEqual(Client(accept(email="a@example.com"), revision).call(server), "accept")
            self.assertIn("[format]", Client(accept(email="nobody"), revision).call(server))


class Retries(unittest.TestCase):
    def test_a_response_counts_only_with_the_state_of_its_request(self) -> None:
        for server in servers(asking(SIZE)):
            altered = Client(accept(size=1), change=lambda retry: retry | {"requestState": retry["requestState"][:-4]})
            self.assertRegex(altered.call(server), "^error: .*requestState")
            unasked = Client(accept(size=1))
            self.assertEqual(unasked.call(server, inputResponses={"key": accept(size=9)}), json.dumps(accept(size=1)))

    def test_a_response_to_no_request_is_dropped(self) -> None:
        def with_another(retry: Json) -> Json:
            return retry | {"inputResponses": retry["inputResponses"] | {"other": accept(size=9)}}

        for server in servers(asking(SIZE)):
            self.assertEqual(Client(accept(size=1), change=with_another).call(server), json.dumps(accept(size=1)))

    def test_another_server_with_the_same_key_checks_the_retry(self) -> None:
        def replica() -> MCPServer[Any]:
            security = RequestStateSecurity(keys=[b"k" * 32])
            server: MCPServer[Any] = MCPServer("test", log_level="CRITICAL", request_state_security=security)

            @server.tool(name="ask", structured_output=False)
            async def tool(context: Context) -> str | types.InputRequiredResult:
                return await ask(context.session, asking(SIZE), context.input_responses, context.request_state)

            mcp_elicit.guard(server)
            return server

        retries: list[Json] = []

        def kept(retry: Json) -> Json:
            retries.append(retry)
            return retry

        Client(accept(size=1), change=kept).call(replica())
        for size, expected in (8, json.dumps(accept(size=8))), (9, "[maximum]"):
            retry = {"requestState": retries[0]["requestState"], "inputResponses": {"key": accept(size=size)}}
            self.assertIn(expected, Client(None).call(replica(), **retry))


class Hooks(unittest.TestCase):
    def test_the_guard_never_passes_silently(self) -> None:
        self.assertRaisesRegex(RuntimeError, r"call mcp_elicit.guard\(server\)", mcp_elicit.guard)
        self.assertRaisesRegex(RuntimeError, "nothing is guarded.*middleware", mcp_elicit.guard, object())
        with mock.patch.object(ServerSession, "send_request"):
            del ServerSession.send_request
            self.assertRaisesRegex(RuntimeError, "nothing is guarded.*send_request", mcp_elicit.guard, Server("test"))

    def test_another_call_replaces_the_options(self) -> None:
        for server in servers(asking(SIZE), closed=True):
            mcp_elicit.guard(server)
            self.assertEqual(Client(accept(size=1, other=2)).call(server), json.dumps(accept(size=1)))
