"""The long conditions, outcomes and lists that generated documents are made of."""

import re
from collections.abc import Sequence
from functools import cache
from random import Random

from fairr_jax.data.corpus import corpus
from fairr_jax.data.english import phrases
from fairr_jax.data.english.phrases import Phrase, plainly, worded
from fairr_jax.data.english.vocabulary import a
from fairr_jax.logic.meaning import atoms_of, parse_meaning

_UNFIT = re.compile(
    r"\b(?:[XYZW]|not|used|and|or|that|if|you|they|it|them|their|over|under|at \w+st)\b|\d"
)


@cache
def _long_predicates() -> list[str]:
    atoms = (atom for pair in corpus() for atom in atoms_of(*parse_meaning(pair.meaning)))
    said = (atom.predicate for atom in atoms if len(atom.predicate.split()) > 3)
    return sorted(
        {text for text in said if not _UNFIT.search(text) and not re.match(r"\w+ly ", text)}
    )


def long_condition(rng: Random, denials: float = 0.15) -> Phrase:
    if rng.random() < 0.15:
        return phrases.amount(rng, bounded=True)
    while (text := rng.choice(_long_predicates())).startswith(("can ", "must ")):
        pass
    return plainly(text, rng.random() >= denials)


def long_outcome(rng: Random) -> Phrase:
    return plainly(rng.choice(_long_predicates()), rng.random() > 0.2)


def said_to_you(said: Phrase, rng: Random) -> str:
    return worded(said, rng, plural=True, one=True).replace("their ", "your ")


def listed(parts: Sequence[str], joint: str, rng: Random) -> str:
    comma = "," * (len(parts) > 2 and rng.random() < 0.5)
    return f"{', '.join(parts[:-1])}{comma} {joint} {parts[-1]}"


def any_of(meanings: Sequence[str]) -> str:
    return f"( {' | '.join(meanings)} )"


def classes(rng: Random, most: int) -> tuple[list[str], list[str]]:
    kinds = [phrases.noun(rng) for _ in range(rng.randint(2, most))]
    return kinds, [f"X: is {a(kind)}" for kind in kinds]


def bullets(items: Sequence[str], joint: str, rng: Random) -> str:
    """With the joint after each item, after the last but one, or nowhere."""
    ending = rng.choice(("; {}", ", {}", " {}")).format(rng.choice((joint, joint.upper()))) * bool(
        joint
    )
    marked = range(rng.choice((0, len(items) - 2)), len(items) - 1)
    case = rng.choice((str, lambda item: item[0].upper() + item[1:]))
    return " ".join(f"* {case(item)}{ending * (n in marked)}" for n, item in enumerate(items))
