"""A result's proof as a graph of given facts, rules and conclusions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from fairr_jax.display.escapes import printable
from fairr_jax.errors import InputError
from fairr_jax.logic.proof import Step

MAX_STEPS = 200
Role = Literal["given", "rule", "conclusion", "earlier", "supposed", "unknown"]


class Style(NamedTuple):
    fill: str
    line: str
    rounding: int
    dashed: bool = False


STYLES: dict[Role, Style] = {
    "given": Style("#e3effc", "#2463a6", 0),
    "rule": Style("#fdf1d6", "#8f6000", 16),
    "conclusion": Style("#e0f4e4", "#22733a", 6),
    "earlier": Style("#ffffff", "#22733a", 6, dashed=True),
    "supposed": Style("#f3eafb", "#7b2fa3", 6, dashed=True),
    "unknown": Style("#f3f4f6", "#59616c", 6, dashed=True),
}
_MOVES = {
    None: "restated",
    "suppose": "supposed",
    "contradiction": "contradiction",
    "discharge": "ends the supposition",
    "entailment": "matched",
}
LINK = "English or arithmetic"  # the source of what no sentence of the theory says
INK, ARROW = "#1c2128", "#6b7480"


class Written(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def text(self) -> str: ...


class Answered(Protocol):
    """What is drawn of a `Result`, which this layer lies below."""

    @property
    def answer(self) -> str: ...
    @property
    def statement(self) -> str: ...
    @property
    def steps(self) -> Sequence[Step]: ...
    @property
    def opposite_steps(self) -> Sequence[Step]: ...
    @property
    def proved(self) -> Sequence[str]: ...
    @property
    def opposite_proved(self) -> Sequence[str]: ...
    @property
    def readings(self) -> Sequence[Written]: ...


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
    return [*result.steps, *(s for s in result.opposite_steps if s.kind or s not in shared)]


def proof_graph(result: Answered) -> Graph:
    steps = steps_of(result)
    if len(steps) > MAX_STEPS:
        raise InputError(f"the proof has {len(steps):,} steps; a picture's limit is {MAX_STEPS}")
    keys = keys_by_text(result)
    concluded: dict[str, Node] = {}
    supposing: dict[Node, set[int]] = {}  # the open suppositions that a conclusion rests on

    def written(role: Role, text: str) -> Node:
        key = keys.get(text, LINK if keys else role)
        label = key if key.startswith(role) else f"{role} · {key}"
        return Node(role, printable(label), printable(text))

    def fact(text: str) -> Node:
        return concluded.get(text) or written("given", text)

    for number, step in enumerate(steps, 1):
        sources = [*map(fact, step.facts), *([written("rule", step.rule)] if step.rule else [])]
        sources += (Node("supposed", "assumed", printable(text)) for text in step.assumed)
        label = f"step {number}" if step.rule else f"step {number} · {_MOVES[step.kind]}"
        height = 1 + max((source.height for source in sources), default=-1)
        under = {each for source in sources for each in supposing.get(source, ())}
        if step.kind == "discharge":
            under -= supposing.get(sources[0], set())
        if under and step.rule:
            label += f" · if step {', '.join(map(str, sorted(under)))}"
        under |= {number} if step.kind == "suppose" else set()
        node = concluded[step.conclusion] = Node(
            "supposed" if under else "conclusion",
            label,
            printable(step.conclusion),
            tuple(sources),
            height,
        )
        supposing[node] = under
    roots = tuple(map(fact, [*result.proved, *result.opposite_proved]))
    why = (
        "neither proved nor refuted"
        if result.answer == "Unknown"
        else "what nothing shows is false"
    )
    unproved = Node("unknown", why, printable(result.statement))
    return Graph(printable(f"{result.statement} — {result.answer}"), roots or (unproved,))
