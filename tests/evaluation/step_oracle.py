"""A faultless reader and faultless step modules, to plant one fault at a time in."""

from fairr_jax.evaluation.scoring.exact_steps import ExactSteps

from fairr_jax import Reasoner
from fairr_jax.data.english.templates import read_template, verb_phrase
from fairr_jax.evaluation.entrants import Entrant
from fairr_jax.logic.world import VARIABLE
from fairr_jax.reasoning import RuleScores
from tests.evaluation.oracle import Oracle


class TemplateReader:
    def __init__(self, changes=None):
        self.changes = changes or {}

    def read(self, queries):
        return [self.changes.get(each.sentence) or formula(each.sentence) for each in queries]


def formula(sentence):
    def atom(literal):
        subject = "X" if literal.subject == VARIABLE else literal.subject
        subject = subject if " " in subject else subject.capitalize()
        said = verb_phrase(literal._replace(positive=True))
        return f"{'' if literal.positive else 'not '}{subject}: {said}"

    *conditions, last = map(atom, read_template(sentence))
    return f"{' & '.join(conditions)} => {last}" if conditions else last


class Indifferent(Oracle):
    def rank(self, query):
        return RuleScores(0, [1] * len(query.rules))


class MarksNothing(ExactSteps):
    def score_conditions(self, queries):
        return [[-9] * len(query.facts) for query in queries]


class MarksAll(ExactSteps):
    def score_conditions(self, queries):
        return [[9] * len(query.facts) for query in queries]


class Refuses(ExactSteps):
    def shorten(self, queries):
        return [None] * len(queries)


class Denies(ExactSteps):
    def shorten(self, queries):
        return [
            rule and rule._replace(conclusions=(rule.conclusions[0].opposite(),))
            for rule in super().shorten(queries)
        ]


class IgnoresNot(ExactSteps):
    def shorten(self, queries):
        return super().shorten(
            [q._replace(fact=q.fact._replace(sign=q.rule.conditions[0].sign)) for q in queries]
        )


def step_system(search="full", *, rules=None, facts=None, composer=None, reader=None, **options):
    modules = rules or Oracle(), facts or ExactSteps(), composer or ExactSteps()
    return Entrant(Reasoner(*modules, reader or TemplateReader()), "Oracle", search, **options)
