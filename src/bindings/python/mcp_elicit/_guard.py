"""The guard's entry point. It imports the SDK only when it is called."""


def guard(
    server: object = None,
    *,
    mend: bool = True,
    closed: bool = False,
    null_is_absent: bool = False,
    portable: bool = False,
    deny_warnings: bool = False,
) -> None:
    """Checks every elicitation of a server on the official SDK or on FastMCP.

    Each form is mended, as by `fix`, unless `mend` is false; then the request is linted against what
    the client declared; and the answer is validated. Warnings go to the logger "mcp_elicit", or with
    `deny_warnings` stop the request. The other options are those of `compile`. Another call replaces them.

    On mcp 1.x the guard covers every server in the process, and `server` may be left out. Raises
    RuntimeError if the SDK lacks a hook that the guard needs.
    """
    from importlib import metadata

    from ._exchange import Policy

    try:
        version = metadata.version("mcp")
    except metadata.PackageNotFoundError:
        raise RuntimeError("mcp_elicit.guard needs the package mcp, which is not installed") from None
    policy = Policy(mend, closed, null_is_absent, portable, deny_warnings)
    try:
        if version.startswith("1."):
            from . import _mcp1

            _mcp1.install(policy)
        elif server is None:
            raise RuntimeError(f"with mcp {version}, the guard needs the server: call mcp_elicit.guard(server)")
        else:
            from . import _mcp2

            _mcp2.install(server, policy)
    except (ImportError, AttributeError) as error:
        raise RuntimeError(f"nothing is guarded, since a hook is missing with mcp {version}: {error}") from error
