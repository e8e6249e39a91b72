"""`ask`, on a pseudo-terminal and from a pipe."""

from __future__ import annotations

import json
import re
import unittest

from support import DATA, Case, Json, Outcome, form, run
from terminal import Terminal

BOOKING = "booking.request.json"
TEXT: Json = {"type": "string"}


def choice(*values: str) -> Json:
    return {**TEXT, "enum": list(values)}


class OnATerminal(unittest.TestCase):
    maxDiff = None

    def test_a_person_fills_thirteen_fields_with_slips_and_a_change_of_mind(self) -> None:
        terminal = Terminal("ask", "--server", "Observatory", BOOKING, cwd=DATA)
        terminal.expect("Observatory asks")
        terminal.expect("Tell us about your visit")
        for shown, typed in [
            ("1/13 Visitor (required", ""),
            ("  ! ", 'Zoë "Z" 🍋'),
            ("2/13 Newsletter", "maybe"),
            ("! Enter yes or no", "Y"),
            ("[Clear skies.]", ""),
            ("4/13 Email", "zoe@"),
            ("  ! ", " zoe@example.com "),
            ("5/13 Site", ""),
            ("6/13 Night", "2031-02-29"),
            ("  ! ", "2031-02-28"),
            ("at least 1, at most 12", "13"),
            ("  ! ", "3"),
            ("[7.5]", "2,5"),
            ("  ! ", ":back"),
            ("[3]", "4"),
            ("8/13 Gift", ":skip"),
            ("3) Saturn", "saturn"),
            ("10/13 Extras", "1,2,3"),
            ("  ! ", "Tea, hot, 3"),
            ("2) South (d-2)", "South"),
            ("[Comets (t-1)]", ""),
            ("13/13 Travel", "2"),
            ("13. Travel: Car (v-2)", ""),
            ("! Enter y, d, c", "5"),
            ("5/13 Site", "https://example.com/zoe"),
            ("5. Site: https://example.com/zoe", "yes"),
        ]:
            terminal.answer(shown, typed + "\n")
        status, out = terminal.finish()
        content = {
            "visitor": 'Zoë "Z" 🍋',
            "newsletter": True,
            "greeting": "Clear skies.",
            "email": "zoe@example.com",
            "site": "https://example.com/zoe",
            "night": "2031-02-28",
            "seats": 4,
            "planet": "Saturn",
            "extras": ["Tea, hot", "Star map"],
            "dome": "d-2",
            "talks": ["t-1"],
            "travel": "v-2",
        }
        self.assertEqual((status, json.loads(out)), (0, {"action": "accept", "content": content}))
        self.assertEqual(run("check", BOOKING, "-", stdin=out.encode()).exit, 0)

    def test_leaving_midway_sends_nothing_that_was_typed(self) -> None:
        rows = [
            ("\x03", "cancel"),
            ("\x04", "cancel"),
            (":cancel\n", "cancel"),
            (":decline\n", "decline"),
        ]
        for keys, action in rows:
            with self.subTest(keys):
                terminal = Terminal("ask", BOOKING, cwd=DATA)
                terminal.answer("1/13", "Zoe\n")
                terminal.answer("2/13", keys)
                self.assertEqual(terminal.finish(), (0, f'{{"action":"{action}"}}\n'))

    def test_the_request_may_be_piped_in_while_the_person_types(self) -> None:
        terminal = Terminal("ask", "-", cwd=DATA, stdin=json.dumps(form(f=TEXT)).encode())
        terminal.answer("1/1", "typed\n")
        terminal.answer("Send?", "y\n")
        self.assertEqual(json.loads(terminal.finish()[1])["content"], {"f": "typed"})

    def test_a_line_that_the_terminal_cut_short_is_not_taken(self) -> None:
        terminal = Terminal("ask", BOOKING, cwd=DATA)
        terminal.answer("1/13", "x" * 4200 + "\n")
        terminal.answer("cut this line short", ":cancel\n")
        self.assertEqual(terminal.finish()[0], 0)


