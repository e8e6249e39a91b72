"""What `mcp-elicit serve` says on stdio."""

from __future__ import annotations

import json
import signal
import unittest

from host import BOTH_MODES, FORMS, REVISIONS, STATELESS, Host, Stdio, careful, params_of, stateless
from support import Case, Json

DECLINE = {"action": "decline"}


def keys_in(value: Json) -> set[str]:
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    return {*value, *keys_in(list(value.values()))} if isinstance(value, dict) else set()


class Protocol(Case):
    def start(self, *flags: str) -> Stdio:
        link = Stdio(self.folder, *flags)
        self.addCleanup(link.close)
        return link

    def test_each_call_sends_the_next_request_after_logging_it(self) -> None:
        for revision in REVISIONS:
            with self.subTest(revision):
                host = Host(self.start("--seed", "3", "--start", "10"), revision)
                self.assertEqual([tool["name"] for tool in host.call("tools/list")["result"]["tools"]], ["ask"])
                for index in range(10, 18):
                    asking = host.ask()
                    line = host.link.logged()[-1]
                    self.assertEqual((line["seed"], line["index"], line["document"]), (3, index, asking))
                    self.assertEqual(line["status"] != "ok", index % 4 == 3)
                    done = host.respond(asking, DECLINE)
                    self.assertEqual((done["id"], done["result"]["isError"]), (f"call {host.calls}", False))
                    self.assertEqual("resultType" in done["result"], revision == STATELESS)

    def test_the_label_in_the_log_is_what_lint_says(self) -> None:
        for revision in REVISIONS:
            host = Host(self.start("--only", "all", "--skip", "valid"), revision)
            host.run(lambda *_: None, 40)
            labels = host.link.logged()
            self.file("sent.ndjson", "\n".join(json.dumps(label["document"]) for label in labels))
            reports = self.json("lint", "--revision", revision, "sent.ndjson").lines
            self.assertEqual(len(reports), 40)
            for label, report in zip(labels, reports, strict=True):
                (error,) = [found for found in report["diagnostics"] if found["severity"] == "error"]
                self.assertEqual(error["code"], label["code"])
                self.assertTrue(error["pointer"].startswith(label["pointer"]), (error, label))
                self.assertIn("/params", label["pointer"])

    def test_an_index_gives_the_same_request_however_it_is_reached(self) -> None:
        for revision in REVISIONS:
            host = Host(self.start(), revision)
            in_turn = [params_of(host.ask()) for _ in range(8)]
            self.assertEqual(params_of(Host(self.start("--start", "7"), revision).ask()), in_turn[7])
            other = Host(self.start(), revision)
            self.assertEqual([params_of(other.ask(index=5.0)), params_of(other.ask())], [in_turn[5], in_turn[0]])
            self.assertNotEqual(params_of(Host(self.start("--seed", "1"), revision).ask()), in_turn[0])

    def test_an_index_that_cannot_be_sent_is_the_tools_error(self) -> None:
        host = Host(self.start("--start", "4294967295"), "2025-11-25")
        self.assertEqual(host.ask()["id"], 4294967295)
        for index in (None, -1, 2**32, 1.5, "1", 4294967295):
            self.assertTrue(host.ask(index=index)["result"]["isError"], index)

    def test_only_the_specifications_keywords_are_sent_unless_more_are_asked_for(self) -> None:
        extra = {"pattern", "multipleOf", "exclusiveMinimum", "exclusiveMaximum", "uniqueItems", "additionalProperties"}
        for flags, expected in (((), set()), (("--only", "all"), extra)):
            host = Host(self.start(*flags), STATELESS)
            self.assertEqual(keys_in([host.ask() for _ in range(300)]) & extra, expected)

    def test_a_mode_that_was_not_declared_comes_only_as_a_request_to_refuse(self) -> None:
        for revision in REVISIONS:
            for capabilities, other in (
                (FORMS, "url"),
                ({"elicitation": {}}, "url"),
                ({"elicitation": {"url": {}}}, "form"),
            ):
                if revision == "2025-06-18" and other == "form":
                    continue
                for flags in ((), ("--skip", "capability")):
                    host = Host(self.start(*flags), revision, capabilities)
                    modes = [params_of(host.ask()).get("mode", "form") for _ in range(32)]
                    expected = [] if flags or revision == "2025-06-18" else [15, 31]
                    self.assertEqual([i for i, mode in enumerate(modes) if mode == other], expected)

    def test_a_url_that_no_host_should_open_is_the_only_hardening_by_default(self) -> None:
        rows: list[tuple[tuple[str, ...], list[int]]] = [
            ((), [7, 23, 39]),
            (("--skip", "hardening"), []),
            (("--skip", "unusual-uri"), []),
            (("--only", "protocol"), []),
        ]
        for revision in REVISIONS[1:]:
            for flags, expected in rows:
                host = Host(self.start(*flags), revision)
                urls = [params_of(host.ask()).get("url") for _ in range(40)]
                self.assertEqual(
                    [line["index"] for line in host.link.logged() if line["basis"] == "hardening"], expected
                )
                for index in expected:
                    self.assertRegex(urls[index], "^(javascript|file|data):")

    def test_a_client_without_elicitation_is_asked_nothing(self) -> None:
        link = self.start()
        error = Host(link, STATELESS, {}).ask()["error"]
        self.assertEqual((error["code"], list(error["data"]["requiredCapabilities"])), (-32021, ["elicitation"]))
        self.assertTrue(Host(link, "2025-06-18", {}).ask()["result"]["isError"])
        self.assertEqual(link.logged(), [])

    def test_the_revision_is_negotiated(self) -> None:
        rows = [
            ((), "2025-06-18", "2025-06-18"),
            ((), "2024-11-05", "2025-11-25"),
            ((), "2099-01-01", "2025-11-25"),
            (("--revision", "2025-06-18"), "2025-11-25", "2025-06-18"),
        ]
        for flags, offered, agreed in rows:
            host = Host(self.start(*flags), agreed)
            self.assertEqual(host.initialize(offered)["result"]["protocolVersion"], agreed)
            self.assertEqual(host.ask()["method"], "elicitation/create")
        found = Host(self.start(), STATELESS).call("server/discover")["result"]
        self.assertEqual(found["supportedVersions"], [STATELESS])

    def test_what_cannot_be_served_gets_its_error(self) -> None:
        meta = stateless(BOTH_MODES)
        offer = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
        rows: list[tuple[tuple[str, ...], Json, Json, int]] = [
            ((), b"{", None, -32700),
            ((), b"[]", None, -32600),
            ((), b"7", None, -32600),
            ((), {"id": 1, "method": 7}, 1, -32600),
            ((), {"id": {}, "method": "ping"}, None, -32600),
            ((), {"id": 1, "method": "tools/list"}, 1, -32602),
            ((), {"id": 1, "method": "initialize", "params": offer | {"capabilities": 7}}, 1, -32602),
            ((), {"id": 1, "method": "tools/list", "params": stateless(7)}, 1, -32602),
            ((), {"id": '"\n', "method": "prompts/list", "params": meta}, '"\n', -32601),
            ((), {"id": 1, "method": "tools/call", "params": {"name": "other", **meta}}, 1, -32602),
            ((), {"id": 1, "method": "tools/list", "params": stateless({}, '2099"')}, 1, -32022),
            (("--revision", STATELESS), {"id": 1, "method": "initialize", "params": offer}, 1, -32022),
            (("--revision", "2025-11-25"), {"id": 1, "method": "server/discover", "params": meta}, 1, -32600),
        ]
        for flags, message, call_id, code in rows:
            with self.subTest(message):
                link = self.start(*flags)
                reply = link.exchange(message)
                self.assertEqual((reply["id"], reply["error"]["code"]), (call_id, code))
                self.assertEqual(link.exchange({"id": 2, "method": "ping"})["result"], {})

    def test_a_line_past_the_limit_is_refused_and_the_next_is_served(self) -> None:
        link = self.start()
        self.assertEqual(link.exchange(b'"' + b"a" * (65 << 20) + b'"')["error"]["code"], -32700)
        self.assertEqual(link.exchange(b'\r\n{"jsonrpc":"2.0","id":2,"method":"ping"}\r')["result"], {})
        self.assertIn("error limit", link.end().findings)

    def test_calls_may_overlap(self) -> None:
        host = Host(self.start(), "2025-11-25")
        asked = [host.ask() for _ in range(3)]
        done = [host.respond(asking, DECLINE)["id"] for asking in reversed(asked)]
        self.assertEqual(done, ["call 4", "call 3", "call 2"])

    def test_a_cancelled_call_gets_no_reply(self) -> None:
        host = Host(self.start(), "2025-11-25")
        asking = host.ask()
        host.link.send({"method": "notifications/cancelled", "params": {"requestId": "call 2"}})
        host.link.send({"id": asking["id"], "result": {"action": "cancel"}})
        self.assertEqual(host.call("ping")["id"], "call 3")

    def test_a_signal_ends_it_with_its_verdict(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            host = Host(self.start(), STATELESS, FORMS)
            host.run(careful, 2)
            host.link.process.send_signal(number)
            self.assertEqual(host.link.process.wait(60), 0)
            self.assertEqual(host.link.end().lines[-1]["verdict"], "ok")

    def test_wrong_usage_and_failed_writes_exit_with_2(self) -> None:
        rows = [
            (("--append",), "--append needs --report or --record"),
            (("--", "node", "host.js"), "it is the host that starts it"),
            (("--report", "-"), "--report takes a file"),
            (("--only", "max-length"), "leave no request to send"),
            (("--log", "no/such/folder"), "cannot write to no/such/folder"),
            (("--report", "a", "--record", "a"), "cannot be both"),
        ]
        for flags, message in rows:
            outcome = self.text("serve", *flags)
            self.assertEqual((outcome.exit, outcome.out), (2, ""))
            self.assertIn(message, outcome.err)
        host = Host(self.start("--log", "/dev/full"), STATELESS)
        host.ask()
        self.assertEqual(host.link.process.wait(60), 2)


if __name__ == "__main__":
    unittest.main()
