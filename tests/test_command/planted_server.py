"""planted_server.py REVISION [FAULT...]: a stdio server that is correct but for these faults.

The revision `any` is whichever the client asks for. Some "faults" are only ways to be sound, such as `tasks`.
"""

from __future__ import annotations

import json
import os
import select
import sys
import time
from collections.abc import Iterator

from planted_calls import Server, Stateful, Stateless
from planted_tools import FAULTS, Json


def send(message: Json, _call: object) -> None:
    if "method" not in message and FAULTS & {"float-id", "string-id"}:
        message["id"] = float(message["id"]) if "float-id" in FAULTS else str(message["id"])
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)
    if "exits-after-refusing" in FAULTS and "no booking" in str(message):
        sys.exit(3)
    if "hangs-after-refusing" in FAULTS and "no booking" in str(message):
        time.sleep(3600)


def messages() -> Iterator[Json | None]:
    """Gives None now and then while nothing comes."""
    rest = b""
    while True:
        if not select.select([0], [], [], 0.05)[0]:
            yield None
            continue
        *lines, rest = (rest + (os.read(0, 1 << 16) or sys.exit())).split(b"\n")
        for line in lines:
            if log := os.environ.get("RECEIVED"):
                with open(log, "ab") as file:
                    file.write(line + b"\n")
            yield json.loads(line)


def main(revision: str, *faults: str) -> None:
    FAULTS.update(faults)
    time.sleep(float(os.environ.get("START_SECONDS", "0")))
    server: Server = Stateless(send) if revision in ("2026-07-28", "any") else Stateful(send, revision)
    for message in messages():
        if message is None:
            server.tick()
            continue
        if revision == "any" and message.get("method") == "initialize":
            server = Stateful(send, message["params"]["protocolVersion"])
        server.take(message)


if __name__ == "__main__":
    main(*sys.argv[1:])
