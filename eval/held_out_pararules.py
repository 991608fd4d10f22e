"""python eval/held_out_pararules.py natlang-train.jsonl.gz --fold 0 --out FILE

Writes theories made only of ParaRules training sentences that the small reader never trains on,
labelled by the exact reasoner, for `fairr eval`. Fold 1 is for tuning, and fold 0 is not.
"""

import json
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from fairr_jax.cli.process import run_script
from fairr_jax.data.english.everyday import SentenceWithMeaning
from fairr_jax.data.english.templates import plain, plain_fact
from fairr_jax.data.files.records import read_records
from fairr_jax.data.forms import forms_of, representation
from fairr_jax.data.generate import statements_about
from fairr_jax.data.paraphrases import paraphrases_in
from fairr_jax.data.triples import Triple, TripleRule, World
from fairr_jax.io.writing import writing
from fairr_jax.training.examples.reader_paraphrases import fold_of


def _record(
    facts: list[SentenceWithMeaning], rules: list[SentenceWithMeaning], rng: Random
) -> dict[str, Any]:
    """Of ParaRules' size: three or four people, and seven rules."""
    people = list({str(each.meaning[0][0]): each for each in rng.sample(facts, 4)}.values())
    record: dict[str, Any] = {"triples": {}, "rules": {}, "sentences": {}, "mappings": {}}
    parts = list[Triple | TripleRule]()
    for number, (text, meaning) in enumerate([*people, *rng.sample(rules, min(7, len(rules)))], 1):
        record["sentences"][f"sent{number}"] = text
        for part in meaning:
            group = "rules" if isinstance(part, TripleRule) else "triples"
            key = f"{group[:-1]}{len(record[group]) + 1}"
            record[group][key] = {"text": plain(part), "representation": representation(part)}
            record["mappings"][key] = f"sent{number}"
            parts.append(part)
    world = World(
        tuple(p for p in parts if isinstance(p, Triple)),
        tuple(p for p in parts if isinstance(p, TripleRule)),
    )
    record["questions"] = {
        f"Q{number}": {
            "question": plain_fact(statement),
            "representation": representation(statement),
            "answer": world.answer(statement),
        }
        for number, statement in enumerate(statements_about(world, rng), 1)
    }
    return record


def held_out(
    data: Annotated[Path, typer.Argument(help="ParaRules' training split.")],
    out: Annotated[Path, typer.Option(metavar="FILE")],
    fold: Annotated[int, typer.Option(min=0, max=1)] = 0,
    theories: Annotated[int, typer.Option(min=1)] = 300,
) -> None:
    written = {
        sentence.text: sentence
        for record in read_records(data)
        if (forms := forms_of(record))
        for sentence in paraphrases_in(record, forms)
        if fold_of(sentence.text) == fold
    }
    facts, rules = (
        [s for s in written.values() if isinstance(s.meaning[0], kind)]
        for kind in (Triple, TripleRule)
    )
    rng = Random(fold)
    with writing(out) as file:
        for number in range(1, theories + 1):
            print(
                json.dumps({"id": f"HeldOut-{fold}-{number}", **_record(facts, rules, rng)}),
                file=file,
            )
    print(f"{len(facts)} sentences of facts and {len(rules)} rules")


if __name__ == "__main__":
    run_script(held_out)
