"""The guard's entry point. It imports the SDK only when it is called."""

import re


def guard(
    *,
    mend: bool = True,
    closed: bool = False,
    null_is_absent: bool = False,
    portable: bool = False,
    deny_warnings: bool = False,
) -> None:
    """Checks every elicitation that this process sends by the official SDK or by FastMCP.

    Each form is mended, as by `fix`, unless `mend` is false; then the request is linted against what
    the client declared; and the answer is validated. In the tool, a form that cannot be sent raises
    SchemaError, and any other refusal McpError. Warnings go to the logger "mcp_elicit", or with
    `deny_warnings` stop the request. The other options are those of `compile`.

    Another call replaces the options. Raises RuntimeError unless mcp 1.28 is installed.
    """
    from importlib import metadata

    try:
        version = metadata.version("mcp")
    except metadata.PackageNotFoundError:
        raise RuntimeError("mcp_elicit.guard needs the package mcp, which is not installed") from None
    if not re.fullmatch(r"1\.28\.\d+", version):
        raise RuntimeError(
            f"mcp_elicit.guard knows how mcp 1.28 sends forms, but mcp {version} is installed, so nothing is "
            "guarded. Install mcp~=1.28.1, or check each answer with mcp_elicit.compile(schema).validate_result"
        )

    from ._exchange import Policy
    from ._hooks import install

    install(Policy(mend, closed, null_is_absent, portable, deny_warnings))
