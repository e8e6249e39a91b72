"""Puts the guard on each way by which mcp 1.28 sends an elicitation. FastMCP uses the same ones."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakKeyDictionary

from mcp import ServerSession, types
from mcp.server.experimental.task_context import ServerTaskContext
from mcp.shared.experimental.tasks.helpers import RELATED_TASK_METADATA_KEY
from mcp.shared.message import SessionMessage
from pydantic import BaseModel, RootModel

from ._exchange import Policy, checked_request, checked_result, refusal
from ._form import Form

ELICIT = "elicitation/create"

# A result as the client sent it, before pydantic converts or refuses any of it
RawResult = RootModel[dict[str, Any]]

_policy: Policy | None = None
# The form of each task that a client made for an elicitation, by the task's id
_task_forms: WeakKeyDictionary[ServerSession, dict[str, Form]] = WeakKeyDictionary()


def _dump(model: BaseModel) -> dict[str, Any]:
    """As the SDK does before it sends."""
    return model.model_dump(by_alias=True, mode="json", exclude_none=True)


def _checked(session: ServerSession, params: dict[str, Any]) -> tuple[dict[str, Any], Form | None]:
    assert _policy is not None
    return checked_request(_policy, session, params)


def _guard_send_request(send: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    """`elicit`, `elicit_form`, `elicit_url` and a session's `elicit_as_task` all end here."""

    @functools.wraps(send)
    async def send_request(
        self: ServerSession, request: BaseModel, result_type: type[BaseModel], *args: Any, **kwargs: Any
    ) -> Any:
        method = getattr(getattr(request, "root", request), "method", None)
        form, may_be_task = None, False
        if method == ELICIT:
            params, form = _checked(self, _dump(request).get("params", {}))
            request = types.ServerRequest.model_validate({"method": ELICIT, "params": params})
            may_be_task = "task" in params and issubclass(result_type, types.CreateTaskResult)
        elif method == "tasks/result":
            form = _task_forms.get(self, {}).get(_dump(request)["params"]["taskId"])
        if form is None:
            return await send(self, request, result_type, *args, **kwargs)
        if may_be_task:
            created = await send(self, request, result_type, *args, **kwargs)
            if _task_forms.setdefault(self, {}).setdefault(created.task.taskId, form) is not form:
                raise refusal("The client's answer was refused: it gave its task the id of an earlier one")
            return created
        raw = await send(self, request, RawResult, *args, **kwargs)
        return result_type.model_validate(checked_result(form, raw.root))

    return send_request


def _guard_task_form(elicit: Callable[..., Awaitable[types.ElicitResult]]) -> Callable[..., Awaitable[Any]]:
    """A server's task puts its request in a queue, from which `send_message` sends it."""

    @functools.wraps(elicit)
    async def elicit_form(
        self: ServerTaskContext, message: str, requestedSchema: dict[str, Any], **kwargs: Any
    ) -> types.ElicitResult:
        params = types.ElicitRequestFormParams(message=message, requestedSchema=requestedSchema)
        checked, form = _checked(self._session, _dump(params))
        assert form is not None
        result = await elicit(self, message, checked["requestedSchema"], **kwargs)
        return types.ElicitResult.model_validate(
            checked_result(form, result.model_dump(by_alias=True, exclude_unset=True))
        )

    return elicit_form


def _guard_task_url(elicit: Callable[..., Awaitable[types.ElicitResult]]) -> Callable[..., Awaitable[Any]]:
    @functools.wraps(elicit)
    async def elicit_url(self: ServerTaskContext, message: str, url: str, elicitation_id: str) -> types.ElicitResult:
        params = types.ElicitRequestURLParams(message=message, url=url, elicitationId=elicitation_id)
        _checked(self._session, _dump(params))
        return await elicit(self, message, url, elicitation_id)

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
            raise refusal("The elicitation was not sent: after send_message no answer can be checked; use send_request")
        await send(self, message)

    return send_message


HOOKS: list[tuple[type, str, Callable[[Any], object]]] = [
    (ServerSession, "send_request", _guard_send_request),
    (ServerSession, "send_message", _guard_send_message),
    (ServerTaskContext, "elicit", _guard_task_form),
    (ServerTaskContext, "elicit_as_task", _guard_task_form),
    (ServerTaskContext, "elicit_url", _guard_task_url),
]


def install(policy: Policy) -> None:
    global _policy  # noqa: PLW0603 (the hooks are global too)
    if _policy is None:
        for owner, name, wrap in HOOKS:
            setattr(owner, name, wrap(getattr(owner, name)))
    _policy = policy
