"""A large language model judges conditions against sentences, and has to quote them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from fairr_jax.entailment.protocol import EntailmentQuery, Finding, ValueQuery, Verdict
from fairr_jax.errors import InputError
from fairr_jax.language.values import find_values, parse_value
from fairr_jax.llm.client import Client, Shape, side_by_side
from fairr_jax.logic.values import Bound, are_comparable
from fairr_jax.reading.phrases import is_bare_number, phrase_of

Query = EntailmentQuery | ValueQuery
_AT_ONCE = 40
_UNFOUNDED = Verdict("open", 0.1, is_final=True)  # it draws a doubt
_UNSTATED = 0.3  # the score of a number that the sentences lack


class Judgement(Shape):
    id: int
    quotes: list[str]
    finding: Finding
    values: list[str]


class Judgements(Shape):
    judgements: list[Judgement]


@cache
def _task() -> str:
    return (Path(__file__).parent / "prompts" / "conditions.md").read_text("utf-8")


def judge(client: Client, queries: Sequence[Query]) -> list[Verdict]:
    """Each case has requests of its own; single sentences share theirs."""
    distinct: dict[tuple[tuple[str, ...], str], Query] = {}  # one for all thresholds on a value
    for query in sorted(queries, key=lambda query: not any(getattr(query, "like", ()))):
        distinct.setdefault((query.sentences, query.condition), query)
    groups = _by_case(list(distinct.values()))
    batches = [g[at : at + _AT_ONCE] for g in groups for at in range(0, len(g), _AT_ONCE)]
    found: dict[Query, Verdict] = {}
    for each in side_by_side(lambda batch: _judged(client, batch), batches):
        found |= each
    return [found[distinct[query.sentences, query.condition]] for query in queries]


def _by_case(queries: Sequence[Query]) -> list[list[Query]]:
    """What is asked of a part of a case goes with what is asked of the whole."""
    cases = dict.fromkeys(query.sentences for query in queries if len(query.sentences) > 1)
    longest_first = sorted(cases, key=len, reverse=True)
    groups = defaultdict[tuple[str, ...], list[Query]](list)
    for query in queries:
        wholes = (case for case in longest_first if set(query.sentences) <= set(case))
        groups[next(wholes, ())].append(query)
    return list(groups.values())


def _judged(client: Client, queries: Sequence[Query]) -> dict[Query, Verdict]:
    by_sentences = defaultdict[tuple[str, ...], list[dict[str, object]]](list)
    for number, query in enumerate(queries):
        like = {"like": query.like} if isinstance(query, ValueQuery) and any(query.like) else {}
        by_sentences[query.sentences].append({"id": number, "condition": query.condition} | like)
    data = [{"sentences": key, "conditions": each} for key, each in by_sentences.items()]
    reply = client.ask(_task(), data, Judgements, lambda reply: list(_faults(reply, queries)))
    given = {each.id: each for each in reply.judgements}
    return {query: _verdict(query, given.get(number)) for number, query in enumerate(queries)}


def _faults(reply: Judgements, queries: Sequence[Query]) -> Iterator[str]:
    given = {each.id: each for each in reply.judgements}
    for number, query in enumerate(queries):
        if not (judgement := given.get(number)):
            yield f"id {number} has no judgement"
        elif _quoted(query, judgement) is None:
            yield f"id {number} must quote its sentences exactly"
        elif isinstance(query, ValueQuery) and judgement.finding == "meets":
            values = judgement.values
            if len(values) != len(query.like) or not all(map(_is_value, values, query.like)):
                yield f"id {number} must have one plain value for each ?, in the form of its like"


def _is_value(text: str, like: str) -> bool:
    """Whether it is one, and has a unit just where `like` has."""
    try:
        (found,) = phrase_of(f"is {text}").values
    except (InputError, ValueError):
        return False
    if not (isinstance(found, Bound) and like and (wanted := parse_value(like))) or text == "0":
        return found is not None
    return are_comparable(found.value, wanted) or not (
        is_bare_number(found.value) or is_bare_number(wanted)
    )


def _quoted(query: Query, judgement: Judgement) -> tuple[str, ...] | None:
    """The sentences that it quotes; None if a quotation is in none, or a finding has none."""
    own = [_plain(each) for each in query.sentences]
    found = set[int]()
    for quote in map(_plain, judgement.quotes):
        if not quote or f" {quote} " not in f" {' '.join(own)} ":
            return None
        within = [at for at, each in enumerate(own) if f" {quote} " in f" {each} "]
        found.update(within[:1] or range(len(own)))  # it runs across sentences
    if not found and judgement.finding != "open":
        return None
    return tuple(query.sentences[at] for at in sorted(found))


def _verdict(query: Query, judgement: Judgement | None) -> Verdict:
    if judgement is None or (sentences := _quoted(query, judgement)) is None:
        return _UNFOUNDED
    is_stated = _numbers(*judgement.values) <= _numbers(*query.sentences) | {"0"}
    score = 1.0 if is_stated else _UNSTATED
    return Verdict(judgement.finding, score, sentences, tuple(judgement.values), is_final=True)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _numbers(*texts: str) -> set[str]:
    """In digits, also those that are written in words."""
    values = (getattr(found.value, "number", "") for text in texts for found in find_values(text))
    return set(re.findall(r"\d+", " ".join([*texts, *map(str, values)]).replace(",", "")))
