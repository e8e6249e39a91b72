"""The package's calls: what they take, and what they give back."""

import dataclasses
import json
import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Any

import mcp_elicit
from installed import command, form
from mcp_elicit import EntryVerdict, Field, Option, SchemaError

DEPLOY = form(
    required=["environment"],
    environment={"type": "string", "oneOf": [{"const": "a", "title": "A"}, {"const": "b", "title": "B"}]},
    replicas={"type": "integer", "title": "Replicas", "minimum": 1, "maximum": 8, "default": 2},
    note={"type": "string", "maxLength": 4},
    regions={"type": "array", "items": {"type": "string", "enum": ["eu", "us"]}, "maxItems": 1},
    confirm={"type": "boolean"},
)
NULLABLE = form(note={"type": ["string", "null"]})
CODE = form(code={"type": "string", "pattern": r"^\p{Lu}+$"})


def codes(verdict: mcp_elicit.Verdict | mcp_elicit.Form | SchemaError) -> list[str]:
    return [found.code for found in verdict.diagnostics]


class Schemas(unittest.TestCase):
    def test_a_verdict_has_the_members_of_the_commands(self) -> None:
        text = json.dumps(NULLABLE, indent=2)
        printed = json.loads(command("lint", "--format", "json", "-", stdin=text).stdout)
        del printed["file"]
        self.assertEqual(dataclasses.asdict(mcp_elicit.lint(text)), {**printed, "omitted": 0, "ok": False})
        self.assertEqual(printed["status"], "bad-schema")

    def test_a_bad_schema_raises_an_error_with_its_diagnostics(self) -> None:
        cases: list[tuple[object, str, str]] = [
            (NULLABLE, "bad-schema", "nullable"),
            ("{'type': 'object'}", "bad-json", "json-syntax"),
            (b'"\xff"', "bad-json", "json-encoding"),
            (None, "bad-schema", "root-not-object"),
        ]
        for schema, status, code in cases:
            with self.subTest(code), self.assertRaisesRegex(SchemaError, code) as caught:
                mcp_elicit.compile(schema)
            for error in caught.exception, pickle.loads(pickle.dumps(caught.exception)):
                self.assertEqual((error.status, codes(error)), (status, [code]))

    def test_each_option_has_its_effect(self) -> None:
        def status(schema: object, content: object, **options: Any) -> str:
            try:
                return mcp_elicit.compile(schema, **options).validate(content).status
            except SchemaError as error:
                return error.status

        cases: list[tuple[object, object, dict[str, object], str, str]] = [
            (NULLABLE, {}, {"tolerant": True}, "bad-schema", "ok"),
            (CODE, {"other": 1}, {"closed": True}, "ok", "invalid"),
            (CODE, {"code": None}, {"null_is_absent": True}, "invalid", "ok"),
            (CODE, {"code": "ÉA"}, {"patterns": False}, "ok", "unchecked"),
            (CODE, {"code": "éa"}, {"patterns": False}, "invalid", "unchecked"),
            (DEPLOY, {"environment": "a"}, {"revision": "2025-06-18"}, "ok", "bad-schema"),
        ]
        for schema, content, options, without, with_it in cases:
            with self.subTest(options):
                self.assertEqual((status(schema, content), status(schema, content, **options)), (without, with_it))
        self.assertEqual(codes(mcp_elicit.compile(DEPLOY)), [])
        self.assertIn("host-quirk", codes(mcp_elicit.compile(DEPLOY, portable=True)))

    def test_an_unknown_revision_is_refused(self) -> None:
        for revision, error in ("2024-11-05", ValueError), ("2025-11-25\0", ValueError), (20251125, TypeError):
            with self.subTest(revision), self.assertRaisesRegex(error, "revision"):
                mcp_elicit.lint(DEPLOY, revision=revision)  # type: ignore[arg-type]

    def test_fix_gives_the_mended_schema_and_each_change(self) -> None:
        fixed = mcp_elicit.fix({**NULLABLE, "title": "Note"})
        self.assertEqual(fixed.schema, form(note={"type": "string"}))
        self.assertEqual(json.loads(fixed.json), fixed.schema)
        self.assertEqual(codes(fixed), ["nullable", "root-annotation"])
        with self.assertRaisesRegex(SchemaError, "nested-field"):
            mcp_elicit.fix(form(address={"type": "object"}))

    def test_fields_are_listed_in_order(self) -> None:
        regions = [Option("eu", "eu"), Option("us", "us")]
        expected = [
            Field("environment", "choice", True, options=[Option("a", "A"), Option("b", "B")]),
            Field("replicas", "integer", False, title="Replicas", minimum=1, maximum=8, default=2),
            Field("note", "string", False, max_length=4),
            Field("regions", "multiple-choice", False, max_items=1, options=regions),
            Field("confirm", "boolean", False),
        ]
        self.assertEqual(mcp_elicit.compile(DEPLOY).fields, expected)

    def test_a_number_comes_back_unchanged(self) -> None:
        for bound in 0.1, 2**70 + 1, Decimal("0.10000000000000000001"), Decimal("1e400"), Decimal("9" * 5000):
            schema = form(size={"type": "number", "maximum": bound})
            [field] = mcp_elicit.compile(schema).fields
            self.assertEqual((field.maximum, mcp_elicit.fix(schema).schema), (bound, schema))


