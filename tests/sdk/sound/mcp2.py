"""mcp2.py [--http]: a sound deploy tool on version 2 of the official Python SDK.

The SDK asks a resolver's question in the way of each revision, checks the client's capabilities, and
seals the state.
"""

import sys
from typing import Annotated

from deployment import Plan, carry_out, listen
from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from mcp.types import ToolAnnotations

server = MCPServer("deploy", log_level="CRITICAL")


def ask_for_plan(build: float) -> Elicit[Plan]:
    return Elicit(f"Deploy build {build:.15g}?", Plan)


@server.tool(annotations=ToolAnnotations(destructive_hint=True))
def deploy(build: float, answer: Annotated[ElicitationResult[Plan], Resolve(ask_for_plan)]) -> str:
    return carry_out(build, answer.data if isinstance(answer, AcceptedElicitation) else None)


if __name__ == "__main__":
    if "--http" in sys.argv:
        listen(server.streamable_http_app())
    else:
        server.run()
