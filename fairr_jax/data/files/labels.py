"""A data set's labels as answers. Two of them mean different things in different sets."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote

_OURS = {"true": "True", "false": "False", "unknown": "Unknown", "uncertain": "Unknown"}
_OURS |= {"yes": "True", "no": "False"}
_INFERENCE = {"entailment": "True", "neutral": "Unknown"}
_NUMBERS = {"1": "True", "0": "False"}
_BOTH = {"self-contradiction": "Contradiction", "paradox": "Contradiction"}
_PLAIN = _OURS | _INFERENCE | _BOTH


def _word(label: Any) -> str:
    text = "" if label is None else str(label).strip().lower()
    return text.removesuffix(".0").replace("_", "-").replace(" ", "-")


class Labels:
    """`whole_file` gives every label after the name of its field. It is read only if need be."""

    def __init__(self, whole_file: Callable[[], Iterable[tuple[str, Any]]] = tuple) -> None:
        self._whole_file = whole_file

    def answer(self, label: Any, statement: str) -> str | None:
        """None for a question with no label."""
        word = _word(label)
        if not word or word in _PLAIN:
            return _PLAIN.get(word)
        if word == "contradiction":
            return self._contradiction
        if word in _NUMBERS:
            if self._other_number:
                raise InputError(
                    f"the labels include {self._other_number}, so 1 and 0 may not mean true and "
                    "false; write true, false or unknown"
                )
            return _NUMBERS[word]
        raise InputError(
            f"the answer of {quote(statement)} must be true/false/unknown, yes/no, 1/0 or "
            f"entailment/contradiction/neutral, not {quote(str(label).strip(), 40)}"
        )

    @cached_property
    def _used(self) -> set[tuple[str, str]]:
        return {(name, _word(label)) for name, label in self._whole_file()}

    @cached_property
    def _other_number(self) -> str | None:
        others = (word for _, word in self._used if word not in _NUMBERS)
        return min((word for word in others if word.lstrip("-").isdecimal()), default=None)

    @cached_property
    def _contradiction(self) -> str:
        """Beside "entailment" it is False; beside "true" it says that both sides follow."""
        words = {word for _, word in self._used}
        is_false, is_both = bool(words & {*_INFERENCE, *_BOTH}), bool(words & {*_OURS})
        if not (is_false or is_both):
            is_both = all(name == "answer" for name, word in self._used if word)
        if is_false == is_both:
            raise InputError(
                'the other labels do not show what "contradiction" means; write false, or '
                "self-contradiction where the statement and its opposite both follow"
            )
        return "False" if is_false else "Contradiction"
