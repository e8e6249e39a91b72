"""A client that speaks raw JSON-RPC to a server in this process, so that it can answer anything."""

import asyncio
import logging
from dataclasses import dataclass, field
from typing import Any

from mcp import types
from mcp.server import Server
from mcp.shared.memory import create_client_server_memory_streams
from mcp.shared.message import SessionMessage

# The SDK warns of the request ids that its own tasks make.
logging.root.addFilter(lambda record: "cannot be normalized" not in record.getMessage())

Json = dict[str, Any]
TASK = {"taskId": "t1", "status": "completed", "createdAt": "2026-01-01T00:00:00Z", "ttl": None}
TASK["lastUpdatedAt"] = TASK["createdAt"]


@dataclass
class Client:
    """It gives `result` to each elicitation, through a task of its own if the request asks for one."""

    result: Json
    capabilities: Json = field(default_factory=lambda: {"elicitation": {}})
    revision: str = "2025-11-25"
    asked: list[Json] = field(default_factory=list)
    """The `params` of the elicitations that it was sent."""

    def call(self, server: Server[Any], tool: str = "ask", *, as_task: bool = False) -> str:
        """The text of the tool's result, or the message of a JSON-RPC error."""
        return asyncio.run(asyncio.wait_for(self._call(server, tool, as_task), 30))

    def _reply(self, request: types.JSONRPCRequest) -> Json:
        params = request.params or {}
        if request.method == "elicitation/create":
            self.asked.append(params)
            return {"task": TASK} if "task" in params else self.result
        return TASK if request.method == "tasks/get" else self.result

    async def _call(self, server: Server[Any], tool: str, as_task: bool) -> str:
        async with create_client_server_memory_streams() as ((reader, writer), server_streams):

            async def send(**members: object) -> None:
                await writer.send(SessionMessage(types.JSONRPCMessage.model_validate({"jsonrpc": "2.0", **members})))

            async def request(method: str, **params: object) -> Json:
                await send(id=method, method=method, params=params)
                while True:
                    received = await reader.receive()
                    assert isinstance(received, SessionMessage)
                    message = received.message.root
                    if isinstance(message, types.JSONRPCError):
                        return {"content": [{"text": f"error: {message.error.message}"}]}
                    if isinstance(message, types.JSONRPCResponse):
                        return message.result
                    if isinstance(message, types.JSONRPCRequest):
                        await send(id=message.id, result=self._reply(message))

            serving = asyncio.create_task(server.run(*server_streams, server.create_initialization_options()))
            info = {"name": "scripted", "version": "1"}
            await request("initialize", protocolVersion=self.revision, capabilities=self.capabilities, clientInfo=info)
            await send(method="notifications/initialized")
            result = await request("tools/call", name=tool, arguments={}, **({"task": {}} if as_task else {}))
            if as_task:
                result = await request("tasks/result", taskId=result["task"]["taskId"])
            await writer.aclose()
            await serving
        return str(result["content"][0]["text"])
