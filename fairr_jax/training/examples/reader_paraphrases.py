"""Reader examples from ParaRules, whose sentences mean just the attributes that they name."""

import re
import zlib
from collections.abc import Iterable
from random import Random

from fairr_jax.data.english.everyday import SentenceWithMeaning
from fairr_jax.data.english.word_lists import FAMILIAR_ADJECTIVES, FAMILIAR_NAMES
from fairr_jax.data.paraphrases import FOR_PERSON, REWORDED, another_way_to_say
from fairr_jax.data.triples import TripleRule
from fairr_jax.language.written_words import written_words
from fairr_jax.reading.reader.protocol import ReaderExample, ReadQuery

_NAME = "{name}"
_NAMED = re.compile(rf"\b(?:{'|'.join(FAMILIAR_NAMES)})\b", re.IGNORECASE)
_FOLDS = 16
_SHORT = 8  # words; noise could turn a sentence this short into an exact one of another sense
_Frame = list[list[str]]  # the words before, between and after the attributes


def fold_of(sentence: str) -> int:
    """Folds 0 and 1 are never trained on: one is for tuning, and one for the final figure."""
    return zlib.crc32(_NAMED.sub("", sentence).lower().encode()) % _FOLDS


def _frame(sentence: str) -> _Frame:
    frame: _Frame = [[]]
    for word in written_words(sentence):
        if word.lower() in FAMILIAR_ADJECTIVES:
            frame.append([])
        else:
            frame[-1].append(_NAME if _NAMED.fullmatch(word) else word)
    return frame


class Paraphrased:
    """New sentences are spliced from the old, so that none is learned by heart."""

    def __init__(self, sentences: Iterable[SentenceWithMeaning]) -> None:
        self._frames: dict[bool, list[_Frame]] = {False: [], True: []}
        for text, meaning in {each.text: each for each in sentences}.values():
            is_rule = isinstance(meaning[0], TripleRule)
            parts = [] if is_rule else re.split(r"(?<=[.;]) ", text)
            if fold_of(text) > 1 and len(_frame(text)) > 1 + is_rule:
                # The official text has full stops where a sentence has semicolons.
                self._frames[is_rule] += map(_frame, dict.fromkeys([text, text, *parts]))
        self._fillers = [
            word
            for frames in self._frames.values()
            for frame in frames
            for words in frame
            for word in words
            if word not in (_NAME, "not")
        ]

    def sample(self, rng: Random) -> ReaderExample:
        is_rule = rng.random() < 0.5 if all(self._frames.values()) else bool(self._frames[True])
        frame, name = self._spliced(self._frames[is_rule], rng), rng.choice(FAMILIAR_NAMES)
        attributes = rng.sample(FAMILIAR_ADJECTIVES, min(len(frame) - 1, len(FAMILIAR_ADJECTIVES)))
        noise = rng.choice((0, 0.05, 0.1))
        if sum(map(len, frame)) <= _SHORT:
            noise = 0
        words: list[str] = []
        for fillers, attribute in zip(frame, [*attributes, ""], strict=False):
            for word in fillers:
                stray = rng.choice(self._fillers)
                if rng.random() < noise:
                    words.append(stray)
                if word in FOR_PERSON and rng.random() < REWORDED:
                    words += another_way_to_say(word, rng)
                elif word == _NAME or rng.random() >= noise:
                    words.append(word)
            words.append(attribute)
        subject = "X" if is_rule else name if _NAME in words else "he"
        atoms = [f"{subject}: is {attribute}" for attribute in attributes]
        meaning = f"{' & '.join(atoms[:-1])} => {atoms[-1]}" if is_rule else " ; ".join(atoms)
        text = " ".join(words).replace(_NAME, name).replace(" 's", "'s").strip() or name
        kind = rng.choice((None, "rule" if is_rule else "fact"))
        query = ReadQuery(f"{text[0].upper()}{text[1:]}.", kind)  # type: ignore[arg-type]
        plain = frozenset(word for word in words if len(word) > 4 and word not in attributes)
        return ReaderExample(query, meaning or "skip other", plain)

    def _spliced(self, frames: list[_Frame], rng: Random) -> _Frame:
        frame = list(rng.choice(frames))
        for at in range(len(frame)):
            other = rng.choice(frames)
            place = at if at < 1 else at - len(frame)  # an ending stays an ending
            fits = len(other) > max(1, -place) and (_NAME in other[place]) == (_NAME in frame[at])
            if fits and len(frame) > 1 and rng.random() < 0.3:
                frame[at] = other[place]
        return frame
