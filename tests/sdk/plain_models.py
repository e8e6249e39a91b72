"""The pydantic side of plain.test.mjs: prints the forms, or judges lines of `MODEL<tab>ANSWER`."""

import json
import sys
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import (
    AnyUrl,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    EmailStr,
    Field,
    HttpUrl,
    ValidationError,
)

Colour = Literal["red", "green", "blue"]


class Text(BaseModel):
    name: Annotated[str, Field(min_length=2, max_length=12)]
    note: str = ""
    code: Annotated[str, Field(pattern=r"^[A-Z]{2}-\d+\w*$")]
    nickname: str | None


class Formats(BaseModel):
    email: EmailStr
    link: AnyUrl
    day: date
    moment: datetime


class NarrowFormats(BaseModel):
    email: Annotated[EmailStr, Field(max_length=40)]
    link: HttpUrl
    moment: AwareDatetime


class Numbers(BaseModel):
    count: int
    age: Annotated[int, Field(ge=0, le=130)]
    ratio: Annotated[float, Field(gt=0, lt=1)]
    price: Annotated[float, Field(multiple_of=0.01)]
    batch: Annotated[int, Field(multiple_of=5)] = 5


class Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")
    confirm: bool
    colour: Colour
    colours: Annotated[list[Colour], Field(min_length=1, max_length=2)]
    unique: set[Colour] = set()


MODELS: list[type[BaseModel]] = [Text, Formats, NarrowFormats, Numbers, Choices]


def accepts(line: str) -> bool:
    index, _, answer = line.partition("\t")
    try:
        MODELS[int(index)].model_validate(json.loads(answer))
    except ValidationError:
        return False
    return True


if sys.argv[1] == "forms":
    print(json.dumps([model.model_json_schema() for model in MODELS]))
else:
    print(json.dumps([accepts(line.decode()) for line in sys.stdin.buffer]))
