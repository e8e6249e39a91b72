"""Answers to the schemas of the conformance cases, which no generator of ours has made."""

import unittest

import case_files
from labels import LabelCase
from support import Outcome


def usable_forms(cases: list[case_files.DataCase]) -> list[tuple[str, tuple[str, ...]]]:
    """Each schema that compiles, once, with its options. `generate` has no flags for warnings."""
    return sorted(
        {
            (case["schema"], tuple(case.get("flags", ())))
            for case in cases
            if "schema" in case and case["status"] in ("ok", "invalid", "unchecked")
            and not {"--portable", "--allow"} & set(case.get("flags", ()))
        }
    )


class Cases(LabelCase):
    def test_the_forms_of_the_projects_cases(self) -> None:
        self.assert_answers_keep_their_labels(case_files.documents())

    @unittest.skipUnless(case_files.EXTERNAL.is_dir(), case_files.NO_EXTERNAL)
    def test_the_forms_of_the_external_cases(self) -> None:
        self.assert_answers_keep_their_labels(case_files.external_documents())

    def assert_answers_keep_their_labels(self, cases: list[case_files.DataCase]) -> None:
        forms = usable_forms(cases)
        self.assertGreater(len(forms), 50)
        for schema, flags in forms:
            with self.subTest(schema):
                options = ("--as", "content", *flags, self.file("form.json", schema))
                command = ("generate", "answer", "--labels", "--count", "30", *options)
                valid, invalid = self.text(*command), self.text(*command, "--invalid")
                self.assertEqual((valid.exit, invalid.exit), (0, 0), valid.err + invalid.err)
                self.assert_labels_hold(Outcome(0, valid.out + invalid.out, ""), "check", *options)


if __name__ == "__main__":
    unittest.main()
