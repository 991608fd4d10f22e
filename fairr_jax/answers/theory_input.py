"""The forms in which a theory may be given, and the keys that its sentences get."""

from collections.abc import Sequence
from pathlib import Path

from fairr_jax.documents.kept_file import KeptPolicy
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.documents.source import tidy
from fairr_jax.documents.theory_file import read_theory
from fairr_jax.errors import InputError, blaming
from fairr_jax.language.function_words import CONDITIONS
from fairr_jax.logic.theory import SentenceKind, Theory, check_sentence, check_size

TheoryInput = str | Path | Theory | Sequence[Sentence] | Sequence[str]
RULE_WORDS = CONDITIONS | {"all", "every", "each", "things", "people"}


def as_sentences(theory: TheoryInput) -> Theory | Sequence[Sentence]:
    if isinstance(theory, str):
        return split_sentences(theory)
    if isinstance(theory, Path):
        return read_theory(theory)
    if isinstance(theory, Theory | KeptPolicy):
        return theory
    if not isinstance(theory, Sequence):
        raise InputError(
            f"a theory is text, a list of sentences, a Path or a Theory, "
            f"not {type(theory).__name__}"
        )
    check_size(len(theory))
    sentences = []
    for number, item in enumerate(theory, 1):
        if isinstance(item, Sentence):
            sentences.append(item)
            continue
        with blaming(f"item {number} of the theory"):
            if not isinstance(item, str):
                raise InputError(f"expected a sentence, not {type(item).__name__}")
            check_sentence(tidy(item))
            sentences += split_sentences(item)
    return sentences


def keyed(theory: Theory | Sequence[Sentence]) -> list[tuple[str | None, Sentence]]:
    if not isinstance(theory, Theory):
        return [(None, sentence) for sentence in theory]
    return [
        (key, Sentence(text, "fact" if key in theory.facts else "rule"))
        for key, text in theory.sentences.items()
    ]


class Numbering:
    """Plain text's keys: triple1, triple2... for facts, and rule1... for rules."""

    def __init__(self) -> None:
        self._counts = {"fact": 0, "rule": 0}

    def next_key(self, kind: SentenceKind) -> str:
        self._counts[kind] += 1
        return f"{'triple' if kind == 'fact' else 'rule'}{self._counts[kind]}"
