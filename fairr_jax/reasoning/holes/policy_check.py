"""Every hole of a policy, in the order of its text."""

from collections.abc import Iterator, Sequence

from fairr_jax.answers.hole import Hole
from fairr_jax.documents.references import dead_references
from fairr_jax.reading.passages import Passage, clauses_of
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reasoning.deciding.policy import for_one_case
from fairr_jax.reasoning.exact.doubts import dead_reference
from fairr_jax.reasoning.holes.conflicts import conflicts, never_applying
from fairr_jax.reasoning.holes.examples import Examples
from fairr_jax.reasoning.holes.gaps import gaps
from fairr_jax.runtime.tasks import Task


def holes(passages: Sequence[Passage]) -> Task[list[Hole]]:
    rulebook = Rulebook(for_one_case(clauses_of(passages)), "policy")
    examples = Examples(rulebook)
    is_plain = all(passage.is_plain for passage in passages)
    may_guess = not is_plain or rulebook.book.has_like_phrases()
    found = yield from conflicts(examples, may_guess=may_guess)
    found += (*gaps(examples), *never_applying(examples), *_dead(passages, rulebook))
    for passage in passages:
        if reason := rulebook.refused.get(passage.reading.key):
            passage = passage.set_aside(reason)
        if passage.reading.is_set_aside:
            found.append(Hole("unread", str(passage.reading.warning), (passage.reading.key,)))
    places = {passage.reading.key: number for number, passage in enumerate(passages)}
    return sorted(dict.fromkeys(found), key=lambda hole: places[hole.sentences[0]])


def _dead(passages: Sequence[Passage], rulebook: Rulebook) -> Iterator[Hole]:
    clauses = {each.clause for passage in passages for each in passage.sentence.walk()}
    dead = [(origin.key, origin.text, reference) for origin, reference in rulebook.priorities.dead]
    for reading in (passage.reading for passage in passages):
        dead += (
            (reading.key, reading.text, each) for each in dead_references(reading.text, clauses)
        )
    return (Hole("dead reference", dead_reference(text, each), (key,)) for key, text, each in dead)
