"""Two tools on FastMCP, as its guide writes them. Run as a script, it serves them over stdio."""

from dataclasses import dataclass

from fastmcp import Context, FastMCP

server = FastMCP("deploy")


@dataclass
class Scale:
    replicas: int
    note: str


async def deploy(context: Context) -> str:
    """The options have titles, and FastMCP 3 does not check the answer against them."""
    options = {"staging": {"title": "Staging"}, "production": {"title": "Production"}}
    result = await context.elicit("Where to?", response_type=options)
    return f"Deployed to {result.data}" if result.action == "accept" else "Not deployed"


async def scale(context: Context) -> str:
    """pydantic checks the answer against the dataclass."""
    result = await context.elicit("How many?", response_type=Scale)
    return f"Scaled to {result.data.replicas}" if result.action == "accept" else "Not scaled"


server.tool(deploy)
server.tool(scale)

if __name__ == "__main__":
    server.run(show_banner=False)
