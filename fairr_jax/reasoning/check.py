"""The check: the exact reasoner on the same plain sentences, once, after the search.

It finds false steps and missed ones. It never supplies a step, and no search hears from it.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from fairr_jax.answers.result import Answer, Doubt, answer_of
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic import exact
from fairr_jax.logic.classical import Instances, TooLarge
from fairr_jax.logic.plain import Clause, PlainRule, Premise, Sign
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.likeness import Likeness
from fairr_jax.reasoning.question import Question
from fairr_jax.reasoning.steps.derivation import Fact
from fairr_jax.reasoning.wanted import Backwards

_CONTRADICTORY: Answer = "Contradiction"


def withdrawn(conclusion: str, sentence: str | None = None) -> Doubt:
    message = (
        f"The check withdrew a proof, as its step {quote(conclusion)} does not follow; "
        "the fact selector or the composer erred."
    )
    return Doubt(message, sentence, "withdrawn")


class Check:
    """For one expansion of a theory, and all the questions that share it."""

    def __init__(self, expansion: Expansion) -> None:
        self._expansion = expansion
        self._rules = [rule for rule, _ in expansion.premises]
        self.closure = exact.closure(self._rules)
        self._sound: dict[Fact, bool] = {}

    def false_step(self, facts: Iterable[Fact]) -> Fact | None:
        for fact in facts:
            if fact not in self._sound:
                self._sound[fact] = self._is_sound(fact)
            if not self._sound[fact]:
                return fact
        return None

    def _is_sound(self, fact: Fact) -> bool:
        if fact.clause and fact.clause.is_assumption:
            return self.closure.holds(fact.clause)
        if not (fact.rule and fact.clause):
            return True
        premises = [each.clause for each in fact.premises[: len(fact.rule.conditions)]]
        return exact.follows(fact.rule, list(filter(None, premises)), fact.clause)

    def doubts(self, question: Question, answer: Answer) -> Iterator[Doubt]:
        """Why this answer is not all that there is to say."""
        logic, found = self._expansion.logic, _answer(question, self.closure)
        is_open = found == answer == "Unknown"
        if (is_open and logic != "closed") or (logic == "classical" and found != _CONTRADICTORY):
            try:
                classical = self._classically(question)
            except TooLarge:
                classical = found
                if logic == "classical":
                    yield Doubt(
                        "The theory is too large for its cases to be checked.", cause="limit"
                    )
            if classical == _CONTRADICTORY:
                yield Doubt(
                    "The sentences that bear on this contradict each other.", cause="classical"
                )
            elif logic == "classical":
                found = found if found != "Unknown" else classical
            elif classical != "Unknown":
                yield Doubt(
                    f"Classical logic would answer {classical}, by contraposition or by cases; "
                    "use --logic classical.",
                    cause="classical",
                )
        if found not in (answer, "Unknown"):
            yield Doubt(
                f"The exact reasoner answers {found} from the same readings: the search stopped "
                "early, or the rule selector, the fact selector or the composer missed a step.",
                cause="missed",
            )
        elif found == "Unknown" == answer or logic == "closed":
            yield from self._by_likeness(question, found)

    def _classically(self, question: Question) -> Answer:
        fact = question.yes
        if isinstance(fact, Clause):
            if self._is_definite:
                return _answer(question, self.closure)
            can_fail, can_hold = (
                self._instances.is_satisfiable([fact], [c]) for c in (fact.opposite(), fact)
            )
            return answer_of(not can_fail, not can_hold)
        possible = []
        for supposed in (question.supposing(False), question.supposing(True)):
            instances = Instances([*self._classical_rules, *supposed])
            possible.append(instances.is_satisfiable(instances.instances_of(supposed)))
        return answer_of(not possible[0], not possible[1])

    @cached_property
    def _is_definite(self) -> bool:
        """With no "not" and no "or", classical logic adds nothing about one fact."""
        signs = (clause.sign for rule in self._rules for side in rule for clause in side)
        return self._expansion.marks <= {"&", "=>"} and all(sign == Sign.HOLDS for sign in signs)

    @cached_property
    def _classical_rules(self) -> list[PlainRule]:
        """What a rule with an exception gave counts as given."""
        rules = (
            self._rules
            if self._expansion.marks <= {"&", "=>", "not atom"}
            else [rule for rule, _ in self._expansion.classical]
        )
        strict = [rule for rule in rules if not any(c.is_assumption for c in rule.conditions)]
        given = self.closure.true if len(strict) < len(rules) else ()
        return strict + [PlainRule((), (fact,)) for fact in given]

    @cached_property
    def _instances(self) -> Instances:
        return Instances(self._classical_rules)

    @cached_property
    def _every_way(self) -> list[Premise]:
        """Two wordings of one phrase can also hide that classical logic has an answer."""
        expansion = self._expansion
        is_wider = expansion.logic == "forward" and not self._is_definite
        return expansion.classical if is_wider else expansion.premises

    @cached_property
    def _reachable(self) -> exact.Closure:
        is_same = self._every_way is self._expansion.premises
        return self.closure if is_same else exact.closure([rule for rule, _ in self._every_way])

    @cached_property
    def _backwards(self) -> Backwards:
        return Backwards(self._every_way)

    @cached_property
    def _likeness(self) -> Likeness:
        sides = (side for rule, _ in self._every_way if rule.conditions for side in rule)
        in_rules = {clause.predicate for side in sides for clause in side}
        return Likeness(self._expansion.book, self.closure.true, in_rules)

    def _by_likeness(self, question: Question, found: Answer) -> Iterator[Doubt]:
        """Where the answer would change if two similar phrases meant the same."""
        goals = [side for clause in question.clauses for side in (clause, clause.opposite())]
        book = question.expansion.book
        if not self._likeness.has_any(book):
            return
        for clause in question.clauses if found == "Unknown" else ():
            if other := self._likeness.namesake(clause.arguments[0]):
                asked, known = (quote(book.written_name(n)) for n in (clause.arguments[0], other))
                yield Doubt(
                    f"The theory does not speak of {asked}, but of {known}.", cause="similar"
                )
            if phrase := self._likeness.near_phrase(clause, book):
                asked, known = quote(book.atom(clause).predicate), quote(phrase)
                yield Doubt(f"No sentence says {asked}, but a rule says {known}.", cause="similar")
        pairs = self._likeness.stand_ins(self._backwards.wanted(goals, self.closure.true), book)

        def changes(facts: Iterable[Clause]) -> bool:
            more = [PlainRule((), (fact,)) for fact in facts]
            if _answer(question, exact.closure([*self._rules, *more])) != found:
                return True
            if self._reachable is self.closure or _answer(question, self._reachable) != found:
                return False
            rules = [*(rule for rule, _ in self._every_way), *more]
            return _answer(question, exact.closure(rules)) != found

        if pairs and changes(pairs):
            wanted = next((fact for fact in list(pairs)[:8] if changes([fact])), next(iter(pairs)))
            have, want = (
                self._expansion.sentence(pairs[wanted]),
                question.expansion.sentence(wanted),
            )
            yield Doubt(
                f"{quote(have)} is known, and the answer would change if that meant {quote(want)}. "
                f"If it does, add: {self._likeness.bridge(pairs[wanted], wanted, book)}",
                cause="similar",
            )


def _answer(question: Question, closure: exact.Closure) -> Answer:
    def find(clause: Clause) -> bool:
        is_denied = clause.is_assumption and clause.unshown().opposite() in closure.true
        return closure.holds(clause) or is_denied

    yes, no = (question.support(side, find) for side in (question.yes, question.no))
    return answer_of(yes is not None, no is not None)
