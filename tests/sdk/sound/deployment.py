"""What the two Python servers share: the form, the tool's reply, and serving over HTTP."""

import socket
from typing import Annotated, Literal

import uvicorn
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from starlette.applications import Starlette


def whole(value: object) -> object:
    """JSON Schema counts 3.0 as an integer, and strict pydantic does not."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Plan(BaseModel):
    # By default, pydantic would take "yes" for true and "3" for 3.
    model_config = ConfigDict(strict=True)

    environment: Literal["staging", "production"]
    replicas: Annotated[int, Field(ge=1, le=8), BeforeValidator(whole)]
    confirm: bool


def carry_out(build: float, plan: Plan | None) -> str:
    if plan is None or not plan.confirm:
        return "Nothing was deployed"
    return f"Deployed build {build:.15g} to {plan.environment} with {plan.replicas} replicas"


def listen(app: Starlette) -> None:
    """Serves on a free port of loopback, and prints the URL."""
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
