"""python train/meanings_from_forms.py logicnli-train.jsonl.gz proverqa-train.jsonl.gz --out DIR

Turns the logical forms of LogicNLI and ProverQA into files of sentences and meanings for a reader.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

import typer

from fairr_jax.cli.process import run_script
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import json_lines
from fairr_jax.io.writing import writing
from fairr_jax.language.fidelity import CAN_EITHER, flaw_of
from fairr_jax.language.function_words import ARTICLES, POSSESSIVES
from fairr_jax.language.inflection import add_s, has_s, word_classes
from fairr_jax.language.written_words import forms_of, verb_base, written_words
from fairr_jax.logic.meaning import parse_meaning, write_meaning

_SYMBOLS = {"∀x": "", "¬": "not", "∧": "&", "∨": "|", "⊕": "xor", "→": "=>"}
_PREDICATE = re.compile(r"(\w+)\((\w+)\)")
_RARE = re.compile(" can either |^For all humans")  # wordings that few formulas line up with
_SKIPPED = ARTICLES | POSSESSIVES | {"'s"}
_LEADS = {
    "is": "is",
    "are": "is",
    "be": "is",
    "being": "is",
    "has": "has",
    "have": "has",
    "can": "can",
}


def logicnli(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Its rules follow its facts, one a line."""

    def side(part: Mapping[str, Any], alone: bool, words: Sequence[str]) -> str:
        """In the order of its sentence, which its form does not keep."""
        places = {word: at for at, word in reversed(list(enumerate(words)))}
        atoms = (
            f"{'not ' * (sign == '-')}{'X' if name in ('all', 'exist') else name}: is {word}"
            for name, word, sign in sorted(part["fact"], key=lambda fact: places.get(fact[1], 0))
        )
        text, first = (" | " if part["conj"] == "or" else " & ").join(atoms), part["fact"][0][0]
        return (
            f"some ( {text} )"
            if first == "exist"
            else f"all ( {text} )"
            if first == "all" and alone
            else text
        )

    lines, rules = record["theory"].split("\n"), record["logic"]
    yield lines[0], re.sub(r"(\w+) is (not )?(.+)\.", r"\2\1: is \3", lines[0])
    for line, rule in zip(lines[-len(rules) :], rules, strict=True):
        alone = rule["q"]["fact"][0][0] != "all"
        mark = "==" if rule["type"] == "equ" else "=>"
        words = re.findall(r"[\w-]+", line)
        if all(word in words for part in (rule["p"], rule["q"]) for _, word, _ in part["fact"]):
            last = max(words.index(word) for _, word, _ in rule["p"]["fact"])
            sides = side(rule["p"], alone, words), side(rule["q"], False, words[last + 1 :])
            yield line, f" {mark} ".join(sides)


def proverqa(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Only the sentences that hold each predicate's words, in order, and say no more."""
    for sentence, formula in record["logic"].items():
        # As the set labels it: whoever can do one thing or another, but not both, does one.
        words = written_words(sentence.replace(" can either ", " either "))
        atoms = _PREDICATE.findall(formula)
        found = [_phrase(name.lower().split("_"), words) for name, _ in atoms]
        places = [each[0] for each in found if each]
        if not all(found) or places != sorted(places):
            continue
        text = _PREDICATE.sub("{}", formula)
        for symbol, mark in _SYMBOLS.items():
            text = text.replace(symbol, f" {mark} ")
        said = (
            f"{'X' if who == 'x' else who}: {each[1]}"
            for (_, who), each in zip(atoms, found, strict=True)
            if each
        )
        try:
            meaning = parse_meaning(text.format(*said))
        except InputError:
            continue
        # Its formulas also take a bare "either" for "not both", which the notation does not.
        if "⊕" in formula and not re.search("not both|exclusive", sentence):
            continue
        flaw = flaw_of(sentence, meaning)
        if not flaw or flaw is CAN_EITHER:
            yield sentence, write_meaning(meaning)


def _phrase(name: list[str], words: tuple[str, ...]) -> tuple[int, str] | None:
    """Where the sentence says this predicate, and its words as the notation has them."""
    lead = _LEADS.get(name[0])
    wanted = [word for word in name[bool(lead) :] if word not in _SKIPPED]
    content = [at for at, word in enumerate(words) if word.lower() not in _SKIPPED]
    for first in range(len(content) - len(wanted) + 1 if wanted else 0):
        places = content[first : first + len(wanted)]
        if all(
            {w, *forms_of(w)} & {words[at].lower()} for w, at in zip(wanted, places, strict=True)
        ):
            start = places[0] - (words[places[0] - 1] in _SKIPPED)
            run = [
                "their" if word in POSSESSIVES else word for word in words[start : places[-1] + 1]
            ]
            clause = takewhile(lambda word: word != "then", reversed(words[:start]))
            before = next((_LEADS[word] for word in clause if word in _LEADS), None)
            is_verb = "VERB" in word_classes(run[0])
            is_perfect = is_verb and before == "has" and forms_of(run[0])[3] == run[0] and run[1:]
            is_finite = has_s(wanted[0]) or has_s(run[0]) or word_classes(run[0]) == {"VERB"}
            is_finite = is_finite or (before is None and "either" in words)
            is_finite = is_finite and not run[0].endswith(("ed", "ing", "en"))
            if is_perfect or (is_verb and not lead and is_finite and words[start - 1] != "can"):
                run[0] = add_s(verb_base(run[0]))
            elif (
                before
                and (lead == before or (not lead and word_classes(wanted[0]) != {"VERB"}))
                and before != "can"
            ) or lead == before == "can":
                run.insert(0, str(before))
            else:
                return None
            return start, " ".join(run).replace(" 's", "'s")
    return None


def convert(
    data: Annotated[list[Path], typer.Argument(help="Training files of either set.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets a .tsv file for each.")],
) -> None:
    for path in data:
        records = (record for _, record in json_lines(path))
        pairs = dict(
            pair
            for r in records
            for pair in (logicnli if isinstance(r["logic"], list) else proverqa)(r)
        )
        with writing(out / f"{path.name.partition('.')[0]}.tsv") as file:
            for sentence, meaning in pairs.items():
                file.write(f"{sentence}\t{meaning}\n" * (8 if _RARE.search(sentence) else 1))
        print(f"{path}: {len(pairs):,} sentences")


if __name__ == "__main__":
    run_script(convert)
