"""A guarded server on FastMCP 4. It serves one tool over stdio."""

from typing import Literal

import mcp_elicit
from fastmcp import Context, FastMCP
from mcp.types import ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import BaseModel, Field

server = FastMCP("deploy")
mcp_elicit.guard(server)

MESSAGE = "Where should the build go?"


class Plan(BaseModel):
    environment: Literal["staging", "production"]
    replicas: int = Field(ge=1, le=8)
    notify: str = Field(json_schema_extra={"format": "email"})
    confirm: bool


def carry_out(plan: Plan | None) -> str:
    if plan is None or not plan.confirm:
        return "Nothing was deployed"
    return f"Deployed {plan.replicas} replicas to {plan.environment}"


@server.tool
async def deploy(context: Context) -> str | InputRequiredResult:
    if context.session.protocol_version not in MODERN_PROTOCOL_VERSIONS:
        result = await context.elicit(MESSAGE, response_type=Plan)
        return carry_out(result.data if result.action == "accept" else None)

    # From 2026-07-28 on, a tool asks in its result, and is called again with the response.
    response = (context.input_responses or {}).get("plan")
    if not isinstance(response, ElicitResult):
        params = ElicitRequestFormParams(message=MESSAGE, requested_schema=Plan.model_json_schema())
        return InputRequiredResult(input_requests={"plan": ElicitRequest(params=params)})
    return carry_out(Plan.model_validate(response.content) if response.action == "accept" else None)


if __name__ == "__main__":
    server.run(show_banner=False)
