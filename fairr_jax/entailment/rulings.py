"""A person's rulings on matches, which are given in the selector's place."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from fairr_jax.documents.kept_file import Ruling
from fairr_jax.entailment.asking import SILENT, filling
from fairr_jax.entailment.protocol import EntailmentQuery, ValueQuery, Verdict
from fairr_jax.language.claims import claim_of
from fairr_jax.language.tokens import tokens
from fairr_jax.runtime.tasks import Task

T = TypeVar("T")
Query = EntailmentQuery | ValueQuery


def overruled(task: Task[T], rulings: Sequence[Ruling]) -> Task[T]:
    """The same task, whose queries reach the selector only if no ruling answers them."""
    if not rulings:
        return (yield from task)
    answers: Any = None
    while True:
        try:
            queries = task.send(answers)
        except StopIteration as finished:
            result: T = finished.value
            return result
        ruled = [_ruled(q, rulings) if isinstance(q, Query) else q for q in queries]
        given = iter((yield [each for each in ruled if not isinstance(each, Verdict)]))
        answers = [each if isinstance(each, Verdict) else next(given) for each in ruled]


def _ruled(query: Query, rulings: Sequence[Ruling]) -> Verdict | Query:
    """Sentences that were ruled to leave it open are taken out, and the others still judged."""
    for ruling in reversed(rulings):
        if not (verdict := _on_condition(query, ruling)):
            continue
        wanted = set(map(_words, ruling.sentences))
        own = tuple(each for each in query.sentences if _words(each) in wanted)
        if set(map(_words, own)) != wanted:
            continue
        if verdict.finding != "open":
            return replace(verdict, sentences=own)
        query = replace(query, sentences=tuple(s for s in query.sentences if s not in own))
    return query if query.sentences else SILENT


def _on_condition(query: Query, ruling: Ruling) -> Verdict | None:
    """A ruling may name the condition, its opposite, or the condition with its value."""
    if isinstance(query, ValueQuery):
        if not (found := filling(query.condition).fullmatch(ruling.condition)):
            return None
        return Verdict("meets", values=found.groups()) if ruling.finding == "meets" else SILENT
    asked, ruled = claim_of(query.condition), claim_of(ruling.condition)
    if asked == ruled:
        return Verdict(ruling.finding)
    if asked == ruled.opposite():
        is_met = ruling.finding == "fails"
        return SILENT if ruling.finding == "open" else Verdict("meets" if is_met else "fails")
    return None


def _words(sentence: str) -> tuple[str, ...]:
    return tokens(sentence.lower().rstrip(". "))
