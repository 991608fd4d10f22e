"""Facts to try, with no reader: runs of a rule's words that the composer reads as one fact."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result
from fairr_jax.documents.sentence import Sentence
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.language.spelling import Spelling
from fairr_jax.paper.restating import says_only

_LONGEST_RUN = 10  # words

_STAND_IN = "Ann"

_PROBES = ("is ready", "are ready")


class _Run(NamedTuple):
    """Some words of a rule. If the first is the variable, any subject can take its place."""

    start: int
    end: int
    words: tuple[str, ...]
    is_open: bool

    def about(self, subject: str) -> str:
        return " ".join((subject, *self.words[1:]) if self.is_open else self.words) + "."

    def is_inside(self, other: "_Run") -> bool:
        return self != other and other.start <= self.start and self.end <= other.end


def _runs(rule: str) -> list[_Run]:
    words = tuple(rule.removesuffix(".").split())
    variables = ("something", "it") if "something" in words else ()
    return [
        _Run(start, end, words[start:end], words[start] in variables)
        for start in range(len(words))
        for end in range(start + 2, min(len(words), start + _LONGEST_RUN) + 1)
    ]


class Proposer:
    def __init__(
        self,
        read: Callable[[Sequence[Sentence]], list[Reading]],
        readings: Sequence[Reading],
        statements: Sequence[str],
    ) -> None:
        self._read_sentences = read
        self._spelling = Spelling([*(reading.text for reading in readings), *statements])
        self._given = [text for each in readings if each.kind == "fact" for text in each.meaning]
        rules = [text for each in readings if each.kind == "rule" for text in each.meaning]
        self._runs = self._whole_facts([_runs(rule) for rule in rules])
        named = [run.about(_STAND_IN) for run in self._runs if not run.is_open]
        self._subjects = self._subjects_of([*self._given, *named])

    def candidates(self, result: Result) -> dict[str, str]:
        """The facts that are new, and fit what is known, each with the text that states it."""
        (statement,) = self._read([result.statement])
        subjects = dict.fromkeys([*self._subjects, *self._subjects_of(statement.meaning)])
        joined = [run.about("") for run in self._runs if not run.is_open]
        joined += [run.about(subject) for subject in subjects for run in self._runs]
        settled = [result.statement, *self._given, *result.inferences]
        settled += statement.meaning if len(statement.meaning) == 1 else ()
        known = {claim for c in map(claim_of, settled) for claim in (c, c.opposite())}
        by_claim: dict[Claim, str] = {}
        for fact in (*statement.meaning, *joined):
            if claim_of(fact) not in known:
                by_claim.setdefault(claim_of(fact), self._spelling.restore(fact))
        return {fact: fact for fact in by_claim.values()}

    def _read(self, texts: Iterable[str]) -> list[Reading]:
        return self._read_sentences([Sentence(text, "fact") for text in dict.fromkeys(texts)])

    def _whole_facts(self, rules: Sequence[Sequence[_Run]]) -> list[_Run]:
        """The longest runs that the composer restates, without doubt, as just themselves."""
        facts = {
            reading.text
            for reading in self._read(run.about(_STAND_IN) for runs in rules for run in runs)
            if len(reading.meaning) == 1
            and not reading.warning
            and says_only(reading, reading.meaning[0])
        }
        kept = ([run for run in runs if run.about(_STAND_IN) in facts] for runs in rules)
        return [run for runs in kept for run in runs if not any(map(run.is_inside, runs))]

    def _subjects_of(self, facts: Iterable[str]) -> list[str]:
        """Told "Bob is red and is ready", the composer says who it is that is ready."""
        probed = (f"{fact.removesuffix('.')} and {probe}." for fact in facts for probe in _PROBES)
        subjects = [
            reading.meaning[1].removesuffix(f" {probe}.")
            for reading in self._read(probed)
            for probe in _PROBES
            if len(reading.meaning) == 2 and reading.meaning[1].endswith(f" {probe}.")
        ]
        return [subject for subject in dict.fromkeys(subjects) if subject != "It"]  # the weather's
