"""The types of the packages spell the kinds, formats, revisions and reasons that the library's tables have."""

import re
import unittest

from support import ROOT

DECLARATIONS = ["src/bindings/js/lib/types.d.ts", "src/bindings/python/mcp_elicit/_fields.py"]


def read(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


class Declarations(unittest.TestCase):
    def test_a_field_may_have_each_kind_and_each_format(self) -> None:
        for member, table in [("kind", "kinds.def"), ("format", "formats.def")]:
            names = re.findall(r'^[A-Z]+\(\w+, +"([^"]+)"', read(f"src/report/{table}"), re.MULTILINE)
            self.assertTrue(names)
            for path in DECLARATIONS:
                with self.subTest(member=member, path=path):
                    [line] = re.findall(rf'^ +{member}\??: .*".*', read(path), re.MULTILINE)
                    self.assertEqual(re.findall(r'"([^"]+)"', line), names)

    def test_the_type_of_a_revision_has_each_date(self) -> None:
        dates = re.findall(r'ELICIT_REVISION_\w+, "([^"]+)"', read("src/base/revision_table.h"))
        self.assertTrue(dates)
        for path in ["src/bindings/js/lib/types.d.ts", "src/bindings/python/mcp_elicit/_form.py"]:
            with self.subTest(path=path):
                [line] = re.findall(r"^(?:export type )?Revision\b.*", read(path), re.MULTILINE)
                self.assertEqual(re.findall(r'"([^"]+)"', line), dates)

    def test_the_type_of_a_reason_has_each_name(self) -> None:
        enumerators = re.findall(r"ELICIT_REASON_(\w+) = [1-9]", read("include/elicit/elicit.h"))
        names = [enumerator.lower().replace("_", "-") for enumerator in enumerators]
        self.assertIn("too-long", names)
        for path, pattern in [
            ("src/bindings/reason.c", r"switch \(reason\)[^}]*"),
            ("src/bindings/js/lib/types.d.ts", r"type Reason =[^;]*"),
            ("src/bindings/python/mcp_elicit/_verdicts.py", r"Reason: TypeAlias =[^]]*"),
        ]:
            with self.subTest(path=path):
                [declaration] = re.findall(pattern, read(path))
                self.assertEqual(re.findall(r'"([^"]+)"', declaration), names)


if __name__ == "__main__":
    unittest.main()
