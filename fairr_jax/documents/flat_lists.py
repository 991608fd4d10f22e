"""Lists for a reader that takes a lead-in and its items as one sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from fairr_jax.documents.boundaries import finishes_lead_in
from fairr_jax.documents.corrections import CORRECTION, without_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote


def flattened(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Items that finish their lead-in join it; any others follow it."""
    for sentence in sentences:
        if not sentence.items:
            yield sentence
            continue
        lead, *items = (without_correction(each.text)[0] for each in (sentence, *sentence.items))
        if not finishes_lead_in(lead, items):
            yield replace(sentence, items=())
            yield from flattened(sentence.items)
            continue
        pieces = list(sentence.walk())
        corrections = [found[0] for each in pieces if (found := CORRECTION.search(each.text))]
        if len(corrections) > 1:
            raise InputError(f"the list of {quote(lead, 60)} takes one correction, at its end")
        text, span = (
            " ".join([sentence.whole(), *corrections]),
            (sentence.span[0], pieces[-1].span[1]),
        )
        yield replace(sentence, text=text, span=span, items=())
