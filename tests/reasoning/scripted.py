"""A reader that is never needed, and selectors that follow a script."""

from fairr_jax.entailment.protocol import Verdict


class NoReader:
    trained_for = ("context",)

    def read(self, queries):
        raise AssertionError(f"asked to read {[query.sentence for query in queries]}")


class Scripted:
    """`script` has words of a sentence, words of a condition, and the finding. All else is open."""

    def __init__(self, script=()):
        self.script, self.asked = script, []

    def judge(self, queries):
        self.asked += queries
        return [Verdict(self._finding(query), 0.99) for query in queries]

    def _finding(self, query):
        said = " ".join(query.sentences)
        found = (f for words, of, f in self.script if words in said and of in query.condition)
        return next(found, "open")


SCRIPTED = (
    "--reader",
    "tests.reasoning.scripted:NoReader",
    "--selector",
    "tests.reasoning.scripted:Scripted",
)
