"""Taking a policy as complete: what none of its routes gives is denied, and what meets all of its
requirements is granted. The rules here are about named things, and have variables for values only.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fairr_jax.logic.rules import HELPER, Origin, Rule
from fairr_jax.logic.solving import Outranks
from fairr_jax.logic.terms import Literal, Predicate
from fairr_jax.logic.values import Bound

_NO_OTHER_WAY = Origin(
    "completion",
    text="Every way that the policy gives has failed.",
    assumption="The policy gives every way there is.",
)
_NOTHING_AGAINST = Origin(
    "completion",
    text="Nothing that the policy lists stands in the way.",
    assumption="The policy lists every requirement there is.",
)


def _helper(label: str) -> Literal:
    return Literal(Predicate(label, is_helper=True), ())


def is_route(rule: Rule) -> bool:
    """Holding a stated value against a computed threshold is none."""
    return rule.origin.kind != "arithmetic" or not rule.conditions[0].variables


class Completion:
    """`about` has each topic's rules, and `failed` what says of each that it does not apply.

    `verdicts` are the helpers that say so of a whole sentence, with one of its rules.
    """

    def __init__(
        self, rules: Sequence[Rule], wanted: Iterable[Literal], outranks: Outranks
    ) -> None:
        self.about = defaultdict[Literal, list[Rule]](list)
        self.failed = {rule: _helper("does not apply") for rule in rules if is_route(rule)}
        self.verdicts: dict[Literal, Rule] = {}
        self._outranks = outranks
        self._wanted = defaultdict[Literal, dict[Literal, None]](dict)
        self._ruled_out = defaultdict[Literal, Literal](lambda: _helper("has no value"))
        self._overruled: dict[tuple[Literal, bool], Literal] = {}  # by a told fact's topic and sign
        for rule in rules:
            self.about[rule.conclusions[0].topic].append(rule)
        for literal in (each.affirmed() for each in wanted if not each.variables):
            self._wanted[literal.topic][literal] = None
        self.rules = [rule for rule in rules if not is_route(rule)]
        self.rules += (each for rule in self.failed for each in self._failing(rule))
        self.rules += (each for topic in list(self.about) for each in self._completed(topic))

    def ruled_out(self, topic: Literal) -> Literal:
        """What says that the policy gives it no value."""
        return self._ruled_out[topic]

    def routes(self, topic: Literal) -> list[Rule]:
        return [rule for rule in self.about.get(topic, ()) if is_route(rule)]

    def yielding(self, told: Rule) -> Rule:
        """What the case says counts only where no rule says the opposite, or sets the value."""
        fact = told.conclusions[0]
        overruled = self._overruled.get((fact.topic, fact.positive))
        return replace(told, unless=(*told.unless, overruled)) if overruled else told

    def sentences(self, rule: Rule, depth: int = 2) -> Iterator[Origin]:
        """Its own, or those behind the link or the sum that it is."""
        if rule.origin.key or not depth:
            yield rule.origin
        elif rule.conditions:
            for each in self.routes(rule.conditions[0].topic):
                yield from self.sentences(each, depth - 1)

    def is_exception(self, rule: Rule) -> bool:
        """Whether it grants in spite of a rule that denies, or that gives another value."""
        conclusion = rule.conclusions[0]
        if not (conclusion.positive and rule.may_lose):
            return False
        clashing = (r for r in self.routes(conclusion.topic) if r.conclusions[0] != conclusion)
        return any(self._outranks(rule.origin, o) for r in clashing for o in self.sentences(r))

    def _failing(self, rule: Rule) -> Iterator[Rule]:
        for condition in rule.conditions:
            fails = (
                self._ruled_out[condition.topic] if condition.variables else condition.opposite()
            )
            yield Rule((fails,), (self.failed[rule],))
        yield from (Rule((exception,), (self.failed[rule],)) for exception in rule.unless)

    def _completed(self, topic: Literal) -> Iterator[Rule]:
        routes = self.routes(topic)
        granting = [rule for rule in routes if rule.conclusions[0].positive]
        denying = [rule for rule in routes if not rule.conclusions[0].positive]
        required = [rule for rule in denying if rule.is_requirement]
        yield from denying
        met, stating = self._all_failed(required or denying)
        yield from stating
        for rule in granting:
            gates = [each for each, own in met.items() if own.is_requirement]
            gates = [each for each in gates if not self._outranks(rule.origin, met[each].origin)]
            yield (gated := replace(rule, conditions=(*rule.conditions, *gates)))
            yield from self._overruling(topic, gated)
        yield from (each for rule in denying for each in self._overruling(topic, rule))
        if topic.predicate.values:
            yield from self._denied(topic, granting) if granting else ()
        elif ordinary := [rule for rule in granting if not self.is_exception(rule)]:
            yield from self._denied(topic, ordinary)
        elif denying:
            yield Rule(tuple(met), (topic,), _NOTHING_AGAINST, unless=(topic.opposite(),))

    def _overruling(self, topic: Literal, rule: Rule) -> Iterator[Rule]:
        said = rule.conclusions[0]
        is_limit = any(isinstance(b, Bound) and b.relation.value != "=" for b in said.bounds)
        is_guess = rule.origin.kind == "entailment"
        sets_none = is_limit or (said.bounds and not said.positive)
        if not (topic.predicate.is_helper or is_guess or sets_none):
            told = topic, bool(said.bounds) or not said.positive
            overruled = self._overruled.setdefault(told, _helper("is overruled"))
            yield Rule(rule.conditions, (overruled,), unless=rule.unless, guards=rule.guards)

    def _denied(self, topic: Literal, granting: Sequence[Rule]) -> Iterator[Rule]:
        failed, stating = self._all_failed(granting)
        yield from stating
        is_visible = any(rule.origin.kind == "written" for rule in granting) or len(granting) > 1
        origin = _NO_OTHER_WAY if is_visible and not topic.predicate.is_helper else HELPER
        if origin is HELPER and granting[0].origin.kind == "entailment":
            origin = granting[0].origin
        if not topic.predicate.values:
            yield Rule(tuple(failed), (topic.opposite(),), origin, unless=(topic,))
            return
        has_value, ruled_out = _helper("has a value"), self._ruled_out[topic]
        yield Rule((topic,), (has_value,))
        yield Rule(tuple(failed), (ruled_out,), unless=(has_value,))
        yield from (Rule((ruled_out,), (each.opposite(),), origin) for each in self._wanted[topic])

    def _all_failed(self, rules: Sequence[Rule]) -> tuple[dict[Literal, Rule], list[Rule]]:
        """A helper for each sentence of these rules, and the rules that give those."""
        by_sentence = defaultdict[Origin, list[Rule]](list)
        for rule in rules:
            by_sentence[rule.origin].append(rule)
        verdicts, stating = {}, []
        for origin, own in by_sentence.items():
            verdicts[verdict := _helper("sentence does not apply")] = own[0]
            conditions = tuple(self.failed[rule] for rule in own)
            stating.append(Rule(conditions, (verdict,), origin if origin.key else HELPER))
        self.verdicts |= verdicts
        return verdicts, stating
