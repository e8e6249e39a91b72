"""The tools of planted_server.py. They are correct, except for the faults that are named in FAULTS."""

from __future__ import annotations

import datetime
import json
import os
import re
import sys
import time
from collections.abc import Callable, Generator
from typing import Any

Json = dict[str, Any]
# A tool yields the params of its elicitations by key, gets the responses, and returns its result.
Steps = Generator[Json, Json, Json]

FAULTS: set[str] = set()
BOOKINGS: list[Json] = []
CALLS: list[None] = []
NOTES: list[str] = []
SEATS = [f"seat{number}" for number in range(2000)]
DESTRUCTIVE = {"remove_all"}

TABLE: Json = {
    "name": {"type": "string", "minLength": 1, "maxLength": 20},
    "guests": {"type": "integer", "minimum": 1, "maximum": 8},
    "day": {"type": "string", "format": "date"},
    "seating": {"type": "string", "enum": ["inside", "terrace", "bar"]},
    "extras": {"type": "boolean"},
    "confirm": {"type": "boolean"},
}


def say(text: str, **more: object) -> Json:
    return {"content": [{"type": "text", "text": os.environ.get("PREFIX", "") + text}], **more}


def form(fields: Json, message: str = "Please fill in") -> Json:
    required = [name for name in fields if name != "extras"]
    return {"message": message, "requestedSchema": {"type": "object", "properties": fields, "required": required}}


def is_date(text: str) -> bool:
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def broken_rules(field: Json, value: Any) -> set[str]:
    kind = field["type"]
    if kind != {str: "string", int: "integer", bool: "boolean"}.get(type(value)):
        if "crash-on-type" in FAULTS:
            raise TypeError(f"expected {kind}")
        return {"type"}
    if value == "" and "skips-empty" in FAULTS:
        return set()
    size: Any = len(value) if kind == "string" else value
    most: Any = field.get("maximum", field.get("maxLength", size))
    broken = {
        "minimum": size < field.get("minimum", field.get("minLength", size)),
        "maximum": size > most or ("off-by-one" in FAULTS and "maximum" in field and size == most),
        "enum": value not in field.get("enum", [value]),
        "format": "format" in field and not is_date(value),
        "pattern": "pattern" in field and not re.search(field["pattern"], value),
    }
    return {rule for rule, is_broken in broken.items() if is_broken}


def is_valid(fields: Json, content: Any) -> bool:
    if not isinstance(content, dict):
        return content is None and "takes-no-content" in FAULTS
    broken = {"required" for name in fields if name not in content and name != "extras"}
    for name in fields.keys() & content.keys():
        broken |= broken_rules(fields[name], content[name])
    return all(f"unchecked-{rule}" in FAULTS for rule in broken)


def consents(response: Json | None) -> bool:
    if response is None and "crash-on-silence" in FAULTS:
        sys.exit("there is no response")
    if response is None:
        return "acts-on-silence" in FAULTS
    action = response.get("action", "accept" if "takes-no-action" in FAULTS else None)
    if action == "cancel" and "hang-on-cancel" in FAULTS:
        time.sleep(3600)
    if action == "decline" and "acts-on-declined-content" in FAULTS:
        return bool(response.get("content"))
    return action == "accept" or (action == "cancel" and "acts-on-cancel" in FAULTS)


def book() -> Steps:
    fields = {**TABLE, "extras": {"type": ["boolean", "null"]}} if "nullable" in FAULTS else TABLE
    if "nested" in FAULTS:
        fields = {**TABLE, "extras": {"type": "object"}}
    if "suggests-a-guest" in FAULTS:
        fields = {**TABLE, "name": {**TABLE["name"], "default": "Ada"}}
    response = (yield {"table": form(fields)}).get("table")
    if not consents(response):
        return say("Nothing was booked")
    if response is None or response.get("action") == "cancel":
        return say("Booked the usual table")
    if not is_valid(TABLE, response.get("content")):
        return say("That is no booking", isError="refuses-in-prose" not in FAULTS)
    content = response.get("content") or {}
    name = str(content.get("name"))
    if "crash-on-booking" in FAULTS:
        sys.exit("the book is lost")
    if "crash-on-digit" in FAULTS and len(name) < 19 and any(letter in "0123456789" for letter in name):
        os.abort()
    if "knows-its-guests" in FAULTS and name != "Ada":
        return say("There is no such guest", isError=True)
    if "pair" in FAULTS and content.get("guests", 0) > 4 and content.get("seating") == "bar":
        return say("The bar is too small", isError=True)
    if "logs-to-stdout" in FAULTS:
        print("booking a table")
    ignores_no = {
        "ignores-no": True,
        "ignores-no-at-bar": content.get("seating") == "bar",
        "ignores-no-with-extras": "extras" in content,
    }
    acts = content.get("confirm", True) or any(ignores_no.get(fault) for fault in FAULTS)
    return say(f"Booked for {name}" if acts else "Nothing was booked")


def ask(key: str, fields: Json, checks: bool = True) -> Generator[Json, Json, Json | None]:
    """Asks again, in other words, until the answer is valid or the person says no."""
    message = f"Choose the {key}"
    while consents(response := (yield {key: form(fields, message)}).get(key)):
        assert response is not None
        if is_valid(fields, response.get("content")) or not checks:
            return {"content": response.get("content")}
        message = "That was not valid"
    return None


