"""Keeps meanings for text that may not be committed, as positions in that text.

    python train/labels.py pack LABELLED.md DATA
    python train/labels.py unpack DATA --out FILE.md

In a packed meaning, `<4>` is the document's word 4, `<4-9>` is its text from word 4 to word 9, and
`<4 VBZ>` or `<4-9 lower>` is that in another form. Words count from 0.
"""

import gzip
import hashlib
import json
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import lemminflect
import typer

from fairr_jax.cli.process import run
from fairr_jax.documents.corrections import CORRECTION
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.errors import InputError

VERSION = 1
SUPPLIED = frozenset(
    """X Y Z W s is be been was were has have had does gets will a an the their can must of to by in
    for on at or and over under least most before after years old long weighs costs lasts weather
    today there tall deep wide with they are I up other than min max qualifies eligible applies date
    item free that 0 1 2 3 not xor only if unless some all any which skip vague despite subject
    except otherwise above""".split()
)
_WORD = re.compile(r"can(?=not\b)|[^\W\d_]+(?=n['’]t)|[^\W\d_]+|\d+")
_POSITIONS = re.compile(r"<(\d+)(?:-(\d+))?(?: (\w+))?>")
_PARTING = re.compile(r"^=====.*\n", re.MULTILINE)

app = typer.Typer(add_completion=False, help=__doc__)


@cache
def _inflected(tag: str, word: str) -> str:
    lemmas = lemminflect.getLemma(word.lower(), "NOUN" if tag.startswith("N") else "VERB")
    forms = lemminflect.getInflection(lemmas[0], tag) if lemmas else ()
    return str(forms[0]) if forms else word


_CASES: dict[str, Callable[[str], str]] = {
    "": str,
    "lower": lambda text: text[0].lower() + text[1:],
    "upper": lambda text: text[0].upper() + text[1:],
}
_FORMS: dict[str, Callable[[str], str]] = _CASES | {
    "small": str.lower,
    **{tag: partial(_inflected, tag) for tag in "VBZ NN VB NNS VBD VBN VBG".split()},
    "bare": lambda word: word.removesuffix("s"),
    "s": lambda word: word + "s",
}


def read_documents(data: Path) -> dict[str, str]:
    """Each distinct theory, by the id of its first row.

    A theory that has questions gets a paragraph for each of its lines and each of them.
    """
    raw = gzip.decompress(data.read_bytes()) if data.suffix == ".gz" else data.read_bytes()
    theories: dict[str, tuple[str, list[str]]] = {}
    for row in map(json.loads, raw.splitlines()):
        _, questions = theories.setdefault(row["theory"], (row["id"], []))
        questions += [each["question"] for each in row.get("questions", {}).values()]
    return {
        name: _paragraphs([*theory.splitlines(), *questions]) if questions else theory.strip()
        for theory, (name, questions) in theories.items()
    }


def _paragraphs(lines: list[str]) -> str:
    return "\n\n".join(line.strip() for line in lines if line.strip())


def _squeezed(labelled: str) -> str:
    return "".join(CORRECTION.sub("", labelled).split())


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _longest_run(rest: str, text: str, words: list[re.Match[str]], near: int) -> tuple[str, int]:
    """The positions that give the most of the start of `rest`, and how many characters that is."""
    ends = {word.end() for word in _WORD.finditer(rest)}
    runs: list[tuple[int, int, int, str]] = []
    for rank, (tag, form) in enumerate(_FORMS.items()):
        if runs and tag not in _CASES:
            break
        for first, start in enumerate(words):
            for last in range(first, len(words) if tag in _CASES else first + 1):
                written = form(text[start.start() : words[last].end()])
                if not rest.startswith(written):
                    break
                if len(written) in ends:
                    span = f"{first}-{last}" if last > first else str(first)
                    positions = f"<{span} {tag}>" if tag else f"<{span}>"
                    runs.append((-len(written), rank, abs(start.end() - near), positions))
        if tag == "upper" and not runs and rest[: min(ends)] in SUPPLIED:
            break
    return (min(runs)[-1], -min(runs)[0]) if runs else ("", 0)


