"""The processor and the build that a figure belongs to."""
from __future__ import annotations

import os
import platform
import re
from pathlib import Path
from typing import NamedTuple

from plan import BenchError

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_BUILD = ROOT / "build" / "bench"


class Toolchain(NamedTuple):
    compiler: str
    version: str
    flags: str


def toolchain(build: Path) -> Toolchain:
    record = build / "toolchain.txt"
    if not record.exists():
        raise BenchError(f"{build} has no build of the benchmark; run `make bench-build`")
    compiler, version, flags = record.read_text().splitlines()
    return Toolchain({"GNU": "gcc"}.get(compiler, compiler.lower()), version, flags)


def cpu_info(key: str) -> str:
    path = Path("/proc/cpuinfo")
    found = path.exists() and re.search(rf"^{key}\s*: (.*)$", path.read_text(), re.MULTILINE)
    return found[1] if found else ""


def has_cpu_flag(flag: str) -> bool:
    return flag in cpu_info("flags").split()


def processor() -> str:
    traits = [platform.machine()]
    if family := cpu_info("cpu family"):
        traits.append(f"family {family}, model {cpu_info('model')}")
    if has_cpu_flag("sse2"):
        traits.append("AVX2" if has_cpu_flag("avx2") else "no AVX2")
    if has_cpu_flag("hypervisor"):
        traits.append("a virtual machine")
    return f"{cpu_info('model name') or 'Unnamed processor'} ({'; '.join(traits)})"


def pin(cpu: int | None) -> bool:
    """Keeps this process, and those that it starts, on one processor, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        return False
    allowed = os.sched_getaffinity(0)
    if cpu is not None and cpu not in allowed:
        raise BenchError(f"processor {cpu} is not one of {sorted(allowed)}")
    os.sched_setaffinity(0, {max(allowed) if cpu is None else cpu})
    return True
