"""The table of pydantic fields in docs/reference/python.md, through `ctx.elicit` of both SDKs."""

import logging
import re
import unittest
from typing import Any

import fastmcp
import mcp_elicit
from installed import ROOT
from mcp.server import mcpserver as official
from scripted import Client

REVISION = "2025-11-25"
PRELUDE = """
from typing import Literal
from uuid import UUID
from pydantic import BaseModel, Field
"""


def servers(field: str) -> list[Any]:
    """Each has a tool that asks for a model with this field, and replies with what happened."""
    names: dict[str, Any] = {}
    exec(f"{PRELUDE}\nclass Row(BaseModel): x: {field}", names)
    first, second = official.MCPServer("test", log_level="CRITICAL"), fastmcp.FastMCP("test")

    async def reply(context: Any) -> str:
        try:
            result = await context.elicit("Which?", names["Row"])
        except TypeError:
            return "TypeError"
        return "accepted" if result.action == "accept" else "declined"

    @first.tool(name="ask")
    async def ask_first(context: official.Context) -> str:
        return await reply(context)

    @second.tool(name="ask")
    async def ask_second(context: fastmcp.Context) -> str:
        return await reply(context)

    return [first, second]


def sent(server: Any) -> Any:
    """The schema that an unguarded server sends, or the text of its refusal."""
    client = Client({"action": "decline"}, REVISION)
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
        self.assertGreater(len(rows()), 5)
        for field, *cells, change in rows():
            with self.subTest(field):
                measured = [[cell_of(sent(server)) for server in servers(each)] for each in (field, change)]
                self.assertEqual(measured, [cells, ["Valid", "Valid"]], change)

    def test_with_the_guard_a_changed_field_takes_valid_answers_and_no_others(self) -> None:
        logging.disable(logging.ERROR)  # FastMCP logs each refusal with its traceback
        self.addCleanup(logging.disable, logging.NOTSET)
        for change in sorted({row[-1] for row in rows()}):
            for server in servers(change):
                mcp_elicit.guard(server, deny_warnings=True)
                form = mcp_elicit.compile(sent(server))
                for answer in *form.generate(count=3), *form.generate(count=3, invalid=True):
                    with self.subTest(change, answer=answer.json):
                        reply = Client({"action": "accept", "content": answer.value}, REVISION).call(server)
                        self.assertEqual(reply == "accepted", answer.status == "ok", reply)
