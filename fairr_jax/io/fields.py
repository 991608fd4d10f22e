"""Which field of a data file holds what. Published sets differ in their names for one thing."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote

# For each role, groups of names in order of precedence. Two of one group are ambiguous.
_USUAL: dict[str, tuple[tuple[str, ...], ...]] = {
    "theory": (("theory",), ("context",), ("premises", "premise")),
    "question": (("question",), ("conclusion", "hypothesis", "statement")),
    "answer": (("answer",), ("label", "gold_label")),
    "case": (("case",),),
    "value": (("value",),),
    "follow_up": (("follow_up", "follow-up", "follow up"),),
    "id": (("id",),),
    "depth": (("qdep",), ("depth",)),
    "questions": (("questions",),),
    "options": (("options",),),
    "rows": (),
}
_ALIASES = {"label": "answer"}
_MOST_LISTED = 20


def plain_name(name: str) -> str:
    return name.strip().lower()


def listed(names: Iterable[str]) -> str:
    shown = [quote(name, 40) for name in names if name.strip()]
    more = f" and {len(shown) - _MOST_LISTED:,} more" if len(shown) > _MOST_LISTED else ""
    return ", ".join(shown[:_MOST_LISTED]) + more or "none"


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in filter(None, map(plain_name, names)):
        if name in seen:
            raise InputError(f"the column {quote(name)} appears twice")
        seen.add(name)


@dataclass(frozen=True)
class Fields:
    """`chosen` maps a role, such as "theory", to the user's name for it."""

    chosen: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, options: Iterable[str]) -> Self:
        """From each `ROLE=NAME` of `--field`."""
        chosen: dict[str, str] = {}
        for option in options:
            role, _, name = map(plain_name, option.partition("="))
            role = _ALIASES.get(role, role)
            if role not in _USUAL or not name:
                roles = ", ".join(_USUAL)
                raise InputError(f"--field {option}: write ROLE=NAME; the roles are {roles}")
            if chosen.setdefault(role, name) != name:
                raise InputError(f"--field {role} is given twice")
        return cls(chosen)

    def offers(self, role: str, names: Collection[str]) -> bool:
        return bool(self._candidates(role, names))

    def name_of(self, role: str, names: Collection[str]) -> str | None:
        """As the file spells it."""
        found = self._candidates(role, names)
        if len(found) > 1:
            check_distinct(found)
            raise InputError(
                f"each of {listed(found)} could be the {role}; choose with --field {role}=NAME"
            )
        return found[0] if found else None

    def get(self, role: str, raw: Mapping[str, Any]) -> Any:
        name = self.name_of(role, raw)
        return None if name is None else raw[name]

    def lacking(self, role: str, names: Iterable[str]) -> InputError:
        saw = f"the fields are {listed(names)}"
        if role in self.chosen:
            return InputError(f"no field {quote(self.chosen[role])} for the {role}; {saw}")
        return InputError(f'expected a "{role}"; {saw}. Name it with --field {role}=NAME')

    def _candidates(self, role: str, names: Collection[str]) -> list[str]:
        return _among(tuple(names), role, self.chosen.get(role), frozenset(self.chosen.values()))


@lru_cache(256)  # the rows of a file have the same fields
def _among(
    names: tuple[str, ...], role: str, chosen: str | None, taken: frozenset[str]
) -> list[str]:
    for group in [{chosen}] if chosen else [set(group) - taken for group in _USUAL[role]]:
        if found := [name for name in names if plain_name(name) in group]:
            return found
    return []


USUAL_FIELDS = Fields()
