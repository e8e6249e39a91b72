"""A guarded server on version 2 of the official SDK. It serves one tool over stdio."""

from typing import Annotated, Literal

import mcp_elicit
from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from pydantic import BaseModel, Field

server = MCPServer("deploy")
mcp_elicit.guard(server)


class Plan(BaseModel):
    environment: Literal["staging", "production"]
    replicas: int = Field(ge=1, le=8)
    notify: str = Field(json_schema_extra={"format": "email"})
    confirm: bool


def ask_for_plan() -> Elicit[Plan]:
    return Elicit("Where should the build go?", Plan)


@server.tool()
def deploy(plan: Annotated[Plan, Resolve(ask_for_plan)]) -> str:
    if not plan.confirm:
        return "Nothing was deployed"
    return f"Deployed {plan.replicas} replicas to {plan.environment}"


if __name__ == "__main__":
    server.run()
