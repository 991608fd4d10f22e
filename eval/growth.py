"""python eval/growth.py"""

import os
import resource
import sys
import time
from itertools import pairwise, product
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from race.side import megabytes

from fairr_jax import Reasoner
from fairr_jax.cli.process import run_script

_WORDS = ["".join(each) for each in product("bdfgklmnprtvz", "aeiou", "lmnrt", "aio", "kmpt")]
_RULES, _ATTRIBUTES = 100, 300


def growth(calls: Annotated[int, typer.Option(min=10, help="For the memory.")] = 10_000) -> None:
    """How time grows with a theory, and memory with use, in one process with compiled code."""
    readings = TemporaryDirectory()  # so that no earlier run has read these theories
    os.environ["FAIRR_CACHE_DIR"] = readings.name
    reasoner, rng = Reasoner.load(), Random(0)
    for call in range(1, calls + 1):
        _prove(reasoner, *large_theory(rng, facts=6, depth=2, rules=2))
        if call % (calls // 5) == 0:
            peak = megabytes(resource.getrusage(resource.RUSAGE_SELF))
            print(f"{call:7,} calls, each on a new theory: {peak} MB", flush=True)
    _prove(reasoner, *large_theory(rng, facts=500, depth=20))
    seconds = _prove(reasoner, *thresholds(rng, people=1_000, limits=50))
    peak = megabytes(resource.getrusage(resource.RUSAGE_SELF))
    print(f"1,000 people against 50 thresholds: {seconds:.2f} s, {peak} MB", flush=True)
    print(f'A chain of 100 "or" rules: {_prove(reasoner, *chain_of_cases(rng, 100)):.2f} s')
    # With its rules, the larger theory is just within the limit of 50,000 sentences.
    sizes = [(4_980, 20, _RULES), (49_800, 20, _RULES), (1, 100, 0), (1, 1_000, 0)]
    for facts, depth, rules in sizes:
        seconds = min(_prove(reasoner, *large_theory(rng, facts, depth, rules)) for _ in range(2))
        print(f"{facts:7,} facts, depth {depth:5,}: {seconds:.2f} s", flush=True)


def large_theory(rng: Random, facts: int, depth: int, rules: int = _RULES) -> tuple[str, str]:
    """A chain of rules among random facts and two-condition rules, and the end of the chain.

    Each name has ten facts, so that what follows grows as the facts do.
    """
    chain = rng.sample(_WORDS, depth + 1 + _ATTRIBUTES)
    chain, others = chain[: depth + 1], chain[depth + 1 :]
    names = [
        (a + b).capitalize() for a, b in (rng.sample(_WORDS, 2) for _ in range(1 + facts // 10))
    ]
    lines = [f"If someone is {a} then they are {b}." for a, b in pairwise(chain)]
    for _ in range(rules):
        lines.append("If someone is {} and {} then they are {}.".format(*rng.sample(others, 3)))
    known = [
        (names[0], chain[0]),
        *((rng.choice(names), rng.choice(others)) for _ in range(facts - 1)),
    ]
    lines += [f"{name} is {word}." for name, word in known]
    rng.shuffle(lines)
    return "\n".join(lines), f"{names[0]} is {chain[-1]}."


def thresholds(rng: Random, people: int, limits: int) -> tuple[str, str]:
    """Each person has an amount of their own, and meets about half of the thresholds."""
    words = rng.sample(_WORDS, people + limits)
    names, bands = [word.capitalize() for word in words[:people]], words[people:]
    amounts = [100 * limits, *rng.sample(range(100 * limits), people - 1)]
    lines = [f"Anyone who earns over ${100 * n} is {band}." for n, band in enumerate(bands)]
    lines += [f"{name} earns ${amount}." for name, amount in zip(names, amounts, strict=True)]
    return "\n".join(lines), f"{names[0]} is {bands[-1]}."


def chain_of_cases(rng: Random, length: int) -> tuple[str, str]:
    """Both sides of each "or" lead to the next, so a proof as a tree would double with each."""
    words = rng.sample(_WORDS, 3 * length + 1)
    lines = [f"Ann is {words[0]}."]
    for at in range(0, 3 * length, 3):
        first, *sides, last = words[at : at + 4]
        lines.append(f"If someone is {first} then they are {' or '.join(sides)}.")
        lines += [f"If someone is {side} then they are {last}." for side in sides]
    return "\n".join(lines), f"Ann is {words[-1]}."


def _prove(reasoner: Reasoner, theory: str, statement: str) -> float:
    began = time.perf_counter()
    if reasoner.prove(theory, statement).answer != "True":
        print(f"No proof of {statement}", file=sys.stderr)
    return time.perf_counter() - began


if __name__ == "__main__":
    run_script(growth)
