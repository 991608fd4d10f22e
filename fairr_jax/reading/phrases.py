"""A predicate's words, with its values taken out. It parses no English."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.values import find_values, parse_value, say_value
from fairr_jax.language.verbs import MODAL_VERBS, is_adverb, is_participle
from fairr_jax.logic.values import Ambiguous, Amount, Bound, Clock, Date, Relation, Unclear, Value
from fairr_jax.logic.values.dates import as_date
from fairr_jax.reading.sums import BRACES, WrittenSum, parse_sum

_SPELLINGS = {
    "<": "under, less than, fewer than, below, before, earlier than, younger than, lower than, <",
    "<=": "at most, up to, no more than, not more than, no older than, no higher than, "
    "on or before, no later than, at or below, at or under, <=, ≤",
    ">": "over, more than, greater than, above, after, later than, older than, higher than, >",
    ">=": "at least, no less than, no fewer than, not less than, no younger than, no lower than, "
    "on or after, at or above, at or over, >=, ≥",
    "!=": "other than, !=, ≠",
    "=": "exactly, =",
}
_RELATIONS = {w: Relation(sign) for sign, ws in _SPELLINGS.items() for w in ws.split(", ")}
_BEFORE = re.compile(
    rf"(?:^|(?<=[ (]))({'|'.join(sorted(_RELATIONS, key=len, reverse=True))}) ?$", re.IGNORECASE
)
_UPWARDS = "more|over|above|older|later|higher|longer|greater"
_DOWNWARDS = "less|fewer|under|below|earlier|younger|lower|shorter"
# "5 and under 10" has two bounds.
_AFTER = re.compile(
    r"(?: of age)? (?:or|and(?= \w+(?:$|[,.;)]| (?:and|or)\b)))"
    rf" (?:({_UPWARDS})|{_DOWNWARDS})\b(?! than)"
)
_AGE = re.compile(
    rf"(is|was) (?=.*\bage)(?:aged )?((?:{'|'.join(_RELATIONS)}) )?(?:(?:the )?age (?:of )?)?"
    rf"(\d+)(?: years)?(?: of age| old)?( (?:or|and) (?:{_UPWARDS}|{_DOWNWARDS}))?"
)
_OF_TIME = re.compile(r"before|after|earlier|later|^in $", re.IGNORECASE)
_AT_A_TIME = re.compile(r"(?<= )(?:on|at|in) $")
_SPOKEN = {"<": "under", "<=": "at most", ">": "over", ">=": "at least", "!=": "other than"}
_SPOKEN_OF_TIMES = {"<": "before", "<=": "on or before", ">": "after", ">=": "on or after"}
_ASKED = re.compile(r"(?<= )\?(?: (\w+))?")
_NO_PART_OF_A_WORD = ',"“”‘'


class Gap(Enum):
    THING = auto()
    VALUE = auto()


Words = tuple[str | Gap, ...]


class Computed(NamedTuple):
    relation: Relation
    sum: WrittenSum
    lead: str  # the words before its braces


class Phrase(NamedTuple):
    """There is a value for each gap; None is the one that a question asks for."""

    words: Words
    values: tuple[Bound | Computed | None, ...]


class Stated(NamedTuple):
    """A value with the words that bound it, and where they stand."""

    start: int
    end: int
    bound: Bound


@memo.by_sentence
def words_of(text: str) -> tuple[str, ...]:
    words = re.sub(r"(?<=\S)['’]s\b", " 's", text).split()
    return tuple(filter(None, (word.strip(_NO_PART_OF_A_WORD) for word in words)))


def spaced(words: tuple[str, ...] | list[str]) -> str:
    return " ".join(words).replace(" 's", "'s")


def is_time(value: Value) -> bool:
    return isinstance(_kind(value), Date | Clock)


def is_bare_number(value: Value) -> bool:
    return isinstance(kind := _kind(value), Amount) and kind.is_plain


def _kind(value: Value) -> Value:
    if isinstance(value, Unclear):
        return _kind(value.like)
    return value.readings[0] if isinstance(value, Ambiguous) else value


def bounds_in(text: str) -> Iterator[Stated]:
    for start, end, value in find_values(text):
        relation, lead = _relation_before(text, start, value)
        if isinstance(value, Amount) and _OF_TIME.search(text[lead:start]):
            value = as_date(value) or value
        if relation is Relation("=") and (after := _AFTER.match(text, end)):
            relation, end = Relation(">=" if after[1] else "<="), after.end()
        yield Stated(lead, end, Bound(relation, value))


def _relation_before(text: str, start: int, value: Value | None) -> tuple[Relation, int]:
    if found := _BEFORE.search(text, max(0, start - 20), start):
        return _RELATIONS[found[1].lower()], found.start()
    found = _AT_A_TIME.search(text, 0, start)
    if found and (value is None or is_time(value) or re.fullmatch(r"[12]\d{3}", value.text)):
        return Relation("="), found.start()
    return Relation("="), start


@memo.by_sentence
def phrase_of(predicate: str) -> Phrase:
    if age := _AGE.fullmatch(predicate):
        predicate = age.expand(r"\1 \2\3 years\4 old")
    gaps: list[tuple[int, int, Bound | Computed | None]] = []
    for found in BRACES.finditer(predicate):
        relation, start = _relation_before(predicate, found.start(), None)
        lead = predicate[start : found.start()]
        gaps.append((start, found.end(), Computed(relation, parse_sum(found[1]), lead)))
    if len(gaps) > 1:
        raise InputError("a phrase of it has more than one sum")
    rest = BRACES.sub(lambda found: "_" * len(found[0]), predicate)
    for found in _ASKED.finditer(rest):
        unit = found[1] and parse_value(f"2 {found[1]}") is not None
        start = _relation_before(rest, found.start(), None)[1]
        gaps.append((start, found.end() if unit else found.start() + 1, None))
    gaps += (each for each in bounds_in(rest) if not _is_label(rest, each))
    words, values, at = list[str | Gap](), [], 0
    for start, end, value in sorted(gaps, key=lambda gap: gap[0]):
        if start >= at:
            words += (*words_of(predicate[at:start]), Gap.VALUE)
            values.append(value)
            at = end
    return Phrase((*words, *words_of(predicate[at:])), tuple(values))


def _is_label(predicate: str, stated: Stated) -> bool:
    """The bare number of "signs payment 14" is part of a name; a verb is no number either."""
    before, (relation, value) = predicate[: stated.start].split(), stated.bound
    if not before or not is_bare_number(value):
        return not before
    is_first = all(word in MODAL_VERBS or is_adverb(word) for word in before[:-1])
    is_verb = is_first or is_participle(before[-1])
    is_bare = relation is Relation("=") and predicate[stated.start : stated.end] == value.text
    return is_bare and not is_verb and before[-1] not in GRAMMATICAL


def say_bound(bound: Bound, *, is_equated: bool = False, permits: bool = False) -> str:
    """`is_equated` after "is", where a date takes no "on"."""
    sign, text = bound.relation.value, say_value(bound.value)
    if not is_time(bound.value):
        lead = "up to" if permits and sign == "<=" else _SPOKEN.get(sign)
    elif sign == "=" and not is_equated:
        kind = _kind(bound.value)
        lead = ("on" if kind.day else "in") if isinstance(kind, Date) else "at"
    else:
        lead = _SPOKEN_OF_TIMES.get(sign) or _SPOKEN.get(sign)
    return f"{lead} {text}" if lead else text
