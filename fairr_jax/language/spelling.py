"""Conclusions in the user's own spelling, from modules that work in lower case."""

from collections.abc import Iterable

from fairr_jax.language.content_words import FUNCTION_WORDS
from fairr_jax.language.inflection import has_s, lemma, word_classes
from fairr_jax.language.words import WORD, normalise


class Spelling:
    def __init__(self, sentences: Iterable[str]) -> None:
        self._written: dict[str, str] = {}
        self._beside: dict[tuple[str, str], str] = {}  # tells "Server 3" from "the server"
        self._forms: dict[tuple[str, bool], str] = {}
        openers = []
        for sentence in sentences:
            words = WORD.findall(normalise(sentence))
            folded = [word.lower() for word in words]
            shouted = sentence.isupper() or (len(words) > 2 and sentence.istitle())
            for at, (word, key) in enumerate(zip(words, folded, strict=True)):
                self._forms.setdefault((lemma(key), has_s(key)), key)
                if key in FUNCTION_WORDS or shouted:
                    continue
                if at:
                    self._written.setdefault(key, word)
                    self._beside.setdefault((folded[at - 1], key), word)
                elif word != word.capitalize() or not (word_classes(key) or has_s(key)):
                    openers.append(word)  # "iPhone" or "Zoë"; the capital of "Red" says nothing
        for word in openers:
            self._written.setdefault(word.lower(), word)

    def restore(self, sentence: str) -> str:
        folded = ["", *(word.lower() for word in WORD.findall(sentence))]
        before = iter(folded)
        text = WORD.sub(lambda found: self._word(next(before), found[0]), sentence)
        first = text.split(" ", 1)[0]
        return text[:1].upper() + text[1:] if first.islower() else text

    def _word(self, before: str, word: str) -> str:
        """A guessed base form, such as "wumpuse", gives way to the one that the theory has."""
        key = word.lower()
        if key in FUNCTION_WORDS:
            return word
        if key not in self._written and lemma(key).endswith("*"):
            key = self._forms.get((lemma(key), has_s(key)), key)
        unseen = key if word.islower() else word
        return self._beside.get((before, key)) or self._written.get(key, unseen)
