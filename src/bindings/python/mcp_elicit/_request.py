"""Reading a whole elicitation request, as a host does before it shows one."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from . import _core
from ._form import Document, Form, Revision, compile
from ._verdicts import Diagnostic, Reason, RequestError, error_data, read_diagnostics


@dataclass(frozen=True, slots=True)
class FormRequest:
    """`message` is safe to show as plain text, and `diagnostics` are the request's warnings."""

    message: str
    diagnostics: list[Diagnostic]
    form: Form
    mode: Literal["form"] = "form"


@dataclass(frozen=True, slots=True)
class Risk:
    """What is unsafe about a URL: a key for a translation, and an English sentence."""

    reason: Reason
    message: str


@dataclass(frozen=True, slots=True)
class UrlRequest:
    """A host must show all of `url` and ask before it opens it. It should mark `host`, and show each risk."""

    message: str
    diagnostics: list[Diagnostic]
    url: str
    host: str
    elicitation_id: str | None
    risks: list[Risk]
    mode: Literal["url"] = "url"


def lint_request(request: Document, capabilities: object, options: "_core.Options") -> tuple[Any, list[Diagnostic]]:
    """The `document` of flat_read_request and the warnings, or a RequestError."""
    status, _, verdict, document = _core.read_request(request, capabilities, options)
    diagnostics, omitted = read_diagnostics(verdict)
    members = json.loads(document or b"{}")
    if status == "ok" and "mode" in members:
        return members, diagnostics
    if status == "ok":
        status, diagnostics = "invalid", [Diagnostic("bad-message", "error", "", 0, 1, 1, "this is no elicitation")]
    error = RequestError(status, diagnostics, omitted)
    error.code = members.get("code", error.code)
    error.data = members.get("data", {}) | error_data(status, diagnostics)
    raise error


def read_request(
    request: Document,
    *,
    revision: Revision = "2026-07-28",
    capabilities: dict[str, Any] | None = None,
    tolerant: bool = True,
    patterns: bool = True,
) -> FormRequest | UrlRequest:
    """Reads an `elicitation/create` request or its `params`, or raises RequestError.

    `revision` is the one that was agreed with the server. With `capabilities`, which are those that
    the host declared, a request in another mode is refused.
    """
    options = revision, tolerant, False, False, False, patterns
    members, warnings = lint_request(request, b"" if capabilities is None else capabilities, options)
    if members["mode"] == "url":
        url, host, risks = members["url"], members["host"], [Risk(**risk) for risk in members["risks"]]
        return UrlRequest(members["message"], warnings, url, host, members.get("elicitationId"), risks)
    form = compile(members["schema"], revision=revision, tolerant=tolerant, patterns=patterns)
    return FormRequest(members["message"], warnings, form)


def display(text: str) -> str:
    """Makes a server's text safe to show as plain text: controls and direction overrides become such as `<U+202E>`."""
    return _core.display(text)[3].decode()
