"""A guarded server on version 1 of the official SDK. It serves one tool over stdio."""

from typing import Any

import mcp_elicit
from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel, Field

server = FastMCP("deploy")
mcp_elicit.guard(server)


class Deployment(BaseModel):
    environment: str = Field(json_schema_extra={"enum": ["staging", "production"]})
    replicas: int = Field(2, ge=1, le=8)
    note: str | None = None


@server.tool()
async def deploy(ctx: Context[Any, Any]) -> str:
    result = await ctx.elicit("Where should the build go?", Deployment)
    if result.action != "accept":
        return "Not deployed"
    return f"Deployed {result.data.replicas} to {result.data.environment}"


if __name__ == "__main__":
    server.run()
