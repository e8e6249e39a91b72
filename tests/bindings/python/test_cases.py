"""The documents of tests/cases, as text and as native values."""

import json
import re
import unittest
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import case_files
import mcp_elicit


class NotNative(Exception):
    """No Python value has this text's meaning."""


def text_of(case: dict[str, Any], key: str) -> str | bytes | None:
    return bytes.fromhex(case[f"{key}_hex"]) if f"{key}_hex" in case else case.get(key)


def native(text: str | bytes) -> object:
    try:
        value = json.loads(text, parse_float=Decimal, parse_int=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        raise NotNative from None
    if isinstance(value, str):  # It would be taken for text
        raise NotNative
    return value


def options_of(flags: list[str]) -> dict[str, Any]:
    """--allow only hides a warning from the command's output."""
    words = iter(flags)
    options = {word[2:].replace("-", "_"): next(words) if word in ("--revision", "--allow") else True for word in words}
    options.pop("allow", None)
    return options


def verdict_of(case: dict[str, Any], convert: Callable[[str | bytes], object]) -> mcp_elicit.Verdict:
    options = options_of(case.get("flags", []))
    schema, content, result = (text_of(case, key) for key in ("schema", "content", "result"))
    assert schema is not None
    if content is None and result is None:
        return mcp_elicit.lint(convert(schema), **options)
    try:
        form = mcp_elicit.compile(convert(schema), **options)
    except mcp_elicit.SchemaError as error:
        return mcp_elicit.Verdict(error.status, error.diagnostics, error.omitted)
    if content is not None:
        return form.validate(native(content)) if convert is native else form.validate_json(content)
    assert result is not None
    return form.validate_result(native(result)) if convert is native else form.validate_result_json(result)


class Cases(unittest.TestCase):
    def run_cases(self, cases: list[case_files.DataCase], convert: Callable[[str | bytes], object]) -> None:
        count = 0
        for case in cases:
            if text_of(case, "request") is not None or (convert is native and case["status"] == "bad-json"):
                continue
            try:
                verdict = verdict_of(case, convert)
            except NotNative:
                continue
            count += 1
            with self.subTest(case["name"]):
                flags = case.get("flags", [])
                codes = {found.code for found in verdict.diagnostics if found.code not in flags}
                self.assertEqual(verdict.status, case["status"])
                self.assertLessEqual(set(case.get("codes", [])), codes)
                self.assertFalse(case.get("clean") and codes, codes)
                said = " ".join(found.message for found in verdict.diagnostics)
                self.assertTrue(re.search(case.get("says", ""), said, re.IGNORECASE), said)
        print(f"\n{self.id()}: {count} of {len(cases)} cases can be expressed")
        self.assertGreater(count, len(cases) / 2)

    def test_the_projects_cases(self) -> None:
        self.run_cases(case_files.documents(), lambda text: text)
        self.run_cases(case_files.documents(), native)

    @unittest.skipUnless(case_files.EXTERNAL.is_dir(), case_files.NO_EXTERNAL)
    def test_the_external_cases(self) -> None:
        self.run_cases(case_files.external_documents(), lambda text: text)
        self.run_cases(case_files.external_documents(), native)
