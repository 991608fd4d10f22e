"""What a statement depends on, found by walking the rules backwards. It derives nothing."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from fairr_jax.logic.plain import VARIABLE_MARK, Clause, Origin, PlainRule, Premise, is_variable

ANYTHING = f"{VARIABLE_MARK}X"
_MOST_WANTED = 5_000


class Backwards:
    def __init__(self, premises: Iterable[Premise]) -> None:
        self._by_conclusion = defaultdict[tuple[int, str], list[tuple[Clause, Premise]]](list)
        for premise in premises:
            for conclusion in premise.rule.conclusions if premise.rule.conditions else ():
                self._by_conclusion[conclusion[:2]].append((conclusion, premise))

    def rules_for(self, goal: Clause) -> Iterator[tuple[PlainRule, Origin]]:
        """The rules that could conclude it, with its names in them."""
        for conclusion, (rule, origin) in self._by_conclusion.get(goal[:2], ()):
            names: dict[str, str] = {}
            for own, asked in zip(conclusion.arguments, goal.arguments, strict=True):
                if (
                    not is_variable(asked)
                    and (names.setdefault(own, asked) if is_variable(own) else own) != asked
                ):
                    break
            else:
                conditions = tuple(clause.renamed(names) for clause in rule.conditions)
                yield PlainRule(conditions, (conclusion.renamed(names),)), origin

    def wanted(self, goals: Iterable[Clause], known: Container[Clause]) -> list[Clause]:
        """The goals and the conditions behind them that are not known, nearest first.

        `ANYTHING` stands for every variable, and an assumption for the fact that would undo it.
        """
        found = [*dict.fromkeys(map(_pattern, goals))]
        seen = set(found)
        for goal in found:
            for rule, _ in self.rules_for(goal) if len(found) < _MOST_WANTED else ():
                for clause in map(_pattern, rule.conditions):
                    if clause not in seen and clause not in known:
                        seen.add(clause)
                        found.append(clause)
        return found


def _pattern(clause: Clause) -> Clause:
    fact = clause.unshown() if clause.is_assumption else clause
    return fact.renamed(dict.fromkeys(fact.variables, ANYTHING))
