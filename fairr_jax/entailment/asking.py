"""Putting a condition to the selector, unless a sentence states it in so many words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fairr_jax.entailment.offers import has_value_like
from fairr_jax.entailment.protocol import EntailmentQuery, ValueQuery, Verdict
from fairr_jax.language.tokens import tokens
from fairr_jax.runtime.tasks import Task

UNJUDGED = Verdict("open", 0.0)  # the selector could not be downloaded
SILENT = Verdict("open")


def stated_outright(sentences: Sequence[str], condition: str, opposite: str) -> Verdict | None:
    """The last word counts, as a reply may correct what was said before."""
    for sentence in reversed(sentences):
        if _words(sentence) in (_words(condition), _words(opposite)):
            is_met = _words(sentence) == _words(condition)
            return Verdict("meets" if is_met else "fails", 1.0, (sentence,))
    return None


def judged(sentences: Sequence[str], condition: str) -> Task[Verdict]:
    if not sentences:
        return SILENT
    verdict: Verdict
    (verdict,) = yield [EntailmentQuery(tuple(sentences), condition)]
    return verdict


def narrowed(verdict: Verdict, sentences: Sequence[str], condition: str) -> Task[Verdict]:
    """Resting on one of the sentences, if one alone gives the same finding; else on all."""
    alone: Sequence[Verdict] = ()
    if len(sentences) > 1:
        alone = yield [EntailmentQuery((sentence,), condition) for sentence in sentences]
    agreeing = [
        (each.score, sentence)
        for each, sentence in zip(alone, sentences, strict=False)
        if each.finding == verdict.finding
    ]
    return replace(verdict, sentences=(max(agreeing)[1],) if agreeing else tuple(sentences))


def values_found(sentences: Sequence[str], condition: str, like: Sequence[str]) -> Task[Verdict]:
    """`condition` has a "?" for each value."""
    pattern = re.compile(re.escape(condition.rstrip(".")).replace(r"\?", "(.+?)") + r"\.?", re.I)
    for sentence in reversed(sentences):
        if (found := pattern.fullmatch(sentence)) and all(
            map(has_value_like, found.groups(), like)
        ):
            return Verdict("meets", 1.0, (sentence,), found.groups())
    if not sentences:
        return SILENT
    verdict: Verdict
    (verdict,) = yield [ValueQuery(tuple(sentences), condition, tuple(like))]
    return verdict


def _words(sentence: str) -> tuple[str, ...]:
    return tokens(sentence.lower())
