"""A search's trace: what each module was shown, and what it said."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from rich.text import Text

from fairr_jax.answers.result import Attempt, Judged, Result, RulesScored
from fairr_jax.cli.terminal import inert, output, show_readings
from fairr_jax.logic.proof import Step


def trace_as_json(result: Result) -> list[dict[str, Any]]:
    events: list[dict[str, Any]] = [
        {
            "module": "reader" if reading.formula else "composer",
            "sentence": reading.text,
            "read_as": list(reading.meaning),
        }
        for reading in result.readings
    ]
    for event in result.trace:
        if isinstance(event, RulesScored):
            scores = dict(event.scores)
            events.append({"module": "rule_selector", "stop": event.stop, "scores": scores})
        elif isinstance(event, Attempt):
            rule = event.rule
            events.append({"module": "fact_selector", "rule": rule, "scores": dict(event.scores)})
            events += [
                {"module": "composer", "rule": rule, "facts": list(facts), "conclusion": written}
                for facts, written in event.composed
            ]
        elif isinstance(event, Judged):
            events.append({"module": "entailment_selector", **asdict(event)})
        elif isinstance(event, Step):
            step = {"rule": event.rule, "facts": list(event.facts), "conclusion": event.conclusion}
            events.append({"module": "engine", **step})
    return events


def show_trace(result: Result) -> None:
    console = output()
    console.print(Text("How the theory was read", "bold"))
    show_readings(result.readings)
    for event in result.trace:
        console.print()
        if isinstance(event, RulesScored):
            console.print(*_ranking(event), sep="\n")
        elif isinstance(event, Attempt):
            console.print(*_attempt(event), sep="\n")
        elif isinstance(event, Judged):
            verdict = f"{event.finding} ({event.score:.2f}): {event.condition}"
            console.print(Text.assemble(("Entailment selector: ", "bold"), inert(verdict)))
            console.print(*(inert(f"  {each}", "dim") for each in event.sentences), sep="\n")
        elif isinstance(event, Step):
            console.print(Text.assemble(("Engine, by: ", "bold"), inert(event.rule or "", "cyan")))
            console.print(inert(f"  {' '.join(event.facts)} -> {event.conclusion}"))
    console.print()


def _scored(scores: Iterable[tuple[str, float]], threshold: float) -> Iterator[Text]:
    for text, score in sorted(scores, key=lambda pair: -pair[1]):
        chosen = score > threshold
        yield inert(f"  {'*' if chosen else ' '} {score:+6.1f}  {text}", "" if chosen else "dim")


def _ranking(event: RulesScored) -> Iterator[Text]:
    yield Text("Rule selector", "bold")
    yield from _scored([*event.scores, ("(stop)", event.stop)], event.stop)


def _attempt(event: Attempt) -> Iterator[Text]:
    yield Text.assemble(("Fact selector, for: ", "bold"), inert(event.rule, "cyan"))
    yield from _scored(event.scores, 0)
    for facts, written in event.composed:
        outcome = inert(written, "green") if written else Text("refused", "red")
        yield Text.assemble(("  Composer: ", "bold"), inert(" ".join(facts)), " -> ", outcome)
