"""The forms whose emitted readers are measured as firmware, and a program that runs each."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
STACK_BUDGET = 1023


class EmittedForm(NamedTuple):
    name: str  # That of one of the benchmark's workloads
    label: str
    flash_budget: int
    content: dict[str, object]  # A valid answer
    values: str  # C that tests the struct `out` for that answer


FORMS = [
    EmittedForm("confirm", "The emitted reader of `confirm`", 12 * 1024,
                {"purchased": True, "travel_tier": "sleeper"},
                "out.purchased && out.travel_tier == CONFIRM_TRAVEL_TIER_SLEEPER"),
    EmittedForm("contact", "The emitted reader of `contact`", 16 * 1024,
                {"rider": "Zoë", "mail": "z@[IPv6:::1]", "valid_from": "2032-02-29", "bags": 1e2,
                 "reminder_channel": "letter"},
                "out.rider.len == 4 && out.has_bags && out.bags == 100 && !out.has_carrier && "
                "out.reminder_channel == CONTACT_REMINDER_CHANNEL_LETTER"),
]

# The exit status is the number of the first check that fails.
PROGRAM = """#include "{name}.h"
static const char bad[] = {bad}, good[] = {good};
int main(void) {{
    static unsigned char memory[{capitals}_ARENA_SIZE(sizeof bad + sizeof good)];
    static elicit_diagnostic diagnostics[1];
    static {name} out;
    elicit_arena arena = elicit_arena_init(memory, sizeof memory);
    elicit_report report = elicit_report_init(diagnostics, 1);
    elicit_action action;
    if ({name}_read(&action, &out, (elicit_text){{bad, sizeof bad - 1}}, &arena, &report) != ELICIT_INVALID ||
        diagnostics[0].code != ELICIT_CODE_REQUIRED) {{
        return 1;
    }}
    if ({name}_read(&action, &out, (elicit_text){{good, sizeof good - 1}}, &arena, &report) != ELICIT_OK) {{
        return 2;
    }}
    return action == ELICIT_ACTION_ACCEPT && {values} ? 0 : 3;
}}
"""


def result_literal(content: dict[str, object]) -> str:
    return json.dumps(json.dumps({"action": "accept", "content": content}, separators=(",", ":")))


def write_sources(folder: Path) -> None:
    """Writes NAME.h, NAME.c and NAME_main.c for each form. It needs `make`."""
    subprocess.run([sys.executable, ROOT / "tests/bench/workloads.py", "--answers", "1", folder], check=True)
    for form in FORMS:
        for command in ([str(ROOT / "build/release/mcp-elicit"), "emit", f"{form.name}/schema.json",
                         "--name", form.name],
                        ["re2c", f"{form.name}.re", "-o", f"{form.name}.c"]):
            subprocess.run(command, check=True, cwd=folder)
        program = PROGRAM.format(name=form.name, capitals=form.name.upper(), values=form.values,
                                 bad=result_literal({"x": [], "y": 1}), good=result_literal(form.content))
        (folder / f"{form.name}_main.c").write_text(program, encoding="utf-8")
