"""Rule-selector examples: states from searches over a world, labelled by the exact reasoner."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from fairr_jax.data.english.templates import plain_fact, verb_phrase
from fairr_jax.data.triples import (
    VARIABLE,
    Application,
    Triple,
    TripleRule,
    World,
    new_steps,
    shortest_ways,
)
from fairr_jax.paper.rule_selector.protocol import (
    Bindings,
    ClauseHint,
    Flags,
    RuleExample,
    RuleQuery,
)
from fairr_jax.paper.search_states import SearchState

_WITHOUT_STATEMENT = 0.1
_DEPTH_WEIGHTS = (0.15, 1.0, 2.0, 3.0, 1.5, 1.0)


def rule_example(world: World, wording: Callable[[TripleRule], str], rng: Random) -> RuleExample:
    statement = None if rng.random() < _WITHOUT_STATEMENT else _draw_statement(world, rng)
    known = _draw_state(world, _goals(statement), rng)
    return rule_example_in(SearchState(statement, known), world, wording)


def rule_example_in(
    state: SearchState, world: World, wording: Callable[[TripleRule], str]
) -> RuleExample:
    """The best rule is on a shortest way to the statement or its opposite. Failing that it is any
    that yields something new: stop is right only when the statement is settled or nothing follows.
    """
    (statement, known), goals = state, _goals(state.statement)
    settled = any(goal in known for goal in goals)
    firing = new_steps(world.satisfiable, known)
    needed = [] if settled else shortest_ways(world.satisfiable, known, goals)
    useful = [step for step in firing if step in needed]
    reachable = [step for step in useful if step == _binding_chosen(world, step, firing, goals)]
    best = () if settled else tuple(sorted({step.rule for step in reachable or useful or firing}))
    fires = [any(step.rule == number for step in firing) for number in range(len(world.rules))]
    query = RuleQuery(
        statement and plain_fact(statement),
        tuple(map(plain_fact, known)),
        tuple(map(wording, world.rules)),
    )
    worthwhile = tuple(fire and not settled for fire in fires)
    hints = _hints(world, known, needed, fires)
    return RuleExample(query, best, worthwhile, hints, _bindings(world, state))


def _goals(statement: Triple | None) -> tuple[Triple, ...]:
    return (statement, statement.opposite()) if statement else ()


def _draw_statement(world: World, rng: Random) -> Triple:
    if rng.random() < 0.85:
        weights = [_DEPTH_WEIGHTS[min(depth, 5)] for depth in world.depths.values()]
        (literal,) = rng.choices(list(world.depths), weights)
    else:
        literal = rng.choice(rng.choice(world.rules).literals).about(rng.choice(world.entities))
    return literal if rng.random() < 0.5 else literal.opposite()


def _draw_state(world: World, goals: Sequence[Triple], rng: Random) -> dict[Triple, None]:
    """The facts after some steps of a search that mostly heads for the goal."""
    known = dict.fromkeys(world.facts)
    needed = shortest_ways(world.satisfiable, known, goals)
    if needed:
        length = len({step.conclusion for step in needed})
        count = (
            length if rng.random() < 0.08 else min(rng.randrange(length), rng.randrange(length + 2))
        )
    else:
        count = rng.randint(0, len(world.derivations) + 2)
    for _ in range(count):
        steps = new_steps(needed, known) if rng.random() < 0.9 else []
        if steps := steps or new_steps(world.satisfiable, known):
            known[rng.choice(steps).conclusion] = None
    return known


def _binding_chosen(
    world: World, step: Application, firing: Sequence[Application], goals: Sequence[Triple]
) -> Application:
    """The application of this step's rule that the fact selector is trained to choose."""
    literals = (*goals[:1], *world.rules[step.rule].literals, *world.facts)
    mentions = ["", *(name for part in literals for name in (part.subject, part.object))]
    mentions += world.entities
    rivals = (other for other in firing if other.rule == step.rule)
    return min(rivals, key=lambda other: mentions.index(other.entity))


def _hints(
    world: World,
    known: Mapping[Triple, None],
    needed: Sequence[Application],
    fires: Sequence[bool],
) -> tuple[tuple[ClauseHint, ...], ...]:
    holders: dict[tuple[str, str, bool], list[str]] = {}
    for fact in known:
        holders.setdefault(fact[1:], []).append(fact.subject)
    hints = []
    for number, rule in enumerate(world.rules):
        bindings = [step.entity for step in needed if step.rule == number]
        can_apply = any(step.rule == number for step in world.satisfiable)
        clauses = []
        for part in rule.literals:
            holds_of = [s for s in holders.get(part[1:], ()) if part.subject in (VARIABLE, s)]
            wanted_of = tuple(part.bind(entity).subject for entity in bindings)
            flags = (bool(holds_of), fires[number], can_apply, bool(bindings))
            clauses.append(ClauseHint(verb_phrase(part), tuple(holds_of), wanted_of, flags))
        hints.append(tuple(clauses))
    return tuple(hints)


def _bindings(world: World, state: SearchState) -> Bindings:
    statement, known = state
    subject, object_ = (statement.subject, statement.object) if statement else ("", "")
    others = [entity for entity in world.entities if entity not in (subject, object_)]

    def of_clause(clause: Triple) -> Flags:
        count = sum(clause.bind(entity) in known for entity in others)
        named = (clause.bind(subject) in known, clause.bind(object_) in known)
        return any(named) or count > 0, *named, count > 0, count > 1

    def of_rule(rule: TripleRule) -> Flags:
        def is_met(entity: str) -> bool:
            return all(condition.bind(entity) in known for condition in rule.conditions)

        def fires(entity: str) -> bool:
            return is_met(entity) and rule.conclusion.bind(entity) not in known

        is_old = rule.conclusion.bind(subject) in known
        return is_met(subject), is_old, fires(subject), fires(object_), any(map(fires, others))

    return Bindings(
        tuple((fact.subject == subject, fact.subject == object_) for fact in known),
        tuple(tuple(map(of_clause, rule.literals)) for rule in world.rules),
        tuple(map(of_rule, world.rules)),
    )
