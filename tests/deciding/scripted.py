"""Policies whose meanings are given, and a selector that says what a test tells it to."""

from fairr_jax import Reasoner
from fairr_jax.documents.sentence import Sentence
from fairr_jax.entailment.protocol import Verdict
from tests.reasoning.given import given

RAISED = object()  # the case brings the matter up, and leaves it unsettled


class Scripted:
    """`findings` has each condition's finding, or its findings by words of the sentences."""

    trained_for = ("context",)

    def __init__(self, findings=None):
        self.findings, self.asked = findings or {}, []

    def read(self, queries):
        return ["skip other"] * len(queries)

    def judge(self, queries):
        self.asked += queries
        return [self._verdict(query) for query in queries]

    def _verdict(self, query):
        found = self.findings.get(query.condition, "open")
        if found is RAISED:
            return Verdict("open", sentences=query.sentences[:1])
        if isinstance(found, dict):
            text = " ".join(query.sentences)
            return next((verdict for words, verdict in found.items() if words in text), "open")
        return found


def policy(text):
    """One formula a line; the lines are clauses 1, 2 and so on."""
    lines = [line.strip() for line in text.strip().splitlines()]
    return [Sentence(_worded(line), clause=(str(n),), block=n) for n, line in enumerate(lines, 1)]


def _worded(line):
    return line if "[means:" in line else given(line)


def decide(text, question, case="", findings=None, **options):
    """A case that says a condition in its own words needs no `findings`."""
    rules = text if isinstance(text, list) or text.startswith("#") else policy(text)
    asked = _worded(question) if ": " in question else question
    reasoner = Reasoner.load(reader=Scripted(findings))
    return reasoner.decide(rules, asked, case, **options)
