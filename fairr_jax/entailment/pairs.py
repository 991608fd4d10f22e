"""Premises and conditions with their findings, parted by tabs. A blank line ends a group."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fairr_jax.data import corpus
from fairr_jax.entailment.protocol import FINDINGS, EntailmentExample, EntailmentQuery
from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import read_lines


class JudgedPair(NamedTuple):
    place: str
    group: int
    example: EntailmentExample


@cache
def entailment_corpus(*, held_out: bool = False) -> list[JudgedPair]:
    """Model-written and model-labelled."""
    files = sorted(Path(corpus.__file__).with_name("entailment").glob("*.tsv"))
    pairs = (pair for file in files for pair in read_judged_pairs(file))
    return [pair for pair in pairs if (pair.group % corpus.HELD_OUT_EVERY == 0) == held_out]


def read_judged_pairs(path: Path) -> Iterator[JudgedPair]:
    """An empty first cell repeats the premise above, within its group."""
    group, premise = 0, ""
    for number, line in enumerate(read_lines(path), 1):
        place, cells = f"{path}, line {number}", [cell.strip() for cell in line.split("\t")]
        if any(cells):
            premise = cells[0] or premise
            with blaming(place):
                example = _example(premise, cells[1:])
            yield JudgedPair(place, group, example)
        elif premise:
            group, premise = group + 1, ""


def _example(premise: str, cells: list[str]) -> EntailmentExample:
    if len(cells) != 2 or not cells[0]:
        raise InputError("expected a premise, a condition and a finding, parted by tabs")
    condition, finding = cells
    if not premise:
        raise InputError("the first line of a group needs a premise")
    if finding not in FINDINGS:
        raise InputError(f"the finding must be meets, fails or open, not {finding[:40]!r}")
    return EntailmentExample(EntailmentQuery((premise,), condition), finding)
