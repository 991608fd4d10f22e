"""Results as the terminal shows them. Users' text is never read as markup or control codes."""

import io
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from fairr_jax.display.caveats import contradictions
from fairr_jax.display.escapes import printable
from fairr_jax.display.values import value_text
from fairr_jax.logic.proof import Step

if TYPE_CHECKING:
    from fairr_jax.answers.reading import Reading
    from fairr_jax.answers.result import Doubt, Inferred, Result
    from fairr_jax.reasoning.why import MissingFact, NearestRule

_COLOURS = {"True": "green", "False": "red", "Unknown": "yellow", "Contradiction": "magenta"}
_MOST_STEPS_IN_A_TREE = 8  # a deeper one leaves no room for its sentences
_MOST_UNSURE = 2


def inert(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def output(*, wrap: bool = False) -> Console:
    """Standard output. A letter that its encoding lacks is spelled out, as on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return Console(soft_wrap=not wrap, highlight=False)


def notify(label: str, message: str, colour: str) -> None:
    Console(stderr=True, soft_wrap=True).print(
        Text.assemble((f"{label}: ", colour), inert(message))
    )


def proof_tree(sentence: str, steps: Sequence[Step]) -> Tree:
    """A conclusion that is used twice is unfolded once."""
    unfolded, concluded = {step.conclusion: step for step in steps}, {s.conclusion for s in steps}
    root = Tree("", hide_root=True)
    waiting = [(root, sentence)]
    while waiting:
        parent, text = waiting.pop()
        if text not in unfolded:
            note = "  (shown above)" if text in concluded else "  (given)"
            parent.add(inert(text) + Text(note, "dim"))
            continue
        step, node = unfolded.pop(text), parent.add(inert(text, "bold"))
        if step.kind == "entailment":
            node.label = inert(text, "bold") + Text(f"  (matched, {step.score:.2f})", "dim")
            waiting += [(node, fact) for fact in reversed(step.facts)]
        elif step.rule is None:
            node.add(inert(step.facts[0]) + Text("  (given)", "dim"))
        else:
            node.add(inert(step.rule, "cyan") + Text("  (rule)", "dim"))
            for beaten in step.overrides:
                node.add(inert(beaten, "cyan") + Text("  (overridden)", "dim"))
            for assumption in step.assumed:
                node.add(inert(assumption, "blue") + Text("  (assumed)", "dim"))
            waiting += [(node, fact) for fact in reversed(step.facts)]
    return root


def show_result(result: "Result") -> None:
    console = output(wrap=True)
    console.print(Text(result.answer, f"bold {_COLOURS[result.answer]}"))
    if result.value:
        console.print(inert(value_text(result.value), "bold"))
    if result.follow_ups:
        console.print("It depends on:")
        for question in result.follow_ups:
            console.print(inert(f"  {question}"))
    elif result.answer == "Unknown" and result.is_understood:
        console.print("Neither the statement nor its opposite was derived.")
    for match in result.matches:
        console.print(inert(f"{match.name}:", "bold"))
        _show_proofs(match)
    if not result.matches:
        _show_proofs(result)
    for text in contradictions(result):
        console.print(inert(text, "red"))
    for assumption in result.assumptions:
        output().print(Text.assemble(("assumed: ", "blue"), inert(assumption)))
    _show_doubts(result.doubts)


def _show_doubts(doubts: Iterable["Doubt"]) -> None:
    for doubt in doubts:
        output().print(Text.assemble(("doubt: ", "yellow"), inert(doubt.message)))


def _show_proofs(result: "Result") -> None:
    for sentences, steps in (
        (result.proved, result.steps),
        (result.opposite_proved, result.opposite_steps),
    ):
        if len(steps) > _MOST_STEPS_IN_A_TREE or any(step.kind == "suppose" for step in steps):
            _show_steps(steps)
            sentences = tuple(s for s in sentences if all(s != step.conclusion for step in steps))
        for sentence in sentences:
            output(wrap=True).print(proof_tree(sentence, steps))


def _reasons(step: Step) -> list[tuple[str, Text]]:
    if step.kind == "discharge":
        return [("ends ", inert(step.facts[0]))]
    lines = []
    if step.facts and step.kind in (None, "entailment"):
        lines.append(("from ", inert(" ".join(step.facts))))
    if step.kind == "entailment":
        lines.append(("by   ", Text(f"a match of wording ({step.score:.2f})", "dim")))
    if step.assumed:
        lines.append(("as   ", inert(" ".join(step.assumed), "blue")))
    if step.rule:
        lines.append(("by   ", inert(step.rule, "cyan")))
    return lines + [("over ", inert(beaten, "cyan")) for beaten in step.overrides]


def _show_steps(steps: Sequence[Step]) -> None:
    """What holds only under a supposition stands behind a bar."""
    console, depth = output(), 0
    for number, step in enumerate(steps, 1):
        depth += (step.kind == "suppose") - (step.kind == "discharge")
        bars = ("│ " * depth, "dim")
        console.print(Text.assemble(f"{number:>3}. ", bars, inert(step.conclusion, "bold")))
        for label, text in _reasons(step):
            console.print(Text.assemble(" " * 5, bars, (f"  {label}", "dim"), text))


def show_inferred(inferred: "Inferred") -> None:
    """Each conclusion's facts are given, or listed above it, so the list is its own proof."""
    console = output()
    steps = dict.fromkeys(step for result in inferred.conclusions for step in result.steps)
    _show_steps(list(steps))
    if not steps:
        console.print("Nothing new follows.")
    for contradiction in inferred.contradictions:
        console.print()
        show_result(contradiction)
    _show_doubts(doubt for doubt in inferred.doubts if doubt.message not in inferred.warnings)


def show_missing(missing: Sequence["MissingFact"], nearest: "NearestRule | None") -> None:
    console = output()
    if nearest:
        console.print(Text.assemble("The nearest rule: ", inert(nearest.rule, "cyan")))
        for condition in nearest.unmet:
            console.print(Text.assemble(("  unmet: ", "dim"), inert(condition)))
    if not missing:
        console.print("No other single fact would settle it.")
        return
    console.print("Any one of these facts would settle it:")
    for each in missing:
        answer = each.result.answer
        count = sum(step.rule is not None for step in each.result.steps)
        console.print(
            Text.assemble(
                inert(f"  {each.fact}", "bold"),
                "  makes it ",
                (answer, _COLOURS[answer]),
                f" in {count} step{'' if count == 1 else 's'}",
            )
        )


def show_readings(readings: Iterable["Reading"]) -> None:
    console = output()
    for reading in readings:
        console.print(inert(f"{reading.key}: ", "dim") + inert(reading.text))
        if reading.meaning != (reading.text,):
            for meaning in reading.meaning or ["(left out)"]:
                console.print(inert(f"  = {meaning}", "cyan"))
        if reading.formula:
            console.print(inert(f"  [means: {reading.formula}]", "dim"))


def warnings_beside(result: "Result") -> list[str]:
    """Those that its doubts do not give. Many unsure readings are counted, or they bury it."""
    doubted = {doubt.message for doubt in result.doubts}
    others = [warning for warning in result.warnings if warning not in doubted]
    unsure = {each.warning for each in result.readings if each.meaning} & {*others}
    if len(unsure) <= _MOST_UNSURE:
        return others
    count = f"{len(unsure):,} more sentences may be misread; `fairr read` shows how each was read."
    return [*(warning for warning in others if warning not in unsure), count]
