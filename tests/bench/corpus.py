"""Reads a workload's folder, and writes the variants of it that the workers load."""
from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path

from messages import around_content, around_schema
from plan import WORKLOADS, BenchError, Scenario
from workloads import Json, compact


def const_as_enum(node: Json) -> Json:
    """RapidJSON reads draft 4, which has no `const`."""
    if isinstance(node.get("const"), str):
        node["enum"] = [node.pop("const")]
    return node


def flatten_options(node: Json) -> Json:
    """Titled options as one `enum`, which spares RapidJSON a validator for each."""
    for keyword in ("oneOf", "anyOf"):
        if isinstance(node.get(keyword), list):
            node["enum"] = [option["const"] for option in node.pop(keyword)]
    return node


def drop_format(node: Json) -> Json:
    if isinstance(node.get("format"), str):
        del node["format"]
    return node


DIALECTS: dict[str, Callable[[Json], Json]] = {
    "plain": lambda node: node,
    "enum": const_as_enum,
    "flat": flatten_options,
    "no-format": drop_format,
}


def sorted_by_name(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def method_last(document: Json) -> str:
    members: Json = json.loads(sorted_by_name(document))
    return compact(dict(sorted(members.items(), key=lambda member: member[0] == "method")))


def as_typescript(document: Json) -> str:
    """The TypeScript SDK writes `jsonrpc` and `id` last, and `mode` after the form."""
    def reordered(members: Json) -> Json:
        last = ["mode"] if "requestedSchema" in members else ["jsonrpc", "id"] * ("jsonrpc" in members)
        return dict(sorted(members.items(), key=lambda member: member[0] in last))

    return compact(json.loads(compact(document), object_hook=reordered))


SPELLINGS: dict[str, Callable[[Json], str]] = {
    "compact": compact,
    "spaced": json.dumps,
    "indented": lambda document: json.dumps(document, ensure_ascii=False, indent=2),
    "typescript": as_typescript,
    "sorted": sorted_by_name,
    "method-last": method_last,
}


def read_lines(path: Path) -> list[str]:
    lines = [line.decode() for line in path.read_bytes().splitlines() if line.strip()]
    if not lines:
        raise BenchError(f"{path} holds no document")
    return lines


class Workload:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.name = folder.name
        self.scratch = scratch
        self.schema = (folder / "schema.json").read_text(encoding="utf-8").strip()
        self.valid = read_lines(folder / "content.jsonl")
        self.invalid = read_lines(folder / "invalid.jsonl")

    def file(self, name: str, documents: Callable[[], list[str]]) -> Path:
        """A file of documents that each end in a NUL, written when it is first asked for."""
        path = self.scratch / f"{self.name}.{name}"
        if not path.exists():
            path.write_bytes("".join(document + "\0" for document in documents()).encode())
        return path

    def schema_file(self, scenario: Scenario, dialect: str = "plain") -> Path:
        schema = json.loads(self.schema, object_hook=DIALECTS[dialect])
        return self.file(f"{scenario.name}.{dialect}.schema", lambda: [
            SPELLINGS[scenario.spelling](around_schema(schema, scenario.mode))])

    def answers_file(self, scenario: Scenario, name: str, contents: list[str],
                     action: str = "accept") -> Path:
        def document(content: str) -> str:
            if scenario.mode in ("warm", "cold") and scenario.spelling == "compact":
                return content
            return SPELLINGS[scenario.spelling](
                around_content(json.loads(content), scenario.mode, action))
        return self.file(f"{scenario.name}.{name}", lambda: list(map(document, contents)))

    def answer_bytes(self) -> int:
        return sum(len(line.encode()) for line in self.valid) // len(self.valid)


def find_workloads(root: Path, names: list[str] | None, scratch: Path) -> list[Workload]:
    found = sorted(path.parent.name for path in root.glob("*/schema.json"))
    if not found:
        raise BenchError(f"{root} has no folder with a schema.json")
    for name in names or []:
        if name not in found:
            raise BenchError(f"{root} has no workload '{name}', only {', '.join(found)}")
    usual_first = [name for name in dict.fromkeys(WORKLOADS + found) if name in found]
    return [Workload(root / name, scratch) for name in names or usual_first]
