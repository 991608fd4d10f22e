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


class Staff(Scripted):
    """For examples/staff.csv. It also falls for a column that the policy's own test should beat."""

    def __init__(self):
        script = [
            ("Contract: permanent", "permanent or fixed-term", "meets"),
            ("Contract: fixed-term", "permanent or fixed-term", "meets"),
            ("Contract: contractor", "permanent or fixed-term", "fails"),
            ("Contract: contractor", "I am a contractor", "meets"),
            ("Expecting a child: Y", "I am expecting", "meets"),
            ("Expecting a child: Y", "I am eligible", "meets"),
            ("Expecting a child: N", "I am expecting", "fails"),
            ("Brightwell: Y", "I transferred", "meets"),
            ("Brightwell: N", "I transferred", "fails"),
            ("From ", "of continuous service", "meets"),
            ("It is an Employee", "It is a person", "meets"),
            ("It is a contractor", "It is a person", "meets"),
            ("It is an agency worker", "It is a person", "meets"),
        ]
        super().__init__(script)
