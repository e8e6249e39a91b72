"""fastmcp4.py [--http]: a sound deploy tool on FastMCP 4.

FastMCP seals the state. The tool itself checks the client's capabilities, chooses how to ask under
each revision, and checks an answer that comes in a retry.
"""

import sys

from deployment import Plan, carry_out, listen
from fastmcp import Context, FastMCP
from fastmcp.exceptions import ToolError
from mcp.types import ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult, ToolAnnotations
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

server = FastMCP("deploy")


def takes_forms(context: Context) -> bool:
    """A client that names no mode takes forms."""
    capabilities = context.session.client_capabilities
    modes = capabilities.elicitation if capabilities else None
    return modes is not None and (modes.form is not None or modes.url is None)


@server.tool(annotations=ToolAnnotations(destructive_hint=True))
async def deploy(build: float, context: Context) -> str | InputRequiredResult:
    if not takes_forms(context):
        raise ToolError("Deploying needs a client that can show a form")
    message = f"Deploy build {build:.15g}?"
    if context.session.protocol_version not in MODERN_PROTOCOL_VERSIONS:
        result = await context.elicit(message, response_type=Plan)
        return carry_out(build, result.data if result.action == "accept" else None)

    # An answer counts only with the sealed state that was issued for this question.
    response = (context.input_responses or {}).get("plan")
    if context.request_state != message or not isinstance(response, ElicitResult):
        params = ElicitRequestFormParams(message=message, requested_schema=Plan.model_json_schema())
        return InputRequiredResult(input_requests={"plan": ElicitRequest(params=params)}, request_state=message)
    return carry_out(build, Plan.model_validate(response.content) if response.action == "accept" else None)


if __name__ == "__main__":
    if "--http" in sys.argv:
        listen(server.http_app())
    else:
        server.run(show_banner=False, log_level="CRITICAL")
