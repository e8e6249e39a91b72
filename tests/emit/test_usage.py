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

    def test_the_request_is_ready_to_send(self) -> None:
        params = {"message": 'Who is "Zoë"?\n', "requestedSchema": form(a=TEXT)}
        source = forms.emit(self.folder, "who", json.dumps(params))
        program = f'#include "{source.name}"\n#include <stdio.h>\nint main(void) {{ puts(who_request.ptr); }}\n'
        self.assertEqual(json.loads(forms.call(forms.link(self.folder, program))), params)

    def test_defaults_fill_only_what_was_left_out(self) -> None:
        schema = form(text=TEXT | {"default": "é" * 3000}, count={"type": "integer", "default": -3},
                      price={"type": "number", "default": 2.5}, on={"type": "boolean", "default": True},
                      size=choice("s", "m") | {"default": "m"}, none=choice("x"), rate={"type": "number"},
                      tags={"type": "array", "items": choice("a", "b", "c"), "default": ["c", "a"]})
        source = forms.emit(self.folder, "f", json.dumps(schema))
        program = f'#include "{source.name}"\n' + r"""
            #include <stdio.h>
            static void show(f a) {
                int64_t cents = 0;
                elicit_value_fixed(&cents, &a.price, 2);
                printf("%zu %d %d %d %s %d%d%d %d %d %d%d%d\n", a.text.len, (int)a.count, (int)cents, a.on,
                       f_size_values[a.size].ptr, a.tags[0], a.tags[1], a.tags[2], a.none, a.rate.kind,
                       a.has_text, a.has_on, a.has_none);
            }
            int main(void) {
                static char memory[F_ARENA_SIZE(64)];
                elicit_arena arena = elicit_arena_init(memory, sizeof memory);
                const char *const contents[] = {"{}", "{\"on\":false,\"count\":0,\"tags\":[]}"};
                for (int i = 0; i < 2; i++) {
                    f answer;
                    f_read_content(&answer, elicit_string(contents[i]), &arena, NULL);
                    f_fill_defaults(&answer);
                    show(answer);
                }
                show(f_defaults);
            }
        """
        self.assertEqual(forms.call(forms.link(self.folder, program)).decode().splitlines(), [
            "6000 -3 250 1 m 101 0 0 000", "6000 0 250 0 m 000 0 0 010", "6000 -3 250 1 m 101 0 0 110"])

    def test_names_become_identifiers(self) -> None:
        members = {"firstName": "first_name", "Köln Süd": "koln_sud", "class": "class_", "2fa": "field_2fa",
                   "": "field", "名": "u540d", "size_t": "size_t_", "booking": "booking_2"}
        header, _ = self.written(form(**dict.fromkeys(members, TEXT)))
        self.assertEqual([name for _, name, _ in forms.MEMBER.findall(header)], list(members.values()))

    def test_options_become_enumerators(self) -> None:
        names = {"mobile-push": "MOBILE_PUSH", "C": "C", "C++": "C_PLUS_PLUS", "C#": "C_SHARP", "": "EMPTY",
                 "absent": "ABSENT_2", "5": "5", "-5": "MINUS_5", ".5": "POINT_5", "<=5": "LESS_EQUAL_5",
                 "!=5": "NOT_EQUAL_5", ">5": "GREATER_5", "1-5": "1_5", "A-": "A_MINUS", "--force!": "FORCE",
                 "#general": "GENERAL", "*": "29623531", "ab": "AB_403A9A4F", "AB": "AB_41FDD08F"}
        header, _ = self.written(form(a=choice(*names)))
        self.assertEqual(re.findall(r"^    BOOKING_A_(\w+)", header, re.MULTILINE), ["ABSENT", *names.values()])

    def meanings(self, fields: dict[str, Json]) -> dict[str, str]:
        """What each member, flag and enumerator of a form stands for."""
        header, _ = self.written(form(**fields))
        meant = [*(f"field {name}" for name in fields), *(f"flag of {name}" for name in fields),
                 *(f"option {option} of {name}" for name in fields for option in fields[name].get("enum", ()))]
        identifiers = [*(name for _, name, _ in forms.MEMBER.findall(header)), *forms.FLAG.findall(header),
                       *re.findall(r"^    (BOOKING_\w+),? /\*", header, re.MULTILINE)]
        return dict(zip(identifiers, meant, strict=True))

    def test_no_edit_changes_what_a_name_means(self) -> None:
        long = "a sentence that is too long to be kept whole in a name: "
        edits: list[tuple[dict[str, Json], dict[str, Json]]] = [
            ({"step": choice("-5", "5")}, {"step": choice("5", "-5")}),
            ({"step": choice("5")}, {"step": choice("-5")}),
            ({"unit": choice("MB")}, {"unit": choice("Mb", "MB")}),
            ({"unit": choice("MB", "Mb")}, {"unit": choice("Mb", "MB")}),
            ({"mark": choice("*")}, {"mark": choice("?")}),
            ({"text": choice(long + "yes")}, {"text": choice(long + "no")}),
            ({"fan": TEXT}, {"hasFan": TEXT, "fan": TEXT}),
            ({"has_fan": TEXT}, {"fan": TEXT, "has_fan": TEXT}),
            ({"firstName": TEXT}, {"firstName": TEXT, "first_name": TEXT}),
            ({"a_b": choice("c")}, {"a": choice("b c"), "a_b": choice("c")}),
            ({"a": choice("absent")}, {"a": choice("absent 2", "absent")}),
        ]
        for edit in edits:
            with self.subTest(edit):
                before, after = map(self.meanings, edit)
                self.assertEqual({name: after.get(name, before[name]) for name in before}, before)

    def test_a_name_that_is_made_to_clash_with_a_hash_is_refused(self) -> None:
        self.assert_refused(self.emit(form(a=choice("ab", "AB", "ab 403a9a4f"))), 1, "would both be BOOKING_A_AB_")

    def test_the_output_is_clean_in_c_and_cpp(self) -> None:
        long = form(a=TEXT | {"description": "é'\\ */ " * 1000})
        schemas = {"awkward": AWKWARD, "empty": json.dumps(form()), "lengthy": json.dumps(long)}
        names = ["action", "out", "report", "key", "answer", "Mixed"]
        schemas |= dict.fromkeys(names, json.dumps(form(a=choice("x", "y"))))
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
