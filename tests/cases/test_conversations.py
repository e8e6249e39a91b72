"""`watch` gives each case in conversations/ its verdict, and `judge` gives its transcript the same."""

import tempfile
import unittest

import case_files
from script import judge, play


class Conversations(unittest.TestCase):
    def test_each_gets_its_verdict_live_and_from_its_transcript(self) -> None:
        for case in case_files.conversations():
            with self.subTest(case["name"]), tempfile.NamedTemporaryFile("r") as record:
                flags, status = case_files.gate(case)
                live = play(case["lines"], *flags, "--record", record.name)
                codes = {finding.split(":")[2] for finding in live.findings}
                self.assertEqual(live.exit, status, live.err)
                self.assertTrue(codes or status == 0)
                self.assertLessEqual(set(case.get("codes", [])), codes)
                later = judge(record.read(), *flags)
                self.assertEqual((later.exit, later.findings), (status, live.findings))


if __name__ == "__main__":
    unittest.main()
