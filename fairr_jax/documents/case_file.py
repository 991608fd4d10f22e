"""A case from a file: its text, or from JSON and YAML its fields."""

from pathlib import Path
from typing import Any

from fairr_jax.documents.theory_file import read_text_of
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.json_files import begins_as_object, parse_json
from fairr_jax.io.reading import file_name, file_type

_OF_SENTENCES = frozenset({"case", "facts", "triples", "theory", "sentences"})


def read_case(path: Path) -> str | dict[str, Any]:
    name, suffix = file_name(path), file_type(path)
    if suffix in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{name}: this is a table; give it with --cases")
    text = read_text_of(path)
    if suffix in (".yaml", ".yml"):
        from fairr_jax.io.yaml_values import parse_yaml

        with blaming(name):
            return _case(parse_yaml(text))
    if suffix == ".json" or begins_as_object(text):
        stored = parse_json(text, name)
        with blaming(name):
            return _case(stored)
    return text


def _case(stored: Any) -> str | dict[str, Any]:
    if not isinstance(stored, dict):
        return _text(stored)
    said = [value for key, value in stored.items() if key.lower() in _OF_SENTENCES]
    others = {key.lower() for key in stored} - _OF_SENTENCES - {"id", "title", "name", "comment"}
    return _text(said) if said and not others else stored


def _text(stored: Any) -> str:
    if isinstance(stored, dict):
        stored = stored.get("text", [*stored.values()])
    if isinstance(stored, list):
        return "\n\n".join(map(_text, stored))
    if not isinstance(stored, str):
        raise InputError("expected sentences, or fields with their values")
    return str(stored)
