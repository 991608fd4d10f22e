"""Which of a theory's doubtful sentences belong to one answer."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt
from fairr_jax.language.fidelity import other_time
from fairr_jax.language.function_words import DENIALS, EXCEPTIONS, PRONOUNS, QUANTIFIERS
from fairr_jax.language.stems import stems
from fairr_jax.language.words import split_words
from fairr_jax.logic.meaning import atoms_of
from fairr_jax.logic.theory import quote

Topic = tuple[frozenset[str], frozenset[str]]  # the words of a phrase, and of its subject


class Doubter:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._readings = readings
        self._doubtful = [reading for reading in readings if reading.warning]

    @cached_property
    def _by_key(self) -> dict[str, Reading]:
        return {reading.key: reading for reading in self._readings}

    def about(
        self,
        statement: Reading,
        used: Collection[str],
        open_topics: Callable[[], Collection[Topic]],
    ) -> Iterator[Doubt]:
        """`used` are the keys in the proof, and `open_topics` what could change the answer."""
        if statement.warning:
            yield Doubt(statement.warning, cause="reading")
        for reading in filter(None, map(self._by_key.get, used)):
            if reading.warning:
                yield Doubt(reading.warning, reading.key, "reading")
            time = reading.kind == "fact" and reading.formula and other_time(reading.text)
            if time and time != other_time(statement.text):
                message = f"{quote(reading.text)} speaks of the {time}, and was taken to hold now."
                yield Doubt(message, reading.key, "tense")
        unused = [reading for reading in self._doubtful if reading.key not in used]
        topics = open_topics() if unused else ()
        for reading in unused:
            if any(_speaks_of(reading, topic) for topic in topics) or _could_deny(
                reading, statement
            ):
                yield Doubt(str(reading.warning), reading.key, "reading")

    def topics_by_words(self, statement: Reading) -> set[Topic]:
        """With no meanings to go by: every word that rules connect with the statement's."""
        words = set(stems(statement.text))
        rules = {stems(reading.text) for reading in self._readings if reading.kind == "rule"}
        while near := {rule for rule in rules if not words.isdisjoint(rule)}:
            words, rules = words.union(*near), rules - near
        return {(frozenset({word}), frozenset()) for word in words}


def _speaks_of(reading: Reading, topic: Topic) -> bool:
    phrase, subject = topic
    words = stems(reading.text) | frozenset(split_words(reading.text))
    is_about_others = (
        reading.kind == "fact"
        and reading.parsed
        and subject
        and (PRONOUNS | QUANTIFIERS).isdisjoint(split_words(reading.text)[:1])
        and subject.isdisjoint(words | stems(" ".join(reading.meaning)))
    )
    return not is_about_others and 2 * len(phrase & words) >= len(phrase)


def _could_deny(reading: Reading, statement: Reading) -> bool:
    """A sentence that was left out might contradict even an answer that was proved."""
    denies = not (DENIALS | EXCEPTIONS).isdisjoint(split_words(reading.text))
    said = [stems(atom.predicate) for atom in atoms_of(*statement.parsed)]
    return (
        denies
        and not reading.meaning
        and any(each and each <= stems(reading.text) for each in said)
    )
