"""The Python contestants, each as a function from a schema to a check of a list of answers.

Each check is the same bare loop around the contestant's own call, so none pays for a wrapper.
pydantic-core and msgspec read no JSON Schema. They get the nearest types of their own, without
coercion, and a short regular expression for a format that they lack.
"""

import datetime
import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

import jsonschema_rs
import mcp_elicit
import msgspec
from jsonschema import Draft202012Validator  # type: ignore[import-untyped]
from pydantic_core import SchemaValidator, ValidationError, core_schema

Json = dict[str, Any]
Check = Callable[[list[Any]], bool]  # True if every answer is valid

EMAIL = r"^[^@\s]+@[^@\s]+$"
URI = r"^[A-Za-z][A-Za-z0-9+.-]*:\S*$"


def by_verdict(validate: Callable[[Any], mcp_elicit.Verdict]) -> Check:
    def check(answers: list[Any]) -> bool:
        for answer in answers:  # noqa: SIM110 (a generator would be timed too)
            if not validate(answer).ok:
                return False
        return True

    return check


def by_boolean(is_valid: Callable[[Any], bool]) -> Check:
    return lambda answers: all(map(is_valid, answers))


def by_exception(validate: Callable[[Any], object]) -> Check:
    def check(answers: list[Any]) -> bool:
        try:
            for answer in answers:
                validate(answer)
        except (ValidationError, msgspec.ValidationError):
            return False
        return True

    return check


def options_of(field: Json) -> list[str]:
    return field.get("enum") or [option["const"] for option in field.get("oneOf") or field.get("anyOf") or []]


def pydantic_field(field: Json) -> core_schema.CoreSchema:
    if options := options_of(field):
        return core_schema.literal_schema(options)
    match field["type"], field.get("format"):
        case "array", _:
            items = pydantic_field(field["items"])
            return core_schema.list_schema(items, min_length=field.get("minItems"), max_length=field.get("maxItems"))
        case "boolean", _:
            return core_schema.bool_schema(strict=True)
        case "integer", _:
            return core_schema.int_schema(strict=True, ge=field.get("minimum"), le=field.get("maximum"))
        case "number", _:
            return core_schema.float_schema(strict=True, ge=field.get("minimum"), le=field.get("maximum"))
        case _, "date":
            return core_schema.date_schema()
        case _, "date-time":
            return core_schema.datetime_schema(tz_constraint="aware")
    pattern = {"email": EMAIL, "uri": URI}.get(field.get("format", ""))
    return core_schema.str_schema(min_length=field.get("minLength"), max_length=field.get("maxLength"), pattern=pattern)


def pydantic_validator(schema: Json) -> SchemaValidator:
    """A typed dict is faster than a model."""
    required = schema.get("required", [])
    return SchemaValidator(core_schema.typed_dict_schema({
        name: core_schema.typed_dict_field(pydantic_field(field), required=name in required)
        for name, field in schema["properties"].items()
    }))


def msgspec_field(field: Json) -> Any:
    if options := options_of(field):
        return Literal[tuple(options)]
    match field["type"], field.get("format"):
        case "array", _:
            items: Any = list.__class_getitem__(msgspec_field(field["items"]))
            return Annotated[items, msgspec.Meta(min_length=field.get("minItems"), max_length=field.get("maxItems"))]
        case "boolean", _:
            return bool
        case "integer" | "number" as kind, _:
            bounds = msgspec.Meta(ge=field.get("minimum"), le=field.get("maximum"))
            return Annotated[int, bounds] if kind == "integer" else Annotated[float, bounds]
        case _, "date":
            return datetime.date
        case _, "date-time":
            return Annotated[datetime.datetime, msgspec.Meta(tz=True)]
    pattern = {"email": EMAIL, "uri": URI}.get(field.get("format", ""))
    lengths = {"min_length": field.get("minLength"), "max_length": field.get("maxLength")}
    return Annotated[str, msgspec.Meta(pattern=pattern, **lengths)]


def msgspec_struct(schema: Json) -> type[msgspec.Struct]:
    required = schema.get("required", [])
    fields: list[Any] = [(name, msgspec_field(field), *([] if name in required else [None]))
                         for name, field in schema["properties"].items()]
    return msgspec.defstruct("Answer", fields, kw_only=True, gc=False)


def msgspec_on_objects(schema: Json) -> Check:
    struct, convert = msgspec_struct(schema), msgspec.convert

    def check(answers: list[Any]) -> bool:
        try:
            for answer in answers:
                convert(answer, struct)
        except msgspec.ValidationError:
            return False
        return True

    return check


def jsonschema_rs_on_bytes(schema: Json) -> Check:
    """It takes no text, so the standard library parses first."""
    is_valid = jsonschema_rs.Draft202012Validator(schema, validate_formats=True).is_valid
    return lambda answers: all(map(is_valid, map(json.loads, answers)))


SETUPS: dict[str, Callable[[Json], Check]] = {
    "objects-mcp-elicit": lambda schema: by_verdict(mcp_elicit.compile(schema).validate),
    "mcp-elicit": lambda schema: by_verdict(mcp_elicit.compile(schema).validate),
    "objects-pydantic-core": lambda schema: by_exception(pydantic_validator(schema).validate_python),
    "pydantic-core": lambda schema: by_exception(pydantic_validator(schema).validate_json),
    "objects-msgspec": msgspec_on_objects,
    "msgspec": lambda schema: by_exception(msgspec.json.Decoder(msgspec_struct(schema)).decode),
    "objects-jsonschema-rs": lambda schema: by_boolean(
        jsonschema_rs.Draft202012Validator(schema, validate_formats=True).is_valid
    ),
    "jsonschema-rs": jsonschema_rs_on_bytes,
    # Its fastest way: the schema is not checked, and no error is collected.
    "objects-jsonschema": lambda schema: by_boolean(
        Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER).is_valid
    ),
}
