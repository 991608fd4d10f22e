"""What the exact reasoner knows about a record. None of it is shown to a model."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

from fairr_jax.data.closed_world import ClosedWorld
from fairr_jax.data.english.templates import plain_fact, read_template
from fairr_jax.data.files.records import Record
from fairr_jax.data.forms import Forms, forms_of
from fairr_jax.data.triples import Application, Triple, TripleRule, World
from fairr_jax.documents.sentence import Sentence
from fairr_jax.language.claims import Claim, claim_of
from fairr_jax.logic.theory import LogicName, Theory


@dataclass(frozen=True)
class Gold:
    """A theory's logical form, and its sentences under the keys that proofs cite."""

    forms: Forms
    theory: Theory
    logic: LogicName = "forward"

    @property
    def world(self) -> World:
        return self.forms.world

    def answer(self, question: str) -> str | None:
        """None where only classical logic could tell."""
        statement = self.forms.statements[question]
        if self.logic == "closed":
            return self._closed.answer(statement)
        answer = self.world.answer(statement)
        return None if self.logic == "classical" and answer == "Unknown" else answer

    def holds_by_failure(self, literal: Triple) -> bool:
        return self.logic == "closed" and self._closed.fails(literal)

    @cached_property
    def for_proofs(self) -> "Gold":
        """A closed-world proof does not cite what fails, so its rules lose those conditions."""
        if self.logic != "closed":
            return self
        reduct, numbers = self._closed.reduct
        keys = tuple(self.forms.rule_keys[number] for number in numbers)
        return Gold(replace(self.forms, world=reduct, rule_keys=keys), self.theory)

    @cached_property
    def _closed(self) -> ClosedWorld:
        return ClosedWorld(self.world)

    def key_of(self, sentence: str) -> str | None:
        return self._keys.get(sentence)

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {text: key for key, text in self.theory.sentences.items()}

    def as_written(self, sentence: str) -> str:
        """A logical form is in lower case; this gives the names their capitals back."""
        return re.sub(r"\w+", lambda word: self._capitals.get(word[0], word[0]), sentence)

    @cached_property
    def _capitals(self) -> dict[str, str]:
        words = re.findall(r"\w+", " ".join(self.theory.sentences.values()))
        small = set(filter(str.islower, words))
        names = {name for literal in self.world.literals for name in literal[:3:2]} - small
        return {word.lower(): word for word in words if word.lower() in names}

    def facts_of(self, key: str) -> list[Triple]:
        keyed = zip(self.forms.fact_keys, self.world.facts, strict=True)
        return [fact for cited, fact in keyed if cited == key]

    def rules_of(self, key: str) -> list[TripleRule]:
        keyed = zip(self.forms.rule_keys, self.world.rules, strict=True)
        return [rule for cited, rule in keyed if cited == key]

    def fact_key(self, fact: Triple) -> str:
        return self.forms.fact_keys[self.world.facts.index(fact)]

    def rule_key(self, step: Application) -> str:
        return self.forms.rule_keys[step.rule]

    def goal(self, question: str, answer: str | None) -> Triple:
        """What a proof of this answer must establish."""
        statement = self.forms.statements[question]
        return statement.opposite() if answer == "False" else statement

    def steps_to(self, goal: Triple) -> list[Application]:
        """One shallowest proof, premises first. A given or unprovable goal has no steps."""
        needed, steps = {goal}, []
        for conclusion, step in reversed(list(self.world.derivations.items())):
            if conclusion in needed:
                needed.update(step.premises)
                steps.append(step)
        return steps[::-1]

    def sentences_for(self, goal: Triple) -> list[str]:
        """The written ones that its shallowest proof uses."""
        gold = self.for_proofs
        steps = gold.steps_to(goal)
        used = {goal, *(premise for step in steps for premise in step.premises)}
        keys = [gold.fact_key(fact) for fact in gold.world.facts if fact in used]
        sentences = self.theory.sentences
        return [sentences[key] for key in (*keys, *map(gold.rule_key, steps))]

    def literal_of(self, sentence: str) -> Triple | None:
        """None for a sentence that no fact, rule or question of the theory speaks of."""
        return self._by_claim.get(claim_of(sentence))

    @cached_property
    def _by_claim(self) -> dict[Claim, Triple]:
        bound = (
            part for step in self.world.applications for part in (*step.premises, step.conclusion)
        )
        spoken = {*self.world.facts, *bound, *self.forms.statements.values()}
        literals = sorted(spoken | {literal.opposite() for literal in spoken})
        return {claim_of(plain_fact(literal)): literal for literal in literals}


def gold_of(record: Record, logic: LogicName = "forward") -> Gold | None:
    """None when the record has no logical form and is not in ProofWriter's templates."""
    if record.case is not None:
        return None
    if isinstance(record.theory, Theory):
        forms = forms_of(record)
        return Gold(_stated(forms, record.theory), record.theory, logic) if forms else None
    gold = _from_plain_text(record.theory, {k: q.text for k, q in record.questions.items()})
    if gold is None:
        return None
    # "Cats are furry." fits the template of a fact; the labels expose such a misreading.
    labelled = replace(gold, logic="closed" if logic == "closed" else "forward")
    if any(labelled.answer(key) != asked.answer for key, asked in record.questions.items()):
        return None
    return labelled if labelled.logic == logic else replace(gold, logic=logic)


def _stated(forms: Forms, theory: Theory) -> Forms:
    """Without the forms of sentences that an experiment took out of the theory."""
    keys = theory.sentences.keys()
    facts, rules = ([key in keys for key in each] for each in (forms.fact_keys, forms.rule_keys))
    if all(facts + rules):
        return forms
    return Forms(
        World((*compress(forms.world.facts, facts),), (*compress(forms.world.rules, rules),)),
        (*compress(forms.fact_keys, facts),),
        (*compress(forms.rule_keys, rules),),
        forms.statements,
    )


def _from_plain_text(sentences: Sequence[Sentence], questions: Mapping[str, str]) -> Gold | None:
    read = [(sentence.text, read_template(sentence.text) or ()) for sentence in sentences]
    asked = {key: read_template(text) or () for key, text in questions.items()}
    if not all(parts for _, parts in read) or any(len(parts) != 1 for parts in asked.values()):
        return None
    facts = [(text, parts[0]) for text, parts in read if len(parts) == 1]
    rules = [(text, TripleRule(parts[:-1], parts[-1])) for text, parts in read if len(parts) > 1]
    theory = Theory(
        {f"triple{number}": text for number, (text, _) in enumerate(facts, 1)},
        {f"rule{number}": text for number, (text, _) in enumerate(rules, 1)},
    )
    world = World(tuple(fact for _, fact in facts), tuple(rule for _, rule in rules))
    statements = {key: parts[0] for key, parts in asked.items()}
    return Gold(Forms(world, tuple(theory.facts), tuple(theory.rules), statements), theory)
