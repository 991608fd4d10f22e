"""Whether `fairr check` passes sound policies, and finds the holes that are planted in them.

    python eval/planted_holes.py documents-dev.jsonl

The meanings are those of ceiling.py, so only the entailment selector runs.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import typer
from ceiling import Data, labelled_rows, with_meanings

from fairr_jax import Reasoner
from fairr_jax.answers.hole import Hole
from fairr_jax.cli.process import run
from fairr_jax.documents.corrections import with_correction, without_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.reading.formulas import Atom, Claim, Compound, Formula, negated
from fairr_jax.reading.notation import parse_meaning, write_meaning

_PLANTED = "This was planted."
_THRESHOLD = re.compile(r"\b(?:at least|at most|over|under) (?=[£$€]?\d)")

app = typer.Typer(add_completion=False, help=__doc__)


def _planted(formula: Formula, text: str = _PLANTED) -> Sentence:
    return Sentence(with_correction(text, write_meaning((Claim(formula),))), block=10_000)


def _rules(policy: Sequence[Sentence]) -> Iterator[tuple[Formula, Formula]]:
    """The condition and the conclusion of each plain rule."""
    for sentence in (each for each in policy if not each.items):
        for formula, ranks in parse_meaning(str(without_correction(sentence.text)[1])):
            if isinstance(formula, Compound) and formula.mark == "=>" and not ranks:
                yield formula.parts[0], formula.parts[1]


def _clash(policy: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """A new class is denied what the last rule with no value gives."""
    conclusions = [each for _, each in _rules(policy) if isinstance(each, Atom)]
    for each in [c for c in conclusions if not re.search(r"[\d{]", c.predicate)][-1:]:
        yield [
            *policy,
            _planted(Compound("=>", (Atom("X", "is a night owl"), negated(each)))),
        ]


def _gap(policy: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """A table loses a middle row; or else, two rules stop short of one of the policy's limits."""
    for at, (above, row) in enumerate(pairwise(policy), 1):
        if (
            above.is_row
            and row.is_row
            and len(_THRESHOLD.findall(str(without_correction(row.text)[1]))) > 1
        ):
            yield [*policy[:at], *policy[at + 1 :]]
            return
    limits = (
        c for c, _ in _rules(policy) if isinstance(c, Atom) and _THRESHOLD.search(c.predicate)
    )
    for subject, predicate in list(limits)[:1]:
        sides = (Atom(subject, _THRESHOLD.sub(side, predicate)) for side in ("under ", "over "))
        bands = zip(sides, (Atom("X's band", "is 1"), Atom("X's band", "is 2")), strict=True)
        yield [*policy, *(_planted(Compound("=>", band)) for band in bands)]


def _dead_reference(policy: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    at = next(at for at, each in enumerate(policy) if not each.items and "=>" in each.text)
    text, meaning = without_correction(policy[at].text)
    changed = with_correction(f"{text.rstrip('.')} (see section 19).", str(meaning))
    yield [*policy[:at], replace(policy[at], text=changed), *policy[at + 1 :]]


def _kinds(holes: Sequence[Hole]) -> Counter[str]:
    return Counter(hole.kind for hole in holes)


@app.command()
def main(data: Data) -> None:
    reasoner, tried, right = Reasoner.load(), Counter[str](), Counter[str]()
    plants = {"conflict": _clash, "gap": _gap, "dead reference": _dead_reference}
    for row, meanings in (each for each in labelled_rows(data) if "policy" in each[1]):
        policy = with_meanings(row["theory"], meanings["policy"])
        own = reasoner.check(policy)
        outcomes = [("passes as it is", not own)] + [
            (f"{kind} found", _kinds(reasoner.check(changed))[kind] > _kinds(own)[kind])
            for kind, plant in plants.items()
            for changed in plant(policy)
        ]
        tried.update(name for name, _ in outcomes)
        right.update(name for name, is_right in outcomes if is_right)
        print(row["id"], dict(outcomes), *(f"\n  {hole.kind}: {hole.message}" for hole in own))
    for name, count in tried.items():
        print(f"{name}: {right[name]} of {count}")


if __name__ == "__main__":
    run(app, None)