class Answers(unittest.TestCase):
    deploy = mcp_elicit.compile(DEPLOY)

    def test_every_fault_is_reported(self) -> None:
        content = {"replicas": 9, "regions": ["moon"]}
        text = json.dumps(content)
        for verdict in *map(self.deploy.validate, (content, text.encode())), self.deploy.validate_json(text):
            self.assertEqual((verdict.status, verdict.ok, bool(verdict)), ("invalid", False, False))
            found = {(found.code, found.pointer) for found in verdict.diagnostics}
            self.assertEqual(found, {("required", ""), ("maximum", "/replicas"), ("enum", "/regions/0")})

    def test_an_offset_is_an_index_into_what_was_given(self) -> None:
        text = '{"note": "é😀", "environment": "a", "replicas": 9}'
        self.assertEqual(self.deploy.validate_json(text).diagnostics[0].offset, text.index("9"))
        self.assertEqual(self.deploy.validate(text.encode()).diagnostics[0].offset, text.encode().index(b"9"))

    def test_a_str_is_a_value_and_never_json_text(self) -> None:
        content, result = '{"environment": "a"}', '{"action": "decline"}'
        self.assertTrue(self.deploy.validate_json(content).ok and self.deploy.validate_result_json(result).ok)
        for verdict, hint in (
            (self.deploy.validate(content), "call validate_json"),
            (self.deploy.validate_result(result), "call validate_result_json"),
        ):
            self.assertEqual(verdict.status, "invalid")
            self.assertTrue(verdict.diagnostics[0].message.endswith(hint), verdict)
        self.assertFalse(self.deploy.validate_result({"action": "accept", "content": content}).ok)
        self.assertRaisesRegex(TypeError, "str or bytes", self.deploy.validate_json, {"environment": "a"})

    def test_one_verdict_cannot_change_another(self) -> None:
        verdict = self.deploy.validate({"environment": "a"})
        self.assertRaises(TypeError, verdict.diagnostics.extend, self.deploy.validate({}).diagnostics)
        self.assertEqual(self.deploy.validate({"environment": "b"}).diagnostics, [])

    def test_diagnostics_that_do_not_fit_are_counted(self) -> None:
        verdict = mcp_elicit.compile(form()).validate({f"n{i}": 1 for i in range(1500)})
        self.assertEqual((len(verdict.diagnostics), verdict.omitted), (1000, 500))

    def test_a_result_gives_its_action_only_if_it_is_valid(self) -> None:
        cases: list[tuple[object, str, str | None]] = [
            ({"action": "accept", "content": {"environment": "a"}}, "ok", "accept"),
            ({"action": "accept"}, "invalid", None),
            ({"action": "decline"}, "ok", "decline"),
            (b'{"action": "cancel"}', "ok", "cancel"),
            ({"action": "yes"}, "invalid", None),
        ]
        for result, status, action in cases:
            verdict = self.deploy.validate_result(result)
            self.assertEqual((verdict.status, verdict.action), (status, action))

    def test_a_decline_cannot_pass_for_consent(self) -> None:
        with self.assertRaisesRegex(TypeError, "action"):
            bool(self.deploy.validate_result({"action": "decline"}))

    def test_an_entry_is_checked_and_typed(self) -> None:
        cases: list[tuple[str, Any, EntryVerdict]] = [
            ("replicas", "3", EntryVerdict("ok", 3)),
            ("replicas", 9, EntryVerdict("invalid", None, "too-large", "Enter 8 or less")),
            ("replicas", None, EntryVerdict("ok")),
            ("note", "3", EntryVerdict("ok", "3")),
            ("regions", ("eu",), EntryVerdict("ok", ["eu"])),
            ("confirm", False, EntryVerdict("ok", False)),
        ]
        for name, entry, expected in cases:
            self.assertEqual(self.deploy.check(name, entry), expected)
        self.assertEqual(self.deploy.check("environment", None).reason, "required")
        with self.assertRaisesRegex(ValueError, "'nope': the form has no such field"):
            self.deploy.check("nope", "a")
        with self.assertRaisesRegex(ValueError, "'note': this field takes a string"):
            self.deploy.check("note", ["a"])

    def test_a_typed_number_is_never_changed(self) -> None:
        number = mcp_elicit.compile(form(n={"type": "number"}))
        self.assertEqual(number.check("n", "1e999").value, Decimal("1e999"))
        for typed in "1e" + "9" * 20, "1e-" + "9" * 20:
            verdict = number.check("n", typed)
            self.assertEqual((verdict.status, verdict.reason, verdict.value), ("limit", "past-limit", None))

    def test_generated_answers_get_the_verdict_of_their_label(self) -> None:
        for invalid, result, plain in (
            (False, False, True),
            (True, False, True),
            (True, True, True),
            (True, True, False),
        ):
            validate = self.deploy.validate_result_json if result else self.deploy.validate_json
            for answer in self.deploy.generate(count=500, seed=7, invalid=invalid, result=result, plain=plain):
                verdict = validate(answer.json)
                self.assertEqual((verdict.status, verdict.ok), (answer.status, not invalid))
                self.assertTrue(answer.code in codes(verdict) or not invalid)
                self.assertTrue(not plain or answer.value == json.loads(answer.json))

    def test_the_seed_decides_the_answers(self) -> None:
        first, same, other = (self.deploy.generate(count=50, seed=seed) for seed in (1, 1, 2**64 - 1))
        self.assertEqual(first, same)
        self.assertNotEqual(first, other)
        with self.assertRaisesRegex(ValueError, "seed"):
            self.deploy.generate(seed=-1)

    def test_a_form_with_no_known_answer_says_so(self) -> None:
        impossible = mcp_elicit.compile(form(required=["code"], code={"type": "string", "pattern": "(?=a)b"}))
        with self.assertRaisesRegex(ValueError, "'code'.*pattern"):
            impossible.generate()

    def test_threads_share_a_form(self) -> None:
        def pointers(name: str) -> set[str]:
            content = {"environment": "a", name: Decimal(1)}  # A Decimal runs Python code within the call
            return {self.deploy.validate(content).diagnostics[0].pointer for _ in range(2000)}

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(pointers, "wxyz")), [{f"/{name}"} for name in "wxyz"])
