"""The ways in which `mcp-elicit serve` asks more than once, or stops asking, and how it judges them."""

from __future__ import annotations

import unittest

from host import BOTH_MODES, FORMS, REVISIONS, STATELESS, Host, Http, Stdio, Verdict, answer, encode, params_of
from support import Case, Json

LEGACY = "2025-11-25"
DECLINE = {"action": "decline"}


def responses_to(asking: Json) -> Json:
    return {key: answer(request["params"]) for key, request in asking["result"]["inputRequests"].items()}


def state_of(asking: Json) -> Json:
    return {key: asking["result"][key] for key in asking["result"].keys() & {"requestState"}}


class Flows(Case):
    link: type[Stdio] = Stdio

    def start(self, revision: str, *flags: str, can: Json = BOTH_MODES) -> Host:
        link = self.link(self.folder, "--record", "runs.jsonl", *flags, has_flows=True)
        self.addCleanup(link.close)
        return Host(link, revision, can)

    def end(self, host: Host) -> Verdict:
        """Gives the verdict, which `judge` must repeat from the transcript."""
        verdict = host.link.end()
        judged = self.json("judge", "runs.jsonl")
        self.assertEqual((judged.exit, Verdict(0, judged.lines, "").findings), (verdict.exit, verdict.findings))
        return verdict

    def retry(self, host: Host, asking: Json, **changes: Json) -> Json:
        return host.call("tools/call", name="ask", **({"inputResponses": responses_to(asking)} | changes))

    def test_a_second_round_is_answered_with_its_own_state(self) -> None:
        rows: list[tuple[int, str, list[str]]] = [
            (0, "right", []),
            (1, "right", []),
            (1, "repeats its first response", []),
            (0, "keeps the first state", ["error state-mismatch"]),
            (1, "keeps the first state", ["error state-mismatch"]),
            (1, "stops", ["error unanswered"]),
        ]
        for index, habit, expected in rows:
            with self.subTest(habit, index=index):
                host = self.start(STATELESS, "--only", "rounds", "--start", str(index), can=FORMS)
                first = host.ask()
                second = self.retry(host, first, **state_of(first))
                self.assertEqual(bool(state_of(second)), index == 1)
                self.assertEqual([line["document"] for line in host.link.logged()], [first, second])
                changes = state_of(first if habit == "keeps the first state" else second)
                if habit == "repeats its first response":
                    changes["inputResponses"] = responses_to(first) | responses_to(second)
                if habit != "stops":
                    self.assertEqual(self.retry(host, second, **changes)["result"]["resultType"], "complete")
                verdict = self.end(host)
                self.assertEqual((verdict.findings, verdict.lines[-1]["requests"]), (expected, 2))
                self.assertEqual(verdict.lines[0].get("request"), str(index) if expected else None)

    def test_each_of_several_requests_needs_its_response(self) -> None:
        rows: list[tuple[Json, list[str]]] = [
            ({}, []),
            ({"two-0": None, "three-0": None}, ["warning missing-response", "error unanswered"]),
            ({"three-0": {"action": "accept", "content": []}}, ["error type"]),
        ]
        for changes, expected in rows:
            host = self.start(STATELESS, "--only", "several", can=FORMS)
            asking = host.ask()
            responses = {key: value for key, value in (responses_to(asking) | changes).items() if value}
            self.retry(host, asking, inputResponses=responses, **state_of(asking))
            verdict = self.end(host)
            self.assertEqual(verdict.findings, expected)
            self.assertEqual([verdict.lines[-1][key] for key in ("requests", "accepted")], [3, len(responses)])

    def test_a_form_that_is_withdrawn_must_not_be_answered_after_its_call(self) -> None:
        rehearsal = self.start(LEGACY, "--only", "withdrawal")
        ready = answer(rehearsal.ask()["params"])  # Making it could take longer than the form stays open.
        rehearsal.link.end()
        host = self.start(LEGACY, "--only", "withdrawal")
        host.respond(host.ask(), ready)
        host.ask()
        withdrawal, reply = host.link.receive(), host.link.receive()
        self.assertEqual((withdrawal["method"], withdrawal["params"]["requestId"]), ("notifications/cancelled", 1))
        self.assertEqual(reply["id"], f"call {host.calls}")
        deaf = host.ask()
        host.link.receive()
        host.link.receive()
        host.link.send({"id": deaf["id"], "result": DECLINE})
        verdict = self.end(host)
        self.assertEqual((verdict.findings, verdict.lines[0]["request"]), (["warning late-answer"], "2"))
        self.assertEqual([verdict.lines[-1]["outcomes"][key] for key in ("accepted", "withdrawn")], [1, 2])

    def test_the_error_32042_is_followed_by_the_same_call_once_its_url_is_complete(self) -> None:
        host = self.start(LEGACY, "--only", "url-error")
        if isinstance(host.link, Http):
            host.link.streams.append(host.link.request("GET", None, host.link.session))
        (required,) = host.ask(index=7)["error"]["data"]["elicitations"]
        self.assertEqual(host.link.receive()["params"], {"elicitationId": required["elicitationId"]})
        self.assertFalse(host.ask(index=7)["result"]["isError"])
        verdict = self.end(host)
        self.assertEqual((verdict.exit, verdict.findings), (0, []))

    def test_a_host_that_goes_on_from_it_at_once_or_never_is_warned(self) -> None:
        for calls_again, cause in (True, "called again before"), (False, "never repeated"):
            host = self.start(LEGACY, "--start", "12")
            host.run(lambda params, _: answer(params), 1)
            self.assertEqual(host.ask()["error"]["code"], -32042)
            host.run(lambda params, _: answer(params), int(calls_again))
            verdict = self.end(host)
            self.assertEqual((verdict.exit, verdict.findings), (0, ["warning url-not-followed"]))
            self.assertEqual(verdict.lines[0]["request"], "13")
            self.assertIn(cause, verdict.messages)

    def test_a_host_that_cancels_each_call_before_it_answers_fails(self) -> None:
        host = self.start(LEGACY, "--only", "valid", can=FORMS)
        for _ in range(12):
            asking = host.ask()
            host.link.send({"method": "notifications/cancelled", "params": {"requestId": f"call {host.calls}"}})
            host.link.send({"id": asking["id"], "result": answer(asking["params"])})
        verdict = self.end(host)
        self.assertEqual((verdict.exit, verdict.findings), (1, ["warning late-answer", "error not-checked"]))


