"""Word-level input and output of the baselines: the rule selector's tokens, the composer's pointer.

An output is the answer, the proof and any conclusions, with ";" between them. It cites a sentence
by pointing at its last word.
"""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np

from fairr_jax.baselines.notation import (
    ANSWERS,
    NOTHING,
    BaselineExample,
    BaselineQuery,
    Cited,
    Mark,
    Output,
    assemble,
)
from fairr_jax.errors import InputError
from fairr_jax.language.content_words import FUNCTION_WORDS, content_words
from fairr_jax.language.inflection import has_s, lemma, toggle_s
from fairr_jax.language.words import join_words, split_words
from fairr_jax.logic.theory import quote
from fairr_jax.modules.rule_selector.protocol import RuleQuery
from fairr_jax.modules.rule_selector.words import RuleWords
from fairr_jax.modules.selector_words import SLOTS, VOCABULARY
from fairr_jax.runtime.layout import Arrays, Encoded

# Stored models depend on the order of these ids.
_END = 1
_VERDICTS = (*ANSWERS, NOTHING)
_WRITABLE = "the a an is are not do does can must should 's it they things people".split()
_NAMES = dict(enumerate(["#", "&", ";", "-s", *_VERDICTS, *_WRITABLE], VOCABULARY))
_IDS = {name: number for number, name in _NAMES.items()}


class _Source:
    """The word and the sentence at each input position. The statement is sentence 0."""

    def __init__(self, query: BaselineQuery) -> None:
        self.words, self.sentences = [""], [0]
        self.places: dict[int, range] = {}
        for number, text in enumerate((query.statement, *query.sentences)):
            size = len(content_words(text)) if text else 0
            written = [word for word in split_words(text or "") if word not in FUNCTION_WORDS]
            self.places[number] = range(len(self.words), len(self.words) + size)
            self.words += [*written, ""][:size]
            self.sentences += [number] * size

    def places_for(self, step: Cited) -> list[int]:
        """Each word of a conclusion: in the rule's ending, else in the facts that it rests on."""
        wanted, found = [word for word in content_words(step.conclusion) if word], list[int]()
        for place in reversed(self.places[step.sentence]):
            if wanted and lemma(self.words[place]) == wanted[-1]:
                wanted.pop()
                found.insert(0, place)
            elif found:
                break
        nodes = sorted(step.nodes(), key=lambda node: bool(node.premises))
        nearby = [place for node in nodes for place in self.places[node.sentence]]
        nearby.sort(key=lambda place: place - self.places[self.sentences[place]].start > 1)
        for word in reversed(wanted):
            same = [place for place in nearby if lemma(self.words[place]) == word]
            if not same:
                raise InputError(f"{quote(step.conclusion)} has a word that its proof lacks")
            found.insert(0, same[0])
        return found


class BaselineWords:
    def __init__(self, size: int) -> None:
        if size <= max(_NAMES):
            raise InputError(f"a baseline needs a network.vocabulary of {max(_NAMES) + 1}")
        self.size, self._input = size, RuleWords()
        self.pad_id = self._input.pad_id

    def save(self, folder: Path) -> None:
        self._input.save(folder)

    def encode(self, query: BaselineQuery, order: Sequence[int] = range(SLOTS)) -> Encoded:
        return self._input.encode(RuleQuery(query.statement, query.facts, query.rules), order)

    def length(self, query: BaselineQuery) -> int:
        return len(self.encode(query).ids)

    def training_arrays(self, example: BaselineExample, rng: Random) -> Arrays:
        source, output = _Source(example.query), example.output
        if output.proof is None or output.answer in ANSWERS:
            target = [_IDS[output.answer]]
        else:
            target = self._spell(output.proof, source)
        if output.proof:
            target.append(_IDS[";"])
            for mark in output.proof.marks():
                is_sign = isinstance(mark, str)
                target.append(_IDS[str(mark)] if is_sign else self._cite(int(mark), source))
        for step in output.intermediates:
            target += [_IDS[";"], *self._spell(step, source)]
        encoded = self.encode(example.query, rng.sample(range(SLOTS), SLOTS))
        return encoded.arrays() | {"target": np.array([*target, _END], np.int32)}

    def decode(self, query: BaselineQuery, ids: Sequence[int]) -> Output | None:
        source, written = _Source(query), ids[: ids.index(_END)] if _END in ids else []
        parts = [list(part) for gap, part in groupby(written, _IDS[";"].__eq__) if not gap]
        texts = [self._text(part, source) for part in parts[:1] + parts[2:]]
        if not (texts and all(texts)):
            return None
        marks = [self._mark(token, source) for part in parts[1:2] for token in part]
        return assemble(query, texts[0], marks, texts[1:])

    def _cite(self, sentence: int, source: _Source) -> int:
        return self.size + source.places[sentence][-1]

    def _mark(self, token: int, source: _Source) -> Mark:
        return source.sentences[token - self.size] if token >= self.size else _NAMES.get(token, "")

    def _spell(self, step: Cited, source: _Source) -> list[int]:
        places, ids = iter(source.places_for(step)), []
        for word in split_words(step.conclusion):
            if word in _WRITABLE:
                ids.append(_IDS[word])
            elif word in FUNCTION_WORDS:
                raise InputError(f"{quote(step.conclusion)}: a baseline cannot write {quote(word)}")
            else:
                place = next(places)
                ids += [self.size + place] + [_IDS["-s"]] * (
                    has_s(source.words[place]) != has_s(word)
                )
        return ids

    def _text(self, ids: Sequence[int], source: _Source) -> str:
        """A verdict or a sentence; empty for anything else."""
        if len(ids) == 1 and _NAMES.get(ids[0]) in _VERDICTS:
            return _NAMES[ids[0]]
        words: list[str] = []
        for token in ids:
            if token >= self.size and source.words[token - self.size]:
                words.append(source.words[token - self.size])
            elif _NAMES.get(token) in _WRITABLE:
                words.append(_NAMES[token])
            elif token == _IDS["-s"] and words:
                words[-1] = toggle_s(words[-1])
            else:
                return ""
        return join_words(words)
