"""The solver's second half: the facts behind an answer, stitched into a proof and its steps."""

from collections.abc import Iterable, Sequence

from fairr_jax.answers.result import Result, answer_of
from fairr_jax.errors import InputError
from fairr_jax.language.claims import claim_of
from fairr_jax.language.english import in_sentence
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.proof import MAX_PROOF_CHARACTERS, Step
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.steps.derivation import Fact


def ancestry(facts: Iterable[Fact]) -> list[Fact]:
    """These facts and all that they rest on, premises before conclusions."""
    found = set(facts)
    waiting = list(found)
    while waiting:
        new = set(waiting.pop().premises) - found
        found |= new
        waiting += new
    return sorted(found, key=lambda fact: fact.number)


def _is_assumed(fact: Fact) -> bool:
    return fact.clause is not None and fact.clause.is_assumption


def _seen(facts: Iterable[Fact]) -> list[Fact]:
    """Bookkeeping gives way to what it rests on."""
    shown = (
        each
        for fact in facts
        for each in (
            [fact] if fact.origin.key or fact.kind or _is_assumed(fact) else _seen(fact.premises)
        )
    )
    return sorted(set(shown), key=lambda fact: fact.number)


class Stitcher:
    def __init__(self, expansion: Expansion) -> None:
        self._expansion = expansion
        self._steps: dict[Fact, Step | None] = {}

    def result(
        self,
        statement: str,
        proving: Sequence[Fact] | None,
        refuting: Sequence[Fact] | None,
        worded: Expansion | None = None,
    ) -> Result:
        """`worded` also has the statement's own phrases, which may be assumed false."""
        main, opposite = (refuting, None) if proving is None else (proving, refuting)
        cited, against = (
            [f for f in _seen(each or ()) if not _is_assumed(f)] for each in (main, opposite)
        )
        behind, behind_opposite = ancestry(main or ()), ancestry(opposite or ())
        say = (worded or self._expansion).sentence
        own = {*(main or ()), *(opposite or ())}
        assumed = (
            say(f.clause) if f in own and f.clause else self.sentence(f)
            for f in (*behind, *behind_opposite)
            if _is_assumed(f)
        )
        return Result(
            answer=answer_of(proving is not None, refuting is not None),
            proof=self._notation(cited[-1]) if cited else None,
            steps=tuple(filter(None, map(self._step, behind))),
            inferences=(),
            warnings=(),
            opposite_proof=self._notation(against[-1]) if against else None,
            opposite_steps=tuple(filter(None, map(self._step, behind_opposite))),
            statement=statement,
            proved=tuple(map(self.shown, cited)),
            opposite_proved=tuple(map(self.shown, against)),
            assumptions=tuple(dict.fromkeys(assumed)),
        )

    def sentence(self, fact: Fact) -> str:
        if fact.kind == "contradiction":
            first, second = (
                in_sentence(self._expansion.sentence(f.clause)) for f in fact.premises if f.clause
            )
            return f"Contradiction: {first}, and {second}."
        text = self._expansion.sentence(fact.clause) if fact.clause else fact.text
        return f"Suppose that {in_sentence(text)}." if fact.kind == "suppose" else text

    def shown(self, fact: Fact) -> str:
        """A given fact appears as written, unless a step draws it out of a longer sentence."""
        return fact.origin.text if self._is_as_written(fact) else self.sentence(fact)

    def _is_as_written(self, fact: Fact) -> bool:
        is_given = bool(fact.origin.key) and fact.rule is None
        return is_given and claim_of(fact.origin.text) == claim_of(self.sentence(fact))

    def _step(self, fact: Fact) -> Step | None:
        if fact not in self._steps:
            step, premises = None, _seen(fact.premises)
            used = tuple(self.shown(each) for each in premises if not _is_assumed(each))
            assumed = tuple(self.sentence(each) for each in premises if _is_assumed(each))
            if fact.kind:
                step = Step(None, used, self.sentence(fact), kind=fact.kind)
            elif fact.origin.key and fact.rule:
                step = Step(fact.origin.text, used, self.sentence(fact), assumed)
            elif fact.origin.key and not self._is_as_written(fact):
                step = Step(None, (fact.origin.text,), self.sentence(fact))
            self._steps[fact] = step
        return self._steps[fact]

    def _notation(self, proved: Fact) -> str:
        """ProofWriter's. A sentence that gives several premises of a step is cited once."""
        texts: dict[Fact, str] = {}
        suppositions = 0
        for fact in ancestry([proved]):
            suppositions += fact.kind == "suppose"
            key = (
                f"supposed{suppositions}"
                if fact.kind == "suppose"
                else fact.kind or fact.origin.key
            )
            cited = " ".join(dict.fromkeys(texts[p] for p in _seen(fact.premises) if texts[p]))
            texts[fact] = f"(({cited}) -> {key})" if cited else key
            if len(texts[fact]) > MAX_PROOF_CHARACTERS:
                limit = f"{MAX_PROOF_CHARACTERS:,} characters"
                raise InputError(
                    f"the proof of {quote(self.sentence(proved))} is over the limit of {limit}"
                )
        return texts[proved]
