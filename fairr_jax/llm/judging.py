"""A large language model judges conditions against sentences, and has to quote them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from fairr_jax.entailment.protocol import EntailmentQuery, Finding, ValueQuery, Verdict
from fairr_jax.language.values import find_values
from fairr_jax.llm.client import Client, Shape, side_by_side

Query = EntailmentQuery | ValueQuery
_AT_ONCE = 40
_UNFOUNDED = Verdict("open", 0.1)  # it draws a doubt
_UNSTATED = 0.3  # the score of a number that its quotation lacks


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
    groups = defaultdict[tuple[str, ...], list[Query]](list)
    for query in dict.fromkeys(queries):
        groups[query.sentences if len(query.sentences) > 1 else ()].append(query)
    batches = [g[at : at + _AT_ONCE] for g in groups.values() for at in range(0, len(g), _AT_ONCE)]
    verdicts = side_by_side(lambda batch: _judged(client, batch), batches)
    found = {
        q: v for pair in zip(batches, verdicts, strict=True) for q, v in zip(*pair, strict=True)
    }
    return [found[query] for query in queries]


def _judged(client: Client, queries: Sequence[Query]) -> list[Verdict]:
    by_sentences = defaultdict[tuple[str, ...], list[dict[str, object]]](list)
    for number, query in enumerate(queries):
        like = {"like": query.like} if isinstance(query, ValueQuery) else {}
        by_sentences[query.sentences].append({"id": number, "condition": query.condition} | like)
    data = [{"sentences": key, "conditions": each} for key, each in by_sentences.items()]
    reply = client.ask(_task(), data, Judgements, lambda reply: list(_faults(reply, queries)))
    given = {each.id: each for each in reply.judgements}
    return [_verdict(query, given.get(number)) for number, query in enumerate(queries)]


def _faults(reply: Judgements, queries: Sequence[Query]) -> Iterator[str]:
    given = {each.id: each for each in reply.judgements}
    for number, query in enumerate(queries):
        if number not in given:
            yield f"id {number} has no judgement"
        elif _verdict(query, given[number]) is _UNFOUNDED:
            yield f"id {number} must quote its sentences exactly"


def _verdict(query: Query, judgement: Judgement | None) -> Verdict:
    if judgement is None:
        return _UNFOUNDED
    quoted = [
        [s for s in query.sentences if _plain(quote) in _plain(s)] for quote in judgement.quotes
    ]
    is_empty = not all(map(_plain, judgement.quotes))
    if is_empty or not all(quoted) or (judgement.finding != "open" and not quoted):
        return _UNFOUNDED
    sentences = tuple(each for each in query.sentences if any(each == found[0] for found in quoted))
    is_stated = _numbers(*judgement.values) <= _numbers(*sentences) | {"0"}
    return Verdict(
        judgement.finding, 1.0 if is_stated else _UNSTATED, sentences, tuple(judgement.values)
    )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _numbers(*texts: str) -> set[str]:
    """In digits, also those that are written in words."""
    values = (getattr(found.value, "number", "") for text in texts for found in find_values(text))
    return set(re.findall(r"\d+", " ".join([*texts, *map(str, values)]).replace(",", "")))
