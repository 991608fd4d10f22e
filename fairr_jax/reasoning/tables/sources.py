"""Where in a row the evidence on a condition is: in a cell, or between two dates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fairr_jax.errors import InputError
from fairr_jax.language.values import parse_value, say_value
from fairr_jax.language.verbs import as_sentence
from fairr_jax.logic.theory import quote
from fairr_jax.logic.values import (
    Amount,
    Bound,
    Relation,
    Unclear,
    Undecided,
    Value,
    are_comparable,
    calculate,
    in_unit_of,
)
from fairr_jax.logic.values.kinds import readings_of
from fairr_jax.logic.values.units import CURRENCIES
from fairr_jax.reading.phrases import is_bare_number, say_bound
from fairr_jax.reasoning.tables.columns import Column

Cells = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """One column, or two for the time from the first to the second.

    `wording` is the user's sentence for it: with a "?" for the cell, or else for its yes.
    """

    columns: tuple[Column, ...]
    wording: str | None = None

    @property
    def name(self) -> str:
        return " to ".join(column.header for column in self.columns)

    @property
    def is_yes_or_no(self) -> bool:
        return self.wording is not None and "?" not in self.wording

    def cells(self, row: int) -> Cells:
        return tuple([column.cells[row] for column in self.columns])

    def sentences(self, cells: Cells) -> list[str]:
        return [column.sentence(cell) for column, cell in zip(self.columns, cells, strict=True)]

    def worded(self, cell: str) -> str:
        """As the selector is shown it."""
        if self.wording is None:
            return self.columns[0].for_selector(cell)
        return as_sentence(self.wording.replace("?", cell).removesuffix("."))

    def bound(self, cells: Cells, like: str) -> Bound:
        """Raises Undecided, with the cause. What the cell leaves unsaid is taken from `like`."""
        bound = self._likeliest(cells, like)
        is_money = isinstance(bound.value, Amount) and bound.value.unit in CURRENCIES
        if is_money and self.columns[0].may_be_thousands(cells[0]):
            raise Undecided("its point may mark thousands or decimals")
        return bound

    def _likeliest(self, cells: Cells, like: str) -> Bound:
        bounds = []
        for column, cell in zip(self.columns, cells, strict=True):
            if not (bound := column.bound(cell)):
                raise Undecided(
                    f"{quote(cell, 40)} is no {'date' if column.has_dates else 'number'}"
                )
            if isinstance(bound.value, Unclear):
                raise Undecided(bound.value.cause)
            bounds.append(bound)
        relation, value = bounds[0]
        if len(bounds) == 2:
            if any(each.relation is not Relation.EQUAL for each in bounds):
                raise Undecided("a length of time needs two exact dates")
            value = calculate("-", bounds[1].value, value)
        model = parse_value(like) if like else None
        if model and not are_comparable(value := _completed(value, model), model):
            raise Undecided(f"{say_value(value)} cannot be compared with {like}")
        return Bound(relation, value)

    def sample(self, like: str) -> list[str] | None:
        """The sentences of a typical row, if it has a value of that kind."""
        if len(self.columns) == 1:
            rows = [(cell,) for cell in [self.columns[0].sample] if cell]
        else:
            pairs = zip(*(column.cells for column in self.columns), strict=True)
            rows = [cells for cells in pairs if all(cells) and cells[0] != cells[1]][:20]
        for cells in rows:
            try:
                bound = self._likeliest(cells, like)
            except Undecided:
                continue
            if self.wording:
                return [self.worded(_plainly(bound))]
            own = [bound] if len(cells) == 1 else map(Column.bound, self.columns, cells)
            said = (_plainly(each) for each in own if each)
            return list(map(Column.for_selector, self.columns, said))
        return None


def _plainly(bound: Bound) -> str:
    """One reading is as good as another for finding out what a column is about."""
    value = readings_of(bound.value)[0]
    return say_bound(Bound(bound.relation, replace(value, text="")), is_equated=True)


def _completed(value: Value, model: Value) -> Value:
    """A bare 70 is in the policy's unit, and a salary with no period is for the policy's period."""
    if are_comparable(value, model):
        return value
    if is_bare_number(value):
        return in_unit_of(value, model)
    if isinstance(value, Amount) and isinstance(model, Amount):
        return Amount(value.number, value.unit or model.unit, value.per or model.per)
    return value


def given_sources(
    columns: Sequence[Column], wordings: Mapping[str, str]
) -> tuple[list[Source], list[Column]]:
    """Those that the user has worded, and the columns that are left to be matched."""
    by_name = {column.header.casefold(): column for column in reversed(columns) if column.header}
    given, named = [], set[Column]()
    for name, wording in wordings.items():
        key = " ".join(name.split()).casefold()
        spans = ((a, key.removeprefix(f"{a} to ")) for a in by_name if key.startswith(f"{a} to "))
        keys = (key,) if key in by_name else next((s for s in spans if s[1] in by_name), ())
        if not keys:
            headers = ", ".join(quote(column.header, 40) for column in by_name.values())
            raise InputError(f"there is no column {quote(name)}; the columns are {headers}")
        if wording.count("?") > 1 or (len(keys) == 2 and "?" not in wording):
            raise InputError(f"the sentence for {quote(name)} needs just one ? for its value")
        own = tuple(by_name[each] for each in keys)
        named.update(own if len(own) == 1 else ())
        if wording.strip():
            given.append(Source(own, wording.strip()))
    return given, [column for column in columns if column.header and column not in named]
