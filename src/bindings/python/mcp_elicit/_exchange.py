"""What the guard does with one request and its result."""

import logging
from dataclasses import asdict, dataclass
from typing import Any

from mcp import McpError, ServerSession, types

from . import _core
from ._form import Form, Revision, compile, fix
from ._verdicts import Verdict, read_diagnostics, summary

_log = logging.getLogger("mcp_elicit")


@dataclass(frozen=True)
class Policy:
    """The arguments of `guard`."""

    mend: bool
    closed: bool
    null_is_absent: bool
    portable: bool
    deny_warnings: bool


def refusal(message: str, verdict: Verdict | None = None) -> McpError:
    """A tool that copes with an error from the client then copes with the guard's too."""
    data = None
    if verdict is not None:
        message += f": {summary(verdict.status, verdict.diagnostics)}"
        data = {"status": verdict.status, "diagnostics": [asdict(found) for found in verdict.diagnostics]}
    return McpError(types.ErrorData(code=types.INVALID_PARAMS, message=message, data=data))


def _client_of(session: ServerSession) -> tuple[Revision, dict[str, Any]]:
    """The revision to speak and the capabilities. A stateless session knows of no capability."""
    client = session.client_params
    if client is None:
        return "2025-11-25", {}
    # The SDK agrees to these, and replies to any other with its latest, 2025-11-25.
    is_old = client.protocolVersion in ("2024-11-05", "2025-03-26", "2025-06-18")
    capabilities = client.capabilities.model_dump(by_alias=True, mode="json", exclude_none=True)
    return "2025-06-18" if is_old else "2025-11-25", capabilities


def checked_request(
    policy: Policy, session: ServerSession, params: dict[str, Any]
) -> tuple[dict[str, Any], Form | None]:
    """The `params` to send in place of these, and their form, which is None in URL mode."""
    revision, capabilities = _client_of(session)
    form = None
    if params.get("mode") != "url":
        schema = params.get("requestedSchema")
        if policy.mend:
            fixed = fix(schema, revision=revision)
            for change in fixed.diagnostics:
                _log.debug("Mended a form: %s [%s]", change.message, change.code)
            schema = fixed.schema
        form = compile(schema, revision=revision, closed=policy.closed, null_is_absent=policy.null_is_absent)
        params = {**params, "requestedSchema": schema}

    options = (revision, False, False, False, policy.portable, True)
    status, _, json, _ = _core.lint_request(params, capabilities, options)
    verdict = Verdict(status, *read_diagnostics(json))
    if not verdict.ok or (policy.deny_warnings and verdict.diagnostics):
        raise refusal("The elicitation was not sent", verdict)
    for warning in verdict.diagnostics:
        _log.warning("An elicitation has a warning: %s [%s]", warning.message, warning.code)
    return params, form


def checked_result(form: Form, result: dict[str, Any]) -> dict[str, Any]:
    """The result to give the tool. Its `content` has only what the form checked."""
    try:
        verdict = form.validate_result(result)
    except ValueError as error:  # The SDK's parser takes NaN
        raise refusal(f"The client's answer was refused: {error}") from None
    if not verdict.ok:
        raise refusal("The client's answer was refused", verdict)
    if verdict.action != "accept":
        return {**result, "content": None}
    content = result.get("content") or {}
    names = {field.name for field in form.fields}
    return {
        **result,
        "content": {name: value for name, value in content.items() if name in names and value is not None},
    }
