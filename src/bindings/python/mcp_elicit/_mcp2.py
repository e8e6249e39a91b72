"""The guard as a middleware of mcp 2, on which FastMCP 4 stands too.

Before 2026-07-28 a tool asks through its session, which the middleware replaces. From then on it asks
in a result, and the answer comes in a later call, perhaps to another process. So the middleware keeps
nothing: the forms travel in the state, which the SDK seals, and those of a task are read from the task.
"""

import copy
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from mcp import MCPError, types
from mcp.server.context import CallNext, ServerRequestContext
from mcp.server.request_state import RequestStateBoundary, RequestStateSecurity
from mcp.server.session import ServerSession
from pydantic import BaseModel, RootModel

from ._exchange import ELICIT, NOT_SENT, REFUSED, Checks, Json, Policy, Question, schema_of
from ._verdicts import SchemaError

Context = ServerRequestContext[Any, Any]
# A result as the client sent it, before pydantic converts any of it
RawResult = RootModel[Json]

RETRIED_METHODS = "tools/call", "prompts/get", "resources/read"
SESSION_HOOKS = "send_request", "client_capabilities", "protocol_version"
STATE_KEY = "mcp-elicit"


def _dump(value: BaseModel | Mapping[str, Any] | None) -> Json:
    if isinstance(value, BaseModel):
        return value.model_dump(by_alias=True, mode="json", exclude_none=True)
    return dict(value or {})


def _question(checks: Checks, session: ServerSession, params: Json, *, logs: bool = True) -> Question:
    return checks.question(params, session.protocol_version, _dump(session.client_capabilities), logs=logs)


@cache
def _guarded_class(session_class: type[ServerSession]) -> type[ServerSession]:
    class GuardedSession(session_class):  # type: ignore[valid-type, misc]
        elicit_checks: Checks

        async def send_request(self, request: Any, result_type: type[BaseModel], *args: Any, **kwargs: Any) -> Any:
            """`elicit`, `elicit_form` and `elicit_url` all end here."""
            if request.method != ELICIT:
                return await super().send_request(request, result_type, *args, **kwargs)
            question = _question(self.elicit_checks, self, _dump(request).get("params", {}))
            request = types.ElicitRequest.model_validate({"method": ELICIT, "params": question.params})
            raw = await super().send_request(request, RawResult, *args, **kwargs)
            return result_type.model_validate(question.checked(raw.root))

    return GuardedSession


def _outline(request: Json) -> Json:
    """What it takes to check the response to a request."""
    method = request.get("method")
    return {"method": method, "schema": schema_of(request["params"]) if method == ELICIT else None}


