"""A large language model writes a whole document's meanings, and then a question's in its terms."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache as remembering
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.llm.client import Client, Shape, side_by_side
from fairr_jax.reading.formulas import atoms_of, formulas_of
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.phrases import phrase_of
from fairr_jax.reading.reader.protocol import Line, Outline, Read, ReadQuery
from fairr_jax.runtime import cache

MAX_LINES = 1_500
_AT_ONCE = 60  # lines, so that no reply is very long
_MISSING = Read("", 0, "the model gave no meaning for it")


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
        meanings |= _asked(client, _task("document"), data, wanted, keep=True)
    return {q: Read(meanings[q.line]) if q.line in meanings else _MISSING for q in queries}


def _question(client: Client, query: ReadQuery) -> Read:
    data: dict[str, Any] = {"document": list(_lines(query.outline, {}))}
    if query.is_private:
        data["case"] = list(query.context.before)
    data["question"] = query.sentence
    task = _task("case_question" if query.is_private else "statement")
    meanings = _asked(client, task, data, [0], keep=not query.is_private)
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
    client: Client, task: str, data: Any, wanted: Sequence[int], *, keep: bool
) -> dict[int, str]:
    key = hashlib.sha256(
        json.dumps([client.address, client.model, task, data]).encode()
    ).hexdigest()
    if keep and (known := cache.recall([key]).get(key)):
        return {int(number): meaning for number, meaning in known}
    reply = client.ask(task, data, Meanings, lambda reply: list(_faults(reply, wanted)))
    meanings = {each.id: each.meaning for each in reply.meanings if each.id in wanted}
    if keep and not any(_faults(reply, wanted)):
        cache.keep({key: list(meanings.items())})
    return meanings


def _faults(reply: Meanings, wanted: Sequence[int]) -> Iterator[str]:
    given = {each.id: each.meaning for each in reply.meanings}
    for number in wanted:
        try:
            for atom in atoms_of(*formulas_of(parse_meaning(given[number]))):
                phrase_of(atom.predicate)
        except KeyError:
            yield f"id {number} has no meaning"
        except InputError as error:
            yield f"for id {number}, {error}"
