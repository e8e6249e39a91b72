"""The deepest stack that a function of an Arm image can reach, from gcc's -fcallgraph-info=su."""

import linecache
import re
from dataclasses import dataclass, field

INDIRECT = "__indirect_call"
NODE = re.compile(r'node: \{ title: "(?:[^"]*:)?([^"]+)" label: "[^"]*\\n(\d+) bytes \(([^)]+)\)')
EDGE = re.compile(r'edge: \{ sourcename: "(?:[^"]*:)?([^"]+)" targetname: "(?:[^"]*:)?([^"]+)"')
POINTER_CALL = re.compile(rf'sourcename: "(?:[^"]*:)?([^"]+)" targetname: "{INDIRECT}" label: "([^"]+):(\d+):\d+"')
ROUTINE = re.compile(r"^[0-9a-f]+ <([^>]+)>:\n((?:.+\n)+)", re.MULTILINE)
PUSHES = re.compile(r"\t(?:push(?:\.w)?\t|stmdb\tsp!, )\{([^}]+)\}")
RESERVES = re.compile(r"\tsub(?:w|\.w)?\tsp, (?:sp, )?#(\d+)|\[sp, #-(\d+)\]!")
BRANCHES = re.compile(r"\tb[\w.]*\t[0-9a-f]+ <([^>+]+)>")

# Functions whose type only one pointer has, by the text of its call.
OWN_TARGETS = {
    "walk->reader(": re.compile(r"read_(compiled|emitted)_content"),
    "field->reader(": re.compile(r"elicit_emitted_(string|choice|multiple_choice|boolean|integer|number)"),
    "field->has_format(": re.compile(r"elicit_emitted_(email|uri|date|date_time)"),
    "reader->read_result(": re.compile(r"elicit_response_result"),
    "automaton(": re.compile(r"\w+_automaton"),
    "field->check(": re.compile(r"elicit_emitted_(pattern|multiple_of)"),
}
# Functions whose address only one function takes, so that they run only beneath it.
PASSED_BY = {"key_precedes": "elicit_keys_check_in_place"}

Chain = list[tuple[str, int]]


@dataclass
class Function:
    frame: int
    callees: set[str] = field(default_factory=set)
    pointer_calls: str = ""  # The lines of source in which it calls through a pointer

    def may_call(self, target: str) -> bool:
        return INDIRECT in self.callees and all(
            call in self.pointer_calls for call, own in OWN_TARGETS.items() if own.fullmatch(target))


def total(chain: Chain) -> int:
    return sum(frame for _, frame in chain)


def read_graph(call_graph: str, disassembly: str) -> dict[str, Function]:
    """The image's functions. Those of libc and libgcc are in no graph, so their code is read."""
    functions: dict[str, Function] = {}
    for name, code in ROUTINE.findall(disassembly):
        frame = sum(4 * len(registers.split(",")) for registers in PUSHES.findall(code))
        frame += sum(int(a or b) for a, b in RESERVES.findall(code))
        functions[name] = Function(frame, set(BRANCHES.findall(code)) - {name})
    for name, frame, kind in NODE.findall(call_graph):
        if name in functions:
            if kind == "dynamic":
                raise SystemExit(f"{name} has a frame of no fixed size")
            # gcc leaves out the argument registers that a prologue spills; the code shows them.
            functions[name].frame = max(functions[name].frame, int(frame))
    for caller, callee in EDGE.findall(call_graph):
        if caller in functions and (callee in functions or callee == INDIRECT):
            functions[caller].callees.add(callee)
    calls = [(caller, linecache.getline(file, int(line)))
             for caller, file, line in POINTER_CALL.findall(call_graph)]
    for call in OWN_TARGETS:
        if not any(call in text for _, text in calls):
            raise SystemExit(f"No function has the call {call}: renew OWN_TARGETS")
    for caller, text in calls:
        if caller in functions:
            functions[caller].pointer_calls += text
    return functions


class Stack:
    """A call through a pointer may reach any of `pointed_to` that is not already running, and is
    not among the OWN_TARGETS of another pointer."""

    def __init__(self, functions: dict[str, Function], pointed_to: set[str]) -> None:
        self.functions = functions
        self.pointed_to = frozenset(pointed_to)
        self.known: dict[tuple[str, frozenset[str]], Chain] = {}
        self.reach: dict[str, set[str]] = {INDIRECT: set()}
        for target in self.pointed_to.intersection(PASSED_BY):
            if PASSED_BY[target] not in functions:
                raise SystemExit(f"{PASSED_BY[target]} is not in the image: renew PASSED_BY")

    def reachable(self, name: str, path: tuple[str, ...] = ()) -> set[str]:
        """The function and all that it calls directly, at any depth."""
        if name in path:
            raise SystemExit("Recursion: " + " > ".join((*path, name)))
        if name not in self.reach:
            below = (self.reachable(callee, (*path, name)) for callee in self.functions[name].callees)
            self.reach[name] = {name}.union(*below)
        return self.reach[name]

    def deepest(self, name: str, targets: frozenset[str] | None = None) -> Chain:
        self.reachable(name)
        # A target that calls this function would make it recursive.
        targets = self.pointed_to.difference(PASSED_BY) if targets is None else targets
        targets |= self.pointed_to & {target for target, by in PASSED_BY.items() if by == name}
        targets = frozenset(target for target in targets if name not in self.reachable(target))
        if (name, targets) not in self.known:
            function = self.functions[name]
            callees = function.callees - {INDIRECT} | set(filter(function.may_call, targets))
            below = (self.deepest(callee, targets) for callee in sorted(callees))
            self.known[name, targets] = [(name, function.frame), *max(below, key=total, default=[])]
        return self.known[name, targets]
