"""Serves the tools of fastmcp_server.py over Streamable HTTP, and prints its URL."""

import socket

import uvicorn
from fastmcp_server import server

listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
uvicorn.Server(uvicorn.Config(server.http_app(), log_level="critical")).run([listener])
