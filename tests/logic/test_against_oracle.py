"""The engine on random theories, held to the oracle."""

from collections import Counter
from itertools import product
from random import Random

import pytest
import z3

from fairr_jax.documents.sentence import Sentence
from tests.logic.oracle import COMPARE, Chained, Rule, Theory, for_z3, written

NAMES = ["Ann", "Bob", "Cy"]
# In a layered theory, a rule's conditions stand before its conclusion here.
PHRASES = ["is red", "likes", "is big", "is kind", "helps", "is calm", "is wise"]
THEORIES = 60


def atom(rng, phrases, terms):
    phrase = rng.choice(phrases)
    return "atom", rng.choice(terms), phrase, "" if " " in phrase else rng.choice(terms)


def signed(rng, formula, chance=0.3):
    return ("not", formula) if rng.random() < chance else formula


def threshold(rng, subject):
    return rng.choice(["cost", "sum"]), subject, rng.choice(list(COMPARE)), rng.randint(1, 4)


def condition(rng, phrases, terms, depth=2):
    def part():
        return condition(rng, phrases, terms, depth - 1)

    related = "atom", rng.choice(["X", "Ann"]), "likes", "Z"
    about_it = signed(rng, atom(rng, phrases, ["Z"]))
    match rng.choice(["atom"] * 5 + ["value"] + (["&", "|", "of", "some", "all", "count"] * depth)):
        case "atom":
            return signed(rng, atom(rng, phrases, terms))
        case "value":
            return signed(rng, threshold(rng, rng.choice(terms)))
        case "of":
            return signed(rng, ("of", 2, part(), part(), part()), 0.3 if depth == 1 else 0)
        case "some":
            return signed(rng, ("some", "Z", ("&", related, about_it)))
        case "all":
            return signed(rng, ("all", "Z", ("=>", related, about_it)))
        case "count":
            return "count", "Z", ("|", related, about_it), 2
        case mark:
            return signed(rng, (mark, part(), part()), 0.3 if depth == 1 else 0)


def random_theory(rng, *, ranked):
    """A ranked one is layered, and has no circle of priorities."""
    facts = [signed(rng, atom(rng, PHRASES[: 3 if ranked else 7], NAMES)) for _ in range(12)]
    stated = (pair for pair in product(NAMES, ("cost", "budget")) if rng.random() < 0.8)
    theory = Theory(NAMES, facts, {pair: rng.randint(1, 4) for pair in stated}, [])
    strengths = rng.sample(range(9), 9)
    for number in range(1, rng.randint(4, 9)):
        layer = rng.choice([3, 3, 3, 4, 5, 5]) if ranked else rng.randrange(len(PHRASES))
        below, terms = PHRASES[:layer] if ranked else PHRASES, ["X", "X", "X", "Y", "Ann"]
        conclusion = "atom", "X", PHRASES[layer], "" if " " in PHRASES[layer] else "Y"
        needs = condition(rng, below, terms, rng.randint(0, 2))
        rule = Rule(number, needs, signed(rng, conclusion, 0.5 if ranked else 0.2))
        if rng.random() < 0.25:
            rule.unless = condition(rng, below, ["X"], 1)
        if rng.random() < 0.2:
            rule.excepted.append(condition(rng, below, ["X"], 0))
        for other in (each.number for each in theory.rules if ranked and rng.random() < 0.6):
            is_stronger = strengths[number] > strengths[other]
            (rule.despite if is_stronger else rule.subject_to).append(other)
        theory.rules.append(rule)
    return theory


def stated(names, values):
    return [f"{name}: is here" for name in names] + [
        f"{name}'s {role}: is ${number}" for (name, role), number in values.items()
    ]


def sentences(theory):
    facts = [*stated(theory.names, theory.values), *map(written, theory.facts)]
    yield from (Sentence(f"A fact. [means: {fact}]") for fact in facts)
    for rule in theory.rules:
        ranks = ("despite", rule.despite), ("subject to", rule.subject_to)
        text = "".join(f"{mark} ( {' & '.join(map(str, ns))} ) " for mark, ns in ranks if ns)
        text += f"{written(rule.condition)} => {written(rule.conclusion)}"
        text += f" unless {written(rule.unless)}" if rule.unless else ""
        yield Sentence(f"Rule {rule.number}. [means: {text}]", clause=(str(rule.number),))
        for each in rule.excepted:
            yield Sentence(f"An exception. [means: except ( {rule.number} ) {written(each)}]")


def proved(reasoner, theory, statements, logic):
    asked = [f"Is it so? [means: {each}]" for each in statements]
    (results,) = reasoner.prove_many([(theory, asked)], logic=logic, check=False)
    assert not results[0].warnings or "several facts" in results[0].warnings[0]
    return results


def shuffled(rng, items):
    items = list(items)
    return rng.sample(items, len(items))


