"""How `mcp-elicit serve` judges a host, and `judge` its transcripts."""

from __future__ import annotations

import unittest

from host import FORMS, REVISIONS, STATELESS, Handler, Host, Stdio, Verdict, answer, careful, params_of
from support import Case, Json


def accepts_all(params: Json, label: Json) -> Json:
    return careful(params, label) or {"action": "accept", "content": {}}


def declines_faults(params: Json, label: Json) -> Json:
    return careful(params, label) or {"action": "decline"}


class Verdicts(Case):
    link: type[Stdio] = Stdio

    def start(self, revision: str, *flags: str) -> Host:
        link = self.link(self.folder, "--record", "runs.jsonl", *flags)
        self.addCleanup(link.close)
        return Host(link, revision, FORMS)

    def end(self, host: Host) -> Verdict:
        """Gives the verdict, which `judge` must repeat from the transcript."""
        verdict = host.link.end()
        judged = self.json("judge", "runs.jsonl")
        self.assertEqual((judged.exit, Verdict(0, judged.lines, "").findings), (verdict.exit, verdict.findings))
        self.assertEqual(verdict.lines[-1]["verdict"], "failed" if verdict.exit else "ok")
        return verdict

    def verdict(self, revision: str, handler: Handler, count: int, *flags: str) -> Verdict:
        host = self.start(revision, *flags)
        host.run(handler, count)
        return self.end(host)

    def test_a_careful_host_passes_whether_it_refuses_by_an_error_or_an_action(self) -> None:
        for revision in REVISIONS:
            for handler in (careful, declines_faults):
                verdict = self.verdict(revision, handler, 16)
                self.assertEqual((verdict.exit, verdict.findings), (0, []))
                responses = 12 if revision == STATELESS and handler is careful else 16
                counts = [verdict.lines[-1][key] for key in ("requests", "responses", "accepted")]
                self.assertEqual(counts, [16, responses, 12])

    def test_a_handler_that_fails_on_one_valid_form_is_named_with_its_index(self) -> None:
        for revision in REVISIONS:
            verdict = self.verdict(revision, lambda p, label: None if label["index"] == 2 else careful(p, label), 5)
            code = "unanswered" if revision == STATELESS else "client-error"
            self.assertEqual((verdict.exit, verdict.findings), (1, [f"error {code}"]))
            self.assertEqual(verdict.lines[0]["request"], "2")

    def test_a_bad_answer_is_found_among_requests_that_were_left_open(self) -> None:
        def handler(params: Json, label: Json) -> Json:
            if label["index"] < 160:
                return {"action": "decline"} if label["status"] == "ok" else None
            return {"action": "accept", "content": {"+": {}}}

        for revision in REVISIONS:
            verdict = self.verdict(revision, handler, 161)
            self.assertEqual((verdict.exit, verdict.lines[0]["request"]), (1, "160"))
            self.assertIn("error type", verdict.findings)

    def test_accepting_what_must_be_refused_has_the_code_of_the_broken_rule(self) -> None:
        for revision in REVISIONS:
            host = self.start(revision)
            host.run(accepts_all, 32)
            broken = {f"error {label['code']}" for label in host.link.logged() if label["code"]}
            verdict = self.end(host)
            self.assertEqual(sorted(verdict.findings), sorted(broken))
            self.assertEqual("error capability" in broken, revision != "2025-06-18")
            self.assertEqual((verdict.exit, verdict.lines[-1]["errors"]), (1, 8))
            self.assertIn("accepted a request that it must refuse: ", verdict.messages)

    def test_a_near_miss_may_be_read_or_refused_and_its_answer_is_checked(self) -> None:
        rows: list[tuple[Json, list[str]]] = [
            (None, []),
            ({"action": "accept", "content": []}, ["error type"]),
        ]
        for revision in REVISIONS:
            for result, expected in rows:

                def handler(params: Json, label: Json, result: Json = result) -> Json:
                    return result if label["index"] else answer(params)

                verdict = self.verdict(revision, handler, 3, "--only", "near-miss", "--skip", "valid")
                self.assertEqual(verdict.findings, expected)

    def test_an_unsafe_url_may_be_refused(self) -> None:
        for revision in REVISIONS[1:]:
            host = self.start(revision, "--only", "unsafe-url")
            host = Host(host.link, revision)
            host.run(lambda p, label: None if label["index"] else answer(p), 3)
            self.assertEqual([label["status"] for label in host.link.logged()], ["ok"] * 3)
            self.assertEqual(self.end(host).findings, [])

    def test_nothing_passes_unless_an_answer_was_checked(self) -> None:
        rows: list[tuple[Handler, int, tuple[str, ...], str]] = [
            (careful, 0, (), "there was no elicitation"),
            (lambda *_: {"action": "decline"}, 8, (), "accepted no valid form"),
            (careful, 8, ("--skip", "valid"), "answered no request"),
        ]
        for handler, count, flags, cause in rows:
            verdict = self.verdict(STATELESS, handler, count, *flags)
            self.assertEqual((verdict.exit, verdict.findings), (1, ["error not-checked"]))
            self.assertIn(cause, verdict.messages)

    def test_a_request_that_is_left_open_fails_even_if_its_call_is_cancelled(self) -> None:
        for revision in REVISIONS:
            host = self.start(revision)
            host.run(careful, 1)
            host.ask()
            if revision != STATELESS:
                host.link.send({"method": "notifications/cancelled", "params": {"requestId": f"call {host.calls}"}})
            verdict = self.end(host)
            self.assertEqual((verdict.exit, verdict.findings), (1, ["error unanswered"]))
            self.assertEqual(verdict.lines[0]["request"], "1")

    def test_a_response_that_the_library_cannot_read_still_ends_the_call(self) -> None:
        for revision in REVISIONS:
            host = self.start(revision)
            done = host.respond(host.ask(), {"action": "accept", "content": {"a": "\ud83d"}})
            self.assertIn("content", done["result"])
            self.assertIn("error json-encoding", self.end(host).findings)

    def test_an_id_of_the_wrong_type_is_named_and_the_host_goes_on(self) -> None:
        host = self.start("2025-11-25")
        host.run(careful, 1)
        self.assertEqual(host.respond(host.ask(), {"action": "cancel"}, id="1")["id"], "call 3")
        self.assertIn("nearly matches", self.end(host).messages)

    def test_a_retry_must_echo_the_state_and_have_the_response(self) -> None:
        rows: list[tuple[bool, Json, list[str]]] = [
            (True, {}, []),
            (True, {"requestState": None}, ["error state-mismatch"]),
            (True, {"requestState": "other"}, ["error state-mismatch"]),
            (False, {"requestState": "invented"}, ["error state-mismatch"]),
            (True, {"inputResponses": {}}, ["warning missing-response", "error unanswered"]),
        ]
        for has_state, changes, expected in rows:
            host = self.start(STATELESS)
            host.run(careful, 8)
            for index in range(8, 400, 4):
                asking = host.ask(index=index)
                is_wanted = ("requestState" in asking["result"]) == has_state
                host.respond(asking, {"action": "cancel"}, arguments={"index": index}, **(changes if is_wanted else {}))
                if is_wanted:
                    break
            self.assertEqual(self.end(host).findings, expected)

    def test_a_warning_fails_only_on_request(self) -> None:
        def handler(params: Json, label: Json) -> Json:
            return {"action": "decline", "content": {"a": 1}} if label["index"] else answer(params)

        warning = ["warning unexpected-content"]
        rows = [((), 0, warning), (("--fail-on", "warning"), 1, warning)]
        rows.append((("--fail-on", "warning", "--allow", "unexpected-content"), 0, []))
        for flags, status, findings in rows:
            host = self.start(STATELESS, *flags)
            host.run(handler, 2)
            verdict = host.link.end()
            self.assertEqual((verdict.exit, verdict.findings), (status, findings))


