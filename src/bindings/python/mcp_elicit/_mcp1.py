"""Puts the guard on each way by which mcp 1.x sends an elicitation. FastMCP 2 and 3 use the same ones."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakKeyDictionary

from mcp import McpError, ServerSession, types
from mcp.server.experimental.task_context import ServerTaskContext
from mcp.shared.experimental.tasks.helpers import RELATED_TASK_METADATA_KEY
from mcp.shared.message import SessionMessage
from mcp.shared.version import SUPPORTED_PROTOCOL_VERSIONS
from pydantic import BaseModel, RootModel

from ._exchange import ELICIT, NOT_SENT, REFUSED, Checks, Json, Policy, Question

# A result as the client sent it, before pydantic converts or refuses any of it
RawResult = RootModel[Json]

_checks: Checks | None = None
# The question of each task that a client made for an elicitation, by the task's id
_task_questions: WeakKeyDictionary[ServerSession, dict[str, Question]] = WeakKeyDictionary()


def _error(code: int, message: str, data: Json | None = None) -> McpError:
    return McpError(types.ErrorData(code=code, message=message, data=data))


def _dump(model: BaseModel) -> Json:
    """As the SDK does before it sends."""
    return model.model_dump(by_alias=True, mode="json", exclude_none=True)


def _client(session: ServerSession) -> tuple[str, Json]:
    """The revision and the capabilities. A stateless session knows of no capability."""
    client = session.client_params
    version = str(client.protocolVersion) if client is not None else None
    agreed = version if version in SUPPORTED_PROTOCOL_VERSIONS else types.LATEST_PROTOCOL_VERSION
    return str(agreed), _dump(client.capabilities) if client is not None else {}


def _question(session: ServerSession, params: Json) -> Question:
    assert _checks is not None
    return _checks.question(params, *_client(session))


def _guard_send_request(send: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    """`elicit`, `elicit_form`, `elicit_url` and a session's `elicit_as_task` all end here."""

    @functools.wraps(send)
    async def send_request(
        self: ServerSession, request: BaseModel, result_type: type[BaseModel], *args: Any, **kwargs: Any
    ) -> Any:
        method = getattr(getattr(request, "root", request), "method", None)
        question, may_be_task = None, False
        if method == ELICIT:
            question = _question(self, _dump(request).get("params", {}))
            request = types.ServerRequest.model_validate({"method": ELICIT, "params": question.params})
            may_be_task = "task" in question.params and issubclass(result_type, types.CreateTaskResult)
        elif method == "tasks/result":
            question = _task_questions.get(self, {}).get(_dump(request)["params"]["taskId"])
        if question is None:
            return await send(self, request, result_type, *args, **kwargs)
        if may_be_task:
            created = await send(self, request, result_type, *args, **kwargs)
            if _task_questions.setdefault(self, {}).setdefault(created.task.taskId, question) is not question:
                raise _error(types.INVALID_PARAMS, f"{REFUSED}: it gave its task the id of an earlier one")
            return created
        raw = await send(self, request, RawResult, *args, **kwargs)
        return result_type.model_validate(question.checked(raw.root))

    return send_request


def _checked(question: Question, result: types.ElicitResult) -> types.ElicitResult:
    return types.ElicitResult.model_validate(question.checked(result.model_dump(by_alias=True, exclude_unset=True)))


def _guard_task_form(elicit: Callable[..., Awaitable[types.ElicitResult]]) -> Callable[..., Awaitable[Any]]:
    """A server's task puts its request in a queue, from which `send_message` sends it."""

    @functools.wraps(elicit)
    async def elicit_form(
        self: ServerTaskContext, message: str, requestedSchema: Json, **kwargs: Any
    ) -> types.ElicitResult:
        params = types.ElicitRequestFormParams(message=message, requestedSchema=requestedSchema)
        question = _question(self._session, _dump(params))
        return _checked(question, await elicit(self, message, question.params["requestedSchema"], **kwargs))

    return elicit_form


def _guard_task_url(elicit: Callable[..., Awaitable[types.ElicitResult]]) -> Callable[..., Awaitable[Any]]:
    @functools.wraps(elicit)
    async def elicit_url(self: ServerTaskContext, message: str, url: str, elicitation_id: str) -> types.ElicitResult:
        params = types.ElicitRequestURLParams(message=message, url=url, elicitationId=elicitation_id)
        question = _question(self._session, _dump(params))
        return _checked(question, await elicit(self, message, url, elicitation_id))

    return elicit_url


def _is_from_task(request: types.JSONRPCRequest) -> bool:
    """The SDK names a server's task in the `_meta` of each of its requests, and again in the id."""
    task = (request.params or {}).get("_meta", {}).get(RELATED_TASK_METADATA_KEY)
    return task is not None and str(request.id).startswith(f"task-{task.get('taskId')}-")


def _guard_send_message(send: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    """Only the requests of a server's task are checked elsewhere."""

    @functools.wraps(send)
    async def send_message(self: ServerSession, message: SessionMessage) -> None:
        request = message.message.root
        if isinstance(request, types.JSONRPCRequest) and request.method == ELICIT and not _is_from_task(request):
            why = "after send_message no answer can be checked; use send_request"
            raise _error(types.INVALID_PARAMS, f"{NOT_SENT}: {why}")
        await send(self, message)

    return send_message


def _guard_send_response(send: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    """An error reply may hold requests in URL mode."""

    @functools.wraps(send)
    async def send_response(self: ServerSession, request_id: types.RequestId, response: object) -> None:
        assert _checks is not None
        try:
            if isinstance(response, types.ErrorData):
                _checks.check_urls(response.code, response.data, *_client(self))
        except McpError as refusal:
            response = refusal.error
        await send(self, request_id, response)

    return send_response


HOOKS: list[tuple[type, str, Callable[[Any], object]]] = [
    (ServerSession, "send_request", _guard_send_request),
    (ServerSession, "send_message", _guard_send_message),
    (ServerSession, "_send_response", _guard_send_response),
    (ServerTaskContext, "elicit", _guard_task_form),
    (ServerTaskContext, "elicit_as_task", _guard_task_form),
    (ServerTaskContext, "elicit_url", _guard_task_url),
]


def install(policy: Policy) -> None:
    """Raises AttributeError, and changes nothing, if a hook is missing."""
    global _checks  # noqa: PLW0603 (the hooks are global too)
    wrapped = [(owner, name, wrap(getattr(owner, name))) for owner, name, wrap in HOOKS]
    if _checks is None:
        for owner, name, method in wrapped:
            setattr(owner, name, method)
    _checks = Checks(policy, _error)
