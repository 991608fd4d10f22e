"""What `auto` takes from the small reader."""

from pathlib import Path
from random import Random

import pytest

from fairr_jax.data.corpus import corpus
from fairr_jax.data.generate import generate_records
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.saying_back import is_said_back
from tests.offline import offline_reasoner

SAID_BACK = """
Red, big things are kind. = X: is red & X: is big => X: is kind
Anyone over 18 can vote. = X: is over 18 years old => X: can vote
Whoever earns less than £300 is poor. = X: earns under £300 => X: is poor
Nobody who sings is sad. = X: sings => not X: is sad
If an order is paid, it is valid. = X: is an order & X: is paid => X: is valid
Birds fly unless they are penguins. = X: is a bird => X: flies unless X: is a penguin
Ann is red, big and kind. = Ann: is red ; Ann: is big ; Ann: is kind
Ann is neither red nor big. = not Ann: is red ; not Ann: is big
Ann is either red or big, but not both. = Ann: is red xor Ann: is big
Ann and Bob are pilots. = Ann: is a pilot ; Bob: is a pilot
Team A is ready. = Team A: is ready
It is raining. = weather: is raining
"""
NOT_SAID_BACK = """
However, children cannot vote. = X: is a however child => not X: can vote
Certain mushrooms are edible. = X: is a certain mushroom => X: is edible
Two members can sign. = X: is a 2 member => X: can sign
Today members get in free. = X: is a today member => X: gets in free
"Ann is a thief," says Bob. = Ann: is a thief ; Ann: says Bob
According to Bob, Ann is a thief. = According to Bob: is a thief ; Ann: is a thief
Ann is a criminal lawyer. = Ann: is criminal ; Ann: is a lawyer
Ann's score is 7. = Ann's score: is 7 years old
Team A is ready. = Team: is ready
Ann is not red or big. = not Ann: is red | Ann: is big
Ann does not sing and dance. = not Ann: sings ; Ann: dances
Ann and Bob are friends. = Ann: is a friend ; Bob: is a friend
The dog barks if it is hungry. = X: is hungry => the dog: barks
If the alarm rings then it is loud. = the alarm: rings => X: is loud
Someone is at the door if the bell rings. = the bell: rings => X: is at the door
If someone feeds a cat then the cat is glad. = X: feeds a cat => the cat: is glad
If someone is cold or red then they are kind. = X: is cold & X: is red => X: is kind
A guest is at the door. = X: is a guest => X: is at the door
Customers are waiting. = X: is a customer => X: is waiting
Small fish aren't kept. = not small fishes: is kept
Ann lived in Wales. = Ann: lives in Wales
The freezer is −5 degrees. = the freezer: is 5 degrees
Anyone who is <18 is a minor. = X: is 18 years old => X: is a minor
Ann is a member (former). = Ann: is a member
Most cats purr. = X: is a cat => X: purrs
Cats do not bark. = X: is a cat => X: barks
Hungry cats purr. = X: is a cat => X: purrs
Tom purrs if Tom is a cat. = Tom: purrs ; Tom: is a cat
Al is red if and only if Al is big. = Al: is red => Al: is big
"""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (line, text is SAID_BACK)
        for text in (SAID_BACK, NOT_SAID_BACK)
        for line in text.strip().split("\n")
    ],
)
def test_a_meaning_is_taken_only_if_it_is_the_whole_sentence(line, expected):
    sentence, formula = line.split(" = ")
    assert is_said_back(sentence, parse_meaning(formula)) == expected


def test_no_meaning_with_a_word_changed_or_dropped_is_said_back():
    rng, tried = Random(0), 0
    for pair in corpus(held_out=True):
        if is_said_back(pair.sentence, parse_meaning(pair.meaning)):
            words = pair.meaning.split()
            at = rng.choice([n for n, word in enumerate(words) if word[-1].isalnum()])
            is_droppable = words[at] not in ("a", "an", "does") and words[at - 1][-1] != ":"
            words[at] = "" if is_droppable else "zebra"
            assert not is_said_back(pair.sentence, parse_meaning(" ".join(words))), words
            tried += 1
    assert tried > 50


class Counting:
    def __init__(self):
        self.conditions = []

    def judge(self, queries):
        self.conditions += [query.condition for query in queries]
        return ["open"] * len(queries)


@pytest.fixture(scope="module")
def counted():
    return offline_reasoner(Counting())


@pytest.mark.parametrize("logic", ["classical", "forward", "closed"])
def test_a_plain_theory_needs_neither_english_nor_the_selector(counted, logic):
    socrates = (Path(__file__).parents[2] / "examples" / "socrates.txt").read_text()
    problems = [
        (record["theory"], [question["question"] for question in record["questions"].values()])
        for record in generate_records(8, style="proofwriter")
    ]
    problems += [
        (socrates, ["Is Plato humble?", "Who is mortal?"]),
        ("Anyone who earns over $500 is rich. Ann earns $600. Bob sings.", ["Is Bob rich?"]),
        ("Al chases the dog. Al sees the cat. Whoever sees the dog is big.", ["Al is big."]),
    ]
    counted.entailment_selector.conditions.clear()
    results = [each for own in counted.prove_many(problems, logic=logic) for each in own]
    assert {warning for result in results for warning in result.warnings} == set()
    assert counted.entailment_selector.conditions == []


def test_two_phrases_that_share_a_word_go_to_the_selector(counted):
    counted.prove("Al pays the annual fee. Whoever pays the fee can vote.", "Al can vote.")
    assert "Al pays the fee." in counted.entailment_selector.conditions


def test_an_item_is_not_taken_for_a_fact(reasoner):
    text = (
        "To enter, a poet has to satisfy both requirements:\n\n- The poet is young\n"
        "- The poet sings"
    )
    assert {reading.meaning for reading in reasoner.read(text)} == {()}
