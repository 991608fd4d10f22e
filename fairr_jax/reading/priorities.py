"""How a document's rules stand to each other: which wins, and where one gives way."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from fairr_jax.documents.sentence import Sentence
from fairr_jax.language.function_words import ANYONE, QUANTIFIERS
from fairr_jax.language.stems import stems
from fairr_jax.language.tokens import tokens
from fairr_jax.logic.rules import Origin
from fairr_jax.reading.formulas import (
    Compound,
    Formula,
    Rank,
    RankMark,
    atoms_of,
    free_letters,
    joined,
    negated,
    variables_of,
)

_NUMBERED, _ALL, _ABOVE = 3, 2, 1  # where two rules each claim to win, the more exact claim holds
_OF_ALL = ANYONE | QUANTIFIERS | {"no", "nobody", "nothing"}
_LABEL = re.compile(r"\d+|\b[a-z]\b|\b[ivx]{2,4}\b")


@dataclass(frozen=True)
class Clause:
    """One claim of a sentence, in its place."""

    origin: Origin
    sentence: Sentence
    formula: Formula
    ranks: tuple[Rank, ...] = ()

    def references(self, mark: RankMark) -> list[str]:
        return [each for rank in self.ranks if rank.mark == mark for each in rank.references]

    def has(self, mark: RankMark) -> bool:
        return any(rank.mark == mark for rank in self.ranks)


def condition_of(formula: Formula) -> Formula | None:
    """Where it applies; None for everywhere."""
    match formula:
        case Compound("=>", (condition, conclusion)):
            inner = condition_of(conclusion)
            return Compound("&", (condition, inner)) if inner else condition
        case Compound("==" | "only if", (_, condition)):
            return condition
        case Compound("unless", (rule, exception)):
            return joined("&", *filter(None, [condition_of(rule)]), negated(exception))
    return None


def conclusion_of(formula: Formula) -> Formula:
    match formula:
        case Compound("=>", (_, part)) | Compound("==" | "only if" | "unless", (part, _)):
            return conclusion_of(part)
    return formula


def following_on(clauses: Sequence[Clause]) -> Iterator[Origin]:
    """Each that has no condition, nor a word for "all", straight after a rule of its paragraph."""
    for before, clause in pairwise(clauses):
        is_next = before.origin != clause.origin and before.sentence.block == clause.sentence.block
        if not is_next or clause.ranks or clause.sentence.is_listed or condition_of(clause.formula):
            continue
        is_general = condition_of(before.formula) and free_letters(clause.formula)
        if is_general and _OF_ALL.isdisjoint(tokens(clause.sentence.text.lower())):
            yield clause.origin


class Priorities:
    """`clauses` have "except" and "otherwise" worked into their formulas. `dead` has each
    reference that leads nowhere, `idle` the claims that say nothing for that reason, and `rivals`
    the pairs of a winner and a rule that it may beat.
    """

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._written = clauses
        self.dead: list[tuple[Origin, str]] = []
        self.idle: set[Origin] = set()
        self._claims: dict[tuple[Origin, Origin], int] = {}
        formulas = [clause.formula for clause in clauses]
        for at, clause in ((at, each) for at, each in enumerate(clauses) if each.ranks):
            for other, strength in self._referred(at, "despite"):
                self._claims[clause.origin, clauses[other].origin] = strength
            for other, strength in self._referred(at, "subject to"):
                self._claims[clauses[other].origin, clause.origin] = strength
            if clause.has("otherwise"):
                formulas[at] = self._otherwise(at)
        for at, clause in ((at, each) for at, each in enumerate(clauses) if each.ranks):
            excepted = list(self._referred(at, "except"))
            if clause.has("except") and not excepted:
                self.idle.add(clause.origin)
            for other, _ in excepted:
                formulas[other] = Compound("unless", (formulas[other], clause.formula))
        self.clauses = [
            clause if formula is clause.formula else replace(clause, formula=formula)
            for clause, formula in zip(clauses, formulas, strict=True)
            if not clause.has("except")
        ]
        self._losers = {loser for winner, loser in self._claims if self.outranks(winner, loser)}
        topics = {c.origin: _topic(c.formula) for c in self.clauses} if self._claims else {}
        self.rivals = [
            (winner, loser)
            for winner, loser in self._claims
            if self.outranks(winner, loser) and topics.get(winner, set()) & topics.get(loser, set())
        ]

    def outranks(self, one: Origin, other: Origin) -> bool:
        return self._claims.get((one, other), 0) > self._claims.get((other, one), 0)

    def is_outranked(self, origin: Origin) -> bool:
        return origin in self._losers

    def _referred(self, at: int, mark: RankMark) -> Iterator[tuple[int, int]]:
        clause = self._written[at]
        for reference in clause.references(mark):
            if reference == "above":
                found = self._last_rule(at) if mark == "except" else list(range(at))
            elif reference == "all":
                found = list(range(len(self._written)))
            else:
                found = self._numbered(reference)
            if not found and (reference != "above" or mark == "except"):
                self.dead.append((clause.origin, reference))
            strength = {"above": _ABOVE, "all": _ALL}.get(reference, _NUMBERED)
            yield from ((other, strength) for other in found if other != at)

    def _before(self, at: int) -> Iterator[tuple[int, Clause]]:
        """Nearest first."""
        return ((n, self._written[n]) for n in reversed(range(at)))

    def _last_rule(self, at: int) -> list[int]:
        """Every claim of the sentence or the table before. Facts count if no rule stands above."""
        for kind in (_is_rule, bool):
            earlier = ((n, c) for n, c in self._before(at) if kind(c) and not c.has("except"))
            if last := next(earlier, None):
                return [last[0], *_with_it(last[1].sentence, earlier)]
        return []

    @cached_property
    def _paths(self) -> list[tuple[str, ...]]:
        return [tuple(map(str.lower, clause.sentence.clause)) for clause in self._written]

    @cached_property
    def _under(self) -> dict[tuple[str, ...], list[int]]:
        """The claims of each clause, with those of its parts."""
        under = defaultdict[tuple[str, ...], list[int]](list)
        for n, path in enumerate(self._paths):
            for length in range(1, len(path) + 1):
                under[path[:length]].append(n)
        return under

    def _numbered(self, reference: str) -> list[int]:
        first, _, last = (tuple(_LABEL.findall(s)) for s in reference.lower().partition(" to "))
        paths = self._paths
        if not first:
            return []
        if last:
            low, high = _in_order(first), _in_order(last)
            inside = (low <= _in_order(p) and _in_order(p[: len(last)]) <= high for p in paths)
            return [n for n, fits in enumerate(inside) if fits]
        if first in self._under:
            return self._under[first]
        lists = (n for n, clause in enumerate(self._written) if clause.sentence.items)
        item = [n for n in lists if paths[n] and paths[n] == first[: len(paths[n])]]
        return item or [n for n, path in enumerate(paths) if path[-len(first) :] == first]

    def _otherwise(self, at: int) -> Formula:
        clause, failed = self._written[at], []
        own = set(variables_of(clause.formula))
        for other in self._alternatives(at):
            if condition := condition_of(other.formula):
                is_existential = not own | {"X"} >= {*variables_of(condition)}
                failed.append(
                    negated(Compound("some", (condition,)) if is_existential else condition)
                )
        if not failed:
            self.dead.append((clause.origin, "otherwise"))
            self.idle.add(clause.origin)
            return Compound("|", ())
        return Compound("=>", (joined("&", *failed), clause.formula))

    def _alternatives(self, at: int) -> list[Clause]:
        """The earlier items or rows; or the last rule, and those just before that are like it."""
        sentence = self._written[at].sentence
        earlier = (c for _, c in self._before(at) if condition_of(c.formula))
        if not (last := next(earlier, None)):
            return []
        found = [last]
        if last.sentence is sentence:
            found += takewhile(lambda other: other.sentence is sentence, earlier)
        elif _are_listed_together(last.sentence, sentence):
            found += takewhile(lambda o: _are_listed_together(o.sentence, sentence), earlier)
        else:
            for other in earlier:
                is_same = other.sentence is found[-1].sentence
                if not is_same and _topic(other.formula) != _topic(found[-1].formula):
                    break
                found.append(other)
        return found[::-1]


def _is_rule(clause: Clause) -> bool:
    return bool(variables_of(clause.formula) or condition_of(clause.formula))


def _with_it(sentence: Sentence, earlier: Iterator[tuple[int, Clause]]) -> Iterator[int]:
    """The claims just before that are of this sentence, or of its table."""
    for n, clause in earlier:
        other = clause.sentence
        if other is not sentence and not (other.is_row and _are_listed_together(other, sentence)):
            return
        yield n


def _are_listed_together(one: Sentence, other: Sentence) -> bool:
    return one.is_listed and other.is_listed and one.block == other.block


def _topic(formula: Formula) -> set[str]:
    """The words of what it concludes, or where it has no content word, the phrase."""
    atoms = atoms_of(conclusion_of(formula))
    words = (stems(" ".join(atom)) - {"x", "y", "z", "w"} or {atom.predicate[:2]} for atom in atoms)
    return {word for each in words for word in each}


def _in_order(path: tuple[str, ...]) -> list[str]:
    return [label.zfill(6) if label.isdecimal() else label for label in path]