def pack_meaning(meaning: str, text: str, place: int, *, keeps_own_words: bool = False) -> str:
    words, packed, rest = list(_WORD.finditer(text)), "", meaning
    while word := _WORD.search(rest):
        packed, rest = packed + rest[: word.start()], rest[word.start() :]
        positions, length = _longest_run(rest, text, words, place)
        if (word[0] in SUPPLIED and length <= len(word[0])) or (keeps_own_words and not length):
            positions, length = word[0], len(word[0])
        if not length:
            raise InputError(f'"{word[0]}" is not a word of the document, in: {meaning}')
        packed, rest = packed + positions, rest[length:]
    if unpack_meaning(packed + rest, text) != meaning:
        raise InputError(f"this meaning has marks that would be taken for positions: {meaning}")
    return packed + rest


def unpack_meaning(packed: str, text: str) -> str:
    words = list(_WORD.finditer(text))

    def filled(found: re.Match[str]) -> str:
        first, last = words[int(found[1])], words[int(found[2] or found[1])]
        return _FORMS[found[3] or ""](text[first.start() : last.end()])

    return _POSITIONS.sub(filled, packed)


def _with_meanings(name: str, text: str, pieces: list[tuple[int, str]]) -> str:
    labelled = text
    for place, packed in reversed(pieces):
        labelled = f"{labelled[:place]} [means: {unpack_meaning(packed, text)}]{labelled[place:]}"
    found = [piece for each in split_sentences(labelled) for piece in each.walk()]
    if len(found) != len(pieces) or not all(CORRECTION.search(piece.text) for piece in found):
        raise InputError(f"{name} does not split into pieces that have one meaning each")
    return labelled


Data = Annotated[Path, typer.Argument(exists=True, help="The theories, as JSON lines.")]
Labels = Annotated[
    Path | None, typer.Option(help="By default train/labels/NAME.jsonl, for the data NAME-*.")
]


def _usual_labels(data: Path) -> Path:
    return Path(__file__).with_name("labels") / f"{re.split('[-.]', data.name)[0]}.jsonl"


@app.command()
def pack(
    labelled: Annotated[Path, typer.Argument(exists=True)], data: Data, labels: Labels = None
) -> None:
    """Store the meanings of a labelled Markdown file without the data's words."""
    documents = {_squeezed(text): (name, text) for name, text in read_documents(data).items()}
    rows: list[dict[str, object]] = [{"version": VERSION}]
    for document in filter(str.strip, _PARTING.split(labelled.read_text("utf-8"))):
        if _squeezed(document) not in documents:
            raise InputError(f"{data} has no such document: {document.strip()[:60]}")
        name, text = documents[_squeezed(document)]
        ends = [character.end() for character in re.finditer(r"\S", text)]
        pieces = []
        for found in CORRECTION.finditer(document):
            place = ends[len(_squeezed(document[: found.start()])) - 1]
            pieces.append((place, pack_meaning(found[1].strip(), text, place)))
        _with_meanings(name, text, pieces)
        rows.append({"id": name, "sha256": digest(text), "pieces": pieces})
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]
    (labels or _usual_labels(data)).write_text("".join(lines), "utf-8")


@app.command()
def unpack(data: Data, out: Annotated[Path, typer.Option()], labels: Labels = None) -> None:
    """Rebuild the labelled Markdown."""
    labels = labels or _usual_labels(data)
    header, *rows = map(json.loads, labels.read_bytes().splitlines())
    if header.get("version") != VERSION:
        raise InputError(f"{labels} is not in version {VERSION} of the format")
    documents, labelled = read_documents(data), []
    for row in rows:
        text = documents.get(row["id"], "")
        if digest(text) != row["sha256"]:
            raise InputError(f"{data} lacks the text that was labelled as {row['id']}")
        labelled.append(_with_meanings(row["id"], text, row["pieces"]))
    out.write_text("\n\n=====\n\n".join(labelled) + "\n", "utf-8")


if __name__ == "__main__":
    run(app, None)
