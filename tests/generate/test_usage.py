"""`mcp-elicit generate`."""

import re
import unittest

from labels import LabelCase, documents
from support import ROOT, Outcome, form, replay

TICKET = str(ROOT / "docs/examples/ticket.schema.json")
REVISIONS = ["2025-06-18", "2025-11-25", "2026-07-28"]
VALIDITY: list[list[str]] = [[], ["--invalid"]]
MANY = ("--labels", "--count", "200")


class Generate(LabelCase):
    def test_lint_gives_schemas_and_requests_their_labels(self) -> None:
        for kind in ("schema", "request"):
            for revision in REVISIONS:
                for invalid in VALIDITY:
                    made = self.text("generate", kind, "--revision", revision, *invalid, *MANY)
                    judge = ["lint", "--revision", revision]
                    judge += ["--as", "schema"] if kind == "schema" else []
                    labels = self.assert_labels_hold(made, *judge)
                    self.assertEqual({one["status"] != "ok" for one in labels}, {bool(invalid)})

    def test_check_gives_answers_their_labels(self) -> None:
        for options in (["--as", "content"], ["--as", "result", "--closed", "--null-is-absent"]):
            for invalid in VALIDITY:
                made = self.text("generate", "answer", TICKET, *options, *invalid, *MANY)
                labels = self.assert_labels_hold(made, "check", *options, TICKET)
                self.assertEqual({one["status"] != "ok" for one in labels}, {bool(invalid)})

    def test_a_label_names_the_field_that_is_missing(self) -> None:
        labels = self.text("generate", "answer", TICKET, "--invalid", "--seed", "5", *MANY).lines
        label = next(one for one in labels if one["code"] == "required")
        self.assertEqual(
            list(label), ["seed", "index", "status", "code", "pointer", "field", "basis", "traits", "document"]
        )
        self.assertEqual((label["seed"], label["pointer"]), (5, ""))
        self.assertEqual({"summary", "severity"} - set(label["document"]), {label["field"]})

    def test_a_seed_and_an_index_name_one_document(self) -> None:
        campaign = self.text("generate", "request", "--seed", "9", "--count", "50").out
        labelled = self.text("generate", "request", "--seed", "9", "--count", "50", "--labels")
        self.assertEqual(documents(labelled).decode(), campaign)
        self.assertEqual([one["index"] for one in labelled.lines], list(range(50)))
        again = self.text("generate", "request", "--seed", "9", "--start", "49").out
        self.assertEqual(again, campaign.split("\n")[49] + "\n")
        self.assertNotEqual(again, self.text("generate", "request", "--start", "49").out)

    def test_the_transcript_in_the_manual_is_what_the_command_writes(self) -> None:
        page = (ROOT / "docs/reference/fuzzing.md").read_text("utf-8")
        (shown,) = re.findall(r"(?ms)^```console\n(.*?)^```$", page)
        self.assertEqual(replay(shown, ROOT / "docs/examples"), shown)

    def test_no_document_breaks_a_line_or_reaches_the_terminal_as_a_control(self) -> None:
        out = self.text("generate", "request", "--count", "500").out
        self.assertEqual(len(out.splitlines()), 500)
        self.assertIn("\\u001B[31m", out)
        self.assertNotRegex(out, "[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e]")

    def test_a_request_stands_for_its_form(self) -> None:
        for revision in REVISIONS:
            options = ("--revision", revision)
            request = self.text("generate", "request", "--mode", "form", *options).out
            name = self.file("request.json", request)
            made = self.text("generate", "answer", name, *options)
            self.assertEqual((made.exit, made.err, len(made.lines)), (0, "", 1))

    def test_an_answer_longer_than_any_buffer_comes_whole(self) -> None:
        long = form(f={"type": "string", "minLength": 300000}) | {"required": ["f"]}
        made = self.text("generate", "answer", self.file("long.json", long))
        self.assertGreaterEqual(len(made.lines[0]["f"]), 300000)

    def test_an_obstacle_is_named_and_fails(self) -> None:
        for field, words in [
            ({"type": "string", "format": "date", "maxLength": 4}, "no value satisfies"),
            ({"type": "string", "pattern": "^(?=open sesame$)"}, "matches the pattern"),
            ({"type": "string", "minLength": 10**9}, "past a limit"),
        ]:
            name = self.file("form.json", form(when=field) | {"required": ["when"]})
            made = self.text("generate", "answer", name)
            self.assertEqual((made.exit, made.out), (1, ""))
            self.assertIn(words, made.err)
            self.assertIn('"when"', made.err)

    def test_an_index_with_no_match_does_not_end_the_run(self) -> None:
        rare = {"type": "string", "pattern": "^(?=77)[0-9]{2}$"}
        name = self.file("form.json", form(f=rare) | {"required": ["f"]})
        made = self.text("generate", "answer", name, "--count", "100")
        self.assertEqual((made.exit, {one["f"] for one in made.lines}), (0, {"77"}))
        self.assertIn(f"left out {100 - len(made.lines)} of 100", made.err)

    def test_only_and_skip_choose_by_basis_trait_and_code(self) -> None:
        rows: list[tuple[list[str], str, set[str]]] = [
            ([], "basis", {"json-schema", "protocol", "hardening"}),
            (["--only", "hardening"], "code", {"confusable-field"}),
            (["--skip", "hardening,protocol"], "basis", {"json-schema"}),
            (["--only", "minimum", "--only", "enum"], "code", {"minimum", "enum"}),
            (["--only", "coercible"], "code", {"type"}),
            (["--only", "minimum,enum", "--skip", "enum"], "code", {"minimum"}),
        ]
        for flags, key, wanted in rows:
            made = self.text("generate", "answer", TICKET, "--invalid", *MANY, *flags)
            self.assertEqual((len(made.lines), {one[key] for one in made.lines}), (200, wanted))
        for kind in (["answer", TICKET], ["schema"], ["request"]):
            for invalid in VALIDITY:
                made = self.text("generate", *kind, *invalid, *MANY, "--only", "plain")
                self.assertEqual([one["traits"] for one in made.lines], [[]] * 200)

    def test_a_selection_with_no_document_fails(self) -> None:
        made = self.text("generate", "answer", TICKET, "--only", "enum", "--count", "1000")
        self.assertEqual((made.exit, made.out), (1, ""))
        self.assertIn("needs --invalid", made.err)

    def test_plain_schemas_use_only_the_keywords_of_the_specification(self) -> None:
        made = self.text("generate", "schema", "--only", "plain", "--count", "500")
        root = {key for one in made.lines for key in one}
        fields = {key for one in made.lines for f in one["properties"].values() for key in f}
        self.assertEqual(root, {"$schema", "type", "properties", "required"})
        listed = "type title description default format minLength maxLength minimum maximum"
        listed += " enum enumNames oneOf items minItems maxItems"
        self.assertEqual(fields, set(listed.split()))

    def test_every_listed_trait_is_generated(self) -> None:
        listed = self.text("generate", "--only", "list").out.split("\n\n")[1].split("\n")[1:]
        found = {
            trait
            for kind in (["pair", "--as", "result", "--tolerant"], ["request"])
            for invalid in VALIDITY
            for one in self.text("generate", *kind, *invalid, "--labels", "--count", "1500").lines
            for trait in one["traits"]
        }
        self.assertEqual(found, {line.split()[0] for line in listed})

    def test_a_walk_has_each_case_once_and_keeps_its_labels(self) -> None:
        for invalid in VALIDITY:
            walk = ("generate", "answer", TICKET, "--walk", "--as", "result", "--labels", *invalid)
            made = self.text(*walk)
            self.assert_labels_hold(made, "check", "--as", "result", TICKET)
            self.assertEqual(len(set(documents(made).splitlines())), len(made.lines))
            self.assertEqual(self.text(*walk, "--start", "7", "--count", "1").lines, [made.lines[7]])

    def test_responses_hold_results_of_every_shape_and_errors(self) -> None:
        made = self.text("generate", "answer", TICKET, "--as", "response", "--count", "300")
        self.assertEqual([one["id"] for one in made.lines], list(range(300)))
        results = [one["result"] for one in made.lines if "error" not in one]
        self.assertLess(len(results), 300)
        shapes = {(one["action"], *sorted(set(one) - {"action"})) for one in results}
        wanted = {("decline",), ("cancel", "content"), ("accept", "_meta", "content")}
        self.assertLessEqual(wanted, shapes)

    def test_a_pair_is_a_schema_with_an_answer_to_it(self) -> None:
        for invalid in VALIDITY:
            made = self.text("generate", "pair", "--labels", "--count", "15", *invalid)
            self.assertEqual(len(made.lines), 15)
            for line in made.out.split("\n")[:-1]:
                schema = line.partition(',"schema":')[2].partition(',"document":')[0]
                judge = ("check", "--as", "content", self.file("form.json", schema))
                self.assert_labels_hold(Outcome(0, line + "\n", ""), *judge)
        self.assertEqual(list(self.text("generate", "pair").lines[0]), ["schema", "document"])

    def test_mailboxes_have_many_shapes_and_reserved_domains(self) -> None:
        email = form(f={"type": "string", "format": "email"}) | {"required": ["f"]}
        made = self.text("generate", "answer", self.file("form.json", email), "--count", "3000")
        shapes = {re.sub("[a-zA-Z]+|[0-9]+", "a", one["f"]) for one in made.lines}
        self.assertGreater(len(shapes), 300)
        reserved = r"(?i)(example(\.com|\.net|\.org)?|[\[:](192\.0\.2|203\.0\.113|2001:db8).*)$"
        for one in made.lines:
            self.assertTrue(len(one["f"]) < 11 or re.search(reserved, one["f"]), one)

    def test_a_refused_schema_is_reported_apart_from_the_documents(self) -> None:
        name = self.file("form.json", form(f={"type": ["string", "null"]}))
        made = self.text("generate", "answer", name)
        self.assertEqual((made.exit, made.out), (1, ""))
        self.assertIn("nullable", made.err)
        self.assertEqual(self.text("generate", "answer", name, "--tolerant").exit, 0)

    def test_wrong_usage_names_its_cause(self) -> None:
        link = self.file("url.json", {"mode": "url", "message": "", "url": "https://example.com/"})
        rows: list[tuple[list[str], str]] = [
            ([], "one of schema, answer, request and pair"),
            (["answers"], "did you mean 'answer'"),
            (["answer"], "SCHEMA"),
            (["answer", "absent.json"], "absent.json"),
            (["answer", link], "form mode"),
            (["schema", TICKET], "one too many"),
            (["schema", "--as", "content"], "only for answers"),
            (["schema", "--mode", "url"], "only for requests"),
            (["request", "--mode", "url", "--revision", "2025-06-18"], "no URL mode"),
            (["schema", "--only", "leap-secnd"], "did you mean 'leap-second'"),
            (["schema", "--skip", "null,"], "basis, trait or code"),
            (["schema", "--walk"], "only for answers"),
            (["schema", "--count", "0"], "from 1"),
            (["schema", "--start", "4294967295", "--count", "2"], "last index"),
        ]
        for arguments, words in rows:
            made = self.text("generate", *arguments)
            self.assertEqual((made.exit, made.out), (2, ""), arguments)
            self.assertIn(words, made.err)


if __name__ == "__main__":
    unittest.main()
