"""Proofs as trees of keys, and ProofWriter's notation for them."""

import re
from dataclasses import dataclass, field
from typing import Literal

from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote

MAX_NESTING = 600
MAX_PROOF_CHARACTERS = 1_000_000  # ProofWriter's notation repeats a shared step
SuppositionKind = Literal["suppose", "contradiction", "discharge"]
StepKind = Literal[SuppositionKind, "entailment"]


@dataclass(frozen=True)
class Step:
    """One conclusion. With no rule, it only restates what its one written sentence says.

    `assumed` is what it takes for granted. With a `kind` it opens a supposition, finds a
    contradiction, or ends a supposition that led to one; or, with a `score`, it is the entailment
    selector's. `overrides` are the rules that would have said otherwise, and lost.
    """

    rule: str | None
    facts: tuple[str, ...]
    conclusion: str
    assumed: tuple[str, ...] = field(default=(), repr=False)
    kind: StepKind | None = field(default=None, repr=False)
    score: float | None = field(default=None, repr=False)
    overrides: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Proof:
    """A written fact's key, or a rule's key with the proofs of its premises."""

    key: str
    premises: tuple["Proof", ...] = ()
    intermediate: str | None = None  # the `int1` of `(rule2 % int1)` in a gold proof

    def __str__(self) -> str:
        written: list[str] = []
        waiting: list[Proof | str] = [self]  # a long chain would overrun Python's own stack
        while waiting:
            part = waiting.pop()
            if isinstance(part, str) or not part.premises:
                written.append(part if isinstance(part, str) else part.key)
                continue
            rule = f"({part.key} % {part.intermediate})" if part.intermediate else part.key
            spaced = [piece for premise in part.premises for piece in (" ", premise)][1:]
            waiting += reversed(["((", *spaced, f") -> {rule})"])
        return "".join(written)


_Group = list["_Group | str"]


def parse_proof(text: str) -> Proof:
    """Read one proof, such as `((triple1) -> rule1)`. Spare brackets do not matter."""
    malformed = InputError(f"{quote(text)} is not a proof")
    stack: list[_Group] = [[]]
    for token in re.findall(r"[()]|->|[^\s()]+", text):
        if token == "(":
            stack.append([])
        elif token != ")":
            stack[-1].append(token)
        elif len(stack) > 1:
            stack[-2].append(stack.pop())
        else:
            raise malformed
        if len(stack) > MAX_NESTING:
            raise InputError(f"a proof nests deeper than the limit of {MAX_NESTING} brackets")

    def tree(node: _Group | str) -> Proof:
        while isinstance(node, list) and len(node) == 1:
            node = node[0]
        match node:
            case str() if node != "->":
                return Proof(node)
            case [[_, *_] as premises, "->", str(rule)]:
                return Proof(rule, tuple(map(tree, premises)))
            case [[_, *_] as premises, "->", [str(rule), "%", str(intermediate)]]:
                return Proof(rule, tuple(map(tree, premises)), intermediate)
        raise malformed

    if len(stack) > 1:
        raise malformed
    return tree(stack[0])
