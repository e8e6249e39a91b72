"""Runs `mcp-elicit test`, and reads its report. SEEDS says on how many seeds faults are sought."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, Json, run

HERE = Path(__file__).resolve().parent
REVISIONS = OLDEST, STATEFUL, STATELESS = "2025-06-18", "2025-11-25", "2026-07-28"
SEEDS = range(int(os.environ.get("SEEDS", "1")))
DEPLOY_SERVER = str(
    Path(os.environ.get("DEPLOY_SERVER", ROOT / "build/release/docs/examples/example_server")).resolve()
)
BOOK = "--tool", "book", "--acted", "^Booked"


@dataclass(frozen=True)
class Report:
    exit: int
    json: Json
    err: str

    @property
    def findings(self) -> list[Json]:
        return list(self.json["findings"])

    @property
    def found(self) -> set[str]:
        """The errors, each as its code and its pointer or else its check."""
        errors = [finding for finding in self.findings if finding["severity"] == "error"]
        return {f"{finding['code']} {finding['pointer'] or finding['check']}" for finding in errors}

    @property
    def passed(self) -> set[str]:
        """The checks in which a case passed and none failed."""
        return {check["name"] for check in self.json["checks"] if check["passed"] and not check["failed"]}

    @property
    def not_judged(self) -> str:
        """All that was not judged, besides what the test's own flags left out."""
        return "\n".join(line for line in self.json["notJudged"] if "leaves out" not in line)

    @property
    def cannot_tell(self) -> str:
        return "\n".join(self.json["cannotTell"])

    @property
    def warned(self) -> set[str]:
        return {finding["code"] for finding in self.findings if finding["severity"] == "warning"}


def planted(revision: str, *faults: str) -> list[str]:
    return [sys.executable, "-SB", str(HERE / "planted_server.py"), revision, *faults]


def tested(server: list[str], *flags: str, stdin: bytes = b"") -> Report:
    """No person is slow, unless the flags say so."""
    outcome = run("test", "--format", "json", "--wait", "0", *flags, "--", *server, stdin=stdin)
    assert outcome.out and outcome.exit in (0, 1, 2), outcome.err
    return Report(outcome.exit, json.loads(outcome.out), outcome.err)


def tested_at(url: str, *flags: str) -> Report:
    outcome = run("test", "--format", "json", "--wait", "0", "--count", "20", "--url", url, *flags)
    return Report(outcome.exit, json.loads(outcome.out), outcome.err)


@contextlib.contextmanager
def listening(*command: str, **environment: str) -> Iterator[str]:
    """Runs a server that prints its URL."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env={**os.environ, **environment}
    ) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def replayed(finding: Json) -> Report:
    command = finding["replay"].replace(" test --", " test --format json --", 1)
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True, timeout=120, check=False)
    return Report(done.returncode, json.loads(done.stdout), done.stderr)
