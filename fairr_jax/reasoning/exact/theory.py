"""A theory that has been read, and each statement as a question about it."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from fairr_jax.answers.reading import Reading
from fairr_jax.errors import InputError
from fairr_jax.reading.corollaries import with_owners
from fairr_jax.reading.formulas import Atom, atoms_of, formulas_of, variables_of
from fairr_jax.reading.passages import Passage, clauses_of
from fairr_jax.reading.phrases import words_of
from fairr_jax.reading.rulebook import Mode, Rulebook
from fairr_jax.reasoning.exact.question import Question

MOST_RULEBOOKS = 64  # that are kept for questions
_IDLE = "the rule that it refers to is not there"


class ReadTheory:
    def __init__(self, passages: Sequence[Passage], mode: Mode) -> None:
        self.mode, self._clauses = mode, with_owners(clauses_of(passages))
        self.base = Rulebook(self._clauses, mode)
        idle = {origin.key for origin in self.base.priorities.idle}
        alone = (each.reading.key for each in passages if len(each.meaning) == 1)
        refused = dict.fromkeys(idle.intersection(alone), _IDLE) | self.base.refused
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
            unknown = (a for a in atoms if variables_of(a) or not self.base.book.knows(a))
            new = tuple(map(self._of_anyone, unknown))
            if new and new not in self._others:
                if len(self._others) == MOST_RULEBOOKS:
                    del self._others[next(iter(self._others))]
                self._others[new] = Rulebook(self._clauses, self.mode, new)
            question = Question.of(statement.meaning, self._others[new] if new else self.base)
            question.yes, question.no  # noqa: B018
        except InputError as error:
            return statement.set_aside(str(error)), None
        return statement, question

    def _of_anyone(self, atom: Atom) -> Atom:
        """So that one rulebook serves the same question about each name."""
        names = self.base.book.names
        is_named = not variables_of(atom) and names.term(words_of(atom.subject)) in names.written
        return Atom("X", atom.predicate) if is_named else atom
