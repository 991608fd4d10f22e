"""A large language model writes a whole document's meanings, and then a question's in its terms."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache as remembering
from functools import partial
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.llm.client import Client, Shape, side_by_side
from fairr_jax.logic.theory import quote
from fairr_jax.reading.formulas import (
    RULE_MARKS,
    VARIABLE,
    Meaning,
    atoms_of,
    formulas_of,
    has_hole,
    is_rule,
    marks_of,
    variables_of,
)
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.phrases import phrase_of
from fairr_jax.reading.reader.protocol import Line, Outline, Read, ReadQuery
from fairr_jax.reading.sums import BRACES
from fairr_jax.runtime import cache

MAX_LINES = 1_500
_AT_ONCE = 60  # lines, so that no reply is very long
_MISSING = Read("", 0, "the model gave no meaning for it")
_Misfits = Callable[[Mapping[int, Meaning]], Iterable[str]]  # faults in meanings that parse


class Meant(Shape):
    id: int
    meaning: str


class Meanings(Shape):
    meanings: list[Meant]


@remembering
def _task(name: str) -> str:
    folder = Path(__file__).parent / "prompts"
    return "\n".join((folder / f"{each}.md").read_text("utf-8") for each in ("notation", name))


def read(client: Client, queries: Sequence[ReadQuery]) -> list[Read]:
    """A question is read alone, so that its answer does not depend on what else is asked."""
    by_document = defaultdict[tuple[Line, ...], list[ReadQuery]](list)
    for query in queries:
        if query.outline and query.line is not None:
            by_document[query.outline.lines].append(query)
    questions = [query for query in dict.fromkeys(queries) if query.line is None]
    found = dict(
        zip(questions, side_by_side(lambda q: _question(client, q), questions), strict=True)
    )
    for each in side_by_side(lambda own: _document(client, own), list(by_document.values())):
        found |= each
    return [found[query] for query in queries]


def _document(client: Client, queries: Sequence[ReadQuery]) -> dict[ReadQuery, Read]:
    """Each part is kept as soon as it is read, and the later parts see its meanings."""
    outline, meanings = queries[0].outline, dict[int, str]()
    numbers = sorted({query.line for query in queries if query.line is not None})
    for start in range(0, len(numbers), _AT_ONCE):
        wanted = numbers[start : start + _AT_ONCE]
        data = {"document": list(_lines(outline, meanings)), "write": wanted}
        misfits = partial(_out_of_place, outline.lines if outline else ())
        meanings |= _asked(client, _task("document"), data, wanted, misfits, keep=True)
    return {q: Read(meanings[q.line]) if q.line in meanings else _MISSING for q in queries}


def _question(client: Client, query: ReadQuery) -> Read:
    data: dict[str, Any] = {"document": list(_lines(query.outline, {}))}
    if query.is_private:
        data["case"] = list(query.context.before)
    data["question"] = query.sentence
    if query.is_private:
        meanings = _asked(client, _task("case_question"), data, [0], _with_variables, keep=False)
    else:
        meanings = _asked(client, _task("statement"), data, [0], lambda _: (), keep=True)
    return Read(meanings[0]) if meanings else _MISSING


def _lines(outline: Outline | None, meanings: Mapping[int, str]) -> Iterator[dict[str, Any]]:
    lines, heading = outline.lines if outline else (), ""
    if len(lines) > MAX_LINES:
        raise InputError(
            f"a language model reads {MAX_LINES:,} sentences at most, not {len(lines):,}"
        )
    for number, line in enumerate(lines):
        fields = {
            "heading": line.heading if line.heading != heading else "",
            "clause": ".".join(line.clause),
            "depth": line.depth,
            "text": line.text,
            "meaning": meanings.get(number, line.meaning),
        }
        heading = line.heading
        yield {"id": number} | {name: value for name, value in fields.items() if value}


def _asked(
    client: Client, task: str, data: Any, wanted: Sequence[int], misfits: _Misfits, *, keep: bool
) -> dict[int, str]:
    asking = json.dumps([client.address, client.model, task, data])
    key = hashlib.sha256(asking.encode()).hexdigest()
    if keep and (known := cache.recall([key]).get(key)):
        return dict(known)
    faults_in = partial(_faults, wanted=wanted, misfits=misfits)
    reply = client.ask(task, data, Meanings, faults_in)
    meanings = {each.id: each.meaning for each in reply.meanings if each.id in wanted}
    if keep and not faults_in(reply):
        cache.keep({key: list(meanings.items())})
    return meanings


def _faults(reply: Meanings, wanted: Sequence[int], misfits: _Misfits) -> list[str]:
    given, parsed = {each.id: each.meaning for each in reply.meanings}, dict[int, Meaning]()
    faults = [f"id {number} has no meaning" for number in wanted if number not in given]
    for number in (each for each in wanted if each in given):
        try:
            parsed[number] = _parsed(given[number])
        except InputError as error:
            faults.append(f"for id {number}, {error}")
    return [*faults, *misfits(parsed)]


def _parsed(formula: str) -> Meaning:
    meaning = parse_meaning(formula)
    for atom in atoms_of(*formulas_of(meaning)):
        phrase_of(atom.predicate)
        if any(" per " in each for each in BRACES.findall(atom.predicate)):
            raise InputError('a sum has a "per": write the plain amount, times a number of them')
        if len(VARIABLE.findall(atom.subject)) > 1:
            raise InputError(f"the name {quote(atom.subject)} has more than one variable")
    return meaning


def _out_of_place(lines: Sequence[Line], meanings: Mapping[int, Meaning]) -> Iterator[str]:
    """A hole needs a list to fill it, and a bare condition a hole."""
    for number, meaning in meanings.items():
        depth, following = lines[number].depth, lines[number + 1 : number + 2]
        if has_hole(meaning) and not (following and following[0].depth > depth):
            yield f"id {number} has a hole, but no deeper line follows it: give each line its rule"
        lead = next((at for at in reversed(range(number)) if lines[at].depth < depth), None)
        is_bare = is_rule(meaning) and RULE_MARKS.isdisjoint(marks_of(*formulas_of(meaning)))
        if is_bare and lead is not None and lead in meanings and not has_hole(meanings[lead]):
            yield f"id {number} is no whole rule, so its lead-in, id {lead}, needs a hole"


def _with_variables(meanings: Mapping[int, Meaning]) -> Iterator[str]:
    if any(variables_of(each) for meaning in meanings.values() for each in formulas_of(meaning)):
        yield "it has a variable; give a name in its place"
