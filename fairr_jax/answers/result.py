"""What a question comes back with."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from warnings import warn

from fairr_jax.answers.options import EngineName
from fairr_jax.answers.reading import Reading
from fairr_jax.display.pictures import notebook_html, save_picture
from fairr_jax.logic.proof import Step

Answer = Literal["True", "False", "Unknown", "Contradiction"]

Cause = Literal[
    "reading", "value", "similar", "classical", "circle", "limit", "module", "withdrawn", "missed"
]


def answer_of(holds: bool, fails: bool) -> Answer:
    answers: tuple[Answer, ...] = ("Unknown", "False", "True", "Contradiction")
    return answers[2 * holds + fails]


@dataclass(frozen=True)
class Doubt:
    """Why one answer may be wrong. `sentence` is the key of the sentence behind it, if any."""

    message: str
    sentence: str | None = None
    cause: Cause = "reading"


@dataclass(frozen=True)
class RulesScored:
    """A trace event: the rule selector's logits."""

    stop: float
    scores: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Attempt:
    """A trace event: the fact selector's logits for one rule, and what the composer made of each
    set of facts that it was given; None is a refusal.
    """

    rule: str
    scores: tuple[tuple[str, float], ...]
    composed: tuple[tuple[tuple[str, ...], str | None], ...]


@dataclass(frozen=True)
class Generated:
    """A trace event: one output of a ProofWriter baseline, and the steps that it claims."""

    text: str
    steps: tuple[Step, ...] = ()
    flaw: Literal["malformed output", "invented fact"] | None = None


@dataclass(frozen=True)
class Judged:
    """A trace event: the entailment selector's finding on one condition."""

    condition: str
    finding: str
    score: float
    sentences: tuple[str, ...]


Event = RulesScored | Attempt | Generated | Judged | Step


@dataclass(frozen=True)
class FollowUp:
    """A question, and the sentences that answer it. In one for a value, `yes` has a "?" for it."""

    question: str
    yes: str
    no: str | None = None


@dataclass(frozen=True)
class Result:
    """For False, `proof` and `steps` prove the opposite statement. For a contradiction they prove
    the statement, and `opposite_proof` and `opposite_steps` its opposite.
    """

    answer: Answer
    proof: str | None
    steps: tuple[Step, ...]
    inferences: tuple[str, ...]
    warnings: tuple[str, ...]
    opposite_proof: str | None = None
    opposite_steps: tuple[Step, ...] = ()
    statement: str = ""
    proved: tuple[str, ...] = field(default=(), repr=False)  # the sentences that `steps` end in
    opposite_proved: tuple[str, ...] = field(default=(), repr=False)
    readings: tuple[Reading, ...] = field(default=(), repr=False)
    trace: tuple[Event, ...] = field(default=(), repr=False, compare=False)
    doubts: tuple[Doubt, ...] = ()
    checked: bool = False
    assumptions: tuple[str, ...] = ()
    matches: tuple["Result", ...] = ()
    name: str | None = None  # in a match, the thing that fits
    value: dict[str, Any] | None = None
    open_questions: tuple[FollowUp, ...] = field(default=(), repr=False)
    is_understood: bool = field(default=True, repr=False)
    engine: EngineName = "networks"
    # The sentences of the proofs whose opposites follow too.
    contradicted: tuple[str, ...] = field(default=(), repr=False)

    def __bool__(self) -> bool:
        message = "a Result is true whatever its answer; compare result.answer with 'True'"
        warn(message, UserWarning, stacklevel=2)
        return True

    @property
    def follow_ups(self) -> tuple[str, ...]:
        return tuple(each.question for each in self.open_questions)

    def withdrawn(self) -> "Result":
        """Unknown, with no proof."""
        proofs: dict[str, Any] = {"proof": None, "opposite_proof": None}
        proofs |= dict.fromkeys(("steps", "opposite_steps", "proved", "opposite_proved"), ())
        return replace(self, answer="Unknown", value=None, contradicted=(), **proofs)

    def to_dict(self) -> dict[str, Any]:
        """What `fairr prove --json` prints."""
        plain = {
            "answer": self.answer,
            "value": self.value,
            "proof": self.proof,
            "steps": _plain(self.steps),
            "inferences": list(self.inferences),
            "warnings": list(self.warnings),
            "doubts": _plain_doubts(self.doubts),
            "checked": self.checked,
            "engine": self.engine,
            "assumptions": list(self.assumptions),
            "follow_ups": list(self.follow_ups),
            "matches": [
                {"name": match.name, "statement": match.statement, **match.to_dict()}
                for match in self.matches
            ],
        }
        if self.contradicted:
            plain |= {"contradicted": list(self.contradicted)}
        if self.answer == "Contradiction":
            plain |= {"opposite_proof": self.opposite_proof}
            plain |= {"opposite_steps": _plain(self.opposite_steps)}
        return plain

    def save_picture(self, path: str | Path) -> None:
        """Draw the proof, as `.svg`, `.png` or `.dot`."""
        save_picture(self, Path(path))

    def _repr_html_(self) -> str:
        return notebook_html(self)


def _plain(steps: tuple[Step, ...]) -> list[dict[str, Any]]:
    return [
        {"rule": step.rule, "facts": list(step.facts), "conclusion": step.conclusion}
        | ({"assumed": list(step.assumed)} if step.assumed else {})
        | ({"kind": step.kind} if step.kind else {})
        | ({"score": step.score} if step.score is not None else {})
        | ({"overrides": list(step.overrides)} if step.overrides else {})
        for step in steps
    ]


def _plain_doubts(doubts: tuple[Doubt, ...]) -> list[dict[str, Any]]:
    return [{"message": d.message, "sentence": d.sentence, "cause": d.cause} for d in doubts]


@dataclass(frozen=True)
class Inferred:
    """All that follows from a theory. Each result's `statement` is the sentence that it proves."""

    conclusions: tuple[Result, ...]
    contradictions: tuple[Result, ...]
    warnings: tuple[str, ...]
    doubts: tuple[Doubt, ...] = ()  # why the list may be wrong or short
    checked: bool = False
    engine: EngineName = "networks"

    def to_dict(self) -> dict[str, Any]:
        """What `fairr infer --json` prints."""

        def proved(result: Result) -> dict[str, Any]:
            plain = result.to_dict()
            proofs = {
                key: plain[key]
                for key in plain
                if key.endswith(("proof", "steps", "doubts", "assumptions"))
            }
            return {"statement": result.statement, **proofs}

        return {
            "conclusions": [proved(result) for result in self.conclusions],
            "contradictions": [proved(result) for result in self.contradictions],
            "warnings": list(self.warnings),
            "doubts": _plain_doubts(self.doubts),
            "checked": self.checked,
            "engine": self.engine,
        }
