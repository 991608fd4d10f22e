"""A result's proof as a graph of given facts, rules and conclusions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from fairr_jax.display.answered import Answered, parts_of
from fairr_jax.display.caveats import headline
from fairr_jax.display.escapes import printable
from fairr_jax.errors import InputError
from fairr_jax.logic.proof import Step

MAX_STEPS = 200
Role = Literal[
    "given",
    "rule",
    "conclusion",
    "matched",
    "earlier",
    "supposed",
    "overridden",
    "contradicted",
    "unknown",
    "caveat",
]


class Style(NamedTuple):
    fill: str
    line: str
    rounding: int
    dashed: bool = False


STYLES: dict[Role, Style] = {
    "given": Style("#e3effc", "#2463a6", 0),
    "rule": Style("#fdf1d6", "#8f6000", 16),
    "conclusion": Style("#e0f4e4", "#22733a", 6),
    "matched": Style("#e2f4f5", "#0f6b72", 6, dashed=True),
    "earlier": Style("#ffffff", "#22733a", 6, dashed=True),
    "supposed": Style("#f3eafb", "#7b2fa3", 6, dashed=True),
    "overridden": Style("#f3f4f6", "#59616c", 16, dashed=True),
    "contradicted": Style("#fde8e6", "#b3261e", 6),
    "unknown": Style("#f3f4f6", "#59616c", 6, dashed=True),
    "caveat": Style("#fff6ee", "#a8480a", 0),
}
_MOVES = {
    None: "restated",
    "suppose": "supposed",
    "contradiction": "contradiction",
    "discharge": "ends the supposition",
    "entailment": "a match of wording",
}
LINK = "English or arithmetic"  # the source of what no sentence of the theory says
INK, ARROW = "#1c2128", "#6b7480"


@dataclass(frozen=True, eq=False)
class Node:
    """`text` and `label` are printable. A conclusion's `sources` are its facts, then its rule."""

    role: Role
    label: str
    text: str
    sources: tuple["Node", ...] = ()
    height: int = 0


@dataclass(frozen=True)
class Graph:
    """A conclusion that is used twice is one node. `roots` are what was to be proved."""

    caption: str
    roots: tuple[Node, ...]


def keys_by_text(result: Answered) -> dict[str, str]:
    """Of two equal sentences, the first is cited."""
    return {reading.text: reading.key for reading in reversed(result.readings)}


def steps_of(result: Answered) -> list[Step]:
    """Of both proofs, in the order that numbers them. A supposition is never shared."""
    shared = set(result.steps)
    against = (step for part in parts_of(result) for step in part.opposite_steps)
    return [*result.steps, *(s for s in against if _is_supposing(s) or s not in shared)]


def proved_by(result: Answered) -> list[str]:
    """The sentences that both proofs end in."""
    return [*result.proved, *(text for part in parts_of(result) for text in part.opposite_proved)]


def move_of(step: Step) -> str:
    """What a step with no rule does."""
    return _MOVES[step.kind] + ("" if step.score is None else f" ({step.score:.2f})")


def _is_supposing(step: Step) -> bool:
    return step.kind not in (None, "entailment")


def proof_graph(result: Answered) -> Graph:
    steps = steps_of(result)
    if len(steps) > MAX_STEPS:
        raise InputError(f"the proof has {len(steps):,} steps; a picture's limit is {MAX_STEPS}")
    keys = keys_by_text(result)
    contradicted = {text for part in parts_of(result) for text in part.contradicted}
    concluded: dict[str, Node] = {}
    supposing: dict[Node, set[int]] = {}  # the open suppositions that a conclusion rests on

    def drawn(
        role: Role, label: str, text: str, sources: tuple[Node, ...] = (), height: int = 0
    ) -> Node:
        if text in contradicted and role in ("given", "conclusion", "matched"):
            role, label = "contradicted", f"{label} · contradicted"
        return Node(role, printable(label), printable(text), sources, height)

    def written(role: Role, text: str) -> Node:
        key = keys.get(text, LINK if keys else role)
        return drawn(role, key if key.startswith(role) else f"{role} · {key}", text)

    def fact(text: str) -> Node:
        return concluded.get(text) or written("given", text)

    for number, step in enumerate(steps, 1):
        sources = [*map(fact, step.facts), *([written("rule", step.rule)] if step.rule else [])]
        sources += (Node("supposed", "assumed", printable(text)) for text in step.assumed)
        sources += (written("overridden", text) for text in step.overrides)
        label = f"step {number}" if step.rule else f"step {number} · {move_of(step)}"
        height = 1 + max((source.height for source in sources), default=-1)
        under = {each for source in sources for each in supposing.get(source, ())}
        if step.kind == "discharge":
            under -= supposing.get(sources[0], set())
        if under and step.rule:
            label += f" · if step {', '.join(map(str, sorted(under)))}"
        under |= {number} if step.kind == "suppose" else set()
        role: Role = "matched" if step.kind == "entailment" else "conclusion"
        node = concluded[step.conclusion] = drawn(
            "supposed" if under else role, label, step.conclusion, tuple(sources), height
        )
        supposing[node] = under
    unproved = Node("unknown", _why_unproved(result), printable(result.statement))
    return Graph(headline(result), tuple(map(fact, proved_by(result))) or (unproved,))


def _why_unproved(result: Answered) -> str:
    if not result.is_understood:
        return "not understood, so nothing was tried"
    is_open = result.answer == "Unknown"
    return "neither proved nor refuted" if is_open else "what nothing shows is false"
