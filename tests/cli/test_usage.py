"""The command line and the exit status."""

import os
import socket
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from support import PROGRAM, Case, form

TEXT = {"type": "string"}


class Usage(Case):
    def test_an_error_is_one_write_that_no_other_writer_can_cut(self) -> None:
        ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        with ours, theirs:
            subprocess.run([PROGRAM, "lint", "no-such-file"], stderr=theirs.fileno(), check=False)
            self.assertRegex(ours.recv(4096), rb"\Amcp-elicit: .*no-such-file.*\n\Z")

    def test_wrong_usage_exits_with_2_and_names_the_cause(self) -> None:
        schema = self.file("s", form())
        rows: list[tuple[list[str], str]] = [
            ([], "Usage:"),
            (["lnit"], "did you mean 'lint'"),
            (["lint"], "needs a FILE"),
            (["lint", "--tolerent", schema], "did you mean '--tolerant'"),
            (["lint", "--tolerant=yes", schema], "takes no value"),
            (["lint", "--tol", schema], "unknown flag '--tol'; did you mean '--tolerant'"),
            (["lint", "--form=json", schema], "unknown flag '--form'; did you mean '--format'"),
            (["lint", "-tolerant", schema], "unknown flag '-tolerant'; did you mean '--tolerant'"),
            (["lint", "-hx", schema], "unknown flag '-hx'"),
            (["lint", "--=", schema], "unknown flag"),
            (["fix", "--tolerant", schema], "unknown flag '--tolerant'"),
            (["lint", "--format=", schema], "not ''"),
            (["lint", "--format", "--", schema], "not '--'"),
            (["watch", "true"], "after '--'"),
            (["watch", "true", "--", "true"], "after '--'"),
            (["watch", "--"], "after '--'"),
            (["lint", schema, "--format"], "needs a value"),
            (["lint", "--format=xml", schema], "takes text or json"),
            (["lint", "--revision", "2024-11-05", schema], "2025-06-18, 2025-11-25 or 2026-07-28"),
            (["lint", "--allow", "nested-field", schema], "only warnings"),
            (["lint", "--allow", "root-anotation", schema], "did you mean 'root-annotation'"),
            (["lint", "missing.json"], "No such file"),
            (["lint", "."], "Is a directory"),
            (["check", schema], "ANSWER"),
            (["check", "-", "-"], "only once"),
            (["check", "missing.json", schema], "No such file"),
            (["lint", "--client", "-", "-"], "not standard input"),
            (["fix", self.file("request", {"requestedSchema": form()})], "requestedSchema alone"),
            (["fix", schema, schema], "one too many"),
            (["explain", "zzzzzzzz"], "lists them"),
        ]
        for arguments, cause in rows:
            with self.subTest(arguments):
                outcome = self.text(*arguments)
                self.assertEqual((outcome.exit, outcome.out), (2, ""))
                self.assertIn(cause, outcome.err)

    def test_a_flag_may_follow_a_file_even_under_posixly_correct(self) -> None:
        titled = self.file("titled", {**form(), "title": "T"})
        with mock.patch.dict(os.environ, POSIXLY_CORRECT="1"):
            self.assertEqual(self.text("lint", titled, "--deny-warnings").exit, 1)

    def test_the_words_after_the_separator_go_to_the_server_unchanged(self) -> None:
        words = ["--help", "--format=x", "--", "-", "-h"]
        outcome = self.text("watch", "--format=json", "--", "printf", "%s ", *words)
        self.assertEqual((outcome.exit, outcome.out.split()), (0, words))

    def test_help_and_version_go_to_standard_output(self) -> None:
        self.assertRegex(self.text("--version").out, r"^mcp-elicit \d+\.\d+\.\d+\n$")
        for command in ("lint", "check", "fix", "ask", "explain"):
            self.assertIn(f"\n  {command} ", self.text("--help").out)
            outcome = self.text(command, "--help")
            self.assertEqual(outcome, self.text("help", command))
            self.assertIn(f"Usage: mcp-elicit {command}", outcome.out)

    def test_the_exit_status_follows_the_flags(self) -> None:
        titled = self.file("titled", {**form(), "title": "T"})
        nullable = self.file("nullable", form(f={"type": ["string", "null"]}))
        multiple = self.file("m", form(f={"type": "array", "items": {**TEXT, "enum": ["a"]}}))
        plain = self.file("plain", form(f=TEXT))
        foreign = self.file("foreign", form(f={**TEXT, "pattern": "(?i)a"}))
        extra, null = self.file("extra", {"g": 1}), self.file("null", {"f": None})
        rows = [
            (["lint", titled], 0),
            (["lint", titled, "--deny-warnings"], 1),
            (["lint", "--deny-warnings", "--allow", "root-annotation", titled], 0),
            (["lint", nullable], 1),
            (["lint", "--allow", "nullable", nullable], 1),
            (["lint", "--tolerant", nullable], 0),
            (["lint", multiple], 0),
            (["lint", "--revision=2025-06-18", multiple], 1),
            (["lint", "--", self.file("--closed", form())], 0),
            (["check", plain, extra], 0),
            (["check", "--closed", plain, extra], 1),
            (["check", plain, null], 1),
            (["check", "--null-is-absent", plain, null], 0),
            (["check", foreign, self.file("a", {"f": "a"})], 1),
            (["check", "--deny-warnings", titled, self.file("empty", {})], 0),
        ]
        for arguments, expected in rows:
            with self.subTest(arguments):
                self.assertEqual(self.text(*arguments).exit, expected)

    def test_an_unreadable_file_does_not_stop_the_others(self) -> None:
        outcome = self.json("lint", self.file("bad", "[]"), "missing", self.file("good", form()))
        self.assertEqual((outcome.exit, outcome.statuses), (2, ["bad-schema", "ok"]))

    def test_check_reports_a_schema_that_fails_and_no_answer(self) -> None:
        outcome = self.json("check", self.file("s", form(f={"type": "object"})), self.file("a", {}))
        self.assertEqual([(r["file"], r["status"]) for r in outcome.lines], [("s", "bad-schema")])

    def test_allow_sees_past_a_full_report(self) -> None:
        schema = self.file("s", form(f={"type": "array", "items": {**TEXT, "enum": ["a"]}}))
        unknown = {f"g{i}": 1 for i in range(3000)}
        flags = ("--deny-warnings", "--allow", "unknown-field", schema)
        self.assertEqual(self.json("check", *flags, self.file("a", unknown)).exit, 0)
        outcome = self.json("check", *flags, self.file("b", {**unknown, "f": ["a", "a"]}))
        self.assertEqual((outcome.exit, outcome.codes), (1, ["duplicate-choice"]))

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_report_that_cannot_be_written_is_trouble(self) -> None:
        command = [PROGRAM, "lint", self.file("s", form())]
        with open("/dev/full", "wb") as full:
            done = subprocess.run(command, cwd=self.folder, stdout=full, stderr=subprocess.PIPE, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"cannot write", done.stderr)


if __name__ == "__main__":
    unittest.main()
