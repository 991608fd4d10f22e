"""The mark of one answer, and accuracies over many."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from scipy.stats import binomtest

from fairr_jax.data.files.expected_values import is_expected
from fairr_jax.data.files.records import Record
from fairr_jax.data.triples import Triple
from fairr_jax.evaluation.scoring.checking import established, has_valid_edges, read_proof
from fairr_jax.evaluation.scoring.gold import Gold

T = TypeVar("T")
ALL = "All"


@dataclass(frozen=True)
class Mark:
    """`proof` and `lenient` need the right answer too, and are None if they cannot be checked."""

    group: str  # the depth, or else "Provable", "Assumed", "Contradiction" or "Unknown"
    answer: bool
    proof: bool | None
    lenient: bool | None


@dataclass(frozen=True)
class Score:
    """A figure, with how many cases it covers and its 95% interval where those are known."""

    value: float
    count: int | None = None
    interval: tuple[float, float] | None = None


def mark(
    record: Record,
    gold: Gold | None,
    question: str,
    answer: object,
    proof: object,
    opposite_proof: object = None,
    value: object = None,
) -> Mark:
    """A contradiction needs a proof of each side, and a wrong value is a wrong answer."""
    label, group = record.questions[question].answer, group_of(record, gold, question)
    expected = record.questions[question].value
    if str(answer) != label or (expected and not is_expected(value, expected)):
        return Mark(group, False, False, False)
    if label == "Unknown":
        return Mark(group, True, proof in (None, "None"), proof in (None, "None"))
    if gold is None:
        return Mark(group, True, None, None)
    goal = gold.goal(question, label)
    sides = [(proof, goal)]
    if label == "Contradiction":
        sides.append((opposite_proof, goal.opposite()))
    strict, lenient = map(all, zip(*(_proves(*side, gold) for side in sides), strict=True))
    if not strict and proof and gold.logic == "classical":
        return Mark(group, True, None, None)  # it may turn a rule round, or suppose
    return Mark(group, True, strict, lenient)


def _proves(proof: object, goal: Triple, gold: Gold) -> tuple[bool, bool]:
    """Strictly, and leniently."""
    if proof in (None, "None") and gold.holds_by_failure(goal):
        return True, True
    if (tree := read_proof(proof)) is None:
        return False, False
    valid = goal in established(tree, gold.for_proofs)
    return valid, valid or has_valid_edges(tree, goal, gold.for_proofs)


def group_of(record: Record, gold: Gold | None, question: str) -> str:
    asked = record.questions[question]
    if asked.answer in ("Unknown", "Contradiction"):
        return asked.answer
    depth = asked.depth
    if depth is None and gold:
        depth = gold.for_proofs.world.depths.get(goal := gold.goal(question, asked.answer))
        if depth is None and gold.holds_by_failure(goal):
            return "Assumed"
    return "Provable" if depth is None else str(depth)


def by_group(items: Iterable[T], group: Callable[[T], str]) -> dict[str, list[T]]:
    """Depths in order, then the other groups, then all items together."""
    groups = defaultdict[str, list[T]](list)
    for item in items:
        groups[group(item)].append(item)
        groups[ALL].append(item)
    return {name: groups[name] for name in in_order(groups)}


def in_order(groups: Iterable[str]) -> list[str]:
    unique = list(dict.fromkeys(groups))
    depths = sorted(filter(str.isdecimal, unique), key=int)
    last = [
        name for name in ("Provable", "Assumed", "Contradiction", "Unknown", ALL) if name in unique
    ]
    return [*depths, *(name for name in unique if name not in (*depths, *last)), *last]


def percentage(right: int, count: int) -> Score:
    """With Wilson's interval, which stays sensible at 0 and 100."""
    low, high = binomtest(right, count).proportion_ci(method="wilson")
    return Score(100 * right / count, count, (100 * float(low), 100 * float(high)))


def accuracy(marks: Sequence[Mark], measure: str) -> Score | None:
    """Of "answer", "proof" or "lenient". An unchecked proof never counts as right, and when no
    proof at all could be checked there is no figure.
    """
    verdicts = [getattr(each, measure) for each in marks]
    offered = [getattr(each, measure) for each in marks if each.answer and each.group != "Unknown"]
    if offered and all(verdict is None for verdict in offered):
        return None
    return percentage(verdicts.count(True), len(verdicts))


def accuracy_by_group(marks: Iterable[Mark], measure: str) -> dict[str, Score | None]:
    groups = by_group(marks, lambda each: each.group)
    return {name: accuracy(members, measure) for name, members in groups.items()}
