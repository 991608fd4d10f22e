"""Faultless modules and small labelled theories, both built on the exact reasoner."""

import json
from random import Random

from fairr_jax import Reasoner
from fairr_jax.data.english.templates import plain_fact, plain_rule, read_template
from fairr_jax.data.files.records import parse_record
from fairr_jax.data.generate import _record
from fairr_jax.data.triples import TripleRule, World, new_steps, shortest_ways
from fairr_jax.data.worlds import Vocabulary, sample_world
from fairr_jax.evaluation.entrants import Entrant
from fairr_jax.paper.composer.protocol import Restatement
from fairr_jax.reasoning import RuleScores

ATTRIBUTES = [("is", word) for word in "red big kind nice cold round young".split()]
ANIMALS = ["the cat", "the bald eagle"]
VOCABULARIES = [
    Vocabulary(["Anne", "Bob"], ATTRIBUTES),
    Vocabulary(ANIMALS, ATTRIBUTES[:4] + [(v, o) for v in ("chase", "see") for o in ANIMALS]),
]


def random_raw(seed):
    rng = Random(seed)
    while True:
        world = sample_world(rng, rng.choice(VOCABULARIES), facts=4, rules=5, chain=3)
        if world.is_consistent and world.derivations:
            return {"id": f"T{seed}", **_record(world, rng, "templates")}


def raw_of(facts, rules, questions, name="T"):
    """`facts` and `rules` are runs of sentences; `questions` maps statements to labels."""

    def keyed(prefix, text):
        sentences = [part.strip() + "." for part in text.split(".") if part.strip()]
        return {f"{prefix}{n}": {"text": each} for n, each in enumerate(sentences, 1)}

    asked = {f"Q{n}": {"question": q, "answer": a} for n, (q, a) in enumerate(questions.items(), 1)}
    theory = {"triples": keyed("triple", facts), "rules": keyed("rule", rules)}
    return {"id": name, **theory, "questions": asked}


def record_of(facts, rules, questions):
    return parse_record(raw_of(facts, rules, questions))


def write_lines(path, values):
    path.write_text("".join(json.dumps(value) + "\n" for value in values))
    return path


def meaning(sentence):
    *conditions, last = read_template(sentence)
    return TripleRule(tuple(conditions), last) if conditions else last


def due(facts, rules, statement=None):
    """The steps that add something, and those of them that lead to the statement."""
    world = World(tuple(map(meaning, facts)), tuple(map(meaning, rules)))
    known = dict.fromkeys(world.facts)
    goals = [meaning(statement), meaning(statement).opposite()] if statement else []
    if any(goal in known for goal in goals):
        return [], []
    useful = shortest_ways(world.satisfiable, known, goals)
    return new_steps(world.satisfiable, known), new_steps(useful, known)


class Oracle:
    trained_for = ("exhaust", "refuse", "restate")

    def score_rules(self, queries):
        return [self.rank(query) for query in queries]

    def rank(self, query):
        groups = [
            {s.rule for s in steps} for steps in due(query.facts, query.rules, query.statement)
        ]
        return RuleScores(0.5, [sum(n in g for g in groups) for n in range(len(query.rules))])

    def score_facts(self, queries):
        return [self.choose(query) for query in queries]

    def choose(self, query):
        steps = due(query.facts, [query.rule])[0]
        subject = query.statement and meaning(query.statement).subject
        steps.sort(key=lambda step: step.entity != subject)
        return [9 if steps and meaning(f) in steps[0].premises else -9 for f in query.facts]

    def compose(self, queries):
        return [self.conclude(query) for query in queries]

    def conclude(self, query):
        for step in due(query.facts, [query.rule])[0]:
            if len(step.premises) == len(query.facts):
                return plain_fact(step.conclusion)
        return None

    def restate(self, queries):
        return [Restatement((self.read(query.sentence),)) for query in queries]

    def read(self, sentence):
        meant = meaning(sentence)
        return plain_rule(meant) if isinstance(meant, TripleRule) else plain_fact(meant)


def entrant_of(modules=None, search="full", weights="0"):
    modules = modules or Oracle()
    return Entrant(Reasoner(modules, modules, modules), "Oracle", search, weights_sha256=weights)
