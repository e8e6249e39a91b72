#!/usr/bin/env python3
"""A wrong requestState costs the same instructions wherever it differs from the one that was issued."""
from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path

from conversations import count_instructions

ISSUED = "a" * 1001


def cost_of_guess(program: Path, wrong_at: int) -> int:
    retry = {"name": "ask", "requestState": f"{ISSUED[:wrong_at]}b{ISSUED[wrong_at + 1:]}"}
    with tempfile.NamedTemporaryFile("w") as asked:
        print(json.dumps({"resultType": "input_required", "requestState": ISSUED}), file=asked, flush=True)
        return count_instructions([str(program), "check", asked.name, "-"], ["elicit_read_input_responses"],
                                  json.dumps(retry), 1, "state-mismatch")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the command mcp-elicit")
    program = parser.parse_args().program
    costs = [cost_of_guess(program, wrong_at) for wrong_at in (0, len(ISSUED) // 2, len(ISSUED) - 1)]
    print(f"\nA state that is wrong at its start, middle and end costs {costs} instructions")
    if len(set(costs)) != 1 or costs[0] == 0:
        sys.exit("error: the cost of a wrong state tells where it is wrong")


if __name__ == "__main__":
    main()