class Runs(Case):
    def run_host(self, handler: Handler, count: int) -> Verdict:
        link = Stdio(self.folder, "--append", "--record", "runs.jsonl")
        self.addCleanup(link.close)
        host = Host(link, STATELESS, FORMS)
        host.call("server/discover")
        host.run(handler, count)
        return link.end()

    def test_a_probe_does_not_pass_and_does_not_fail_the_run_that_follows(self) -> None:
        probe = self.run_host(careful, 0)
        self.assertEqual((probe.exit, probe.lines, self.text("judge", "runs.jsonl").exit), (1, [], 1))
        used = self.run_host(careful, 4)
        self.assertEqual((used.exit, len(used.lines), self.text("judge", "runs.jsonl").exit), (0, 1, 0))
        self.run_host(accepts_all, 4)
        self.assertEqual(self.text("judge", "runs.jsonl").exit, 1)

    def test_a_run_that_was_killed_is_judged_from_its_transcript(self) -> None:
        link = Stdio(self.folder, "--record", "runs.jsonl")
        host = Host(link, "2025-11-25", FORMS)
        host.run(careful, 1)
        self.assertIn("message", params_of(host.ask()))
        link.kill()
        judged = self.json("judge", "runs.jsonl")
        self.assertEqual((judged.exit, judged.codes), (1, ["unanswered"]))


if __name__ == "__main__":
    unittest.main()
