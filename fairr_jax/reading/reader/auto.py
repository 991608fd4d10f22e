"""The default reader: the small one for plain sentences, and `english` for all others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from fairr_jax.errors import InputError, Unreachable
from fairr_jax.models.downloads import report_failure
from fairr_jax.reading.fidelity import with_values_as_written
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.plainness import could_be_plain
from fairr_jax.reading.reader.network import NetworkReader
from fairr_jax.reading.reader.protocol import TOO_LONG, Read, ReadQuery
from fairr_jax.reading.saying_back import is_said_back


class AutoReader:
    """`english` is opened, and so fetched, only when a sentence needs it."""

    trained_for = ("context",)

    def __init__(
        self, small: NetworkReader, english: Callable[[], NetworkReader], sure: float
    ) -> None:
        self.small, self._english, self.sure = small, cache(english), sure

    def read(self, queries: Sequence[ReadQuery]) -> list[Read]:
        alone = {
            query: ReadQuery(query.sentence, query.kind, is_private=query.is_private)
            for query in queries
            if _stands_alone(query)
        }
        tried = [query for query in dict.fromkeys(alone.values()) if self.small.fits(query)]
        reads = zip(tried, self.small.read(tried), strict=True)
        plain = {q: replace(read, is_plain=True) for q, read in reads if _is_plain(q, read)}
        found = {query: plain[own] for query, own in alone.items() if own in plain}
        if others := [query for query in queries if query not in found]:
            found |= self._in_english(others)
        return [found[query] for query in queries]

    def _in_english(self, queries: Sequence[ReadQuery]) -> dict[ReadQuery, Read]:
        try:
            english = self._english()
            fitting = [query for query in queries if english.fits(query)]
            reads = dict(zip(fitting, english.read(fitting), strict=True))
        except Unreachable as error:
            report_failure(error)
            offline = Read("", 0, "it needs the english reader, which could not be downloaded")
            return dict.fromkeys(queries, offline)
        return {query: reads.get(query, TOO_LONG) for query in queries}


def _stands_alone(query: ReadQuery) -> bool:
    """An item may be a condition of its lead-in, and under a heading, "must" may state a
    requirement for what the heading names.
    """
    context = query.context
    may_require = bool(context.heading) and " must " in query.sentence
    return could_be_plain(query.sentence) and not (may_require or context.items or context.leads)


def _is_plain(query: ReadQuery, read: Read) -> bool:
    try:
        meaning = with_values_as_written(query.sentence, parse_meaning(read.formula))
    except InputError:
        return False
    return is_said_back(query.sentence, meaning)
