"""The headers say which release brought each function."""

from __future__ import annotations

import re
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = HERE.parents[1] / "include/elicit"
DECLARATION = re.compile(r"^(/\*(?:(?!\*/).)*\*/\n)?ELICIT_API [^;(]*?(elicit_\w+)[(;]", re.MULTILINE | re.DOTALL)
SINCE = re.compile(r"\* Since (\d+\.\d+\.\d+)\.")


def present_release() -> str:
    header = (HEADERS / "elicit.h").read_text(encoding="utf-8")
    return ".".join(re.findall(r"#define ELICIT_VERSION_\w+ (\d+)", header))


def first_releases() -> dict[str, str]:
    """For each function in a recorded release, the first such release."""
    releases = sorted((HERE / "abi").glob("*.*.*"), key=lambda folder: list(map(int, folder.name.split("."))))
    return {name: release.name for release in reversed(releases) for record in release.glob("*.abi")
            for name in re.findall(r"elf-symbol name='(\w+)'", record.read_text(encoding="utf-8"))}


class Since(unittest.TestCase):
    def test_each_function_is_marked_with_its_first_release(self) -> None:
        marked: dict[str, str] = {}
        for path in HEADERS.glob("*.h"):
            text = path.read_text(encoding="utf-8")
            of_header = SINCE.findall(text[:text.index("*/")]) or ["1.0.0"]
            marked |= {name: (SINCE.findall(comment) or of_header)[0] for comment, name in DECLARATION.findall(text)}
        first = first_releases()
        self.assertLessEqual(first.keys(), marked.keys())
        self.assertEqual(marked, {name: first.get(name, present_release()) for name in marked})


if __name__ == "__main__":
    unittest.main()