class FlowsOverHttp(Flows):
    link = Http


class Choosing(Case):
    def start(self, revision: str, *flags: str, can: Json = BOTH_MODES) -> Host:
        link = Stdio(self.folder, *flags, has_flows=True)
        self.addCleanup(link.close)
        return Host(link, revision, can)

    def test_two_indexes_in_sixteen_have_a_flow_unless_it_is_skipped(self) -> None:
        rows: list[tuple[tuple[str, ...], list[str]]] = [
            ((), ["first-9", "one-13", "two-13", "three-13"]),
            (("--skip", "several"), ["first-9"]),
            (("--skip", "valid"), []),
        ]
        for flags, expected in rows:
            host = self.start(STATELESS, *flags)
            keys = [key for _ in range(16) for key in host.ask()["result"]["inputRequests"]]
            self.assertEqual([key for key in keys if not key.startswith("request-")], expected)

    def test_a_flow_needs_its_revision_and_its_mode(self) -> None:
        for revision, can in (REVISIONS[0], BOTH_MODES), (LEGACY, FORMS):
            self.assertIn("requestedSchema", params_of(self.start(revision, can=can).ask(index=13)))
            self.assertTrue(self.start(revision, "--only", "url-error", can=can).ask()["result"]["isError"])
        self.assertIn("leave no request", self.text("serve", "--only", "rounds", "--revision", LEGACY).err)

    def test_the_requests_of_every_flow_are_valid(self) -> None:
        for revision, names in (STATELESS, "rounds,several"), (LEGACY, "url-error"):
            host = self.start(revision, "--only", names)
            self.file("asked.txt", b"\n".join(encode(host.ask(index=index)) for index in range(40)))
            linted = self.json("lint", "--lines", "--revision", revision, "asked.txt")
            self.assertEqual(linted.statuses, ["ok"] * 40)

    def test_a_cancellation_finds_the_newest_call_that_has_its_id(self) -> None:
        host = self.start(LEGACY)
        first = host.ask()
        host.calls -= 1
        second = host.ask()
        for _ in range(2):
            host.link.send({"method": "notifications/cancelled", "params": {"requestId": "call 2"}})
        host.link.send({"id": second["id"], "result": DECLINE})
        self.assertEqual(host.respond(first, DECLINE)["id"], "call 2")
        self.assertEqual(host.call("ping")["id"], "call 3")


if __name__ == "__main__":
    unittest.main()
