"""Tests of conversations that `mcp-elicit judge` is given."""

from __future__ import annotations

import unittest

from script import Outcome, Turn, judge, transcript
from turns import answer, ask, form, hello


def judged(turns: list[Turn], *options: str) -> Outcome:
    """Another conversation has a valid elicitation, so these need none. They may stop before a call's reply."""
    valid = transcript([*hello(), ask(1, form()), answer(1, 8)], "valid")
    return judge(valid + transcript(turns), "--allow", "no-reply", *options)


class Case(unittest.TestCase):
    def finds(self, turns: list[Turn], *findings: str, status: int | None = None) -> Outcome:
        """Unless `status` says otherwise, the conversation must fail if it has findings, and pass if it has none."""
        outcome = judged(turns)
        self.assertEqual(outcome.findings, list(findings), outcome.err)
        self.assertEqual(outcome.exit, int(bool(findings)) if status is None else status, outcome.err)
        return outcome
