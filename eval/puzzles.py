"""Random theories for the wider logics, labelled by solvers that share no code with the product."""

import re
from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any, NamedTuple

import z3

_NAMES = ["Ann", "Bob", "Omar", "Priya", "Wei"]
_ATTRIBUTES = "red big kind cold quiet smart furry tall happy brave rich calm".split()
# A sentence, its meaning, and the same for z3. A, B and C stand for attributes, and N for a name.
_CLASSICAL: list[tuple[str, str, Callable[..., Any]]] = [
    *[("N is A.", "N: is A", lambda a, b, c: a)] * 2,
    *[("N is not A.", "not N: is A", lambda a, b, c: z3.Not(a))] * 2,
    ("N is either A or B.", "N: is A | N: is B", lambda a, b, c: z3.Or(a, b)),
    ("N is either A or B, but not both.", "N: is A xor N: is B", lambda a, b, c: z3.Xor(a, b)),
    ("N is not both A and B.", "not ( N: is A & N: is B )", lambda a, b, c: z3.Not(z3.And(a, b))),
    ("N is neither A nor B.", "not N: is A ; not N: is B", lambda a, b, c: z3.Not(z3.Or(a, b))),
    *[("All A things are B.", "X: is A => X: is B", lambda a, b, c: z3.Implies(a, b))] * 2,
    (
        "If something is not A then it is B.",
        "not X: is A => X: is B",
        lambda a, b, c: z3.Implies(z3.Not(a), b),
    ),
    (
        "If something is A and B then it is not C.",
        "X: is A & X: is B => not X: is C",
        lambda a, b, c: z3.Implies(z3.And(a, b), z3.Not(c)),
    ),
    (
        "If someone is A or B then they are C.",
        "X: is A | X: is B => X: is C",
        lambda a, b, c: z3.Implies(z3.Or(a, b), c),
    ),
    (
        "If something is A then it is B or C.",
        "X: is A => X: is B | X: is C",
        lambda a, b, c: z3.Implies(a, z3.Or(b, c)),
    ),
    ("Someone is A if and only if they are B.", "X: is A == X: is B", lambda a, b, c: a == b),
]


class Puzzle(NamedTuple):
    """Each sentence and question has its meaning beside it."""

    sentences: list[tuple[str, str]]
    questions: list[tuple[str, str]]
    answers: list[str]


def _filled(template: str, name: str, attributes: list[str]) -> str:
    words = dict(zip("NABC", (name, *attributes), strict=True))
    return re.sub(r"\b[NABC]\b", lambda letter: words[letter[0]], template)


def classical_puzzle(rng: Random, questions: int = 10) -> Puzzle:
    """A consistent one. Some questions are compound."""
    names, attributes = (
        rng.sample(_NAMES, rng.randint(1, 3)),
        rng.sample(_ATTRIBUTES, rng.randint(4, 7)),
    )
    solver, puzzle = z3.Solver(), Puzzle([], [], [])

    def draw(kinds: list[tuple[str, str, Callable[..., Any]]]) -> tuple[tuple[str, str], Any]:
        (text, meaning, make), name, said = (
            rng.choice(kinds),
            rng.choice(names),
            rng.sample(attributes, 3),
        )
        about = [*names, "anyone"] if "X:" in meaning else [name]
        formula = z3.And([make(*(z3.Bool(f"{each} {word}") for word in said)) for each in about])
        return (_filled(text, name, said), _filled(meaning, name, said)), formula

    for _ in range(rng.randint(4, 12)):
        sentence, formula = draw(_CLASSICAL)
        if solver.check(formula) == z3.sat:
            solver.add(formula)
            puzzle.sentences.append(sentence)
    for _ in range(questions):
        question, formula = draw(_CLASSICAL[:4] if rng.random() < 0.8 else _CLASSICAL[4:8])
        holds, fails = (solver.check(side) == z3.unsat for side in (z3.Not(formula), formula))
        puzzle.questions.append(question)
        puzzle.answers.append("True" if holds else "False" if fails else "Unknown")
    return puzzle


_Ground = tuple[set[str], set[str], str]  # what must hold, what must fail, and the conclusion


def closed_puzzle(rng: Random, questions: int = 10) -> Puzzle:
    """Its rules may go in circles through "not"."""
    names, attributes = (
        rng.sample(_NAMES, rng.randint(1, 3)),
        rng.sample(_ATTRIBUTES, rng.randint(4, 8)),
    )
    puzzle, rules = Puzzle([], [], []), list[_Ground]()
    for name in names:
        for word in rng.sample(attributes, rng.randint(1, 2)):
            puzzle.sentences.append((f"{name} is {word}.", f"{name}: is {word}"))
            rules.append((set(), set(), f"{name} {word}"))
    for _ in range(rng.randint(2, 8)):
        conclusion, *needed = rng.sample(attributes, rng.randint(2, 4))
        signs = {word: "not " if rng.random() < 0.35 else "" for word in needed}
        text = " and ".join(sign + word for word, sign in signs.items())
        meaning = " & ".join(f"{sign}X: is {word}" for word, sign in signs.items())
        puzzle.sentences.append(
            (f"If something is {text} then it is {conclusion}.", f"{meaning} => X: is {conclusion}")
        )
        for name in names:
            held, failed = (
                {f"{name} {w}" for w in needed if bool(signs[w]) == side} for side in (False, True)
            )
            rules.append((held, failed, f"{name} {conclusion}"))
    true, false = _well_founded(rules, {" ".join(pair) for pair in product(names, attributes)})
    for _ in range(questions):
        name, word = rng.choice(names), rng.choice(attributes)
        sign = "not " if rng.random() < 0.5 else ""
        yes, no = (false, true) if sign else (true, false)
        puzzle.questions.append((f"{name} is {sign}{word}.", f"{sign}{name}: is {word}"))
        atom = f"{name} {word}"
        puzzle.answers.append("True" if atom in yes else "False" if atom in no else "Unknown")
    return puzzle


def _well_founded(rules: list[_Ground], atoms: set[str]) -> tuple[set[str], set[str]]:
    """By unfounded sets (Van Gelder, Ross and Schlipf), where the product alternates fixpoints."""
    true, false = set[str](), set[str]()
    while True:
        unfounded = set(atoms)
        while supported := unfounded & {
            head
            for held, failed, head in rules
            if not (held & (false | unfounded) or failed & true)
        }:
            unfounded -= supported
        derived = {head for held, failed, head in rules if held <= true and failed <= false}
        if (derived, unfounded) == (true, false):
            return true, false
        true, false = derived, unfounded
