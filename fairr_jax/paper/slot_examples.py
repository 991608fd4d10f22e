"""Random conditions and facts in the step language, to train on."""

from random import Random

from fairr_jax.logic.plain import MAX_ARGUMENTS, Clause, Sign


def draw_match(rng: Random, misses: float) -> tuple[Clause, Clause]:
    """A condition, and a fact that fits it or misses by a little."""
    condition = draw_clause(rng)
    names = {variable: rng.choice(_NAMES) for variable in condition.variables}
    fact = condition.renamed(names)
    while rng.random() < misses:
        roll, misses = rng.random(), 0.25
        if roll < 0.2:
            fact = fact._replace(sign=rng.choice(list(Sign)))
        elif roll < 0.3:
            fact = fact._replace(predicate=rng.choice(_PREDICATES))
        else:
            arguments = [*fact.arguments, *[rng.choice(_NAMES)] * (roll > 0.96)]
            if arguments:
                arguments[rng.randrange(len(arguments))] = rng.choice(_NAMES)
            if roll < 0.45:
                rng.shuffle(arguments)
            fact = fact._replace(arguments=tuple(arguments[:MAX_ARGUMENTS]))
    return condition, fact


_PREDICATES, _NAMES, _VARIABLES = "pqr", "abcdefghi", ["?u", "?v", "?w", "?x", "?y", "?z"]


def draw_clause(rng: Random) -> Clause:
    spread, named = rng.choice((2, 3, 3, 4, 7, 7)), rng.choice((0, 0.1, 0.3, 0.6, 0.9))
    first = rng.choice((0, 0, 0, 3))  # so that two clauses often share nothing
    arguments = [
        rng.choice((_NAMES if rng.random() < named else _VARIABLES)[first:][:spread])
        for _ in range(rng.choice((0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3)))
    ]
    return Clause(rng.choice(list(Sign)), rng.choice(_PREDICATES), tuple(arguments))
