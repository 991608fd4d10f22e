"""The input and output of a pretrained reader that sees context, and writes the whole notation."""

import re
from collections.abc import Iterator

import numpy as np

from fairr_jax import memo
from fairr_jax.errors import InputError
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.tokens import tokens
from fairr_jax.language.written_words import inflected, verb_base
from fairr_jax.reading.formulas import VARIABLES, Atom, Claim, Formula, rewritten
from fairr_jax.reading.notation import parse_meaning, write_meaning
from fairr_jax.reading.reader.grammar import END, Lexicon, Spelling
from fairr_jax.reading.reader.protocol import ReadQuery
from fairr_jax.reading.reader.subwords import ReaderSubwords, inflections
from fairr_jax.runtime.layout import Encoded

_OWN_ITEMS = (
    *VARIABLES,
    *""": ; , ( ) { } & | => == * + - / ? not xor unless only if some all any which skip vague other
    despite subject except otherwise above min max 's is be been was were has have had does gets
    will a an the their can must of to by in for on at or and over under least most before after up
    than years old long weighs costs lasts weather today there tall deep wide with they are I
    qualifies eligible applies date item free that 0 1 2 3 4""".split(),
)
_STAND_INS = {"{": "[", "}": "]", "<": "under", "<=": "at most", "≤": "at most", ">": "over"}
_STAND_INS |= {">=": "at least", "≥": "at least", "!=": "other than", "≠": "other than"}
_HEADING, _BEFORE, _LEAD, _ITEM = 10, 36, 44, 6  # words of context
_MOST_ITEMS = 5


class DocumentSubwords(ReaderSubwords):
    """`# heading | before | lead-ins » sentence * item * item`."""

    def encode(self, query: ReadQuery) -> Encoded:
        words = [*_context(query), "»", *tokens(query.sentence), *_items(query)]
        ids = [token for word in words for token in self._spell(word, in_sentence=True)]
        return Encoded(np.array([*ids, self._end], np.int32))

    def meaning(self, query: ReadQuery, lexicon: Lexicon, spellings: list[Spelling]) -> str:
        text = " ".join(lexicon.items[spelling] for spelling in spellings)
        text = re.sub(r" (?=[:,}]|'s(?![^ :,]))|(?<=\{) ", "", text)
        try:
            claims = parse_meaning(text)
        except InputError:
            return text
        tidied = tuple(Claim(rewritten(c.formula, _closed_up), c.ranks) for c in claims)
        return write_meaning(tidied) if claims else text

    def _own_lexicon(self) -> Lexicon:
        items = {self._spell(item): item for item in _OWN_ITEMS}
        return Lexicon(items | {(self._end,): END}, is_free=True)

    def _writable(self, query: ReadQuery) -> list[str]:
        """The sentence's words come first, since there may not be room for all."""
        groups = ([*tokens(query.sentence)], [*_context(query), *_items(query)])
        return [
            form
            for words in groups
            for forms in (words, *zip(*map(_forms, words), strict=True))
            for each in forms
            for form in each.split()
            if re.search(r"\w", form) or form in ("%", "—")
        ]

    def _items_of(self, meaning: str) -> list[str]:
        parse_meaning(meaning)
        pieces = meaning.split()
        return [*(t for p in pieces for t in ([p] if p in _OWN_ITEMS else tokens(p))), END]

    def _spell(self, word: str, *, in_sentence: bool = False) -> Spelling:
        if word == ",":
            return self._ids("it,")[1:]
        word = _STAND_INS.get(word, word).replace("−", "-")
        return super()._spell(word, in_sentence=in_sentence)


def _closed_up(formula: Formula) -> Formula:
    if not isinstance(formula, Atom):
        return formula
    return Atom(*(re.sub(r"(?<=\() | (?=\))|(?<=min|max) (?=\()", "", side) for side in formula))


def _context(query: ReadQuery) -> Iterator[str]:
    context = query.context
    if context.heading:
        yield from ("#", *tokens(context.heading)[:_HEADING], "|")
    room, earlier = _BEFORE // (2 if context.leads else 1), list[tuple[str, ...]]()
    for words in map(tokens, reversed(context.before)):
        if room > 3:
            earlier.insert(0, words[:room])
        room -= len(words)
    for words in (*earlier, *(tokens(lead)[-_LEAD:] for lead in context.leads[-2:])):
        yield from (*words, "|")


def _items(query: ReadQuery) -> Iterator[str]:
    """How each begins and ends, which shows how the list is joined."""
    items = query.context.items
    shown = items if len(items) <= _MOST_ITEMS else (*items[: _MOST_ITEMS - 2], *items[-2:])
    for words in map(tokens, shown):
        yield from ("*", *words[:_ITEM], *words[_ITEM:][-1:])


@memo.by_word
def _forms(word: str) -> tuple[str, str, str]:
    """Its lower case, its inflections, and the parts of "16-year-old" or "10-20", each spaced."""
    lower = word.lower()
    past = [inflected(verb_base(lower), "VBD")] if "VERB" in word_classes(lower) else []
    parts = re.split(r"(?<=\w)[-–/+]", word)
    pieces = [form for part in parts if part and parts[1:] for form in (part, *inflections(part))]
    pieces += re.findall(r"\d+(?=(?:s|st|nd|rd|th)$)", word)  # "under-18s"
    capital = [word.capitalize()] if word.islower() and not word_classes(lower) else []
    singular = [lower[:-1]] if lower.endswith("s") and not word_classes(lower) else []  # "wikis"
    return lower, " ".join([*inflections(word), *past, *singular]), " ".join([*pieces, *capital])
