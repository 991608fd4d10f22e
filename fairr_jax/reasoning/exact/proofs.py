"""The facts behind an answer, stitched into a proof and its steps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from fairr_jax.answers.result import Result, answer_of
from fairr_jax.language.claims import claim_of
from fairr_jax.language.values import say_value
from fairr_jax.language.verbs import as_sentence, in_sentence
from fairr_jax.logic.derivation import Fact, ancestry
from fairr_jax.logic.guards import Compare, Compute, Operation, bound_of, rest_of, with_values
from fairr_jax.logic.proof import Step
from fairr_jax.logic.rules import Origin
from fairr_jax.logic.solving import Solution
from fairr_jax.logic.terms import Literal
from fairr_jax.reading.phrases import say_bound
from fairr_jax.reading.rulebook import Rulebook
from fairr_jax.reading.sums import write_sum

_LONG_PROOF = 10_000  # characters; past this, a step that is used twice is named and written once


class Stitcher:
    """`worded` has the English of literals that no phrase of the theory has."""

    def __init__(
        self, rulebook: Rulebook, solution: Solution, worded: Mapping[Literal, str] | None = None
    ) -> None:
        self._rulebook, self._solution, self._worded = rulebook, solution, worded or {}
        self._steps: dict[Fact, tuple[Step, ...]] = {}

    def result(
        self, statement: str, proving: Sequence[Fact] | None, refuting: Sequence[Fact] | None
    ) -> Result:
        main, opposite = (refuting, None) if proving is None else (proving, refuting)
        cited, against = _seen(main or ()), _seen(opposite or ())
        behind, behind_opposite = ancestry(main or ()), ancestry(opposite or ())
        assumed = (text for fact in (*behind, *behind_opposite) for text in self._assumed(fact))
        return Result(
            answer=answer_of(proving is not None, refuting is not None),
            proof=self._notation(cited[-1]) if cited else None,
            steps=self.steps(behind),
            inferences=(),
            warnings=(),
            opposite_proof=self._notation(against[-1]) if against else None,
            opposite_steps=self.steps(behind_opposite),
            statement=statement,
            proved=tuple(map(self.shown, cited)),
            opposite_proved=tuple(map(self.shown, against)),
            assumptions=tuple(dict.fromkeys(assumed)),
            engine="exact",
            contradicted=self._contradicted([*behind, *behind_opposite]),
        )

    def _contradicted(self, facts: Iterable[Fact]) -> tuple[str, ...]:
        """What is only supposed is not known, so its clash with the theory does not count."""
        known = self._solution.known
        held = (f for f in facts if f.literal in known and _is_seen(f))
        both = (f for f in held if f.literal and f.literal.opposite() in known)
        return tuple(dict.fromkeys(map(self.shown, both)))

    def steps(self, facts: Iterable[Fact]) -> tuple[Step, ...]:
        for fact in (facts := list(facts)):
            if fact not in self._steps:
                self._steps[fact] = tuple(self._steps_of(fact))
        return tuple(step for fact in facts for step in self._steps[fact])

    def sentence(self, fact: Fact) -> str:
        if fact.kind == "contradiction":
            first, second = (in_sentence(self._said(f.literal)) for f in fact.premises if f.literal)
            return f"Contradiction: {first}, and {second}."
        text = self._said(fact.literal) if fact.literal else fact.text
        return f"Suppose that {in_sentence(text)}." if fact.kind == "suppose" else text

    def shown(self, fact: Fact) -> str:
        """A given fact appears as written, unless a step draws it out of a longer sentence."""
        written = self._as_written(fact)
        return written.text if written else self.sentence(fact)

    def _said(self, literal: Literal) -> str:
        return self._worded.get(literal) or self._rulebook.sentence(literal)

    def _as_written(self, fact: Fact) -> Origin | None:
        """The sentence that says just this, so that no step need draw it out."""
        is_given = fact.origin.kind == "written" and not fact.is_inference
        said = [fact.origin] if is_given else fact.origin.quotes
        is_same = len(said) == 1 and claim_of(said[0].text) == claim_of(self.sentence(fact))
        return said[0] if is_same else None

    def _assumed(self, fact: Fact) -> list[str]:
        if fact.origin.kind == "completion":
            return [fact.origin.assumption]
        return [self._rulebook.assumption(a) for a in fact.assumed if self._rulebook.is_said(a)]

    def _steps_of(self, fact: Fact) -> Iterator[Step]:
        origin, used = fact.origin, tuple(map(self.shown, _seen(fact.premises)))
        if fact.kind:
            yield Step(None, used, self.sentence(fact), kind=fact.kind)
        elif self._as_written(fact):
            return
        elif origin.kind == "entailment":
            quoted = tuple(each.text for each in origin.quotes)
            if origin.text:
                yield Step("Arithmetic.", quoted, origin.text)
            said = self.sentence(fact)
            yield Step(None, used + quoted, said, kind="entailment", score=round(origin.score, 3))
        elif origin.kind == "written" and not fact.is_inference:
            yield Step(None, (origin.text,), self.sentence(fact))
        elif origin.kind != "helper":
            hidden = (each for each in _with_helpers(fact.premises) if not _is_seen(each))
            assumed = dict.fromkeys(t for each in (fact, *hidden) for t in self._assumed(each))
            beaten = self._solution.beaten.get((origin, fact.literal), ()) if fact.literal else ()
            overrides = tuple(dict.fromkeys(each.text for each in beaten))
            yield Step(
                self._rule(fact), used, self.sentence(fact), tuple(assumed), overrides=overrides
            )

    def _rule(self, fact: Fact) -> str:
        if fact.origin.kind == "link":
            return self._rulebook.rule_text(fact.rule) if fact.premises else "Its name says so."
        return " ".join(_arithmetic(fact)) if fact.origin.kind == "arithmetic" else fact.origin.text

    def _notation(self, proved: Fact) -> str:
        """ProofWriter's. A sentence that gives several premises of a step is cited once."""
        facts = [fact for fact in ancestry([proved]) if _is_seen(fact)]
        keys, places, nodes = _keys(facts), dict[Fact, int](), dict[_Node, int]()

        def place(node: _Node) -> int:
            return nodes.setdefault(node, len(nodes))

        for fact in facts:
            if written := self._as_written(fact):
                places[fact] = place(_Node(written.key))
                continue
            cited = [places[each] for each in _seen(fact.premises)]
            cited += (place(_Node(each.key)) for each in fact.origin.quotes)
            places[fact] = place(_Node(keys[fact], tuple(dict.fromkeys(cited))))
        return _written(list(nodes), places[proved])


