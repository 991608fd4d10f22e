"""python train/pairs_from_conditions.py CONDITIONS --out PAIRS.tsv"""

import re
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from fairr_jax.cli.process import run_script
from fairr_jax.entailment.protocol import Finding
from fairr_jax.errors import InputError
from fairr_jax.io.json_files import json_lines
from fairr_jax.io.writing import replacing
from fairr_jax.language.content_words import FUNCTION_WORDS

_FINDINGS: dict[str, Finding] = {"True": "meets", "False": "fails", "Unknown": "open"}
_LEADS = {
    "are you": "I am",
    "do you": "I",
    "have you": "I have",
    "did you": "I did",
    "were you": "I was",
    "will you": "I will",
    "is it": "It is",
}
_MINE = {"you are": "I am", "you['\u2019]re": "I am", "you were": "I was", "your": "my"}
_MINE |= {"yours": "mine", "yourself": "myself"}
_SUBJECT = re.compile(r"\b(if|when|that|which|where|while|because|before|after|since|and) you\b")
_UNCLEAN = re.compile(r"\?|\byou\b|\b(any\w*|ever)\b|^I( \w+)? (or|and)\b|\b(do|did|are|have) I\b")
_STEM = 5  # letters
_UNRELATED_SHARE = 1 / 3


def as_statement(question: str) -> str | None:
    """None unless it converts cleanly."""
    words = question.rstrip(" ?.").split()
    if not (lead := _LEADS.get(" ".join(words[:2]).lower())) or not words[2:]:
        return None
    text = " ".join([lead, *words[2:]])
    for yours, mine in _MINE.items():
        text = re.sub(rf"\b{yours}\b", mine, text)
    text = _SUBJECT.sub(r"\1 I", text)
    return None if _UNCLEAN.search(text) else f"{text}."


def _topics(text: str) -> set[str]:
    return {word[:_STEM] for word in set(re.findall(r"\w{3,}", text.lower())) - FUNCTION_WORDS}


def main(
    conditions: Annotated[Path, typer.Argument(help="JSON lines of case, condition and answer.")],
    out: Annotated[Path, typer.Option(metavar="FILE")],
) -> None:
    """Pairs for `fairr train entailment --data`, from conditions that are put as questions."""
    groups, skipped = defaultdict[str, dict[str, Finding]](dict), 0
    for place, row in json_lines(conditions):
        try:
            case, finding = " ".join(row["case"].split()), _FINDINGS[str(row["answer"])]
            statement = as_statement(row["condition"])
        except (KeyError, TypeError, AttributeError):
            raise InputError(f"{place}: expected a case, a condition and an answer") from None
        if case and statement:
            groups[case][statement] = finding
        else:
            skipped += 1
    if not (statements := [statement for group in groups.values() for statement in group]):
        raise InputError(f"{conditions}: no condition can be made a statement")
    rng = Random(0)
    for case in rng.choices(list(groups), k=round(len(statements) * _UNRELATED_SHARE)):
        # A condition that shares a topic with the case, or with its conditions, may not be open.
        topics = _topics(" ".join([case, *groups[case]]))
        if unrelated := [each for each in statements if topics.isdisjoint(_topics(each))]:
            groups[case].setdefault(rng.choice(unrelated), "open")
    with replacing(out) as scratch, scratch.open("w", encoding="utf-8") as file:
        for case, group in groups.items():
            file.write(case + "".join(f"\t{s}\t{finding}\n" for s, finding in group.items()) + "\n")
    added = sum(map(len, groups.values())) - len(statements)
    print(f"{out}: {len(statements)} pairs and {added} unrelated ones; {skipped} rows skipped")


if __name__ == "__main__":
    run_script(main)
