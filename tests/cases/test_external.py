"""`lint` and `check` give the cases that are kept outside the repository their verdicts."""

import unittest

import case_files
from test_documents import DocumentCase


@unittest.skipUnless(case_files.EXTERNAL.is_dir(), case_files.NO_EXTERNAL)
class External(DocumentCase):
    def test_each_gets_its_verdict(self) -> None:
        self.assert_verdicts(case_files.external_documents())


if __name__ == "__main__":
    unittest.main()
