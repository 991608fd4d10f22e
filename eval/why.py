"""How often `fairr prove --why` names exactly the facts that the exact reasoner does.

python eval/why.py DATA [--questions 200] [--model DIR]
"""

from pathlib import Path
from random import Random

from fairr_jax import Reasoner
from fairr_jax.cli.process import run_script
from fairr_jax.data.english.templates import plain_fact
from fairr_jax.data.files.records import read_records
from fairr_jax.data.forms import forms_of
from fairr_jax.data.triples import Triple, World
from fairr_jax.language.claims import claim_of
from fairr_jax.reasoning.why import missing_facts


def exact_facts(world: World, statement: Triple) -> dict[str, str]:
    """Each settling fact with its answer. Only a rule's condition can lead anywhere."""
    subjects = {*world.entities, statement.subject}
    conditions = {c.bind(s) for rule in world.rules for c in rule.conditions for s in subjects}
    answers = {
        plain_fact(fact): World((*world.facts, fact), world.rules).answer(statement)
        for fact in conditions - {statement, statement.opposite()}
        if fact.opposite() not in world.depths
    }
    return {fact: answer for fact, answer in answers.items() if answer in ("True", "False")}


def main(data: Path, questions: int = 200, model: Path | None = None) -> None:
    """Takes the Unknown questions of whole theories, in a seeded order, to share their searches."""
    reasoner, records = Reasoner.load(model).on_benchmark(), list(read_records(data))
    Random(0).shuffle(records)
    right: list[bool] = []
    with_facts: list[bool] = []
    for record in records:
        keys = [key for key, each in record.questions.items() if each.answer == "Unknown"]
        keys = keys[: questions - len(right)]
        if not keys or not (forms := forms_of(record)):
            continue
        texts = [record.questions[key].text for key in keys]
        settling = missing_facts(reasoner, record.theory, texts, engine=reasoner.options().engine)
        for key, missing in zip(keys, settling, strict=True):
            exact = exact_facts(forms.world, forms.statements[key])
            found = {each.fact: each.result.answer for each in missing}
            wanted, got = ({(claim_of(f), a) for f, a in each.items()} for each in (exact, found))
            right.append(wanted == got)
            with_facts += [wanted == got] if exact else []
            if wanted != got:
                print(record.id, key, "differs in", sorted(exact.items() ^ found.items()))
    print(f"The same facts for {sum(right)} of {len(right)} questions,")
    print(f"and for {sum(with_facts)} of the {len(with_facts)} that some fact settles.")


if __name__ == "__main__":
    run_script(main)
