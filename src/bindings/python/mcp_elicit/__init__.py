"""Lints MCP elicitation schemas and validates their answers, with the C library libelicit."""

from ._core import version as __version__
from ._fields import Field, Option
from ._form import Form, GeneratedAnswer, Revision, compile, fix, lint
from ._guard import guard
from ._verdicts import Action, Diagnostic, EntryVerdict, FixVerdict, ResultVerdict, SchemaError, Status, Verdict

__all__ = [
    "Action",
    "Diagnostic",
    "EntryVerdict",
    "Field",
    "FixVerdict",
    "Form",
    "GeneratedAnswer",
    "Option",
    "ResultVerdict",
    "Revision",
    "SchemaError",
    "Status",
    "Verdict",
    "__version__",
    "compile",
    "fix",
    "guard",
    "lint",
]
