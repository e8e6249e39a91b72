"""A client that speaks raw JSON-RPC to a server of mcp 2 in this process, so that it can answer anything."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from mcp import types
from mcp.server import Server
from mcp.shared.memory import create_client_server_memory_streams
from mcp.shared.message import SessionMessage

Json = dict[str, Any]
STATELESS = "2026-07-28"
INFO = {"name": "scripted", "version": "1"}


def low_level(server: Any) -> Server[Any]:
    found: Server[Any] = getattr(server, "_lowlevel_server", None) or getattr(server, "_mcp_server", server)
    return found


@dataclass
class Client:
    """It gives `result` to each request of the server, in a response or in a retry."""

    result: object
    revision: str = STATELESS
    capabilities: Json = field(default_factory=lambda: {"elicitation": {"form": {}, "url": {}}})
    change: Callable[[Json], Json] = dict
    """Gives the `params` to send in place of those of a retry."""
    asked: list[Json] = field(default_factory=list)
    """The `params` of the requests that it was sent."""

    def call(self, server: object, **params: object) -> str:
        """The text of the result of the tool `ask`, or "error" with the message of a JSON-RPC error."""
        reply = asyncio.run(asyncio.wait_for(self._call(low_level(server), {"name": "ask", **params}), 30))
        return f"error: {reply['error']['message']}" if "error" in reply else reply["result"]["content"][0]["text"]

    async def _call(self, server: Server[Any], call: Json) -> Json:
        async with create_client_server_memory_streams() as ((reader, writer), server_streams):

            async def send(**members: object) -> None:
                message = types.jsonrpc_message_adapter.validate_python({"jsonrpc": "2.0", **members})
                await writer.send(SessionMessage(message))

            async def request(method: str, params: Json) -> Json:
                await send(id=f"{method}-{len(self.asked)}", method=method, params=params)
                while True:
                    received = await reader.receive()
                    assert isinstance(received, SessionMessage)
                    message = received.message.model_dump(by_alias=True, exclude_unset=True)
                    if "method" not in message:
                        return message
                    if "id" in message:
                        self.asked.append(message.get("params", {}))
                        await send(id=message["id"], result=self.result)

            serving = asyncio.create_task(server.run(*server_streams, server.create_initialization_options()))
            if self.revision == STATELESS:
                declared = {"protocolVersion": STATELESS, "clientCapabilities": self.capabilities, "clientInfo": INFO}
                call["_meta"] = {f"io.modelcontextprotocol/{name}": value for name, value in declared.items()}
            else:
                declared = {"protocolVersion": self.revision, "capabilities": self.capabilities, "clientInfo": INFO}
                await request("initialize", declared)
                await send(method="notifications/initialized")
            reply = await request("tools/call", call)
            if requests := reply.get("result", {}).get("inputRequests"):
                self.asked.extend(each.get("params", {}) for each in requests.values())
                state = {name: value for name, value in reply["result"].items() if name == "requestState"}
                retry = call | state | {"inputResponses": dict.fromkeys(requests, self.result)}
                reply = await request("tools/call", self.change(retry))
            await writer.aclose()
            await serving
        return reply
