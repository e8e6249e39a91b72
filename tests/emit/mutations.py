"""Changes an answer in the ways that could part an emitted reader from the library."""

from __future__ import annotations

import json
import re
from random import Random

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[-\w.+]+|\S')
VALUES = ["null", "true", "false", "tru", "falsy", "0", "-0", "01", "-", "1.", "1.0", "1e2", "-1", "0.5",
          "1e-7", "999999999999999999", "9223372036854775807", "9223372036854775808",
          "-9223372036854775808", "-9223372036854775809", "1e19", "1e9999999999999999999", '""', '"a"',
          '"\\u0000"', '"\\ud800"', "[]", '["a"]', "[1,[]]", "{}", '{"a":1,"a":2}']
ENVELOPES = ['{"action":"accept","content":%s}'] * 4 + [
    "%s", "%s", '{"content":%s,"action":"accept"}', '{"action": "accept", "content": %s}',
    '{"action":"accept","content":%s,"_meta":{},"a":1,"b":2}', '{"action":"decline","content":%s}',
    '{"action":"accept","content":%s,"Content":{}}', '{"action":"accept","content":%s,"action":1}',
    '{"action":"accept","content":%s,"a":1,"\\u0061":2}', '{"action":"accept","content":%s }',
    '{"action":"accept","_meta":%s}']

Members = list[tuple[str, str]]  # Keys and values, as JSON


def members_of(content: str) -> Members:
    """Each keeps its spelling. Content that is no object has none."""
    members: Members = []
    parts: list[str] = []
    depth = 0
    for token in TOKEN.findall(content) if content.startswith("{") else []:
        depth += (token in "{[") - (token in "}]")
        if (depth == 1 and token == ",") or (depth == 0 and parts):
            members.append((parts[0], "".join(parts[2:])))
            parts = []
        elif parts or token[0] == '"':
            parts.append(token)
    return members


def respelt(random: Random, string: str) -> str:
    """The same string with one character escaped, or one that is nearly the same."""
    text = json.loads(string)
    at = random.randrange(len(text) + 1)
    if random.random() < 0.5 and at < len(text):
        units = text[at].encode("utf-16-be", "surrogatepass").hex()
        escape = "".join(f"\\u{units[i:i + 4]}" for i in range(0, len(units), 4))
        return json.dumps(text[:at])[:-1] + escape + json.dumps(text[at + 1:])[1:]
    near = [text.swapcase(), text + "\0x", text[:at], text + '"', text + "\\", text[:at] + "x" + text[at + 1:]]
    return json.dumps(random.choice(near), ensure_ascii=False)


def changed_value(random: Random, value: str) -> str:
    if value[0] == '"' and random.random() < 0.7:
        return respelt(random, value)
    if value.startswith('["') and random.random() < 0.7:
        return f"[{respelt(random, TOKEN.findall(value)[1])},{value[1:]}"
    if value.lstrip("-").isdigit() and random.random() < 0.5:
        return random.choice([f"{value}.0", f"{value}e0", f"{value}0e-1", str(int(value) + 1)])
    return random.choice(VALUES)


def change(random: Random, members: Members) -> None:
    at = random.randrange(len(members) + 1)
    if at == len(members):
        members.insert(random.randrange(at + 1), (random.choice(['"x"', '"y"', '""']), random.choice(VALUES)))
        return
    key, value = members[at]
    kind = random.randrange(7)
    if kind == 0:
        del members[at]
    elif kind == 1:
        random.shuffle(members)
    elif kind == 2:
        members.append((random.choice([key, respelt(random, key)]), value))
    elif kind == 3:
        members[at] = (respelt(random, key), value)
    else:
        members[at] = (key, changed_value(random, value))


def mutated(random: Random, content: str) -> bytes:
    members = members_of(content)
    for _ in range(random.choice([0, 1, 1, 1, 2, 3])):
        change(random, members)
    comma, colon = random.choice([(",", ":")] * 4 + [(", ", ": "), (" ,\n  ", " : ")])
    body = "{" + comma.join(key + colon + value for key, value in members) + "}"
    text = (random.choice(ENVELOPES) % body).encode(errors="surrogatepass")
    if random.random() < 0.15:
        at = random.randrange(len(text))
        byte = bytes([random.choice(b'",:{}[]\\ 0a\x00\xff')])
        return text[:at] + random.choice([b"", text[at + 1:], byte + text[at:], byte + text[at + 1:]])
    return text
