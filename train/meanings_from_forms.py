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
from fairr_jax.language.function_words import ARTICLES, POSSESSIVES
from fairr_jax.language.inflection import add_s, has_s, word_classes
from fairr_jax.language.written_words import forms_of, is_word, verb_base, written_words
from fairr_jax.reading.formulas import Claim, Compound, Formula, variables_of
from fairr_jax.reading.notation import parse_meaning, write_meaning

_SYMBOLS = {"∀x": "", "¬": "not", "∧": "&", "∨": "|", "⊕": "xor", "→": "=>"}
_PREDICATE = re.compile(r"(\w+)\((\w+)\)")
_RARE = re.compile(" can either |^For all humans")  # wordings that few formulas line up with
_LOOSE = re.compile(r"not necessarily(?! both)|\bnever\b")  # denials that its formulas leave out
_SKIPPED = ARTICLES | POSSESSIVES | {"'s"}
_MODALS = ("can", "will", "may", "might", "could", "would", "must")
_LEADS = {"is": "is", "are": "is", "being": "is", "was": "was", "were": "was", "has": "has"}
_LEADS |= {"have": "has", "be": "be"} | {modal: modal for modal in _MODALS}
_SUBJECTS = frozenset(
    "he she it they someone anyone everyone something anything everything".split()
)
_CLAUSE_STARTS = _SUBJECTS | {"if", "then"}
# What a formula says with its own marks.
_JOINTS = _CLAUSE_STARTS | frozenset(
    """and or but not both either neither nor necessarily also who that do does is are have for all
    every any humans person people things mutually exclusive vice versa""".split()
)


def logicnli(record: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Its rules follow its facts, one a line."""

    def side(part: Mapping[str, Any], alone: bool, words: Sequence[str]) -> str:
        """In the order of its sentence, which its form does not keep."""
        places = {word: at for at, word in reversed(list(enumerate(words)))}
        atoms = (
            ("not " if sign == "-" else "")
            + f"{'X' if name in ('all', 'exist') else name}: is {word}"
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
        if _LOOSE.search(sentence):
            continue
        words = written_words(sentence)
        atoms = _PREDICATE.findall(formula)
        found = [_phrase(name.lower().split("_"), words) for name, _ in atoms]
        places = [each[0] for each in found if each]
        if not all(found) or places != sorted(places) or _turns_elsewhere(formula, words, places):
            continue
        # The set also takes a bare "either" for "not both", which the notation does not.
        exclusions = len(re.findall("not both|exclusive", sentence))
        if exclusions not in (0, formula.count("⊕")):
            continue
        text = _PREDICATE.sub("{}", formula if exclusions else formula.replace("⊕", "∨"))
        for symbol, mark in _SYMBOLS.items():
            text = text.replace(symbol, f" {mark} ")
        said = (
            f"{'X' if who == 'x' else who}: {each[1]}"
            for (_, who), each in zip(atoms, found, strict=True)
            if each
        )
        try:
            (claim,) = parse_meaning(text.format(*said))
        except InputError:
            continue
        meaning = write_meaning(tuple(map(Claim, _statements(claim.formula))))
        if _says_every_word(meaning, words) and _keeps_its_logic(meaning, " ".join(words).lower()):
            yield sentence, meaning


def _turns_elsewhere(formula: str, words: Sequence[str], places: Sequence[int]) -> bool:
    """Some formulas have "A → B ∧ C" for "if A and B, then C"."""
    if formula.count("→") != 1:
        return False
    conditions = len(_PREDICATE.findall(formula.partition("→")[0]))
    between = words[places[conditions - 1] : places[conditions]]
    return "then" not in between if "then" in words else between[-1:] in (("and",), ("or",))


def _statements(formula: Formula) -> tuple[Formula, ...]:
    """Facts that "and" joins stand apart."""
    if isinstance(formula, Compound) and formula.mark == "&" and not variables_of(formula):
        return formula.parts
    return (formula,)


def _keeps_its_logic(meaning: str, text: str) -> bool:
    """The set's formula may only be equivalent: "A or B" for "if A, then not B"."""
    is_denial = re.search(r"\bnot (?!both|necessarily both)", text)
    is_rule = re.search(r"\bif\b", text)
    return (not is_denial or "not " in meaning) and (not is_rule or "=>" in meaning)


def _says_every_word(meaning: str, words: Sequence[str]) -> bool:
    meant = {word.lower() for word in written_words(meaning)}
    said = {word.lower() for word in words if is_word(word)} - _JOINTS - _SKIPPED
    return all(meant & {word, *forms_of(word)} for word in said)


def _phrase(name: list[str], words: tuple[str, ...]) -> tuple[int, str] | None:
    """Where the sentence says this predicate, and its words as the notation has them."""
    wanted = [word for word in name[name[0] in _LEADS :] if word not in _SKIPPED]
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
            predicate = _with_its_verb(run, [word.lower() for word in words[:start]])
            return (start, predicate.replace(" 's", "'s")) if predicate else None
    return None


def _with_its_verb(run: list[str], before: Sequence[str]) -> str | None:
    """The words with the "is", "has" or modal that governs them, or None where that is in doubt."""
    clause = list(takewhile(lambda word: word not in _CLAUSE_STARTS, reversed(before)))
    leads = [_LEADS[word] for word in clause if word in _LEADS]
    modal = next((word for word in leads if word in _MODALS), None)
    nearest = next((word for word in clause if word not in ("not", "either", "both")), "")
    verb, classes = run[0], word_classes(run[0])
    is_governed = nearest in _LEADS
    if "VERB" in classes and has_s(verb) and not is_governed:
        return " ".join(run)
    if "VERB" in classes and verb_base(verb) == verb:
        if nearest in ("do", "does") or not leads:
            return " ".join([add_s(verb), *run[1:]])
        if modal and (nearest == modal or (not is_governed and leads[0] == modal)):
            return " ".join([modal, *run])
        if not is_governed:
            return None
    if not leads or leads[0] in _MODALS:
        return None
    if leads[0] == "be":
        return " ".join([modal, "be", *run]) if modal else None
    # The "have" of "can have" or "does not have" is a verb of its own.
    is_bare_have = next(word for word in clause if word in _LEADS) == "have"
    return " ".join([f"{modal} have" if modal and is_bare_have else leads[0], *run])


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
