"""A decision as its reasons, clause by clause, for someone who is no logician."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Result
from fairr_jax.logic.proof import Step

FROM_THE_CASE = re.compile(r"(?:case|field)\d+|question")
_OF_A_SENTENCE = ('" does not apply.', '" is met.')


class Application(NamedTuple):
    """One sentence of the policy at work. With no `conclusion`, `given` is what it failed on."""

    clause: str  # such as "2.1(a)"; empty in a policy without numbers
    text: str
    given: tuple[str, ...]
    conclusion: str | None
    overrides: tuple[str, ...] = ()

    @property
    def cited(self) -> str:
        return f"Clause {self.clause}: {self.text}" if self.clause else self.text


class Explanation(NamedTuple):
    """`said` has the person's sentences, each with what was taken from it."""

    said: dict[str, list[str]]
    applied: list[Application]
    sums: list[str]


def clause_number(parts: Sequence[str]) -> str:
    """("2", "1", "a") is 2.1(a)."""
    rest = (f".{part}" if part.isdecimal() else f"({part})" for part in parts[1:])
    return "".join([*parts[:1], *rest])


def explained(result: Result) -> Explanation:
    own = {r.text for r in result.readings if FROM_THE_CASE.fullmatch(r.key)}
    policy = {r.text: r for r in reversed(result.readings) if r.text not in own}
    steps = list(dict.fromkeys([*result.steps, *result.opposite_steps]))
    used = [*(fact for step in steps for fact in step.facts), *result.proved]
    said: dict[str, list[str]] = {text: [] for text in used if text in own}
    applied, sums = list[Application](), list[str]()
    for step in steps:
        if step.rule in policy:
            applied.append(_application(step, policy))
        elif step.kind == "entailment" and step.facts and own.issuperset(step.facts):
            said[step.facts[-1]].append(step.conclusion)
        elif step.rule and " = " in f"{step.rule} {step.conclusion}":
            sums.append(step.rule if " = " in step.rule else step.conclusion)
    cited = {each.text for each in applied}
    stated = (policy[text] for text in dict.fromkeys(used) if text in policy and text not in cited)
    outright = [Application(clause_number(r.clause), r.text, (), "") for r in stated]
    return Explanation(said, [*outright, *applied], sums)


def _application(step: Step, policy: dict[str, Reading]) -> Application:
    def named(text: str) -> str:
        clause = clause_number(policy[text].clause) if text in policy else ""
        return f"clause {clause}: {text}" if clause else text

    reading = policy[str(step.rule)]
    given = tuple(fact for fact in step.facts if not fact.endswith(_OF_A_SENTENCE))
    fails, is_met = (step.conclusion.endswith(ending) for ending in _OF_A_SENTENCE)
    conclusion = None if fails else "This is met." if is_met else step.conclusion
    overrides = tuple(map(named, step.overrides))
    return Application(clause_number(reading.clause), reading.text, given, conclusion, overrides)
