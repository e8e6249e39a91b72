"""docs/examples/firmware, as it is built for Linux."""

from __future__ import annotations

import json
import subprocess
import unittest
from pathlib import Path

from support import PROGRAM, Json, run

SERVER = str(Path(PROGRAM).parent / "docs/examples/example_firmware")
VERSION = "io.modelcontextprotocol/protocolVersion"
META: Json = {VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}}}
INITIALIZE: Json = {"id": 0, "method": "initialize",
                    "params": {"protocolVersion": "2025-11-25", "capabilities": {"elicitation": {}}}}
YES: Json = {"action": "accept", "content": {"confirm": True}}


def reset(number: int, **params: Json | str) -> Json:
    return {"id": number, "method": "tools/call", "params": {"name": "factory_reset", **params}}


def replies_to(*messages: Json) -> list[Json]:
    text = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\r\n" for message in messages)
    return [json.loads(line) for line in subprocess.check_output(SERVER, input=text.encode()).splitlines()]


class Thermostat(unittest.TestCase):
    def test_each_tool_is_sound_under_both_revisions(self) -> None:
        for tool in ("set_climate", "plan_holiday", "factory_reset"):
            for revision in ("2025-11-25", "2026-07-28"):
                with self.subTest(tool=tool, revision=revision):
                    outcome = run("test", "--tool", tool, "--revision", revision, "--acted", "^Done", "--wait", "0",
                                  "--deny-warnings", "--", SERVER)
                    self.assertEqual(outcome.exit, 0, outcome.out + outcome.err)

    def test_a_state_counts_once_and_only_for_its_tool(self) -> None:
        retry = reset(2, _meta=META, requestState="00000001", inputResponses={"form": YES})
        other = {**retry, "params": {**retry["params"], "name": "set_climate"}}
        _, wrong, first, second = replies_to(reset(1, _meta=META), other, retry, retry)
        self.assertEqual(first["result"]["content"][0]["text"], "Done")
        for reply in (wrong, second):
            self.assertIn("requestState", reply["error"]["message"])

    def test_a_cancelled_call_does_not_act(self) -> None:
        cancel = {"method": "notifications/cancelled", "params": {"requestId": 1}}
        replies = replies_to(INITIALIZE, reset(1), cancel, {"id": "00000001", "result": YES})
        self.assertEqual([reply["id"] for reply in replies], [0, "00000001"])

    def test_a_call_that_loses_its_place_is_answered(self) -> None:
        replies = replies_to(INITIALIZE, *map(reset, range(1, 10)))
        self.assertEqual([reply["id"] for reply in replies if "error" in reply], [1])

    def test_what_it_cannot_serve_is_refused(self) -> None:
        unasked, long, future = replies_to(reset(1), reset(2, pad="x" * 3000), reset(3, _meta={VERSION: "2031"}))
        self.assertTrue(unasked["result"]["isError"])
        self.assertEqual(long["error"]["message"], "Message too large")
        self.assertEqual(future["error"]["data"], {"supported": ["2026-07-28"], "requested": "2031"})


if __name__ == "__main__":
    unittest.main()
