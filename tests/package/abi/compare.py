"""compare.py RELEASED PRESENT: runs abidiff on two files of abidw, and passes only additions.

A struct may gain members in its `reserved` words, and one that only the library allocates may gain
them at its end. abidiff calls both a change, so those members are first taken out of its input.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# Their headers tell callers to pass on the pointer, and never a copy.
MAY_GROW = {"elicit_rule", "elicit_request", "elicit_inputs", "elicit_json_reader"}


def structs(root: Element) -> list[Element]:
    return [struct for struct in root.iter("class-decl") if struct.find("data-member") is not None]


def offset(member: Element) -> int:
    return int(member.attrib["layout-offset-in-bits"])


def free_from(struct: Element) -> int | None:
    """The offset from which a later release may add members, if it may."""
    for member in struct.findall("data-member"):
        if member.find("var-decl[@name='reserved']") is not None:
            return offset(member)
    return int(struct.attrib["size-in-bits"]) if struct.get("name") in MAY_GROW else None


def drop_members(struct: Element, start: int) -> None:
    for member in struct.findall("data-member"):
        if offset(member) >= start:
            struct.remove(member)


def hide_additions(released: Element, present: Element) -> None:
    starts = {struct.get("name"): free_from(struct) for struct in structs(released)}
    for struct in structs(released) + structs(present):
        if (start := starts.get(struct.get("name"))) is not None:
            drop_members(struct, start)
            if struct.get("name") in MAY_GROW:
                struct.set("size-in-bits", str(start))


def main() -> int:
    trees = [ElementTree.parse(name) for name in sys.argv[1:3]]
    hide_additions(trees[0].getroot(), trees[1].getroot())
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "released.abi"), Path(folder, "present.abi")]
        for tree, path in zip(trees, paths, strict=True):
            tree.write(path)
        return subprocess.call(["abidiff", "--no-added-syms", "--no-default-suppression", *paths])


if __name__ == "__main__":
    sys.exit(main())
