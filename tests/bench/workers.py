"""The processes that run the contestants.

A worker reads one request a line, its fields separated by tabs, and replies `ok` or `error`, a tab
and the rest. MODE is a plan.Mode.
SCHEMA and ANSWERS are files of documents that each end in a NUL.

    time SETUP MODE SCHEMA ANSWERS VERDICT SECONDS   nanoseconds an answer in the best pass; an
                                                     error unless every verdict is VERDICT, 0 or 1
    verdicts SETUP MODE SCHEMA ANSWERS               a 0 or a 1 for each answer
    arena SETUP MODE SCHEMA ANSWERS                  bytes kept, and at the peak (native only)
    versions                                         those of the peers (native only)
"""
from __future__ import annotations

import json
import shutil
import subprocess
import sys
from pathlib import Path

from plan import BenchError

PEERS = Path(__file__).resolve().parent / "peers"


class Worker:
    def __init__(self, *command: str | Path) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, *fields: object) -> str:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write("\t".join(map(str, fields)).encode() + b"\n")
        self.process.stdin.flush()
        line = self.process.stdout.readline().decode(errors="replace")
        status, _, reply = line.rstrip("\n").partition("\t")
        if status != "ok":
            request = " ".join(each.name if isinstance(each, Path) else str(each) for each in fields)
            raise BenchError(f"{request}: {reply or 'the worker stopped'}")
        return reply

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


class Workers:
    """One process for the native contestants, and one for each JavaScript setup, so that what V8
    learns from one does not slow another."""

    def __init__(self, build: Path) -> None:
        self.build = build
        self.native = Worker(build / "elicit-bench-worker")
        self.scripts: dict[str, Worker] = {}

    def get(self, setup: str, native: bool) -> Worker:
        if native:
            return self.native
        if setup not in self.scripts:
            self.scripts[setup] = Worker("node", PEERS / "worker.mjs", self.build / "peers")
        return self.scripts[setup]

    def close(self) -> None:
        for worker in [self.native, *self.scripts.values()]:
            worker.close()


def node_version() -> str | None:
    """Node's version, if it is 20 or later and has npm."""
    if not (shutil.which("node") and shutil.which("npm")):
        return None
    version = subprocess.check_output(["node", "--version"], text=True).strip().lstrip("v")
    return version if int(version.split(".")[0]) >= 20 else None


def peer_versions() -> str:
    packages = json.loads((PEERS / "package.json").read_bytes())["dependencies"]
    return ", ".join(f"{name} {version}" for name, version in packages.items())


def install_peers(build: Path) -> None:
    folder, lock = build / "peers", (PEERS / "package-lock.json").read_bytes()
    installed = folder / "installed-lock.json"
    if installed.exists() and installed.read_bytes() == lock:
        return
    print(f"Installing the JavaScript peers into {folder}", file=sys.stderr)
    folder.mkdir(exist_ok=True)
    for name in ("package.json", "package-lock.json"):
        shutil.copy(PEERS / name, folder)
    if subprocess.call(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder,
                       stdout=sys.stderr) != 0:
        raise BenchError("npm could not install the JavaScript peers; --native runs without them")
    installed.write_bytes(lock)
