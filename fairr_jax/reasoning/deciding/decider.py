"""A policy that has been read, ready for questions and cases."""

from collections.abc import Sequence
from dataclasses import replace

from fairr_jax.answers.result import Result
from fairr_jax.reading.formulas import Atom
from fairr_jax.reading.passages import Document, clauses_of
from fairr_jax.reading.reader.protocol import Context
from fairr_jax.reasoning.deciding.case import Case
from fairr_jax.reasoning.deciding.deadlines import with_deadlines
from fairr_jax.reasoning.deciding.plan import plan
from fairr_jax.reasoning.deciding.policy import for_one_case
from fairr_jax.reasoning.deciding.verdict import Clerk
from fairr_jax.runtime.tasks import Task


class Decider:
    """`sure` is the selector's least score that draws no doubt."""

    def __init__(self, document: Document, sure: float) -> None:
        self._document, self._sure = document, sure
        self._clauses = with_deadlines(for_one_case(clauses_of(document.passages)))

    def clerk(self, question: str, context: Context, more: Sequence[Atom] = ()) -> Task[Clerk]:
        document = self._document
        statement = yield from document.read_private(document.statement(question, context))
        is_in_terms = document.sees_all and bool(statement.meaning)
        if is_in_terms:  # so it was meant to depart from its own words
            statement = replace(statement, reading=replace(statement.reading, warning=None))
        readings = [passage.reading for passage in document.passages]
        made = yield from plan(
            self._clauses, readings, statement, context.before, more, is_in_terms=is_in_terms
        )
        refused = made.rulebook.refused
        passages = (
            p.set_aside(refused[p.reading.key]) if p.reading.key in refused else p
            for p in document.passages
        )
        return Clerk(made, tuple(passage.reading for passage in passages), self._sure)

    def decide(self, question: str, case: Case, *, trace: bool = False) -> Task[Result]:
        clerk = yield from self.clerk(question, case.context, case.atoms)
        stated, found = case.stated(clerk.plan), (yield from case.findings(clerk.plan))
        findings = clerk.without_needless_guesses(found, stated)
        return clerk.decide((yield from clerk.citing_less(findings, stated)), stated, trace=trace)
