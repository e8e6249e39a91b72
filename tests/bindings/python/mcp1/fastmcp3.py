"""A guarded server on FastMCP 3, which by itself does not check an answer against titled options."""

import mcp_elicit
from fastmcp import Context, FastMCP

server = FastMCP("deploy")
mcp_elicit.guard(server)


@server.tool
async def deploy(context: Context) -> str:
    options = {"staging": {"title": "Staging"}, "production": {"title": "Production"}}
    result = await context.elicit("Where to?", response_type=options)  # type: ignore[arg-type]
    return f"Deployed to {result.data}" if result.action == "accept" else "Not deployed"


if __name__ == "__main__":
    server.run(show_banner=False)
