"""A build without HTTP says so when it is asked for it."""

from __future__ import annotations

import subprocess
import unittest

from script import PROGRAM


class Absent(unittest.TestCase):
    def test_each_command_says_so(self) -> None:
        url = ["--url", "http://127.0.0.1:0/mcp"]
        for words in [["watch", "--listen", "0", *url], ["test", "--tool", "t", *url], ["serve", "--listen", "0"]]:
            with self.subTest(words):
                done = subprocess.run([PROGRAM, *words], capture_output=True, encoding="utf-8", check=False)
                self.assertEqual(done.returncode, 2)
                self.assertIn("this build has no HTTP", done.stderr)


if __name__ == "__main__":
    unittest.main()
