"""The default reader: the small one for plain sentences, and `english` for all others."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from fairr_jax.errors import InputError, Unreachable
from fairr_jax.models.downloads import report_failure
from fairr_jax.reading.fidelity import with_values_as_written
from fairr_jax.reading.formulas import formulas_of, free_letters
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
        reads = dict(zip(tried, self.small.read(tried), strict=True))
        small = {q: replace(reads[own], is_plain=True) for q, own in alone.items() if own in reads}
        found = {query: read for query, read in small.items() if _says(query.sentence, read)}
        if others := [query for query in queries if query not in found]:
            for query, read in self._in_english(others).items():
                # All that was unclear in "Tall people are waiting" is whether it speaks of all.
                is_settled = query in small and _says(f"All {query.sentence}", small[query])
                found[query] = small[query] if is_settled and _is_general(read) else read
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


def _says(sentence: str, read: Read) -> bool:
    try:
        meaning = with_values_as_written(sentence, parse_meaning(read.formula))
    except InputError:
        return False
    return is_said_back(sentence, meaning)


def _is_general(read: Read) -> bool:
    try:
        return any(map(free_letters, formulas_of(parse_meaning(read.formula))))
    except InputError:
        return False
