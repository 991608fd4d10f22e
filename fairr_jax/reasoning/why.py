"""Why a statement is Unknown: the single facts that would settle it.

Runs of words are proposed blindly. The composer keeps those that it reads as one fact, and each of
these is tried by a whole search with that fact added.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from fairr_jax.errors import InputError
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.language.sentences import Sentence, split_sentences
from fairr_jax.language.spelling import Spelling
from fairr_jax.logic.theory import Theory
from fairr_jax.modules.abilities import abilities
from fairr_jax.reasoning.options import SearchName
from fairr_jax.reasoning.reading import Reading, TheoryInput, says_only
from fairr_jax.reasoning.result import Result

MAX_WHY_SENTENCES = 200
MAX_CANDIDATES = 2_000
_LONGEST_RUN = 10  # words
_STAND_IN = "Ann"
_PROBES = ("is ready", "are ready")


class Prover(Protocol):
    """What asking why needs of a `Reasoner`."""

    composer: Any

    def read(self, theory: TheoryInput) -> list[Reading]: ...

    def prove_many(
        self,
        problems: Iterable[tuple[TheoryInput, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
    ) -> Iterator[list[Result]]: ...


@dataclass(frozen=True)
class MissingFact:
    """`result` is what the networks answered, True or False, with `fact` added to the theory."""

    fact: str
    result: Result

    def to_dict(self) -> dict[str, Any]:
        plain = self.result.to_dict()
        return {"fact": self.fact, "answer": plain["answer"], "steps": plain["steps"]}


def check_why_size(theory: Theory | Sequence[Sentence]) -> None:
    count = len(theory.sentences if isinstance(theory, Theory) else theory)
    if count > MAX_WHY_SENTENCES:
        raise InputError(
            f"the theory has {count:,} sentences; the limit for asking why is {MAX_WHY_SENTENCES}"
        )


def missing_facts(
    reasoner: Prover,
    theory: TheoryInput,
    statements: Sequence[str],
    *,
    search: SearchName | None = None,
    budget: int | None = None,
) -> list[tuple[MissingFact, ...]]:
    """For each statement, shortest proof first; none for one that is not Unknown.

    The statement and its opposite are left out, and so is a fact whose opposite is known.
    """
    theory = split_sentences(theory) if isinstance(theory, str) else theory
    check_why_size(theory)
    if "restate" not in abilities(reasoner.composer):
        raise InputError("asking why needs a composer that was trained to restate sentences")
    (plain,) = reasoner.prove_many([(theory, statements)], search=search, budget=budget)
    unknown = {result.statement: result for result in plain if result.answer == "Unknown"}
    if not unknown:
        return [() for _ in statements]
    proposer = _Proposer(reasoner, plain[0].readings, list(unknown))
    candidates = {text: proposer.candidates(result) for text, result in unknown.items()}
    facts = list(dict.fromkeys(fact for each in candidates.values() for fact in each))
    asked = [[text for text in unknown if fact in candidates[text]] for fact in facts]
    problems = zip((_with_fact(theory, fact) for fact in facts), asked, strict=True)
    found: dict[str, list[MissingFact]] = {text: [] for text in statements}
    for fact, results in zip(
        facts, reasoner.prove_many(problems, search=search, budget=budget), strict=True
    ):
        for result in results:
            if result.answer in ("True", "False"):
                found[result.statement].append(MissingFact(fact, result))
    return [
        tuple(sorted(found[text], key=lambda each: (len(each.result.steps), each.fact)))
        for text in statements
    ]


def _with_fact(theory: Theory | Sequence[Sentence], fact: str) -> Theory | list[Sentence]:
    if not isinstance(theory, Theory):
        return [*theory, Sentence(fact, "fact")]
    key = "assumed"
    while key in theory.sentences:
        key += "_"
    return Theory({**theory.facts, key: fact}, theory.rules)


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


class _Proposer:
    def __init__(
        self, reasoner: Prover, readings: Sequence[Reading], statements: Sequence[str]
    ) -> None:
        self._reasoner = reasoner
        self._spelling = Spelling([*(reading.text for reading in readings), *statements])
        self._given = [text for each in readings if each.kind == "fact" for text in each.meaning]
        rules = [text for each in readings if each.kind == "rule" for text in each.meaning]
        self._runs = self._whole_facts([_runs(rule) for rule in rules])
        named = [run.about(_STAND_IN) for run in self._runs if not run.is_open]
        self._subjects = self._subjects_of([*self._given, *named])

    def candidates(self, result: Result) -> dict[str, None]:
        """An ordered set of facts that are new, and fit what is known."""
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
            if len(by_claim) > MAX_CANDIDATES:
                raise InputError(f"asking why would try over the limit of {MAX_CANDIDATES:,} facts")
        return dict.fromkeys(by_claim.values())

    def _read(self, texts: Iterable[str]) -> list[Reading]:
        return self._reasoner.read([Sentence(text, "fact") for text in dict.fromkeys(texts)])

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
