"""A theory: facts and rules in English, each under the key that proofs cite."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from fairr_jax.errors import InputError

MAX_SENTENCES = 50_000
MAX_SENTENCE_CHARACTERS = 1_000


def quote(text: str, limit: int = 200) -> str:
    """A user's text as it stands in a message."""
    return f'"{text if len(text) <= limit else text[:limit] + "..."}"'


def check_sentence(text: str) -> None:
    if not any(character.isalnum() for character in text):
        raise InputError(f"the sentence {quote(text)} has no words")
    if len(text) > MAX_SENTENCE_CHARACTERS:
        raise InputError(
            f"the sentence {quote(text, 40)} has {len(text):,} characters; "
            f"the limit is {MAX_SENTENCE_CHARACTERS:,}"
        )


def check_size(sentences: int) -> None:
    if sentences > MAX_SENTENCES:
        raise InputError(f"the theory has {sentences:,} sentences; the limit is {MAX_SENTENCES:,}")


@dataclass(frozen=True)
class Theory:
    """`facts` and `rules` map keys, such as `triple1` and `rule1`, to sentences as written."""

    facts: Mapping[str, str] = field(default_factory=dict)
    rules: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_size(len(self.facts) + len(self.rules))
        for key, text in self.sentences.items():
            if key.split() != [key] or any(mark in key for mark in ("(", ")", "->")):
                raise InputError(
                    f"a proof cannot cite the key {quote(key)}: use letters and digits"
                )
            check_sentence(text)
        if both := self.facts.keys() & self.rules.keys():
            raise InputError(f"the key {quote(min(both))} names both a fact and a rule")

    @property
    def sentences(self) -> dict[str, str]:
        return {**self.facts, **self.rules}


SentenceKind = Literal["fact", "rule"]
LogicName = Literal["forward", "classical", "closed"]
