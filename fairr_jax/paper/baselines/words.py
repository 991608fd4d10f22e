"""Word-level input and output of the baselines: the rule selector's tokens, the composer's pointer.

An output is the answer, the proof and any conclusions, with ";" between them. It cites a sentence
by pointing at its last word.
"""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np

from fairr_jax.errors import InputError
from fairr_jax.language.content_words import content_words
from fairr_jax.language.inflection import has_s, lemma, toggle_s
from fairr_jax.language.word_tables import TABLES, WordTables
from fairr_jax.language.words import join_words, split_words
from fairr_jax.logic.theory import quote
from fairr_jax.paper.baselines.notation import (
    ANSWERS,
    NOTHING,
    BaselineExample,
    BaselineQuery,
    Cited,
    Mark,
    Output,
    assemble,
)
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.rule_selector.words import RuleWords
from fairr_jax.paper.selector_words import SUBJECTS, VOCABULARY
from fairr_jax.runtime.layout import Arrays, Encoded

_END = 1
_VERDICTS = (*ANSWERS, NOTHING)
_MARKS = ("#", "&", ";", "-s", *_VERDICTS)  # stored models depend on this order


class _Source:
    """The word and the sentence at each input position. The statement is sentence 0."""

    def __init__(self, query: BaselineQuery, tables: WordTables) -> None:
        self.words, self.sentences, self._tables = [""], [0], tables
        self.places: dict[int, range] = {}
        for number, text in enumerate((query.statement, *query.sentences)):
            size = len(content_words(text, tables)) if text else 0
            written = [word for word in split_words(text or "", tables) if word not in tables.bits]
            self.places[number] = range(len(self.words), len(self.words) + size)
            self.words += [*written, ""][:size]
            self.sentences += [number] * size

    def places_for(self, step: Cited) -> list[int]:
        """Each word of a conclusion: in the rule's ending, else in the facts that it rests on."""
        wanted = [word for word in content_words(step.conclusion, self._tables) if word]
        found: list[int] = []
        for place in reversed(self.places[step.sentence]):
            if wanted and lemma(self.words[place], self._tables) == wanted[-1]:
                wanted.pop()
                found.insert(0, place)
            elif found:
                break
        nodes = sorted(step.nodes(), key=lambda node: bool(node.premises))
        nearby = [place for node in nodes for place in self.places[node.sentence]]
        nearby.sort(key=lambda place: place - self.places[self.sentences[place]].start > 1)
        for word in reversed(wanted):
            same = [place for place in nearby if lemma(self.words[place], self._tables) == word]
            if not same:
                raise InputError(f"{quote(step.conclusion)} has a word that its proof lacks")
            found.insert(0, same[0])
        return found


class BaselineWords:
    def __init__(self, size: int, tables: WordTables = TABLES) -> None:
        self.tables = tables
        self._names = dict(enumerate([*_MARKS, *tables.baseline_writable], VOCABULARY))
        self._ids = {name: number for number, name in self._names.items()}
        if size <= max(self._names):
            raise InputError(f"a baseline needs a network.vocabulary of {max(self._names) + 1}")
        self.size, self._input = size, RuleWords(None, tables)
        self.pad_id = self._input.pad_id

    def save(self, folder: Path) -> None:
        self._input.save(folder)

    def encode(self, query: BaselineQuery, order: Sequence[int] = range(SUBJECTS)) -> Encoded:
        return self._input.encode(RuleQuery(query.statement, query.facts, query.rules), order)

    def length(self, query: BaselineQuery) -> int:
        return len(self.encode(query).ids)

    def training_arrays(self, example: BaselineExample, rng: Random) -> Arrays:
        source, output = _Source(example.query, self.tables), example.output
        if output.proof is None or output.answer in ANSWERS:
            target = [self._ids[output.answer]]
        else:
            target = self._spell(output.proof, source)
        if output.proof:
            target.append(self._ids[";"])
            for mark in output.proof.marks():
                is_sign = isinstance(mark, str)
                target.append(self._ids[str(mark)] if is_sign else self._cite(int(mark), source))
        for step in output.intermediates:
            target += [self._ids[";"], *self._spell(step, source)]
        encoded = self.encode(example.query, rng.sample(range(SUBJECTS), SUBJECTS))
        return encoded.arrays() | {"target": np.array([*target, _END], np.int32)}

    def decode(self, query: BaselineQuery, ids: Sequence[int]) -> Output | None:
        source, written = _Source(query, self.tables), ids[: ids.index(_END)] if _END in ids else []
        parts = [list(part) for gap, part in groupby(written, self._ids[";"].__eq__) if not gap]
        texts = [self._text(part, source) for part in parts[:1] + parts[2:]]
        if not (texts and all(texts)):
            return None
        marks = [self._mark(token, source) for part in parts[1:2] for token in part]
        return assemble(query, texts[0], marks, texts[1:])

    def _cite(self, sentence: int, source: _Source) -> int:
        return self.size + source.places[sentence][-1]

    def _mark(self, token: int, source: _Source) -> Mark:
        return (
            source.sentences[token - self.size]
            if token >= self.size
            else self._names.get(token, "")
        )

    def _spell(self, step: Cited, source: _Source) -> list[int]:
        places, ids = iter(source.places_for(step)), []
        for word in split_words(step.conclusion, self.tables):
            if word in self.tables.baseline_writable:
                ids.append(self._ids[word])
            elif word in self.tables.bits:
                raise InputError(f"{quote(step.conclusion)}: a baseline cannot write {quote(word)}")
            else:
                place = next(places)
                differs = has_s(source.words[place], self.tables) != has_s(word, self.tables)
                ids += [self.size + place, self._ids["-s"]] if differs else [self.size + place]
        return ids

    def _text(self, ids: Sequence[int], source: _Source) -> str:
        """A verdict or a sentence; empty for anything else."""
        if len(ids) == 1 and self._names.get(ids[0]) in _VERDICTS:
            return self._names[ids[0]]
        words: list[str] = []
        for token in ids:
            if token >= self.size and source.words[token - self.size]:
                words.append(source.words[token - self.size])
            elif self._names.get(token) in self.tables.baseline_writable:
                words.append(self._names[token])
            elif token == self._ids["-s"] and words:
                words[-1] = toggle_s(words[-1], self.tables)
            else:
                return ""
        return join_words(words)
