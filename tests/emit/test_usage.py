"""mcp-elicit emit: what it reads, what it writes and what it refuses."""

from __future__ import annotations

import json
import re
import shutil
import unittest

import forms
from support import Case, Json, Outcome, form

TEXT = {"type": "string"}
AWKWARD = (forms.HERE / "awkward.json").read_text(encoding="utf-8")


def choice(*options: str) -> Json:
    return {"type": "string", "enum": options}


class Emit(Case):
    def emit(self, document: Json, *flags: str, name: str = "booking") -> Outcome:
        return self.text("emit", self.file("form.json", document), "--name", name, "--out", "out", *flags)

    def written(self, document: Json) -> tuple[str, ...]:
        self.assertEqual(self.emit(document).exit, 0)
        return tuple((self.folder / "out" / name).read_text(encoding="utf-8")
                     for name in ("booking.h", "booking.re"))

    def assert_refused(self, outcome: Outcome, status: int, words: str) -> None:
        self.assertEqual(outcome.exit, status)
        self.assertIn(words, outcome.err)
        self.assertFalse((self.folder / "out").exists())

    def test_a_valid_form_prints_nothing(self) -> None:
        self.assertEqual(self.emit(form(a=TEXT)), Outcome(0, "", ""))

    def test_the_files_depend_only_on_the_form(self) -> None:
        schema = form(a=TEXT, b=choice("x y", "é"))
        indented = json.dumps(schema, ensure_ascii=False, indent=2).replace("\n", "\r\n")
        self.assertEqual(self.written(indented.encode("utf-16")), self.written(schema))

    def test_a_request_gives_its_schema_and_its_message(self) -> None:
        params = {"message": "Who?", "requestedSchema": form(a=TEXT)}
        call = {"jsonrpc": "2.0", "id": 1, "method": "elicitation/create", "params": params}
        inputs = {"resultType": "input_required",
                  "inputRequests": {"k": {"method": "elicitation/create", "params": params}}}
        header, grammar = self.written(params)
        self.assertIn("extern const elicit_text booking_message;", header)
        self.assertIn('"Who?"', grammar)
        self.assertIn(r'"{\"type\":\"object\",\"properties\":{\"a\":{\"type\":\"string\"}}}"', grammar)
        self.assertEqual([self.written(call), self.written(inputs)], [(header, grammar)] * 2)

    def test_names_become_identifiers(self) -> None:
        members = {"firstName": "first_name_2", "first_name": "first_name", "Köln Süd": "koln_sud",
                   "class": "class_", "2fa": "field_2fa", "": "field", "名": "u540d",
                   "size_t": "size_t_", "booking": "booking_2"}
        header, _ = self.written(form(**dict.fromkeys(members, TEXT)))
        self.assertEqual([name for _, name, _ in forms.MEMBER.findall(header)], list(members.values()))

    def test_options_become_enumerators(self) -> None:
        header, _ = self.written(form(a=choice("mobile-push", "C", "C++", "", "+", "absent")))
        self.assertEqual(re.findall(r"^    BOOKING_A_(\w+)", header, re.MULTILINE),
                         ["ABSENT", "MOBILE_PUSH", "C", "C_2", "EMPTY", "OPTION", "ABSENT_2"])

    def test_the_output_is_clean_in_c_and_cpp(self) -> None:
        long = form(a=TEXT | {"description": "é'\\ */ " * 1000})
        schemas = {"awkward": AWKWARD, "empty": json.dumps(form()), "lengthy": json.dumps(long)}
        schemas |= dict.fromkeys(["action", "out", "report", "Mixed"], json.dumps(form(a=choice("x", "y"))))
        sources = [forms.emit(self.folder, name, schema) for name, schema in schemas.items()]
        dialects = {"c": ["-std=c99", "-Wstrict-prototypes", "-Wmissing-prototypes"],
                    "c++": ["-std=c++11", "-Wold-style-cast"]}
        compilers = [("gcc", "c"), ("g++", "c++"), ("clang", "c"), ("clang++", "c++")]
        for compiler, language in compilers:
            with self.subTest(compiler):
                if not shutil.which(compiler):
                    self.skipTest(f"there is no {compiler}")
                strict = [compiler, "-x", language, *dialects[language], *forms.STRICT]
                forms.call(*strict, "-Os", "-fsyntax-only", *sources)
                forms.call(*strict, "-O2", "-c", sources[0], "-o", self.folder / "awkward.o")

    def test_a_form_at_the_limits_is_read(self) -> None:
        fields = {f"f{i}": TEXT for i in range(254)}
        schema = form(**fields, many=choice(*(f"o{i}" for i in range(300))), **{"n" * 256: TEXT})
        content = dict.fromkeys(fields, "") | {"many": "o299", "n" * 256: "x"}
        extras = b'{"":0' + b',"":0' * 5000 + b"}"  # The most memory for each byte
        program = forms.build(self.folder, [json.dumps(schema | {"required": ["f253"]})])
        self.assertEqual(forms.statuses(program, [(0, json.dumps(content).encode()), (0, b"{}"), (0, extras)]),
                         {"ok": 1, "invalid": 1, "bad-json": 1})

    def test_a_form_past_a_limit_is_refused(self) -> None:
        long = [f"{i:256}" for i in range(33)]
        for schema, words in [
            (form(**{f"f{i}": TEXT for i in range(257)}), "257 fields, and the limit is 256"),
            (form(a=choice(*map(str, range(4097)))), "4097 options, and the limit is 4096"),
            (form(a=choice("x" * 257)), "257 bytes in one name or option, and the limit is 256"),
            (form(**dict.fromkeys(long, TEXT)), "8448 bytes of names, and the limit is 8192"),
            (form(a=choice(*long)), "8448 bytes of options in one field, and the limit is 8192"),
            (form(**dict.fromkeys("abcde", choice(*long[1:]))), "of options, and the limit is 32768"),
            (form(a=TEXT | {"title": "x" * 262144}), "bytes of text, and the limit is 262144"),
            (form(a=TEXT | {"pattern": "x" * 4096}), "pattern or bound, and the limit is 4095"),
        ]:
            with self.subTest(words):
                self.assert_refused(self.emit(schema), 1, words)

    def test_a_form_that_fails_lint_is_refused(self) -> None:
        self.assert_refused(self.emit(form(a=form())), 1, "nested-field")
        self.assert_refused(self.emit(form(a={"type": ["string", "null"]})), 1, "nullable")
        self.assert_refused(self.emit("{"), 1, "json-syntax")
        self.assert_refused(self.emit(form(password=TEXT), "--deny-warnings"), 1, "secret-field")

    def test_a_warning_is_shown_unless_it_is_allowed(self) -> None:
        self.assertIn("secret-field", self.emit(form(password=TEXT)).err)
        self.assertEqual(self.emit(form(password=TEXT), "--allow", "secret-field"), Outcome(0, "", ""))

    def test_a_request_with_no_form_is_refused(self) -> None:
        request = {"mode": "url", "message": "Go", "url": "https://a.example"}
        self.assert_refused(self.emit(request), 2, "one request in form mode")

    def test_the_name_must_be_a_free_identifier(self) -> None:
        for name in ["", "1a", "a-b", "../a", "_a", "a_", "a__b", "é", "class", "elicit_text", "a" * 65]:
            with self.subTest(name):
                self.assert_refused(self.emit(form(), name=name), 2, "name")

    def test_a_file_of_the_user_stays(self) -> None:
        self.file("booking.h", "int mine;\n")
        outcome = self.text("emit", self.file("form.json", form()), "--name", "booking")
        self.assert_refused(outcome, 2, "booking.h was not written by emit")
        self.assertEqual((self.folder / "booking.h").read_text(encoding="utf-8"), "int mine;\n")
        self.assertFalse((self.folder / "booking.re").exists())

    def test_a_folder_that_cannot_be_made_is_named(self) -> None:
        outcome = self.text("emit", self.file("f", form()), "--name", "a", "--out", "f/g")
        self.assert_refused(outcome, 2, "cannot write to f/g/a.h: Not a directory")


if __name__ == "__main__":
    unittest.main()
