"""States that the paper's search passes through, with more of those in which it goes wrong."""

from random import Random
from typing import NamedTuple

from fairr_jax.data.triples import Application, Triple, World, new_steps, shortest_ways

_UNKNOWN, _SETTLED = 0.08, 0.05  # shares of the states; a wrong choice in these costs no answer
_DEPTH_WEIGHTS = (0.0, 1.0, 2.0, 3.0, 3.0, 3.0)
_ELSEWHERE = 2.0  # the weight of a state in which no step is about the statement's subject


class SearchState(NamedTuple):
    statement: Triple | None
    known: dict[Triple, None]


def draw_search_state(world: World, rng: Random) -> SearchState:
    """The fewer steps are open in a state, the likelier it is to be drawn."""
    goal = _draw_goal(world, rng)
    known, states, weights = dict.fromkeys(world.facts), [], []
    while goal not in known and (steps := new_steps(world.satisfiable, known)):
        near = [step for step in steps if step.entity in ("", goal.subject)]
        states.append(dict(known))
        weights.append((1 if near else _ELSEWHERE) / len({step.rule for step in near or steps}))
        needed = new_steps(shortest_ways(world.satisfiable, known, [goal]), known)
        choices: list[Application] = rng.choice((near, near, needed)) or steps
        known[rng.choice(choices).conclusion] = None
    if states and rng.random() >= (_SETTLED if goal in known else 0.5):
        (known,) = rng.choices(states, weights)
    if rng.random() < 0.5:
        known = _without_idle_facts(world, known, goal) or known
    return SearchState(goal if rng.random() < 0.5 else goal.opposite(), known)


def _draw_goal(world: World, rng: Random) -> Triple:
    if not world.derivations or rng.random() < _UNKNOWN:
        return rng.choice(world.literals).about(rng.choice(world.entities))
    weights = [_DEPTH_WEIGHTS[min(depth, 5)] for depth in world.depths.values()]
    return rng.choices(list(world.depths), weights)[0]


def _without_idle_facts(
    world: World, known: dict[Triple, None], goal: Triple
) -> dict[Triple, None]:
    """A fact that no rule speaks of takes time, and teaches little."""
    used = {goal[1:3], *(literal[1:3] for rule in world.rules for literal in rule.literals)}
    return {fact: None for fact in known if fact[1:3] in used}
