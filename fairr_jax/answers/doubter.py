"""Which of a theory's doubtful sentences belong to one answer."""

from collections.abc import Callable, Collection, Iterable, Sequence

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Answer, Doubt
from fairr_jax.language.stems import stems

MOST_DOUBTS = 4
Topic = frozenset[str]  # the content words of a phrase


class Doubter:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._readings = readings
        doubtful = (reading for reading in readings if reading.warning)
        self._doubtful = sorted(doubtful, key=lambda reading: reading.confidence)

    def about(
        self,
        statement: Reading,
        answer: Answer,
        used: Collection[str],
        open_topics: Callable[[], Collection[Topic]],
    ) -> list[Doubt]:
        """`used` are the keys in the proof, and `open_topics` what could change the answer."""
        unused = [reading for reading in self._doubtful if reading.key not in used]
        topics = open_topics() if unused else ()
        found = [reading for reading in self._doubtful if reading.key in used]
        found += (r for r in unused if any(_speaks_of(r, topic) for topic in topics))
        if answer == "True":  # what was not read could forbid it
            found += (reading for reading in unused if reading.is_set_aside)
        own = [Doubt(statement.warning)] if statement.warning else []
        return own + [Doubt(str(reading.warning), reading.key) for reading in dict.fromkeys(found)]

    def topics_by_words(self, statement: Reading) -> set[Topic]:
        """With no meanings to go by: every word that rules connect with the statement's."""
        words = set(stems(statement.text))
        rules = {stems(reading.text) for reading in self._readings if reading.kind == "rule"}
        while near := {rule for rule in rules if not words.isdisjoint(rule)}:
            words, rules = words.union(*near), rules - near
        return {frozenset({word}) for word in words}


def _speaks_of(reading: Reading, topic: Topic) -> bool:
    return bool(topic) and 2 * len(topic & stems(reading.text)) >= len(topic)


def the_few(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    """The first, and one that counts the rest."""
    distinct = list(dict.fromkeys(doubts))
    if len(distinct) <= MOST_DOUBTS:
        return tuple(distinct)
    shown, rest = distinct[: MOST_DOUBTS - 1], distinct[MOST_DOUBTS - 1 :]
    keys = ", ".join(dict.fromkeys(doubt.sentence for doubt in rest[:10] if doubt.sentence))
    message = f"There are {len(rest):,} lesser doubts" + (f", as on {keys}." if keys else ".")
    return (*shown, Doubt(message, cause=rest[0].cause))
