"""What one search knows: its rules, and each fact with where it came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from fairr_jax.answers.reading import Reading
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.language.content_words import content_words
from fairr_jax.paper.restating import is_rule


@dataclass(frozen=True, eq=False)
class KnownRule:
    text: str
    source: Reading
    number: int


@dataclass(frozen=True, eq=False)
class KnownFact:
    """Given by the written fact `source`, or derived from `premises` by the written rule."""

    text: str
    source: Reading
    number: int
    premises: tuple["KnownFact", ...] = ()


class Knowledge:
    """A fact keeps its first derivation, which rests on earlier facts, so no proof has a cycle."""

    def __init__(self, readings: Iterable[Reading]) -> None:
        self.rules: list[KnownRule] = []
        self.facts: list[KnownFact] = []
        self._by_claim: dict[Claim, KnownFact] = {}
        self._by_word: dict[str, list[KnownFact]] = {}
        for reading in readings:
            for text in reading.meaning:
                if is_rule(text) if reading.formula else reading.kind == "rule":
                    self.rules.append(KnownRule(text, reading, len(self.rules)))
                else:
                    self.add(text, reading)
        self.given = len(self.facts)

    @property
    def derived(self) -> list[KnownFact]:
        return self.facts[self.given :]

    def add(
        self, text: str, source: Reading, premises: tuple[KnownFact, ...] = ()
    ) -> KnownFact | None:
        """The new fact, or None if it was known."""
        claim = claim_of(text)
        if claim in self._by_claim:
            return None
        fact = self._by_claim[claim] = KnownFact(text, source, len(self.facts), premises)
        self.facts.append(fact)
        for word in dict.fromkeys(content_words(text)):
            self._by_word.setdefault(word, []).append(fact)
        return fact

    def find(self, claim: Claim) -> KnownFact | None:
        return self._by_claim.get(claim)

    def knows(self, sentence: str) -> bool:
        return claim_of(sentence) in self._by_claim

    def sharing_words(self, *sentences: str) -> list[KnownFact]:
        """Retrieval: the facts that have a word of these sentences, in order."""
        words = {word for sentence in sentences for word in content_words(sentence)}
        found = {fact for word in words for fact in self._by_word.get(word, ())}
        return sorted(found, key=lambda fact: fact.number)

    def newest_sharing(self, sentence: str) -> int:
        """The number of the last fact that has a word of the sentence, or -1."""
        lists = filter(None, map(self._by_word.get, content_words(sentence)))
        return max([facts[-1].number for facts in lists], default=-1)
