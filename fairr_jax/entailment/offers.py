"""Finding a condition's value by offering the selector each one that is stated.

So the selector only says which value a condition speaks of, and never compares two.
"""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice, product
from typing import NamedTuple

from fairr_jax.entailment.protocol import EntailmentQuery, ValueQuery, Verdict
from fairr_jax.language.values import parse_value, say_value
from fairr_jax.language.values.unit_words import NAMED_PERIODS
from fairr_jax.logic.values import (
    Amount,
    Bound,
    Date,
    Undecided,
    Value,
    are_comparable,
    calculate,
    in_unit_of,
)
from fairr_jax.reading.phrases import bounds_in, is_bare_number, say_bound

Judge = Callable[[Sequence[EntailmentQuery]], Sequence[Verdict]]
_MOST_OFFERS = 12
_SHARE = re.compile(r"(?<!\S)(\d{1,9}) (?:out )?of (?:[a-z]+ )?([1-9]\d{0,8})(?![\d%]|[.,]\d)")


class _Offer(NamedTuple):
    said: str  # in the condition
    value: str  # in the notation
    sources: tuple[str, ...]
    note: str = ""  # a sum that the premise needs


def find_values(judge: Judge, queries: Sequence[ValueQuery]) -> list[Verdict]:
    """Stated values come first, and then the time between two stated dates."""
    found = [Verdict("open")] * len(queries)
    for offers_of in (_stated, _spans):
        offered = [
            (number, choice)
            for number, query in enumerate(queries)
            if found[number].finding == "open"
            for choice in islice(_choices(query, offers_of), _MOST_OFFERS)
        ]
        verdicts = judge([_query(queries[number], choice) for number, choice in offered])
        for (number, choice), verdict in zip(offered, verdicts, strict=True):
            found[number] = _better(found[number], verdict, choice)
    return found


def has_value_like(sentence: str, like: str) -> bool:
    return any(_stated((sentence,), parse_value(like) if like else None, "It is ?."))


def repeats_values(sentence: str, statement: str) -> bool:
    """Whether it has each of the statement's, so that a match of the two compares none."""
    own = {each.bound for each in bounds_in(sentence)}
    return all(each.bound in own for each in bounds_in(statement))


def _better(best: Verdict, verdict: Verdict, choice: Sequence[_Offer]) -> Verdict:
    """Two values that both seem meant make either less sure."""
    if verdict.finding != "meets":
        is_closer = best.finding == verdict.finding == "open" and verdict.score < best.score
        return Verdict("open", verdict.score) if is_closer else best
    sources = tuple(dict.fromkeys(text for offer in choice for text in offer.sources))
    new = Verdict("meets", verdict.score, sources, tuple(offer.value for offer in choice))
    if best.finding == "open":
        return new
    lower, higher = sorted((best, new), key=lambda each: each.score)
    return replace(higher, score=higher.score * (1 - lower.score / 2))


def _choices(
    query: ValueQuery, offers_of: Callable[..., Iterator[_Offer]]
) -> Iterator[tuple[_Offer, ...]]:
    likes = (parse_value(like) if like else None for like in query.like)
    each = [list(offers_of(query.sentences, like, query.condition)) for like in likes]
    return (choice for choice in product(*each) if len(set(choice)) == len(choice))


def _query(query: ValueQuery, choice: Sequence[_Offer]) -> EntailmentQuery:
    first, *rest = query.condition.rsplit("?", len(choice))
    condition = first + "".join(o.said + text for o, text in zip(choice, rest, strict=True))
    sentences = (*query.sentences, *(o.note for o in choice if o.note))
    return EntailmentQuery(sentences, condition, query.is_named)


def _stated(sentences: Sequence[str], like: Value | None, condition: str) -> Iterator[_Offer]:
    seen, is_equated = set(), condition.endswith((" is ?.", " are ?."))
    for sentence in sentences:
        is_share = isinstance(like, Amount) and like.unit == "percent"
        yield from _shares(sentence) if is_share else ()
        for *_, (relation, value) in bounds_in(_SHARE.sub("", sentence) if is_share else sentence):
            if like is not None and not are_comparable(value, like):
                value = _shortened(value, like, condition) or _completed(value, like)
            bound = Bound(relation, value)
            if bound not in seen and (like is None or are_comparable(value, like)):
                seen.add(bound)
                said = say_bound(bound, is_equated=is_equated)
                yield _Offer(said, say_bound(bound, is_equated=True), (sentence,))


def _shares(sentence: str) -> Iterator[_Offer]:
    for part, whole in _SHARE.findall(sentence):
        share = say_value(Amount(Fraction(100 * int(part), int(whole)), "percent"))
        note = f"{part} of {whole} is {share}."
        yield _Offer(share, f"{{100% * {part} / {whole}}}", (sentence,), note)


def _shortened(value: Value, like: Value, condition: str) -> Value | None:
    """Less the period or the unit that the condition has: "yearly income", "days late"."""
    if not (isinstance(value, Amount) and isinstance(like, Amount)) or like.per:
        return None
    words = re.findall(r"\w+", condition.lower())
    named = {NAMED_PERIODS.get(word, word.removesuffix("s")) for word in words}
    if value.per in named and value.stated_for == 1:
        value = replace(value, per=None, text="")
    if value.unit in named and not value.per and like.is_plain:
        value = replace(value, unit=None, text="")
    return value if are_comparable(value, like) else None


def _completed(value: Value, like: Value) -> Value:
    """With the unit or the period that it leaves unsaid. "Half" is no amount, and 1990 no age."""
    if not isinstance(value, Amount):
        return replace(in_unit_of(value, like), text="") if is_bare_number(value) else value
    if value.is_plain:
        is_fraction = value.number < 1 and not any(map(str.isdigit, value.text))
        is_year = value.may_be_year and isinstance(like, Amount) and like.unit == "year"
        return value if is_fraction or is_year else replace(in_unit_of(value, like), text="")
    if value.per is None and isinstance(like, Amount) and like.stated_for == 1:
        return replace(value, per=like.per, text="")
    return value


def _spans(sentences: Sequence[str], like: Value | None, condition: str) -> Iterator[_Offer]:
    dates = {
        stated.bound.value: sentence
        for sentence in sentences
        for stated in bounds_in(sentence)
        if like is not None and isinstance(stated.bound.value, Date) and stated.bound.value.year
    }
    for pair in combinations(dates, 2):
        start, end = sorted(pair, key=lambda date: (date.year, date.month or 0, date.day or 0))
        with contextlib.suppress(Undecided):
            span = calculate("-", end, start)
            if like is not None and are_comparable(span, like):
                first, last, length = map(say_value, (start, end, span))
                note = f"From {first} to {last} is {length}."
                yield _Offer(length, f"{{{last} - {first}}}", (dates[start], dates[end]), note)
