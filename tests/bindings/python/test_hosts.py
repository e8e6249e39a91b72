"""What a host calls: reading a request, and building its result."""

import json
import subprocess
import sys
import unittest
from typing import Any, get_args

import mcp_elicit
from installed import ROOT, accept, command, form
from mcp_elicit import FormRequest, RequestError, UrlRequest

BOOKING = form(
    required=["guests"],
    guests={"type": "integer", "maximum": 8},
    day={"type": "string", "format": "date"},
    note={"type": "string", "default": "none"},
    extras={"type": "array", "items": {"type": "string", "enum": ["cake"]}, "minItems": 1},
    weight={"type": "number"},
)


def url_request(url: str) -> dict[str, Any]:
    return {"mode": "url", "message": "Connect", "url": url}


class Requests(unittest.TestCase):
    def test_a_form_is_read_tolerantly_with_its_warnings(self) -> None:
        params = {"message": "Log\u202ein", "requestedSchema": form(password={"type": ["string", "null"]})}
        whole = {"jsonrpc": "2.0", "id": 1, "method": "elicitation/create", "params": params}
        for document in params, whole, json.dumps(whole), json.dumps(whole).encode():
            request = mcp_elicit.read_request(document)
            assert isinstance(request, FormRequest)
            self.assertEqual(request.message, "Log<U+202E>in")
            self.assertEqual({found.code for found in request.diagnostics}, {"hidden-text", "nullable", "secret-field"})
            self.assertEqual([field.name for field in request.form.fields], ["password"])
        self.assertRaisesRegex(RequestError, "nullable", mcp_elicit.read_request, params, tolerant=False)

    def test_a_url_comes_with_its_host_and_its_risks(self) -> None:
        for url, host, reasons in (
            ("https://a.example/x", "a.example", []),
            ("https://bank.example@b.example/", "b.example", ["url-user-info"]),
            ("http://xn--bcher-kva.example/", "xn--bcher-kva.example", ["url-plain-http", "url-punycode"]),
        ):
            request = mcp_elicit.read_request(url_request(url))
            assert isinstance(request, UrlRequest)
            self.assertEqual((request.url, request.host, [risk.reason for risk in request.risks]), (url, host, reasons))

    def test_a_request_to_refuse_raises_the_error_to_reply_with(self) -> None:
        cases: list[tuple[object, dict[str, Any], str]] = [
            (url_request("javascript:alert(1)"), {}, "bad-url"),
            (url_request("https://a.example/"), {"capabilities": {"elicitation": {}}}, "capability"),
            ({"message": "Hi", "requestedSchema": form(a={"type": "object"})}, {}, "nested-field"),
            ({"method": "roots/list"}, {}, "bad-message"),
        ]
        for request, options, code in cases:
            with self.subTest(code), self.assertRaises(RequestError) as caught:
                mcp_elicit.read_request(request, **options)
            self.assertEqual([found["code"] for found in caught.exception.data["diagnostics"]], [code])
            self.assertLess(caught.exception.code, -32000)

    def test_the_cache_changes_no_verdict(self) -> None:
        """There are more forms than it holds, and more requests than it takes before it is emptied."""
        for number in range(9000):
            bound = number // 2
            schema = form(pin={"type": "string", "title": "Password", "maxLength": bound})
            request = mcp_elicit.read_request({"message": "x" * (number % 3 + 1), "requestedSchema": schema})
            assert isinstance(request, FormRequest)
            found = [(each.code, each.pointer) for each in request.diagnostics]
            self.assertEqual(found, [("secret-field", "/requestedSchema/properties/pin")])
            self.assertEqual(request.form.fields[0].max_length, bound)


class Results(unittest.TestCase):
    booking = mcp_elicit.compile(BOOKING)

    def test_what_was_typed_gets_its_type_and_a_cleared_field_is_left_out(self) -> None:
        built = self.booking.build_result({"guests": "3", "day": "", "extras": [], "weight": "0.5"})
        self.assertEqual((built.ok, built.result, built.problems), (True, accept(guests=3, weight=0.5), {}))

    def test_each_problem_has_a_listed_reason_and_there_is_no_result(self) -> None:
        built = self.booking.build_result({"guests": "", "day": "2031-13-01", "weight": "1,5"})
        reasons = {name: problem.reason for name, problem in built.problems.items()}
        self.assertEqual(reasons, {"guests": "required", "day": "not-date", "weight": "decimal-comma"})
        self.assertEqual((built.status, built.result, built.problems["day"].cause), ("invalid", None, "bad-month"))
        self.assertLessEqual(set(reasons.values()), set(get_args(mcp_elicit.Reason)))

    def test_a_number_that_a_float_would_change_is_not_sent(self) -> None:
        for typed in "0.10000000000000000001", "1e999", "1e" + "9" * 20:
            built = self.booking.build_result({"guests": 1, "weight": typed})
            self.assertEqual((built.status, built.result), ("limit", None))
            self.assertEqual(built.problems["weight"].reason, "past-limit")

    def test_a_misspelt_name_is_an_error(self) -> None:
        with self.assertRaisesRegex(ValueError, "'gests': the form has no such field"):
            self.booking.build_result({"gests": 1})

    def test_every_generated_answer_can_be_entered(self) -> None:
        schemas = command("generate", "schema", "--count", "200").stdout.splitlines()
        self.assertEqual(len(schemas), 200)
        for schema in schemas:
            compiled = mcp_elicit.compile(schema)
            for answer in compiled.generate(count=5):
                entries = {field.name: answer.value.get(field.name) for field in compiled.fields}
                built = compiled.build_result(entries)
                self.assertTrue(built.ok and compiled.validate_result(built.result).ok, (schema, answer.json, built))


class Examples(unittest.TestCase):
    def test_each_prints_what_its_comments_say(self) -> None:
        for name in "validate.py", "host.py":
            example = ROOT / "docs/examples/python" / name
            said = [line.partition("  # ")[2] for line in example.read_text().splitlines() if "print(" in line]
            self.assertEqual(subprocess.check_output([sys.executable, example], text=True).splitlines(), said)
