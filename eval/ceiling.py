"""The notation's ceiling: what `decide` gets right when every meaning is given, with no network.

    python eval/ceiling.py score DATA
    python eval/ceiling.py unpack DATA --out MEANINGS.json
    python eval/ceiling.py pack DATA MEANINGS.json

The meanings are model-labelled, for the first rows of DATA, and kept as positions in their text.
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from cases import Marked, Row, marked, summary

from fairr_jax import Reasoner
from fairr_jax.cli.process import run
from fairr_jax.documents.corrections import with_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.errors import InputError

sys.path.append(str(Path(__file__).parents[1] / "train"))
from labels import VERSION, digest, pack_meaning, unpack_meaning

LABELS = Path(__file__).with_name("ceiling.jsonl")
Meanings = dict[str, list[str]]  # of "case", "questions" and, in a policy's first row, "policy"
Data = Annotated[
    Path, typer.Argument(exists=True, help="Rows with a theory, a case and questions.")
]

app = typer.Typer(add_completion=False, help=__doc__)


class NoNetwork:
    trained_for = ("context",)

    def read(self, queries: Sequence[Any]) -> list[Any]:
        raise InputError(f"no meaning is given for: {queries[0].sentence}")

    def judge(self, queries: Sequence[Any]) -> list[str]:
        return ["open"] * len(queries)


def _first_rows(data: Path, count: int) -> list[Row]:
    with data.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, count)]


def _questions(row: Row) -> list[str]:
    return [each["question"] for each in row["questions"].values()]


def _text(row: Row) -> str:
    return "\n".join([row["theory"], row["case"], *_questions(row)])


def _converted(meanings: Meanings, convert: Callable[[str], str]) -> Meanings:
    return {part: list(map(convert, each)) for part, each in meanings.items()}


def labelled_rows(data: Path) -> Iterator[tuple[Row, Meanings]]:
    header, *labels = map(json.loads, LABELS.read_bytes().splitlines())
    rows = _first_rows(data, len(labels))
    if header["version"] != VERSION:
        raise InputError(f"{LABELS} is not in version {VERSION} of the format")
    if [digest(_text(row)) for row in rows] != [label["sha256"] for label in labels]:
        raise InputError(f"{data} does not begin with the rows that were labelled")
    for row, label in zip(rows, labels, strict=True):
        yield row, _converted(label["meanings"], partial(unpack_meaning, text=_text(row)))


def with_meanings(text: str, meanings: Sequence[str]) -> list[Sentence]:
    sentences, waiting = split_sentences(text, warn=lambda _: None), iter(meanings)
    if len(meanings) != sum(1 for sentence in sentences for _ in sentence.walk()):
        raise InputError(f"this does not have one meaning for each piece: {text[:60]}")

    def corrected(sentence: Sentence) -> Sentence:
        own = with_correction(sentence.text, next(waiting))
        return replace(sentence, text=own, items=tuple(map(corrected, sentence.items)))

    return list(map(corrected, sentences))


def decided(labelled: Iterator[tuple[Row, Meanings]]) -> Iterator[Marked]:
    reasoner, policies = Reasoner.load(reader=NoNetwork()), {}
    for row, meanings in labelled:
        if "policy" in meanings:
            policies[row["theory"]] = with_meanings(row["theory"], meanings["policy"])
        case = "\n\n".join(each.text for each in with_meanings(row["case"], meanings["case"]))
        asked = list(map(with_correction, _questions(row), meanings["questions"]))
        yield from marked(row, next(reasoner.decide_many([(policies[row["theory"]], asked, case)])))


@app.command()
def score(data: Data) -> None:
    """Show each wrong answer and each Unknown's follow-ups, and then the share that is right."""
    marks = list(decided(labelled_rows(data)))
    for mark in marks:
        if not mark.is_right or mark.result.answer == "Unknown":
            print(mark)
    print(f"The notation's ceiling: {summary(marks)}")


@app.command()
def unpack(data: Data, out: Annotated[Path, typer.Option()]) -> None:
    """Write the meanings out in words."""
    meanings = {row["id"]: each for row, each in labelled_rows(data)}
    out.write_text(json.dumps(meanings, ensure_ascii=False, indent=1), "utf-8")


@app.command()
def pack(data: Data, meanings: Annotated[Path, typer.Argument(exists=True)]) -> None:
    """Store such meanings as positions. Words that the data lacks stay as they are."""
    written = json.loads(meanings.read_bytes())
    labels: list[dict[str, object]] = [{"version": VERSION}]
    for row in _first_rows(data, len(written)):
        packing = partial(pack_meaning, text=_text(row), place=0, keeps_own_words=True)
        packed = _converted(written[row["id"]], packing)
        labels.append({"id": row["id"], "sha256": digest(_text(row)), "meanings": packed})
    LABELS.write_text(
        "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in labels), "utf-8"
    )


if __name__ == "__main__":
    run(app, None)
