"""Random policies against the design's meaning, in three-valued logic: 0, ½ and 1."""

from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from tests.deciding.scripted import RAISED, decide

OPEN = 0.5
ROUTES, NEEDS = ["sing", "act", "dance", "paint"], ["pay", "vote", "work"]
EXCEPTIONS, EXCLUSIONS = ["smoke", "shout", "snore"], ["cheat", "steal"]
NEGATED = {"paint", "work"}  # the policy speaks of these only with a "not"
ANSWERS = {0: "False", OPEN: "Unknown", 1: "True"}


class Policy(NamedTuple):
    routes: list  # each has its conditions, and an exception or None
    requirements: list  # each has its alternatives, which are lists of conditions
    exclusions: list

    def text(self):
        def every(verbs):
            return " & ".join(f"{'not ' if v in NEGATED else ''}X: {v}s" for v in verbs)

        lines = [
            f"{every(verbs)} => X: can join" + (f" unless X: {unless}s" if unless else "")
            for verbs, unless in self.routes
        ]
        lines += (f"X: can join only if {' | '.join(map(every, r))}" for r in self.requirements)
        lines += (f"despite ( all ) X: {verb}s => not X: can join" for verb in self.exclusions)
        return "\n".join(lines)

    def truth(self, case):
        def every(verbs):
            return min(1 - case[verb] if verb in NEGATED else case[verb] for verb in verbs)

        routes = (min(every(verbs), 1 - case.get(unless, 0)) for verbs, unless in self.routes)
        met = (max(map(every, each)) for each in self.requirements)
        return min([max(routes, default=1), *met, *(1 - case[verb] for verb in self.exclusions)])


def drawn(rng):
    def some(verbs):
        return rng.sample(verbs, rng.randint(1, 2))

    routes = [(some(ROUTES), rng.choice([None, each])) for each in EXCEPTIONS[: rng.randint(0, 3)]]
    needs = [[some(NEEDS) for _ in range(rng.randint(1, 2))] for _ in range(rng.randint(0, 1))]
    exclusions = EXCLUSIONS[: rng.randint(0 if routes or needs else 1, 2)]
    case = {verb: rng.choice([0, OPEN, 1, int(verb not in NEGATED)]) for verb in ROUTES + NEEDS}
    case |= {verb: rng.choice([0, OPEN, OPEN, OPEN, 1]) for verb in EXCEPTIONS + EXCLUSIONS}
    raised = {verb for verb in EXCEPTIONS + EXCLUSIONS if rng.random() < 0.3}
    return Policy(routes, needs, exclusions), case, raised


def could_matter(policy, case, verb):
    others = [each for each in case if case[each] == OPEN and each != verb]
    filled = (
        case | dict(zip(others, values, strict=True))
        for values in product((0, 1), repeat=len(others))
    )
    return any(policy.truth(each | {verb: 0}) != policy.truth(each | {verb: 1}) for each in filled)


@pytest.mark.parametrize("seed", range(4))
def test_answers_and_follow_ups_agree_with_the_oracle(seed):
    rng, seen = Random(seed), set()
    for _ in range(60):
        policy, case, raised = drawn(rng)
        findings = {
            f"I {verb}.": {0: "fails", 1: "meets"}.get(value, RAISED if verb in raised else "open")
            for verb, value in case.items()
        }
        result = decide(policy.text(), "I: can join", "This is my story.", findings)
        assumable = EXCEPTIONS + (EXCLUSIONS if policy.routes or policy.requirements else [])
        silent = {verb: 0 for verb in assumable if case[verb] == OPEN and verb not in raised}
        asked = [each.removeprefix("Do you ").rstrip("?") for each in result.follow_ups]
        about = policy.text(), findings, asked
        assert result.answer == ANSWERS[policy.truth(case | silent)], about
        assert bool(asked) == (result.answer == "Unknown"), about
        assert all(case[verb] == OPEN and could_matter(policy, case, verb) for verb in asked), about
        seen.add(result.answer)
    assert seen == set(ANSWERS.values())
