"""docs/examples/fuzz_server.py, driven by a host that answers with `mcp-elicit generate answer`."""

from __future__ import annotations

import json
import subprocess
import sys
import unittest

from support import PROGRAM, ROOT, Case, Json

SERVER = [sys.executable, str(ROOT / "docs/examples/fuzz_server.py"), "--command", PROGRAM]
META = "io.modelcontextprotocol/"
BOTH_MODES: Json = {"elicitation": {"form": {}, "url": {}}}


def stateless(capabilities: Json, version: str = "2026-07-28") -> Json:
    return {"_meta": {META + "protocolVersion": version, META + "clientCapabilities": capabilities}}


class Server(Case):
    def start(self, *options: str, watched: bool = False) -> None:
        command = [*SERVER, "--log", "sent.jsonl", *options]
        self.server = subprocess.Popen(
            [PROGRAM, "watch", "--", *command] if watched else command,
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self.addCleanup(self.server.__exit__, None, None, None)

    def exchange(self, **message: Json) -> Json:
        assert self.server.stdin and self.server.stdout
        self.server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.server.stdin.flush()
        return json.loads(self.server.stdout.readline())

    def initialize(self, revision: str, capabilities: Json) -> None:
        params = {"protocolVersion": revision, "capabilities": capabilities}
        params["clientInfo"] = {"name": "test", "version": "1"}
        result = self.exchange(id="i", method="initialize", params=params)["result"]
        self.assertEqual(result["protocolVersion"], revision)

    def call(self, call_id: str, **params: Json) -> Json:
        return self.exchange(id=call_id, method="tools/call", params={"name": "ask", **params})

    def logged(self) -> list[Json]:
        return [json.loads(line) for line in (self.folder / "sent.jsonl").read_bytes().splitlines()]

    def answer(self, params: Json, *options: str) -> Json:
        if "url" in params:
            return {"action": "accept"}
        name = self.file("form.json", params["requestedSchema"])
        return self.text("generate", "answer", "--as", "result", name, *options).lines[0]

    def test_each_call_sends_the_next_request_after_logging_it(self) -> None:
        self.start("--seed", "3", "--start", "10")
        self.initialize("2025-11-25", BOTH_MODES)
        tools = self.exchange(id="t", method="tools/list")["result"]["tools"]
        self.assertEqual([tool["name"] for tool in tools], ["ask"])
        options = ("--revision", "2025-11-25", "--seed", "3", "--start", "10", "--count", "8")
        for expected in self.text("generate", "request", *options).lines:
            request = self.call("c")
            self.assertEqual(request, expected)
            self.assertEqual(self.logged()[-1]["document"], expected)
            done = self.exchange(id=request["id"], result=self.answer(request["params"]))
            self.assertEqual((done["id"], done["result"]["isError"]), ("c", False))

    def test_a_stateless_call_gets_input_required_and_its_retry_completes(self) -> None:
        self.start()
        meta = stateless({"elicitation": {}})
        found = self.exchange(id="d", method="server/discover", params=meta)["result"]
        self.assertIn("2026-07-28", found["supportedVersions"])
        for _ in range(12):
            asking = self.call("first", **meta)
            self.assertEqual(asking, self.logged()[-1]["document"] | {"id": "first"})
            self.assertNotIn("url", asking["result"]["inputRequests"]["question"]["params"])
            done = self.call("retry", inputResponses={"question": {"action": "decline"}}, **meta)
            self.assertEqual(done["result"]["resultType"], "complete")
        self.assertEqual([line["index"] for line in self.logged()], list(range(12)))

    def test_a_client_is_asked_nothing_that_it_did_not_declare(self) -> None:
        self.start()
        self.assertEqual(self.call("a", **stateless({}))["error"]["code"], -32021)
        self.assertEqual(self.call("b", **stateless({}, "2099-01-01"))["error"]["code"], -32022)
        self.initialize("2025-06-18", {})
        self.assertTrue(self.call("c")["result"]["isError"])
        self.assertEqual(self.logged(), [])

    def test_invalid_requests_can_be_refused_with_an_error(self) -> None:
        self.start("--invalid")
        self.initialize("2025-06-18", {"elicitation": {}})
        request = self.call("c")
        self.assertNotEqual(self.logged()[0]["status"], "ok")
        done = self.exchange(id=request["id"], error={"code": -32602, "message": "No"})
        self.assertIn("an error", done["result"]["content"][0]["text"])

    def test_watch_judges_the_answers_of_the_host(self) -> None:
        self.start(watched=True)
        self.initialize("2025-11-25", {"elicitation": {}})
        request = self.call("c")
        self.exchange(id=request["id"], result={"action": "accept", "content": {"+": {}}})
        self.assertRegex(self.server.communicate(timeout=60)[1].decode(), r"error.*type")


if __name__ == "__main__":
    unittest.main()
