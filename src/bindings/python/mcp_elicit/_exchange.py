"""What the guard does with one request and its result, on any SDK."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, cast, get_args

from . import _core
from ._form import Revision, fix
from ._request import lint_request
from ._verdicts import (
    INVALID_PARAMS,
    Diagnostic,
    RequestError,
    SchemaError,
    Status,
    error_data,
    read_diagnostics,
    summary,
)

Json: TypeAlias = dict[str, Any]

ELICIT = "elicitation/create"
NOT_SENT = "The elicitation was not sent"
REFUSED = "The client's answer was refused"

_URL_ELICITATION_REQUIRED = -32042
_NO_FIELDS = {"type": "object", "properties": {}}
_log = logging.getLogger("mcp_elicit")


@dataclass(frozen=True)
class Policy:
    """The arguments of `guard`."""

    mend: bool
    closed: bool
    null_is_absent: bool
    portable: bool
    deny_warnings: bool


@dataclass(frozen=True)
class Checks:
    policy: Policy
    error: Callable[[int, str, Json | None], Exception]
    """Makes the SDK's own error, so a tool that copes with one from the client copes with the guard's too."""

    def refusal(self, what: str, status: Status, diagnostics: list[Diagnostic]) -> Exception:
        return self.error(INVALID_PARAMS, f"{what}: {summary(status, diagnostics)}", error_data(status, diagnostics))

    def revision(self, version: str) -> Revision:
        known = get_args(Revision)
        if version not in known:
            why = "has no elicitation" if version < known[0] else "is newer than this release of mcp-elicit"
            raise self.error(INVALID_PARAMS, f"{NOT_SENT}: the client's revision, {version}, {why}", None)
        return cast(Revision, version)

    def question(self, params: Json, version: str, capabilities: Json, *, logs: bool = True) -> "Question":
        """Mends and lints a request for this client. A form that cannot be sent raises SchemaError."""
        revision = self.revision(version)
        if self.policy.mend and params.get("mode") != "url":
            fixed = fix(params.get("requestedSchema"), revision=revision)
            for change in fixed.diagnostics if logs else []:
                _log.debug("Mended a form: %s [%s]", change.message, change.code)
            params = {**params, "requestedSchema": fixed.schema}
        options = revision, False, False, False, self.policy.portable, True
        try:
            _, warnings = lint_request(params, capabilities, options)
        except RequestError as error:
            if error.status == "bad-schema":
                raise SchemaError(error.status, error.diagnostics, error.omitted) from None
            message = f"{NOT_SENT}: {summary(error.status, error.diagnostics)}"
            raise self.error(error.code, message, error.data) from None
        if self.policy.deny_warnings and warnings:
            raise self.refusal(NOT_SENT, "ok", warnings)
        for warning in warnings if logs else []:
            _log.warning("An elicitation has a warning: %s [%s]", warning.message, warning.code)
        return Question(self, params, revision)

    def check_urls(self, code: int, data: object, version: str, capabilities: Json) -> None:
        """Lints the requests in an error reply, if that is the error -32042."""
        if code == _URL_ELICITATION_REQUIRED and isinstance(data, dict):
            for params in data.get("elicitations", []):
                self.question(params, version, capabilities)

    def result(self, schema: Json | None, revision: Revision, result: object) -> Json:
        """The result to give the tool. Its `content` has only what the form checked; URL mode has no schema."""
        if schema is None and isinstance(result, dict):
            result = {name: value for name, value in result.items() if name != "content"}
        options = revision, False, self.policy.closed, self.policy.null_is_absent, False, True
        try:
            status, action, verdict, _ = _core.validate_response(schema or _NO_FIELDS, result, options)
        except ValueError as error:  # The SDK's parser takes NaN
            raise self.error(INVALID_PARAMS, f"{REFUSED}: {error}", None) from None
        if status != "ok" or not isinstance(result, dict):
            raise self.refusal(REFUSED, status, read_diagnostics(verdict)[0])
        checked = {name: result[name] for name in ("action", "_meta") if name in result}
        if schema is not None and action == "accept":
            content, fields = (result.get("content") or {}).items(), schema["properties"]
            checked["content"] = {name: value for name, value in content if name in fields and value is not None}
        return checked


def schema_of(params: Json) -> Json | None:
    """None in URL mode."""
    return None if params.get("mode") == "url" else params["requestedSchema"]


@dataclass(frozen=True)
class Question:
    """A request that may be sent, with the `params` to send."""

    checks: Checks
    params: Json
    revision: Revision

    def checked(self, result: object) -> Json:
        return self.checks.result(schema_of(self.params), self.revision, result)