class FromAPipe(Case):
    def ask(self, request: Json, *lines: str) -> Outcome:
        stdin = "".join(line + "\n" for line in lines).encode()
        return self.text("ask", self.file("request", request), stdin=stdin)

    def test_what_is_typed_means_what_it_should(self) -> None:
        several = {"type": "array", "items": choice("a", "b", "a,b")}
        rows = [
            (TEXT, " spaced ", {"f": " spaced "}),
            (TEXT, "", {}),
            (TEXT, ":empty", {"f": ""}),
            (TEXT, "::1", {"f": "::1"}),
            (TEXT, "\\:skip", {"f": ":skip"}),
            (TEXT, "\\\\host\\share", {"f": "\\\\host\\share"}),
            (TEXT, "a\0b", {"f": "a\0b"}),
            ({**TEXT, "default": "d"}, ":skip", {}),
            ({**TEXT, "pattern": "(?i)x"}, "y", {"f": "y"}),
            ({"type": "boolean", "default": True}, "n", {"f": False}),
            ({"type": "integer"}, " 9007199254740993", {"f": 9007199254740993}),
            ({"type": "integer", "enum": [30, 2, 1]}, "1", {"f": 1}),
            ({"type": ["number", "null"]}, "-1.5", {"f": -1.5}),
            (choice("3", "1", "2"), "1", {"f": "1"}),
            (choice("A", "a"), "a", {"f": "a"}),
            (several, "2, a", {"f": ["b", "a"]}),
            (several, "1 2,", {"f": ["a", "b"]}),
            (several, "b, 2", {"f": ["b"]}),
            (several, ",\nc\n1 9\n1", {"f": ["a"]}),
            (
                {"type": "array", "items": choice("York", "New", "New York")},
                "new york york",
                {"f": ["New York", "York"]},
            ),
            (several, "a,b", {"f": ["a,b"]}),
            (several, ":empty", {"f": []}),
        ]
        for field, typed, content in rows:
            with self.subTest(field=field, typed=typed):
                outcome = self.ask({"message": "m", "requestedSchema": form(f=field)}, typed, "y")
                self.assertEqual(outcome.lines, [{"action": "accept", "content": content}])

    def test_the_review_shows_the_value_that_is_sent(self) -> None:
        fields = form(guests={"type": "integer", "maximum": 1e6}, euros={"type": "number"})
        outcome = self.ask(fields, "25.000", "25e3", "1.500", "y")
        self.assertIn("at most 1000000)", outcome.err)
        self.assertIn("! Write the number in digits alone", outcome.err)
        self.assertIn("1. guests: 25000\n  2. euros: 1.5\n", outcome.err)
        self.assertEqual(outcome.lines[0]["content"], {"guests": 25000, "euros": 1.5})

    def test_only_a_yes_accepts(self) -> None:
        rows: list[tuple[list[str], str]] = [
            ([], "cancel"),
            (["", ""], "cancel"),
            (["n"], "decline"),
            (["y"], "accept"),
        ]
        for lines, action in rows:
            outcome = self.ask({"message": "m", "requestedSchema": form()}, *lines)
            self.assertEqual((outcome.exit, outcome.lines[0]["action"]), (0, action))

    def test_answers_may_come_from_powershell(self) -> None:
        stdin = "é\r\ny\r\n".encode("utf-16")
        outcome = self.text("ask", self.file("schema", form(f=TEXT)), stdin=stdin)
        self.assertEqual(outcome.lines[0]["content"], {"f": "é"})

    def test_a_server_cannot_draw_on_the_screen_and_its_tricks_are_pointed_out(self) -> None:
        fields = form(password={**TEXT, "title": "a\x1b[2J"})
        outcome = self.ask({"message": "one\nSend? \u202e", "requestedSchema": fields})
        self.assertIn("  | one\n  | Send? <U+202E>\n", outcome.err)
        self.assertNotIn("\x1b", outcome.err)
        self.assertIn("warning[secret-field]", outcome.err)
        self.assertIn("warning[hidden-text]", outcome.err)

    def test_url_mode_marks_the_real_host_and_sends_no_content(self) -> None:
        url = "https://bank.example@evil.example:8443/pay?x=1"
        outcome = self.ask({"mode": "url", "message": "m", "url": url}, "y")
        self.assertIn(f"  {url}\n  {' ' * 21}{'^' * 12}\n", outcome.err)
        self.assertIn("warning[unsafe-url]", outcome.err)
        self.assertEqual(outcome.lines, [{"action": "accept"}])

    def test_a_request_that_cannot_be_shown_gets_no_result(self) -> None:
        rows = [
            ({"message": "m", "requestedSchema": form(f={"type": "object"})}, "nested-field"),
            ({"mode": "url", "message": "m", "url": "javascript:alert(1)"}, "bad-url"),
            ("{", "json-syntax"),
        ]
        for request, cause in rows:
            with self.subTest(cause):
                outcome = self.ask(request, "y")
                self.assertEqual((outcome.exit, outcome.out), (1, ""))
                self.assertIn(cause, outcome.err)

    def test_a_reply_is_asked_only_if_it_holds_one_elicitation(self) -> None:
        elicit = {
            "method": "elicitation/create",
            "params": {"message": "m", "requestedSchema": form()},
        }
        roots = {"method": "roots/list"}
        rows = [
            ({"a": elicit}, 0, "Accept?"),
            ({"a": roots}, 2, "no elicitation"),
            ({"a": elicit, "b": elicit}, 2, "several"),
        ]
        for requests, status, words in rows:
            with self.subTest(words):
                outcome = self.ask({"resultType": "input_required", "inputRequests": requests}, "y")
                self.assertEqual((outcome.exit, len(outcome.lines)), (status, status == 0))
                self.assertIn(words, outcome.err)

    def test_a_flood_of_warnings_cannot_bury_the_one_for_the_person(self) -> None:
        noise = {**TEXT, **{f"k{i}": 1 for i in range(3000)}}
        outcome = self.ask(form(noise=noise, password=TEXT))
        self.assertEqual(re.findall(r"warning\[(.*?)\]", outcome.err), ["secret-field"])


if __name__ == "__main__":
    unittest.main()
