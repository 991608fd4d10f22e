"""A lead-in's meaning with its items' meanings in its hole."""

from collections.abc import Sequence
from dataclasses import replace

from fairr_jax.errors import InputError
from fairr_jax.reading.formulas import (
    Claim,
    Compound,
    Formula,
    Meaning,
    formulas_of,
    is_hole,
    joined,
    mark_of,
    rewritten,
)
from fairr_jax.reading.priorities import conclusion_of

_ALL, _ANY = Compound("&", ()), Compound("|", ())


def only_announces(lead: Meaning) -> bool:
    return lead == (Claim(_ALL),)


def filled(lead: Meaning, items: Sequence[Meaning], *, is_unsure: bool = False) -> Meaning:
    """An item that is mere talk is passed over. Only a lead-in that `is_unsure` may give way."""
    if not (items := [item for item in items if item]):
        raise InputError("no item of its list could be read")
    if is_unsure and _are_cases(lead, items):
        return tuple(claim for item in items for claim in item)
    return tuple(each for claim in lead for each in _filled(claim, items))


def _are_cases(lead: Meaning, items: Sequence[Meaning]) -> bool:
    """After "If you have:", each item has its own outcome, and the lead-in has none to add."""
    first, *others = formulas_of(lead)
    is_condition = isinstance(first, Compound) and first.mark == "=>" and first.parts[0] == _ANY
    are_rules = all(mark_of(each) == "=>" for item in items for each in formulas_of(item))
    return is_condition and are_rules and not others and not lead[0].ranks


def _filled(lead: Claim, items: Sequence[Meaning]) -> list[Claim]:
    if conclusion_of(lead.formula) == _ALL and any(c.ranks for item in items for c in item):
        return [
            Claim(_with(lead.formula, [claim.formula]), lead.ranks + claim.ranks)
            for item in items
            for claim in item
        ]
    return [Claim(_with(lead.formula, [joined("&", *formulas_of(i)) for i in items]), lead.ranks)]


def _with(formula: Formula, parts: Sequence[Formula]) -> Formula:
    def filling(part: Formula) -> Formula:
        if not (isinstance(part, Compound) and is_hole(part)):
            return part
        if part.least:
            return replace(part, parts=tuple(parts))
        # Items that each have their own condition are cases, and every one of them holds.
        are_cases = part == conclusion_of(formula) and all(mark_of(p) == "=>" for p in parts)
        return joined("&" if are_cases else part.mark, *parts)

    return rewritten(formula, filling)
