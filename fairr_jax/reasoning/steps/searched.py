"""A finished search, and what all the answers that share it have in common."""

from collections.abc import Iterator
from functools import cached_property

from fairr_jax.answers.doubter import Topic
from fairr_jax.answers.result import Doubt, Event
from fairr_jax.logic.plain import Clause
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.doubts import topics_of
from fairr_jax.reasoning.question import Question
from fairr_jax.reasoning.steps.derivation import Fact
from fairr_jax.reasoning.steps.proofs import Stitcher
from fairr_jax.reasoning.steps.search import Search
from fairr_jax.reasoning.steps.tracing import trace_events
from fairr_jax.reasoning.wanted import Backwards

Support = list[Fact] | None
_NAMED_IN_A_CIRCLE = 4


class Searched:
    def __init__(self, search: Search, *, trusts_stop: bool = False) -> None:
        self.search, self.expansion, self._trusts_stop = search, search.expansion, trusts_stop
        self.stitcher = Stitcher(search.expansion)

    @cached_property
    def inferences(self) -> tuple[str, ...]:
        return tuple(map(self.stitcher.sentence, self.search.derivation.derived))

    @cached_property
    def trace(self) -> tuple[Event, ...]:
        return trace_events(self.search.trace or (), self.expansion)

    def evidence(self, question: Question) -> tuple[Support, Support]:
        return question.support(question.yes, self._find), question.support(question.no, self._find)

    def is_settled(self, question: Question) -> bool:
        """By facts: an assumption has to wait for the end of the search."""
        find = self.search.derivation.known.get
        return any(question.support(side, find) is not None for side in (question.yes, question.no))

    def _find(self, clause: Clause) -> Fact | None:
        """Under `closed`, a "not" holds where a sentence says so, or nothing shows otherwise."""
        known = self.search.derivation.known
        if not clause.is_assumption:
            return known.get(clause)
        fact = clause.unshown()
        is_unshown = fact not in (self.search.possible or ()) and fact not in known
        return known.get(fact.opposite()) or (Fact(clause) if is_unshown else None)

    def doubts(self) -> list[Doubt]:
        """Why something that follows may be missing."""
        search = self.search
        found = [Doubt(search.cap.warning, cause="limit")] * search.cut_short
        if count := search.derivation.refused:
            chosen = f"{count} fact(s) that the fact selector chose"
            found.append(Doubt(f"The composer wrote nothing usable for {chosen}.", cause="module"))
        if search.ranker and search.ranker.windowed and self._trusts_stop:
            message = "The theory was scored in windows, so this search may stop early."
            found.append(Doubt(message, cause="limit"))
        return found

    def topics_behind(self, clauses: list[Clause], question: Question) -> set[Topic]:
        if not clauses:
            return set()
        wanted = self._backwards.wanted(clauses, self.search.derivation.known)
        return topics_of(wanted, question.expansion)

    def circles(self, question: Question) -> Iterator[Doubt]:
        """For a statement that is neither derived nor ruled out."""
        search, known = self.search, self.search.derivation.known
        undefined = [c for c in question.clauses if c in (search.possible or ()) and c not in known]
        if undefined and not (search.cut_short or self._trusts_stop):
            behind = (
                c for c in self._backwards.wanted(undefined, known) if c in (search.possible or ())
            )
            circle = [c for c in behind if c.unshown() in search.derivation.assumed] or undefined
            named = " and ".join(
                quote(self.expansion.sentence(c)) for c in circle[:_NAMED_IN_A_CIRCLE]
            )
            message = f'It is undefined: the rules go in a circle through "not", by way of {named}.'
            yield Doubt(message, cause="circle")

    @cached_property
    def _backwards(self) -> Backwards:
        """Every direction counts, since a misread sentence may hide a classical answer too."""
        expansion = self.expansion
        return Backwards(expansion.premises if expansion.logic == "closed" else expansion.classical)
