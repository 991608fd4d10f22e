"""An answer in words, with all that qualifies it. No view of a proof may leave these out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from fairr_jax.display.answered import Answered, parts_of
from fairr_jax.display.escapes import printable
from fairr_jax.display.values import value_text
from fairr_jax.logic.theory import quote

_MOST_NAMED = 5


class Caveat(NamedTuple):
    """`text` is printable."""

    label: Literal["Contradiction", "Doubt", "Assumed", "Depends on"]
    text: str


def verdict(result: Answered) -> str:
    """The answer; or the value, or whom it holds of, or that there is no answer."""
    if not result.is_understood:
        return "Not understood"
    if result.value:
        return printable(value_text(result.value))
    names: dict[str, list[str]] = {"True": [], "Contradiction": []}
    for match in result.matches:
        names.setdefault(match.answer, []).append(str(match.name))
    each = (f"{answer} for {_some(whom)}" for answer, whom in names.items() if whom)
    return printable("; ".join(each) or result.answer)


def headline(result: Answered) -> str:
    return f"{printable(result.statement)} — {verdict(result)}"


def caveats(result: Answered) -> list[Caveat]:
    """The gravest first."""
    found = [
        *(Caveat("Contradiction", text) for text in contradictions(result)),
        *(Caveat("Doubt", doubt.message) for doubt in result.doubts),
        *(Caveat("Assumed", text) for text in result.assumptions),
        *(Caveat("Depends on", text) for text in result.follow_ups),
    ]
    return [Caveat(label, printable(text)) for label, text in found]


def contradicted_in(result: Answered) -> list[str]:
    """An answer that is Contradiction says so itself."""
    settled = (part for part in parts_of(result) if part.answer != "Contradiction")
    return list(dict.fromkeys(text for part in settled for text in part.contradicted))


def contradictions(result: Answered) -> list[str]:
    if not (texts := list(map(quote, contradicted_in(result)))):
        return []
    whose = "its opposite" if len(texts) == 1 else "the opposite of each"
    return [f"The proof rests on a contradiction. It uses {_some(texts)}, and {whose} follows too."]


def _some(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
