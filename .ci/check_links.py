"""check_links.py FILE...: each link among these files leads to one of them, and to its heading.

In a Markdown page, that is each relative link outside code. In any other file, it is each path of a
page in docs. Each page in docs must also be listed in the index.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

INDEX = Path("docs/README.md")
FENCE = re.compile(r"^ *```.*?^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?\)")
MENTION = re.compile(r"(?<![\w/])docs/[\w/-]+\.md")


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the headings of a page."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(file: Path) -> Iterator[tuple[Path, str]]:
    if file.suffix != ".md":
        yield from ((Path(path), "") for path in MENTION.findall(file.read_text("latin-1")))
        return
    for path, anchor in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(file))):
        yield Path(os.path.normpath(file.parent / path)) if path else file, anchor


def faults(files: list[Path]) -> Iterator[str]:
    known = {*files, *(folder for file in files for folder in file.parents)}
    for file in files:
        for target, anchor in links(file):
            if target not in known:
                yield f"{file}: there is no {target}"
            elif anchor and anchor not in anchors(target):
                yield f"{file}: {target} has no heading #{anchor}"
    listed = {INDEX, *(target for target, _ in links(INDEX))}
    for page in files:
        if page.suffix == ".md" and INDEX.parent in page.parents and page not in listed:
            yield f"{INDEX} does not list {page}"


if __name__ == "__main__":
    sys.exit("\n".join(faults([Path(name) for name in sys.argv[1:]])) or None)
