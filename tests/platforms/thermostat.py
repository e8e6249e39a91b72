"""The example server for firmware: its sources, and a conversation that it must get right."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "docs/examples/firmware"
FORMS = ("climate", "holiday", "reset")
LABEL = "With `ELICIT_SMALL`: a whole server with three emitted forms"
FLASH_BUDGET = 32 * 1024

META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}}}
HOLIDAY = {"action": "accept", "content": {"until": "2032-02-29", "rooms": ["bath"]}}

# Each message to the server, and words that its next message must have.
CONVERSATION: list[tuple[dict[str, object], str]] = [
    ({"id": 1, "method": "tools/call", "params": {"name": "plan_holiday", "_meta": META}},
     '"requestState":"00000001"'),
    ({"id": 2, "method": "tools/call", "params": {
        "name": "plan_holiday", "_meta": META, "requestState": "00000001", "inputResponses": {"form": HOLIDAY}}},
     '"Done"'),
    ({"id": 3, "method": "initialize",
      "params": {"protocolVersion": "2025-11-25", "capabilities": {"elicitation": {}}}}, '"2025-11-25"'),
    ({"id": 4, "method": "tools/call", "params": {"name": "set_climate"}}, '"id":"00000002"'),
    ({"id": "00000002", "result": {"action": "accept", "content": {"degrees": 31}}}, "-32602"),
    ({"id": 5, "method": "tools/call", "params": {"name": "factory_reset"}}, '"id":"00000003"'),
    ({"id": "00000003", "result": {"action": "accept", "content": {"confirm": True}}}, '"Done"'),
]
INPUT = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message, _ in CONVERSATION).encode()


def write_sources(folder: Path) -> list[Path]:
    """Emits the forms into `folder`, and gives all the C files. It needs `make`."""
    for name in FORMS:
        subprocess.run([ROOT / "build/release/mcp-elicit", "emit", FOLDER / f"{name}.json", "--name", name],
                       check=True, cwd=folder)
        subprocess.run(["re2c", f"{name}.re", "-o", f"{name}.c"], check=True, cwd=folder)
    return [FOLDER / "server.c", FOLDER / "tools.c", *(folder / f"{name}.c" for name in FORMS)]


def is_right(output: bytes) -> bool:
    lines = output.decode().splitlines()
    return len(lines) == len(CONVERSATION) and all(
        words in line for line, (_, words) in zip(lines, CONVERSATION, strict=True))
