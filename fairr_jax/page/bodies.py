"""What the page's requests hold."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import pydantic
from flask import abort, request

from fairr_jax.errors import InputError
from fairr_jax.io.json_files import parse_json
from fairr_jax.settings import Settings


def _body(content_type: str) -> bytes:
    # Another site's page cannot send these types without asking first, and it gets no leave.
    if request.mimetype != content_type:
        abort(415, f"send {content_type}")
    return request.get_data()


def fields() -> dict[str, Any]:
    sent = parse_json(_body("application/json").decode(errors="replace"), "the request")
    if not isinstance(sent, dict):
        raise InputError("the request must be a JSON object")
    return sent


def upload() -> tuple[str, bytes]:
    return request.args.get("name", "the file"), _body("application/octet-stream")


class _Part(Settings):
    """One request may have the fields of several."""

    model_config = pydantic.ConfigDict(extra="ignore")

    @classmethod
    def parse(cls, values: Mapping[str, Any], source: str = "the request") -> Self:
        return super().parse(values, source)


class Theory(_Part):
    theory: str
    reader: str
    logic: str
    opened: str = ""  # the name of a file that took the place of the page's own


class Question(_Part):
    statement: str
    case: str | None = None


class Table(Question):
    name: str
    content: pydantic.Base64Bytes
    sheet: str | None = None
    columns: dict[str, str] = pydantic.Field(default_factory=dict)


class Listed(_Part):
    questions: list[Any]


class Known(_Part):
    files: dict[str, str]  # their fingerprints
    draft: float | None  # when it was saved


class Saving(_Part):
    theory: str
    over: str


class Ruled(_Part):
    sentences: tuple[str, ...] = pydantic.Field(min_length=1)
    condition: str = pydantic.Field(min_length=1)
    finding: Literal["meets", "fails", "open"]
    opened: str = ""


class Reply(_Part):
    question: str
    yes: str
    no: str | None
    reply: str
