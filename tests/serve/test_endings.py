"""How a run of `mcp-elicit serve` on stdio ends, and the verdict that it then gives as text."""

from __future__ import annotations

import json
import os
import subprocess
import unittest

from host import FORMS, STATELESS, Host, Stdio, answer, careful, encode, stateless
from support import PROGRAM, Case, Json


def wrong(params: Json, label: Json) -> Json:
    return {**answer(params), "action": "maybe"}


class Endings(Case):
    def test_the_verdict_as_text_counts_what_happened(self) -> None:
        rows = [
            (careful, 0, "ok: 2 requests, 2 responses, 2 accepted forms, 0 errors, 0 warnings; 2 accepted, 0 declined"),
            (wrong, 1, "failed: 2 requests, 2 responses, 0 accepted forms, "),
        ]
        for handler, status, verdict in rows:
            with self.subTest(verdict):
                link = Stdio(self.folder, "--format", "text", "--only", "valid")
                self.addCleanup(link.close)
                Host(link, STATELESS, FORMS).run(handler, 2)
                link.process.communicate(timeout=60)
                self.assertEqual(link.process.returncode, status)
                self.assertIn(verdict, (self.folder / "report.jsonl").read_text().splitlines()[-1])

    def test_a_host_that_stops_reading_still_gets_its_verdict(self) -> None:
        unread, output = os.pipe()
        os.close(unread)
        self.addCleanup(os.close, output)
        call = {"id": 1, "method": "tools/call", "params": {"name": "ask", **stateless(FORMS)}}
        done = subprocess.run(
            [PROGRAM, "serve", "--format", "json"], input=encode(call) + b"\n",
            stdout=output, stderr=subprocess.PIPE, timeout=60, check=False,
        )
        self.assertEqual((done.returncode, json.loads(done.stderr.splitlines()[-1])["verdict"]), (1, "failed"))


if __name__ == "__main__":
    unittest.main()
