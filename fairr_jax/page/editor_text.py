"""The editor's text as sentences. It is half typed, so a bad correction spoils only its own."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.kept_file import KeptPolicy
from fairr_jax.documents.sentence import Kept, Sentence
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.errors import InputError
from fairr_jax.page.kept import Keeping
from fairr_jax.reading.notation import SKIP_OTHER, parse_meaning

_UNCLOSED = re.compile(r"\[means:(?![^\[\]]*\])[^\[\n]*", re.IGNORECASE)
_NEVER_CLOSED = "correction is never closed"


def sentences_of(text: str, keeping: Keeping, warn: Callable[[str], None]) -> KeptPolicy:
    unclosed: list[int] = []
    try:
        sentences = split_sentences(text, warn)
    except InputError as error:
        if not str(error).endswith(_NEVER_CLOSED):
            raise
        unclosed = [found.start() for found in _UNCLOSED.finditer(text)]
        sentences = split_sentences(_UNCLOSED.sub(lambda found: " " * len(found[0]), text), warn)
    starts = [each.span[0] for sentence in sentences for each in sentence.walk()]
    spoilt = {max((start for start in starts if start < at), default=-1) for at in unclosed}
    policy = keeping.applied(sentences, warn)
    policy[:] = [_without_bad_corrections(sentence, spoilt) for sentence in policy]
    return policy


def _without_bad_corrections(sentence: Sentence, unclosed: set[int]) -> Sentence:
    items = tuple(_without_bad_corrections(item, unclosed) for item in sentence.items)
    text, formula = without_correction(sentence.text)
    fault = f"its {_NEVER_CLOSED}" if sentence.span[0] in unclosed else _fault_of(formula)
    if not fault:
        return replace(sentence, items=items)
    return replace(sentence, text=text, items=items, kept=Kept(SKIP_OTHER, fault))


def _fault_of(formula: str | None) -> str | None:
    try:
        parse_meaning(formula or SKIP_OTHER)
    except InputError as error:
        return f"in its correction, {error}"
    return None


def lines_of(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[int]:
    line, position = 1, 0
    for start, _ in spans:
        line += text.count("\n", position, start)
        position = start
        yield line


def in_units(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[dict[str, int]]:
    """Places in UTF-16 units, which JavaScript counts."""
    position = units = 0
    for first, last in spans:
        start = units + _units(text[position:first])
        position, units = last, start + _units(text[first:last])
        yield {"start": start, "end": units}


def places_in_case(case: str, cited: Sequence[str]) -> list[dict[str, int]]:
    if not cited or not any(map(str.isalnum, case)):
        return []
    try:
        sentences = split_sentences(case, lambda _: None)
    except InputError:  # it was taken whole
        return list(in_units(case, [(0, len(case))]))
    used = (each for sentence in sentences if sentence.whole() in cited for each in sentence.walk())
    return list(in_units(case, (each.span for each in used)))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
