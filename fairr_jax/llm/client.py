"""One request to a chat model, and its reply as checked JSON."""

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import pydantic

from fairr_jax.errors import InputError

if TYPE_CHECKING:
    import openai

T = TypeVar("T")
U = TypeVar("U")
Reply = TypeVar("Reply", bound=pydantic.BaseModel)
TRIES = 3
SECONDS = 300.0
_AT_ONCE = 4


class Client:
    """The `openai` client's own settings say where requests go. It retries those that fail."""

    def __init__(self, model: str) -> None:
        self.model = model

    @cached_property
    def _api(self) -> "openai.OpenAI":
        try:
            import openai
        except ImportError:
            raise InputError("llm:MODEL needs the llm extra: pip install '.[llm]'") from None
        try:
            return openai.OpenAI(timeout=SECONDS, max_retries=TRIES)
        except openai.OpenAIError:
            raise InputError(
                "llm:MODEL needs OPENAI_API_KEY; for a local server any value will do, "
                "with OPENAI_BASE_URL"
            ) from None

    @property
    def address(self) -> str:
        return str(self._api.base_url)

    def ask(
        self, task: str, data: Any, shape: type[Reply], faults_in: Callable[[Reply], Sequence[str]]
    ) -> Reply:
        """The model is told what was wrong with a reply. The last is given if it has the shape.

        Users' text goes only into `data`, as JSON, and never among the instructions.
        """
        messages = [
            {"role": "system", "content": task},
            {"role": "user", "content": json.dumps(data, ensure_ascii=False)},
        ]
        schema = {"name": shape.__name__, "schema": shape.model_json_schema(), "strict": True}
        request = {
            "model": self.model,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        usable = None
        for _ in range(TRIES):
            text, fault = self.send(request | {"messages": messages})
            if not fault:
                try:
                    usable = shape.model_validate_json(_json_in(text))
                    fault = "; ".join(faults_in(usable))
                except pydantic.ValidationError as error:
                    fault = f"it was not the JSON that was asked for ({error.errors()[0]['msg']})"
            if not fault:
                break
            messages = [
                *messages,
                {"role": "assistant", "content": text},
                {"role": "user", "content": f"Give the whole reply again, since {fault}."},
            ]
        if usable is None:
            raise InputError(f"llm:{self.model} gave no usable reply in {TRIES} tries: {fault}")
        return usable

    def send(self, request: Mapping[str, Any]) -> tuple[str, str]:
        """The reply, and what is wrong with it."""
        api = self._api
        import openai

        try:
            completion = api.chat.completions.create(**request)
        except (openai.OpenAIError, ValueError) as error:
            raise InputError(f"llm:{self.model} at {self.address}: {error}") from None
        if not (choices := getattr(completion, "choices", None)) or not choices[0].message:
            return "", "it was empty"
        message, ending = choices[0].message, choices[0].finish_reason
        if message.refusal or ending == "content_filter":
            return "", f"it was a refusal ({message.refusal or 'by a content filter'})"
        return message.content or "", "it was cut off" if ending == "length" else ""


def _json_in(text: str) -> str:
    """A server that ignores the schema lets its model put a code fence or a remark round it."""
    return text[text.find("{") : text.rfind("}") + 1]


def side_by_side(function: Callable[[T], U], items: Sequence[T]) -> list[U]:
    with ThreadPoolExecutor(_AT_ONCE) as workers:
        return list(workers.map(function, items))


class Shape(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(json_schema_extra={"additionalProperties": False})
