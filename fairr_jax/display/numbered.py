"""A proof as numbered steps, each citing the sentences and the earlier steps that it rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairr_jax.display.answered import Answered
from fairr_jax.display.escapes import printable
from fairr_jax.display.graph import LINK, keys_by_text, move_of, proved_by, steps_of


@dataclass(frozen=True)
class Reason:
    """`source` is an earlier step, or a sentence's key. An assumption or a match has none."""

    word: str
    text: str
    source: str = ""


@dataclass(frozen=True)
class NumberedStep:
    """`depth` counts the suppositions under which it holds."""

    number: int
    text: str
    depth: int
    reasons: tuple[Reason, ...]


def numbered_steps(result: Answered) -> list[NumberedStep]:
    """A statement that the theory gives outright is a step too. All text is printable."""
    keys, numbers = keys_by_text(result), dict[str, int]()
    numbered: list[NumberedStep] = []

    def cited(word: str, text: str) -> Reason:
        source = f"step {numbers[text]}" if text in numbers else keys.get(text, LINK)
        return Reason(word, printable(text), printable(source))

    def add(text: str, depth: int, reasons: Sequence[Reason]) -> None:
        numbers[text] = len(numbered) + 1
        numbered.append(NumberedStep(numbers[text], printable(text), depth, tuple(reasons)))

    depth = 0
    for step in steps_of(result):
        depth += (step.kind == "suppose") - (step.kind == "discharge")
        reasons = [cited("from", fact) for fact in step.facts]
        if step.kind == "discharge":
            reasons[0] = cited("ends", step.facts[0])
        reasons += (Reason("as", printable(text)) for text in step.assumed)
        reasons += [cited("by", step.rule)] if step.rule else []
        reasons += [Reason("by", move_of(step))] if step.kind == "entailment" else []
        reasons += (cited("over", text) for text in step.overrides)
        add(step.conclusion, depth, reasons)
    for text in proved_by(result):
        if text not in numbers:
            add(text, 0, [cited("given", text)])
    return numbered


def as_lines(steps: Sequence[NumberedStep]) -> Iterator[str]:
    for step in steps:
        bars = "| " * step.depth
        yield f"{step.number:>3}. {bars}{step.text}"
        for reason in step.reasons:
            source = f" ({reason.source})" if reason.source else ""
            yield f"     {bars}  {reason.word} {reason.text}{source}"
