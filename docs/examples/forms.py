"""Prints each form of a server that uses pydantic 2, one a line, for `mcp-elicit lint`."""

import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field


def drop_root_annotations(schema: dict[str, Any]) -> None:
    schema.pop("title", None)
    schema.pop("description", None)


class Form(BaseModel):
    model_config = ConfigDict(json_schema_extra=drop_root_annotations)


class Deployment(Form):
    environment: Literal["staging", "production"]
    replicas: int = Field(2, ge=1, le=8)


for form in Form.__subclasses__():
    print(json.dumps(form.model_json_schema()))
