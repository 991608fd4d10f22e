"""A faultless reader before faultless modules, to plant one fault at a time in."""

from fairr_jax import Reasoner
from fairr_jax.data.english.templates import read_template, verb_phrase
from fairr_jax.data.triples import VARIABLE
from fairr_jax.evaluation.entrants import Entrant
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


class NoRestating(Oracle):
    trained_for = ("exhaust", "refuse")


class Denies(NoRestating):
    def conclude(self, query):
        written = super().conclude(query)
        return written and written.replace(" is ", " is not ")


def reading_system(search="full", *, rules=None, composer=None, reader=None, **options):
    modules = rules or Oracle(), Oracle(), composer or NoRestating()
    return Entrant(Reasoner(*modules, reader or TemplateReader()), "Oracle", search, **options)