class _Node(NamedTuple):
    key: str
    premises: tuple[int, ...] = ()  # the places of earlier nodes


def _is_seen(fact: Fact) -> bool:
    return bool(fact.kind) or fact.origin.kind != "helper"


def _with_helpers(facts: Iterable[Fact]) -> list[Fact]:
    """These, and what each helper among them rests on."""
    found = dict.fromkeys(facts)
    waiting = [fact for fact in found if not _is_seen(fact)]
    while waiting:
        new = [each for each in waiting.pop().premises if each not in found]
        found.update(dict.fromkeys(new))
        waiting += (fact for fact in new if not _is_seen(fact))
    return list(found)


def _seen(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(filter(_is_seen, _with_helpers(facts)), key=lambda fact: fact.number)


def _keys(facts: Iterable[Fact]) -> dict[Fact, str]:
    suppositions, links = count(1), count(1)

    def key(fact: Fact) -> str:
        if fact.kind == "suppose":
            return f"supposed{next(suppositions)}"
        if fact.origin.kind == "link":
            return f"link{next(links)}"
        return fact.kind or fact.origin.key or fact.origin.kind

    return {fact: key(fact) for fact in facts}


def _written(nodes: Sequence[_Node], last: int) -> str:
    """In a long proof, a step that is used twice is named, as in `(rule1 % int1)`, and is only
    that name when it returns.
    """
    sizes: list[int] = []
    for key, premises in nodes:
        size = len(key) + sum(sizes[each] + 1 for each in premises) + (7 if premises else 0)
        sizes.append(min(size, _LONG_PROOF + 1))
    uses = Counter(each for node in nodes for each in node.premises)
    names, written, waiting = dict[int, str](), list[str](), list[int | str]([last])
    while waiting:
        part = waiting.pop()
        if isinstance(part, str) or part in names:
            written.append(part if isinstance(part, str) else names[part])
            continue
        key, premises = nodes[part]
        if premises and uses[part] > 1 and sizes[last] > _LONG_PROOF:
            names[part] = f"int{len(names) + 1}"
            key = f"({key} % {names[part]})"
        spaced = list[int | str](piece for each in premises for piece in (" ", each))[1:]
        waiting += reversed(["((", *spaced, f") -> {key})"] if premises else [key])
    return "".join(written)


def _arithmetic(fact: Fact) -> Iterator[str]:
    binding = fact.binding or {}
    for guard in fact.rule.guards:
        if isinstance(guard, Compute) and isinstance(guard.expression, Operation):
            total = say_value(bound_of(guard.target, binding).value)
            yield f"{write_sum(with_values(guard.expression, binding), ())} = {total}."
        elif isinstance(guard, Compare):
            pairs = ([bound_of(each, binding) for each in pair] for pair in guard.pairs)
            for left, right in (pair for pair in pairs if pair[0] != pair[1]):
                if guard.test == "rest":
                    denied, rest = (say_bound(e, is_equated=True) for e in (left, rest_of(left)))
                    yield f"What is not {denied} is {rest}."
                    if (left := rest_of(left)) == right:
                        continue
                verb = "is not" if guard.test == "apart" else "is"
                sides = (say_bound(each, is_equated=True) for each in (left, right))
                yield as_sentence(f" {verb} ".join(sides))
    if not any(
        isinstance(g, Compare) or isinstance(g.expression, Operation) for g in fact.rule.guards
    ):
        yield "Arithmetic."
