"""Recording conversations, and judging them later."""

from __future__ import annotations

import json
import random
import stat
import subprocess
import tempfile
import unittest
from pathlib import Path

from script import PROGRAM, WATCH, Turn, judge, play, transcript
from turns import answer, ask, call, form, hello

SAMPLE = Path(__file__).parent / "data/transcript-1.jsonl"
GOOD = [*hello(), ask(1, form()), answer(1, 8)]
BAD = [*hello(), ask(1, form()), answer(1, 9)]
PROBE = [call(1, "server/discover")]


class Recording(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.record = Path(folder.name, "runs.jsonl")
        self.report = Path(folder.name, "report")

    def run_suite(self, runs: list[list[Turn]], *options: str) -> int:
        for turns in runs:
            play(turns, "--record", str(self.record), "--report", str(self.report), *options)
        return judge(self.record.read_text(encoding="utf-8")).exit

    def test_a_suite_is_judged_on_all_its_runs(self) -> None:
        self.assertEqual(self.run_suite([PROBE], "--append"), 1)
        self.assertEqual(self.run_suite([GOOD, PROBE], "--append"), 0)
        self.assertEqual(self.report.read_text(), "")
        self.assertEqual(self.run_suite([BAD, GOOD, PROBE], "--append"), 1)
        self.assertIn("maximum", self.report.read_text())
        self.assertEqual(self.run_suite([GOOD]), 0)
        self.assertEqual(self.report.read_text(), "")

    def test_only_its_owner_can_read_it(self) -> None:
        for _ in "new", "there before":
            self.run_suite([GOOD])
            self.assertEqual(stat.S_IMODE(self.record.stat().st_mode), 0o600)
            self.record.chmod(0o644)

    def test_it_cannot_be_the_report(self) -> None:
        command = [*WATCH, "--report", str(self.record), "--record", str(self.record), "--", "true"]
        done = subprocess.run(command, input=b"", capture_output=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"cannot be both", done.stderr)

    def test_a_command_that_cannot_run_changes_no_file_and_makes_none(self) -> None:
        kept, new, bad = str(self.record), str(self.report), str(self.report / "no")
        self.record.write_text("kept")
        self.record.chmod(0o644)
        rows = [
            ["watch", "--record", kept, "--report", new, "--", bad],
            ["watch", "--report", kept, "--record", bad, "--", "true"],
            ["watch", "--report", kept, "--record", kept, "--", "true"],
            ["serve", "--record", kept, "--report", new, "--log", bad],
        ]
        for words in rows:
            with self.subTest(words):
                done = subprocess.run([PROGRAM, *words], input=b"", capture_output=True, check=False)
                self.assertEqual((done.returncode, self.record.read_text(), self.report.exists()), (2, "kept", False))
                self.assertEqual(stat.S_IMODE(self.record.stat().st_mode), 0o644)

    def test_every_byte_is_kept(self) -> None:
        noise = random.Random(1).randbytes(3000).replace(b"\n", b"")
        hidden = "".join(map(chr, [*range(10), *range(11, 0x2100), 0xFEFF, 0xFFFD, 0xE0041])).encode()
        lines = [noise, hidden, b"x" + "€".encode() * 400_000]
        command = [*WATCH, "--record", str(self.record), "--", "sh", "-c", "cat >/dev/null"]
        subprocess.run(command, input=b"\n".join(lines), capture_output=True, check=True)
        pieces = [json.loads(line) for line in self.record.read_bytes().split(b"\n")[1:-2]]
        self.assertEqual(["text" in piece for piece in pieces], [False, True, True, True])
        kept = [b""] * len(lines)
        for piece in pieces:
            kept[piece["line"] - 1] += piece["text"].encode() if "text" in piece else bytes.fromhex(piece["hex"])
        self.assertTrue(kept == lines)


class Judging(unittest.TestCase):
    def test_a_transcript_of_version_1_still_opens(self) -> None:
        command = [PROGRAM, "judge", "--format", "json", SAMPLE.name]
        done = subprocess.run(command, cwd=SAMPLE.parent, capture_output=True, check=False)
        found = [
            f"{report['conversation']} {report['file']}:{each['line']} {each['code']}"
            for report in map(json.loads, done.stdout.splitlines())
            for each in report["diagnostics"]
        ]
        expected = [
            "transcript-1.jsonl:1 client:2 maximum",
            "transcript-1.jsonl:1 server:3 json-encoding",
            "transcript-1.jsonl:3 server:3 not-checked",
            "transcript-1.jsonl:3 server:2 unanswered",
        ]
        self.assertEqual((done.returncode, found), (1, expected))

    def test_a_pass_says_what_it_checked(self) -> None:
        counts = "1 accepted, 0 declined, 0 cancelled, 0 withdrawn, 0 left open"
        self.assertEqual(judge(transcript(GOOD), "--format", "text").err, f"ok: 1 elicitation, 0 warnings; {counts}\n")

    def test_it_reads_a_file_as_an_editor_saves_it(self) -> None:
        saved = "\ufeff" + transcript(BAD).replace("\n", "\r\n\r\n")
        self.assertEqual(judge(saved).findings, ["client:2:maximum"])

    def test_past_16384_open_conversations_the_one_that_rested_longest_ends(self) -> None:
        start, *rest = transcript(GOOD, "first").splitlines(keepends=True)
        others = "".join(transcript([], str(number)) for number in range(16384))
        outcome = judge(transcript(BAD, "first") + others)
        self.assertEqual((outcome.exit, outcome.findings), (1, ["client:2:maximum"]))
        outcome = judge(start + others + "".join(rest))
        self.assertEqual(outcome.exit, 2)
        self.assertIn("at most 16,384 can be open", outcome.err)

    def test_what_is_no_transcript_is_named(self) -> None:
        good = transcript(GOOD)
        cases = [
            ("", "holds no document"),
            (GOOD[0][1], "<stdin>:1: cannot read this as a transcript: the line is of no conversation"),
            (good[:-9], ":5: cannot read this as a transcript: the line is not a JSON object"),
            (good.replace('"transcript": 1', '"transcript": 2'), "only version 1"),
            (good + good, "open already"),
            (good.replace('"client"', '"host"'), '"from"'),
            (good.replace('"line": 1', '"line": -1'), '"line"'),
            (good.replace('"text"', '"hex"'), '"hex"'),
            (good[:-2] + ', "more": true}', "ends inside a message"),
        ]
        for text, cause in cases:
            with self.subTest(cause):
                outcome = judge(text)
                self.assertEqual(outcome.exit, 2)
                self.assertIn(cause, outcome.err)


if __name__ == "__main__":
    unittest.main()
