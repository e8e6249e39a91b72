"""A guarded server on FastMCP 4, whose tool asks from a background task and checks nothing itself."""

import mcp_elicit
from fastmcp import Context, FastMCP
from fastmcp.utilities.tasks import TaskConfig
from fastmcp_tasks import TasksExtension
from mcp.types import ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult

SCHEMA = {"type": "object", "properties": {"replicas": {"type": "integer", "maximum": 8}}, "required": ["replicas"]}

server = FastMCP("deploy")
server.add_extension(TasksExtension())
mcp_elicit.guard(server)


@server.tool(task=TaskConfig(mode="required"))
async def deploy(context: Context) -> str | InputRequiredResult:
    response = (context.input_responses or {}).get("plan")
    if not isinstance(response, ElicitResult):
        params = ElicitRequestFormParams(message="How many?", requested_schema=SCHEMA)
        return InputRequiredResult(input_requests={"plan": ElicitRequest(params=params)})
    return f"Deployed {response.content}" if response.action == "accept" else "Nothing was deployed"


if __name__ == "__main__":
    server.run(show_banner=False, log_level="CRITICAL")
