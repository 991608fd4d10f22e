"""Exact matching of a fact to a condition. It labels data and serves the exact reasoner."""

from fairr_jax.logic.plain import VARIABLE_MARK, Clause


def binding(condition: Clause, fact: Clause) -> dict[str, str] | None:
    """What each variable must stand for; None if the fact does not fit."""
    if condition[:2] != fact[:2] or len(condition.arguments) != len(fact.arguments):
        return None
    names: dict[str, str] = {}
    for wanted, name in zip(condition.arguments, fact.arguments, strict=True):
        if (names.setdefault(wanted, name) if wanted[0] == VARIABLE_MARK else wanted) != name:
            return None
    return names
