"""How the findings of a conversation are placed, counted and cut short."""

from __future__ import annotations

import json
import unittest

from judged import Case, judged
from script import Json, client, judge, server, transcript
from turns import accept, answer, ask, call, form, hello, need, old_call


def with_fields(fields: Json) -> Json:
    return {"message": "m", "requestedSchema": {"type": "object", "properties": fields}}


class Reports(Case):
    def test_a_pointer_escapes_the_key_of_a_request(self) -> None:
        requests = {"a/b~c": {"method": "elicitation/create", "params": form()}}
        asked = server({"id": 1, "result": {"resultType": "input_required", "inputRequests": requests}})
        outcome = self.finds([call(1), asked, call(2, inputResponses={"a/b~c": accept(9)})], "client:2:maximum")
        self.assertEqual(outcome.reports[0]["diagnostics"][0]["pointer"], "/params/inputResponses/a~1b~0c/content/n")

    def test_the_name_of_a_tool_is_cut_to_127_bytes_between_characters(self) -> None:
        for name, shown in ("t" * 200, "t" * 127), ("é" * 100, "é" * 63):
            with self.subTest(shown):
                outcome = self.finds([*hello(), old_call(5, name), ask(1, form()), answer(1, 9)], "client:3:maximum")
                self.assertEqual(outcome.reports[0]["tool"], shown)

    def test_text_says_how_many_findings_of_a_message_it_leaves_out(self) -> None:
        names = [f"f{i}" for i in range(150)]
        wrong = client({"id": 1, "result": {"action": "accept", "content": dict.fromkeys(names, 1)}})
        turns = [*hello(), ask(1, with_fields({name: {"type": "string"} for name in names})), wrong]
        self.finds(turns, *["client:2:type"] * 150)
        text = judged(turns, "--format", "text").err
        self.assertLess(text.count("error[type]"), 150)
        self.assertRegex(text, rf"\b{150 - text.count('error[type]')} more\b")

    def test_a_finding_is_still_shown_after_4096_different_ones(self) -> None:
        turns = hello()
        for number in range(1, 4201):
            turns += [ask(number, form(number)), answer(number, number + 1)]
        outcome = judge(transcript(turns))
        self.assertEqual((outcome.exit, len(outcome.findings)), (1, 4200))

    def test_a_retry_is_paired_whatever_the_order_of_its_arguments(self) -> None:
        turns = [
            call(1, arguments={"a": 1, "bb": 2, "c": 3}), call(2, arguments={"a": 2}),
            need(1, form(8)), need(2, form(16)),
            call(3, arguments={"c": 3, "bb": 2, "a": 1}, inputResponses={"q": accept(8)}),
            call(4, arguments={"a": 2}, inputResponses={"q": accept(16)}),
        ]
        self.finds(turns)


class Transcripts(unittest.TestCase):
    def test_a_value_of_the_wrong_form_is_named(self) -> None:
        start = {"transcript": 1, "conversation": "c"}
        message = {"conversation": "c", "from": "client", "line": 1}
        rows: list[tuple[list[Json], str]] = [
            ([{"transcript": 1}], '"conversation"'),
            ([{**start, "transcript": "1"}], "only version 1"),
            ([start, []], "not a JSON object"),
            ([start, {**message, "hex": "7"}], '"hex"'),
            ([start, {**message, "hex": "7g"}], '"hex"'),
            ([start, message], '"text"'),
            ([start, {**message, "text": "", "line": 0}], '"line"'),
            ([start, {**message, "text": "", "line": 1.5}], '"line"'),
            ([start, {**message, "text": "", "line": 2**64}], '"line"'),
            ([start, {**message, "text": "", "channel": "1"}], '"channel"'),
            ([start, {**message, "text": "{", "more": True}, {"conversation": "c", "end": True}], "inside a message"),
        ]
        for lines, cause in rows:
            with self.subTest(lines[-1]):
                outcome = judge("".join(json.dumps(line) + "\n" for line in lines))
                self.assertEqual(outcome.exit, 2)
                self.assertIn(f"<stdin>:{len(lines)}: ", outcome.err)
                self.assertIn(cause, outcome.err)


if __name__ == "__main__":
    unittest.main()