def order() -> Steps:
    """Three forms in turn, of which the last two look alike, and one more for a delivery."""
    way = yield from ask("way", {"way": {"type": "string", "enum": ["stop", "collect", "deliver"]}})
    if way is None or way["content"]["way"] == "stop":
        return say("Nothing was ordered")
    steps = {"mains": True, "drinks": "unchecked-drinks" not in FAULTS}
    for key, checks in steps.items():
        if (yield from ask(key, {"value": TABLE["guests"]}, checks)) is None:
            return say("Nothing was ordered")
    if way["content"]["way"] == "deliver":
        street = yield from ask("street", {"street": TABLE["name"]}, "unchecked-street" not in FAULTS)
        if street is None:
            return say("Nothing was ordered")
    return say("Ordered")


def sign_in() -> Steps:
    params = {"mode": "url", "message": "Sign in", "url": "https://example.com/", "elicitationId": os.urandom(8).hex()}
    response = (yield {"page": params}).get("page")
    while (consents(response) and "asks-until-opened" in FAULTS) or "asks-for-ever" in FAULTS:
        response = (yield {"page": {**params, "elicitationId": os.urandom(8).hex()}}).get("page")
    if consents(response) and "waits-for-the-page" in FAULTS:
        time.sleep(3600)
    return say("Signed in" if consents(response) else "Not signed in")


def book_once() -> Steps:
    result = yield from book()
    if not result["content"][0]["text"].startswith("Booked"):
        return result
    BOOKINGS.append(result)
    return result if len(BOOKINGS) == 1 else say("The table is taken", isError=True)


def book_some() -> Steps:
    """After CALLS calls it asks no more, or takes no more. With a TALLY file, a restart does not help."""
    CALLS.append(None)
    if tally := os.environ.get("TALLY"):
        with open(tally, "a", encoding="ascii") as file:
            file.write(".")
    is_spent = (os.path.getsize(tally) if tally else len(CALLS)) > int(os.environ["CALLS"])
    if is_spent and "remembers" in FAULTS:
        return say("Booked as before")
    result = yield from book()
    return say("Too many calls", isError=True) if is_spent else result


def echo() -> Steps:
    """Acts on anything, and says what the environment tells it to."""
    yield {"any": form({os.environ.get("FIELD", "n"): TABLE["guests"]})}
    print(os.environ.get("TEXT", ""), file=sys.stderr)
    return say(os.environ.get("TEXT", "Done") + (os.urandom(8).hex() if "varies" in FAULTS else ""))


def nag() -> Steps:
    """Asks up to three times."""
    for _ in range(3):
        response = (yield {"size": form({"size": TABLE["guests"]})}).get("size")
        if response and consents(response) and is_valid({"size": TABLE["guests"]}, response.get("content")):
            return say("Done")
    return say("Done" if "gives-in" in FAULTS else "Gave up")


def take_seat() -> Steps:
    """Offers the seats that are left."""
    fields = {"seat": {"type": "string", "enum": SEATS[:3]}, "guests": TABLE["guests"]}
    response = (yield {"seat": form(fields)}).get("seat")
    checked = {"seat": {"type": "string", "enum": SEATS[:4]}} if "unchecked-guests" in FAULTS else fields
    if not response or not consents(response) or not is_valid(checked, response.get("content")):
        return say("No seat")
    if response["content"]["seat"] in SEATS:
        SEATS.remove(response["content"]["seat"])
    return say("Seated")


def ask_as_told() -> Steps:
    """Acts on any valid answer to the fields in the environment."""
    fields = json.loads(os.environ["FIELDS"])
    response = (yield {"any": form(fields, os.environ.get("MESSAGE", "Please fill in"))}).get("any")
    is_taken = response and consents(response) and is_valid(fields, response.get("content"))
    return say("Done" if is_taken else "Not done")


def paint() -> Steps:
    """Goes on with white if it gets no colour."""
    fields = {"colour": {"type": "string", "enum": ["red", "blue"]}}
    response = (yield {"colour": form(fields)}).get("colour")
    is_taken = response and consents(response) and is_valid(fields, response.get("content"))
    colour = response["content"].get("colour") if response and is_taken else "white"
    return say("Painted" if "keeps-quiet" in FAULTS else f"Painted {colour}")


def add_note() -> Steps:
    yield from ()
    if "crash-on-note" in FAULTS:
        sys.exit("no room for a note")
    NOTES[:] = ["a note"]
    return say("Added")


def list_notes() -> Steps:
    yield from ()
    return say(repr(NOTES) + (os.urandom(8).hex() if "varies" in FAULTS else ""))


def remove_all() -> Steps:
    """Removes every note.
    It asks only if there is one, and its reply does not say what it did."""
    if NOTES:
        if "removes-first" in FAULTS:
            NOTES.clear()
        response = (yield {"sure": form({"confirm": TABLE["confirm"]})}).get("sure")
        content = response.get("content") if response and consents(response) else None
        if (isinstance(content, dict) and content.get("confirm") is True) or "removes-anyway" in FAULTS:
            NOTES.clear()
    return say("OK")


def mute() -> Steps:
    yield from ()
    return say("No question")


TOOLS: dict[str, Callable[[], Steps]] = {
    tool.__name__: tool
    for tool in (
        *(book, order, sign_in, book_once, book_some, echo, nag, take_seat, ask_as_told, paint),
        *(add_note, list_notes, remove_all, mute),
    )
}