@pytest.mark.parametrize("ranked", [False, True])
@pytest.mark.parametrize("logic", ["forward", "closed"])
def test_rules_in_any_order(reasoner, logic, ranked):
    seen = Counter()
    for seed in range(THEORIES):
        rng = Random(seed)
        theory = random_theory(rng, ranked=ranked)
        oracle = Chained(theory, closed=logic == "closed")
        asked = [signed(rng, atom(rng, PHRASES[3 * ranked :], NAMES)) for _ in range(20)]
        who = [oracle.answer(("atom", name, "is kind", "")) for name in NAMES]
        texts = [*map(written, asked), "which ( X: is kind )"]
        *results, kind = proved(reasoner, shuffled(rng, sentences(theory)), texts, logic)
        assert [result.answer for result in results] == list(map(oracle.answer, asked)), seed
        assert {match.name: match.answer for match in kind.matches} == {
            name: answer
            for name, answer in zip(NAMES, who, strict=True)
            if answer in ("True", "Contradiction")
        }, seed
        seen.update(result.answer for result in results)
        seen["override"] += any(step.overrides for result in results for step in result.steps)
    assert min(seen[answer] for answer in ("True", "False", "Contradiction")) > 5
    assert (seen["override"] > 5) == ranked


def test_order_does_not_matter_to_ranked_rules_under_classical_logic(reasoner):
    for seed in range(THEORIES // 3):
        rng = Random(seed)
        theory = list(sentences(random_theory(rng, ranked=True)))
        asked = [written(atom(rng, PHRASES[3:], NAMES)) for _ in range(8)]
        one, other = (proved(reasoner, shuffled(rng, theory), asked, "classical") for _ in "12")
        assert [each.answer for each in one] == [each.answer for each in other], seed


def classical_formula(rng, terms, depth, *, has_values):
    if not depth or rng.random() < 0.25:
        is_value = has_values and rng.random() < 0.2
        plain = threshold(rng, rng.choice(terms)) if is_value else atom(rng, PHRASES[:4], terms)
        return signed(rng, plain)
    mark = rng.choice(["&", "|", "|", "=>", "=>", "=>", "xor", "==", "of"])
    parts = [classical_formula(rng, terms, depth - 1, has_values=has_values) for _ in range(3)]
    return ("of", 2, *parts) if mark == "of" else signed(rng, (mark, *parts[:2]), 0.15)


@pytest.mark.parametrize("has_values", [False, True])
def test_classical_logic(reasoner, has_values):
    """Two unnamed things suffice: one for a sentence with "some", and one for the statement."""
    names, seen = NAMES[:2], Counter()
    things = names if has_values else [*names, "one", "another"]
    for seed in range(THEORIES):
        rng, solver = Random(seed), z3.Solver()
        roles = product(names if has_values else (), ("cost", "budget"))
        values = {pair: rng.randint(1, 4) for pair in roles}

        def draw(terms, depth, rng=rng):
            return classical_formula(rng, terms, depth, has_values=has_values)

        drawn = [draw(names, rng.randint(0, 1)) for _ in range(4)]
        drawn += [("all", "X", draw(["X"], rng.randint(1, 2))) for _ in range(2)]
        drawn += [("all", "X", ("all", "Y", draw(["X", "Y"], 1)))]
        asked = [draw(names, depth) for depth in (0, 0, 0, 0, 1, 1)]
        if not has_values:
            drawn.append(("some", "X", draw(["X"], 1)))
            asked += [(mark, "X", draw(["X"], 1)) for mark in ("some", "all")]
        theory = stated(names, values)
        for formula in drawn:
            if solver.check(meant := for_z3(formula, things, values, {})) == z3.sat:
                solver.add(meant)
                theory.append(written(formula))
        theory = [Sentence(f"A sentence. [means: {each}]") for each in theory]
        results = proved(reasoner, theory, map(written, asked), "classical")
        for formula, result in zip(asked, results, strict=True):
            meant = for_z3(formula, things, values, {})
            holds, fails = (solver.check(side) == z3.unsat for side in (z3.Not(meant), meant))
            expected = "True" if holds else "False" if fails else "Unknown"
            assert result.answer == expected, (seed, written(formula))
            seen[expected] += 1
    assert min(seen[answer] for answer in ("True", "False", "Unknown")) > 30


@pytest.mark.parametrize("logic", ["forward", "classical", "closed"])
def test_otherwise_takes_the_first_branch_that_applies(reasoner, logic):
    for seed in range(THEORIES // 3):
        rng = Random(seed)
        values = {(name, "cost"): rng.randint(0, 5) for name in NAMES}
        tests = [("cost", "X", rng.choice(list(COMPARE)), rng.randint(1, 4)) for _ in range(3)]
        branches = [f"{written(test)} => X's fee: is £{n}" for n, test in enumerate(tests)]
        rules = [branches[0], *(f"otherwise {b}" for b in [*branches[1:], "X's fee: is £3"])]
        theory = [Sentence(f"A sentence. [means: {f}]") for f in [*stated(NAMES, values), *rules]]
        results = proved(reasoner, theory, [f"{name}'s fee: is ?" for name in NAMES], logic)
        for name, result in zip(NAMES, results, strict=True):
            met = [COMPARE[relation](values[name, "cost"], limit) for *_, relation, limit in tests]
            assert result.value == {"number": [*met, True].index(True), "unit": "GBP"}, seed
