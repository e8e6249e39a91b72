"""docs/examples/server.c, against a client that errs as the official one does not."""

from __future__ import annotations

import json
import os
import subprocess
import unittest
from collections.abc import Callable

from script import BUILD, Json

SERVER = os.environ.get("DEPLOY_SERVER", str(BUILD / "docs/examples/example_server"))
META: Json = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}},
}


def deploy(build: int | str = 412, **params: Json | str) -> Json:
    call = {"name": "deploy", "arguments": {"build": build}, **params}
    return {"id": 1, "method": "tools/call", "params": call}


def accept(environment: str) -> Json:
    return {"action": "accept", "content": {"environment": environment}}


def retry(state: str, response: Json, build: int = 412) -> Json:
    return deploy(build, _meta=META, requestState=state, inputResponses={"where": response})


class DeployServer(unittest.TestCase):
    def start(self, *arguments: str) -> Callable[[Json], Json]:
        """Gives a function that sends one message and gives the next one from the server."""
        pipe = subprocess.PIPE
        server = subprocess.Popen([SERVER, *arguments], stdin=pipe, stdout=pipe, text=True)
        self.addCleanup(lambda: self.assertEqual((server.communicate()[0], server.returncode), ("", 0)))

        def exchange(message: Json) -> Json:
            assert server.stdin is not None and server.stdout is not None
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            reply: Json = json.loads(server.stdout.readline())
            return reply

        return exchange

    def assert_refused(self, reply: Json, code: str) -> None:
        self.assertEqual(reply["error"]["code"], -32602)
        self.assertEqual(reply["error"]["data"]["diagnostics"][0]["code"], code)

    def test_an_answer_counts_once(self) -> None:
        params = {"protocolVersion": "2025-06-18", "capabilities": {"elicitation": {}}}
        answer = {"id": 1, "result": accept("production")}
        messages = {"id": 0, "method": "initialize", "params": params}, deploy(), answer, answer
        text = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in messages)
        output = subprocess.check_output(SERVER, input=text, text=True)
        hello, question, result = map(json.loads, output.splitlines())
        self.assertEqual(hello["result"]["protocolVersion"], "2025-06-18")
        self.assertEqual(question["method"], "elicitation/create")
        self.assertEqual(question["params"]["message"], "Where should build 412 go?")
        self.assertEqual(result["result"]["content"][0]["text"], "Deployed to production")

    def test_a_wrong_answer_is_refused(self) -> None:
        exchange = self.start()
        state = exchange(deploy(_meta=META))["result"]["requestState"]
        self.assert_refused(exchange(retry(state, accept("moon"))), "enum")
        self.assert_refused(exchange(retry(state, {"action": "accept"})), "required")

    def test_an_error_points_into_the_call(self) -> None:
        exchange = self.start()
        state = exchange(deploy(_meta=META))["result"]["requestState"]
        wrapped = {"jsonrpc": "2.0", "id": 1, "result": accept("production")}
        for response, rest in (accept("moon"), "/content/environment"), (wrapped, ""):
            (found,) = exchange(retry(state, response))["error"]["data"]["diagnostics"]
            self.assertEqual(found["pointer"], "/params/inputResponses/where" + rest)

    def test_an_unknown_version_is_told_the_known_ones(self) -> None:
        meta = {**META, "io.modelcontextprotocol/protocolVersion": "2031-01-01"}
        error = self.start()(deploy(_meta=meta))["error"]
        self.assertEqual((error["code"], error["data"]["requested"]), (-32022, "2031-01-01"))
        self.assertIn("2026-07-28", error["data"]["supported"])

    def test_wrong_arguments_are_refused(self) -> None:
        exchange = self.start()
        self.assert_refused(exchange(deploy("412", _meta=META)), "type")
        self.assert_refused(exchange(deploy(0, _meta=META)), "minimum")

    def test_a_call_with_no_capabilities_is_refused(self) -> None:
        self.assert_refused(self.start()(deploy()), "bad-message")

    def test_an_answer_with_no_state_is_asked_for_again(self) -> None:
        reply = self.start()(deploy(_meta=META, inputResponses={"where": accept("production")}))
        self.assertEqual(reply["result"]["resultType"], "input_required")

    def test_a_state_holds_only_for_its_own_call_and_server(self) -> None:
        exchange = self.start()
        state = exchange(deploy(_meta=META))["result"]["requestState"]
        answer = accept("production")
        changed = "9" + state, state[:-1], state + "0", state + "\0", "", state * 2
        replies = [exchange(retry(other, answer)) for other in changed]
        replies += exchange(retry(state, answer, build=413)), self.start()(retry(state, answer))
        for reply in replies:
            self.assertIn("requestState", reply["error"]["message"])
        result = exchange(retry(state, answer))["result"]
        self.assertEqual(result["structuredContent"], {"build": 412, "confirmed": True})

    def test_a_state_expires(self) -> None:
        exchange = self.start("0")
        state = exchange(deploy(_meta=META))["result"]["requestState"]
        self.assertIn("requestState", exchange(retry(state, accept("staging")))["error"]["message"])


if __name__ == "__main__":
    unittest.main()
