"""Lints MCP elicitation schemas and validates their answers, with the C library libelicit."""

from ._core import version as __version__
from ._fields import Field, Option
from ._form import Form, GeneratedAnswer, Revision, compile, fix, lint
from ._guard import guard
from ._request import FormRequest, Risk, UrlRequest, display, read_request
from ._verdicts import (
    Action,
    BuiltResult,
    Diagnostic,
    EntryVerdict,
    FixVerdict,
    Reason,
    RequestError,
    ResultVerdict,
    SchemaError,
    Status,
    Verdict,
)

__all__ = [
    "Action",
    "BuiltResult",
    "Diagnostic",
    "EntryVerdict",
    "Field",
    "FixVerdict",
    "Form",
    "FormRequest",
    "GeneratedAnswer",
    "Option",
    "Reason",
    "RequestError",
    "ResultVerdict",
    "Revision",
    "Risk",
    "SchemaError",
    "Status",
    "UrlRequest",
    "Verdict",
    "__version__",
    "compile",
    "display",
    "fix",
    "guard",
    "lint",
    "read_request",
]