class Guard:
    def __init__(self, policy: Policy) -> None:
        self._checks = Checks(policy, MCPError)

    async def __call__(self, ctx: Context, call_next: CallNext) -> BaseModel | Json | None:
        if ctx.method == "initialize":
            return await call_next(ctx)
        ctx = replace(ctx, session=self._guarded(ctx.session))
        if ctx.method in RETRIED_METHODS:
            ctx = replace(ctx, params=self._checked_retry(ctx))
        elif ctx.method == "tasks/update":
            ctx = replace(ctx, params=await self._checked_update(ctx, call_next))
        try:
            result = await call_next(ctx)
        except MCPError as error:
            capabilities = _dump(ctx.session.client_capabilities)
            self._checks.check_urls(error.code, error.data, ctx.session.protocol_version, capabilities)
            raise
        members = _dump(result)
        if "taskId" in members and members.get("inputRequests"):
            return await self._checked_task(ctx, members, call_next)
        if members.get("resultType") == "input_required" and ctx.method in RETRIED_METHODS:
            requests = self._mended(ctx, members)
            asked = {key: _outline(request) for key, request in requests.items()}
            state = json.dumps({STATE_KEY: [asked, members.get("requestState")]}, separators=(",", ":"))
            return members | {"requestState": state} | ({"inputRequests": requests} if requests else {})
        return result

    def _guarded(self, session: ServerSession) -> ServerSession:
        guarded: Any = copy.copy(session)
        guarded.__class__ = _guarded_class(type(session))  # type: ignore[arg-type]
        guarded.elicit_checks = self._checks
        return guarded  # type: ignore[no-any-return]

    def _mended(self, ctx: Context, result: Json, *, logs: bool = True) -> dict[str, Json]:
        """The `inputRequests` to send in place of the result's."""
        requests = dict(result.get("inputRequests") or {})
        for key, request in requests.items():
            if request.get("method") == ELICIT:
                try:
                    question = _question(self._checks, ctx.session, request.get("params", {}), logs=logs)
                except SchemaError as error:
                    raise MCPError(types.INTERNAL_ERROR, f"{NOT_SENT}: {error}") from None
                requests[key] = request | {"params": question.params}
        return requests

    def _checked_responses(self, ctx: Context, asked: dict[str, Json], responses: object) -> Json:
        """A response to what was not asked is dropped."""
        if not isinstance(responses, Mapping):
            raise MCPError(types.INVALID_PARAMS, f"{REFUSED}: inputResponses is not an object")
        checked = {key: response for key, response in responses.items() if key in asked}
        for key, response in checked.items():
            if asked[key]["method"] == ELICIT:
                revision = self._checks.revision(ctx.protocol_version)
                checked[key] = self._checks.result(asked[key]["schema"], revision, response)
        return checked

    def _checked_retry(self, ctx: Context) -> Json:
        """The call's `params`, with the tool's own state. With no state nothing was asked, so no response stays."""
        params = _dump(ctx.params)
        sealed, responses = params.pop("requestState", None), params.pop("inputResponses", None)
        if sealed is None:
            return params
        try:
            asked, state = json.loads(sealed)[STATE_KEY]
        except (ValueError, LookupError, TypeError):
            raise MCPError(types.INVALID_PARAMS, "The requestState is from before this server was guarded") from None
        if responses is not None:
            params["inputResponses"] = self._checked_responses(ctx, asked, responses)
        return params if state is None else params | {"requestState": state}

    async def _checked_task(self, ctx: Context, task: Json, call_next: CallNext) -> Json:
        """A task whose request cannot be sent would wait for ever, so it is cancelled."""
        try:
            # Each poll repeats the requests, so their warnings are logged when they are answered.
            return task | {"inputRequests": self._mended(ctx, task, logs=False)}
        except MCPError as refusal:
            params = {"taskId": task["taskId"], "_meta": _dump(ctx.params).get("_meta")}
            await call_next(replace(ctx, method="tasks/cancel", params=params))
            ended = _dump(await call_next(replace(ctx, method="tasks/get", params=params)))
            if ended.get("inputRequests"):
                raise
            return ended | {"statusMessage": refusal.message}

    async def _checked_update(self, ctx: Context, call_next: CallNext) -> Json:
        params = _dump(ctx.params)
        responses = params.pop("inputResponses", None)
        task = _dump(await call_next(replace(ctx, method="tasks/get", params=params)))
        asked = {key: _outline(request) for key, request in self._mended(ctx, task).items()}
        return params | {"inputResponses": self._checked_responses(ctx, asked, responses)}


def install(server: Any, policy: Policy) -> None:
    """Raises AttributeError, and changes nothing, if a hook is missing."""
    for hook in SESSION_HOOKS:
        getattr(ServerSession, hook)
    # FastMCP's own kind of middleware can replace neither the session nor the responses.
    is_fastmcp = any(base.__module__.startswith("fastmcp.") for base in type(server).__mro__)
    middleware = (server._mcp_server if is_fastmcp else server).middleware
    middleware[:] = [each for each in middleware if not isinstance(each, Guard)]
    if not any(isinstance(each, RequestStateBoundary) for each in middleware):  # A low-level Server has none
        middleware.insert(0, RequestStateBoundary(RequestStateSecurity.ephemeral(), default_audience=server.name))
    boundary = next(index for index, each in enumerate(middleware) if isinstance(each, RequestStateBoundary))
    middleware.insert(boundary + 1, Guard(policy))
