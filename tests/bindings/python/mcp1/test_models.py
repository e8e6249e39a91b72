"""The table of pydantic fields in docs/reference/python.md, through `ctx.elicit` of both SDKs."""

import json
import logging
import re
import subprocess
import sys
import unittest
from typing import Any

import fastmcp
import mcp.server.fastmcp as official
import mcp_elicit
from installed import ROOT
from scripted import Client

PRELUDE = """
from datetime import date
from enum import Enum
from typing import Literal
from uuid import UUID
from pydantic import BaseModel, Field
Env = Enum("Env", {"a": "a", "b": "b"}, type=str)
"""


def servers(field: str) -> list[Any]:
    """Each has a tool that asks for a model with this field, and replies with what happened."""
    names: dict[str, Any] = {}
    exec(f"{PRELUDE}\nclass Row(BaseModel): x: {field}", names)
    first, second = official.FastMCP("test", log_level="CRITICAL"), fastmcp.FastMCP("test")

    async def reply(context: Any) -> str:
        try:
            result = await context.elicit("Which?", names["Row"])
        except TypeError:
            return "TypeError"
        return "accepted" if result.action == "accept" else "declined"

    @first.tool(name="ask")
    async def ask_first(context: official.Context) -> str:  # type: ignore[type-arg]
        return await reply(context)

    @second.tool(name="ask")
    async def ask_second(context: fastmcp.Context) -> str:
        return await reply(context)

    return [first._mcp_server, second._mcp_server]


def sent(server: Any) -> Any:
    """The schema that an unguarded server sends, or the text of its refusal."""
    client = Client({"action": "decline"})
    reply = client.call(server)
    return client.asked[0]["requestedSchema"] if client.asked else reply


def cell_of(schema: Any) -> str:
    if isinstance(schema, str):
        return schema
    codes = {found.code for found in mcp_elicit.lint(schema).diagnostics} - {"root-annotation"}
    return ", ".join(sorted(codes)) or "Valid"


def rows() -> list[list[str]]:
    page = (ROOT / "docs/reference/python.md").read_text()
    section = page.partition("\n## pydantic models\n")[2].partition("\n## ")[0]
    lines = [line[2:-2] for line in section.splitlines() if line.startswith("| `")]
    return [[cell.replace("`", "").replace(r"\|", "|") for cell in re.split(r" \| ", line)] for line in lines]


class Models(unittest.TestCase):
    def test_each_row_says_what_the_sdks_send_and_its_change_mends_the_field(self) -> None:
        """In a new process, since the guard cannot be taken off."""
        measured = json.loads(subprocess.check_output([sys.executable, "-BWignore", __file__]))
        self.assertGreater(len(measured), 5)
        for (field, *cells, change), (before, after) in zip(rows(), measured, strict=True):
            with self.subTest(field):
                self.assertEqual((before, after), (cells, ["Valid", "Valid"]), change)

    def test_with_the_guard_a_changed_field_takes_valid_answers_and_no_others(self) -> None:
        mcp_elicit.guard(deny_warnings=True)
        logging.disable(logging.ERROR)  # FastMCP logs each refusal with its traceback
        self.addCleanup(logging.disable, logging.NOTSET)
        for change in sorted({row[-1] for row in rows()}):
            for server in servers(change):
                form = mcp_elicit.compile(sent(server))
                for answer in *form.generate(count=3), *form.generate(count=3, invalid=True):
                    with self.subTest(change, answer=answer.json):
                        reply = Client({"action": "accept", "content": answer.value}).call(server)
                        self.assertEqual(reply == "accepted", answer.status == "ok", reply)


if __name__ == "__main__":
    print(json.dumps([[[cell_of(sent(s)) for s in servers(field)] for field in (row[0], row[-1])] for row in rows()]))
