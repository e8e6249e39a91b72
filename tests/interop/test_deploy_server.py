"""docs/examples/server.c, against a client that errs as the official one does not."""

from __future__ import annotations

import json
import os
import subprocess
import unittest

from script import BUILD, Json

SERVER = os.environ.get("DEPLOY_SERVER", str(BUILD / "docs/examples/example_server"))
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}},
}


def replies(*messages: Json) -> list[Json]:
    text = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
    return [json.loads(line) for line in subprocess.check_output(SERVER, input=text, text=True).splitlines()]


def deploy(**params: Json) -> Json:
    return {"id": 1, "method": "tools/call", "params": {"name": "deploy", **params}}


def accept(environment: str) -> Json:
    return {"action": "accept", "content": {"environment": environment}}


class DeployServer(unittest.TestCase):
    def test_an_answer_counts_once(self) -> None:
        params = {"protocolVersion": "2025-06-18", "capabilities": {"elicitation": {}}}
        answer = {"id": 1, "result": accept("production")}
        hello, question, result = replies(
            {"id": 0, "method": "initialize", "params": params}, deploy(), answer, answer
        )
        self.assertEqual(hello["result"]["protocolVersion"], "2025-06-18")
        self.assertEqual(question["method"], "elicitation/create")
        self.assertEqual(result["result"]["content"][0]["text"], "Deployed to production")

    def test_a_wrong_answer_is_refused(self) -> None:
        for response, code in (accept("moon"), "enum"), ({"action": "accept"}, "required"):
            (reply,) = replies(deploy(_meta=META, inputResponses={"where": response}))
            self.assertEqual(reply["error"]["code"], -32602)
            self.assertEqual(reply["error"]["data"]["diagnostics"][0]["code"], code)

    def test_a_call_with_no_capabilities_is_refused(self) -> None:
        (reply,) = replies(deploy())
        self.assertEqual(reply["error"]["data"]["diagnostics"][0]["code"], "bad-message")


if __name__ == "__main__":
    unittest.main()
