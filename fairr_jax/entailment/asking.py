"""Putting a condition to the selector, unless a sentence states it in so many words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairr_jax.entailment.offers import Judge, has_value_like
from fairr_jax.entailment.protocol import EntailmentQuery, ValueQuery, Verdict
from fairr_jax.language.tokens import tokens
from fairr_jax.reading.phrases import bounds_in
from fairr_jax.runtime.abilities import Fits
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


def judged(
    sentences: Sequence[str],
    condition: str,
    *,
    is_named: bool = False,
    is_consequence: bool = False,
) -> Task[Verdict]:
    if not sentences:
        return SILENT
    verdict: Verdict
    (verdict,) = yield [EntailmentQuery(tuple(sentences), condition, is_named, is_consequence)]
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


def values_found(
    sentences: Sequence[str], condition: str, like: Sequence[str], *, is_named: bool = False
) -> Task[Verdict]:
    """`condition` has a "?" for each value."""
    pattern = filling(condition)
    for sentence in reversed(sentences):
        if (found := pattern.fullmatch(sentence)) and all(
            map(_is_only_a_value, found.groups(), like)
        ):
            return Verdict("meets", 1.0, (sentence,), found.groups())
    if not sentences:
        return SILENT
    verdict: Verdict
    (verdict,) = yield [ValueQuery(tuple(sentences), condition, tuple(like), is_named)]
    return verdict


def _is_only_a_value(text: str, like: str) -> bool:
    """But for one word, as in "on 8 May" and "70 years old"."""
    rests = (f"{text[:start]} {text[end:]}".split() for start, end, _ in bounds_in(text))
    return any(len(rest) < 2 for rest in rests) and has_value_like(text, like)


def filling(condition: str) -> re.Pattern[str]:
    """Matches the condition with anything for each "?"."""
    return re.compile(re.escape(condition.rstrip(".")).replace(r"\?", "(.+?)") + r"\.?", re.I)


def in_windows(judge: Judge, fits: Fits, queries: Sequence[EntailmentQuery]) -> list[Verdict]:
    """A long case is judged in runs of its sentences. Two that disagree leave it open."""
    windows = [list(_windows(query, fits)) for query in queries]
    verdicts, found = iter(judge([each for own in windows for each in own])), []
    for own in windows:
        each = [(next(verdicts), window) for window in own]
        decided = [
            replace(v, sentences=v.sentences or w.sentences) for v, w in each if v.finding != "open"
        ]
        if len(own) == 1 or not decided:
            found.append(min((verdict for verdict, _ in each), key=lambda verdict: verdict.score))
        elif len({verdict.finding for verdict in decided}) == 1:
            found.append(max(decided, key=lambda verdict: verdict.score))
        else:
            found.append(Verdict("open", 0.5))
    return found


def _windows(query: EntailmentQuery, fits: Fits) -> Iterator[EntailmentQuery]:
    half = len(query.sentences) // 2
    if not half or fits(query):
        yield query
        return
    for sentences in (query.sentences[:half], query.sentences[half:]):
        yield from _windows(replace(query, sentences=sentences), fits)


def _words(sentence: str) -> tuple[str, ...]:
    return tokens(sentence.lower())
