"""A theory that has been read, and each statement as a question about it."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from fairr_jax.answers.reading import Reading
from fairr_jax.errors import InputError
from fairr_jax.reading.formulas import atoms_of, formulas_of, variables_of
from fairr_jax.reading.passages import Passage, clauses_of
from fairr_jax.reading.rulebook import Mode, Rulebook
from fairr_jax.reasoning.exact.question import Question

_MOST_KEPT = 64  # rulebooks


class ReadTheory:
    def __init__(self, passages: Sequence[Passage], mode: Mode) -> None:
        self.mode, self._clauses = mode, clauses_of(passages)
        self.base = Rulebook(self._clauses, mode)
        refused = self.base.refused
        self.passages = [
            each.set_aside(refused[each.reading.key]) if each.reading.key in refused else each
            for each in passages
        ]
        self._others: dict[Hashable, Rulebook] = {}

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        return tuple(passage.reading for passage in self.passages)

    def question(self, statement: Passage) -> tuple[Passage, Question | None]:
        """A new name, phrase or value can bring new links, so it gets a rulebook of its own. No
        answer then depends on what else is asked.
        """
        if not statement.meaning:
            return statement, None
        try:
            atoms = atoms_of(*formulas_of(statement.meaning))
            new = tuple(a for a in atoms if variables_of(a) or not self.base.book.knows(a))
            if new and new not in self._others:
                if len(self._others) == _MOST_KEPT:
                    del self._others[next(iter(self._others))]
                self._others[new] = Rulebook(self._clauses, self.mode, new)
            question = Question.of(statement.meaning, self._others[new] if new else self.base)
            question.yes, question.no  # noqa: B018
        except InputError as error:
            return statement.set_aside(str(error)), None
        return statement, question
