"""A theory's readings with their expansion, and each statement as a question about it."""

from collections.abc import Hashable, Sequence

from fairr_jax.answers.reading import Reading
from fairr_jax.errors import InputError
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.meaning import atoms_of
from fairr_jax.logic.plain import LogicName, Origin
from fairr_jax.reasoning.question import Question
from fairr_jax.reasoning.reading import left_out


class ExpandedTheory:
    def __init__(self, readings: Sequence[Reading], logic: LogicName) -> None:
        self._written = [(Origin(r.key, r.text), r.parsed) for r in readings if r.parsed]
        self.base = Expansion(self._written, logic)
        self._rules = [rule for rule, _ in self.base.premises]
        refused = {origin.key: reason for origin, reason in self.base.refused.items()}
        self.readings = tuple(
            left_out(r, refused[r.key]) if r.key in refused else r for r in readings
        )
        self._others: dict[Hashable, tuple[Expansion, Expansion]] = {}

    def question(self, statement: Reading) -> tuple[Reading, Question | None, Expansion]:
        """The statement, the question if it was understood, and the expansion to search.

        A statement's new name or phrase can bring new links. Each such statement gets a search of
        its own, so that no answer depends on what else is asked.
        """
        if not statement.parsed:
            return statement, None, self.base
        try:
            worded, searched = self._expansions(statement)
            question = Question.of(statement.parsed, worded)
            question.yes, question.no  # noqa: B018
        except InputError as error:
            return left_out(statement, str(error)), None, self.base
        return statement, question, searched

    def _expansions(self, statement: Reading) -> tuple[Expansion, Expansion]:
        base = self.base
        new = tuple(atom for atom in atoms_of(*statement.parsed) if not base.book.knows(atom))
        if not new:
            return base, base
        key = tuple(
            (base.book.is_name(subject) or subject, predicate) for subject, predicate in new
        )
        if key not in self._others:
            own = Expansion(self._written, base.logic, new)
            adds_nothing = [rule for rule, _ in own.premises] == self._rules
            # A supposition brings the statement's own words into the search.
            is_shared = adds_nothing and base.logic != "classical"
            self._others[key] = own, base if is_shared else own
        return self._others[key]
