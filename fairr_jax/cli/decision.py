"""A decision as the terminal shows it: the answer, and then the reasons in the policy's words."""

from collections.abc import Iterable

from rich.padding import Padding
from rich.text import Text

from fairr_jax.answers.explanation import Application, explained
from fairr_jax.answers.result import Result
from fairr_jax.cli.terminal import inert, output
from fairr_jax.display.caveats import contradictions
from fairr_jax.display.values import value_text

_HEADLINES = {
    "True": ("Yes (True)", "green"),
    "False": ("No (False)", "red"),
    "Unknown": ("Not settled (Unknown)", "yellow"),
    "Contradiction": ("Both yes and no (Contradiction)", "magenta"),
}
Line = tuple[int, Text]  # with its depth


def show_decision(result: Result) -> None:
    headline, colour = _HEADLINES[result.answer]
    output().print(inert(value_text(result.value) if result.value else headline, f"bold {colour}"))
    said, applied, sums = explained(result)
    _section("From the case", (line for text in said for line in _said(text, said[text])))
    failed = [each for each in applied if each.conclusion is None]
    held = [each for each in applied if each.conclusion is not None]
    _section("From the policy", (line for each in held for line in _applied(each)))
    title = "What failed" if result.answer == "False" else "What does not apply"
    _section(title, (line for each in failed for line in _applied(each)))
    _section("Contradiction", _listed(contradictions(result), "red"))
    _section("Sums", _listed(sums))
    _section("Assumed", _listed(result.assumptions))
    _section("It depends on", _listed(result.follow_ups))
    _section("Doubts", _listed((doubt.message for doubt in result.doubts), "yellow"))


def _section(title: str, lines: Iterable[Line]) -> None:
    console = output(wrap=True)
    for number, (depth, text) in enumerate(lines):
        if not number:
            console.print(f"\n{title}:", style="bold")
        if console.is_terminal:
            console.print(Padding(text, (0, 0, 0, 2 * depth), expand=False))
        else:  # whole lines, for a script to search
            console.print(Text("  " * depth) + text, soft_wrap=True)


def _listed(texts: Iterable[str], style: str = "") -> list[Line]:
    return [(1, inert(text, style)) for text in texts]


def _labelled(label: str, text: str) -> Line:
    return 2, Text.assemble((f"{label} ", "dim"), inert(text))


def _said(sentence: str, taken: list[str]) -> list[Line]:
    return [(1, inert(sentence)), *(_labelled("taken as:", each) for each in taken)]


def _applied(each: Application) -> list[Line]:
    lines = [(1, inert(each.cited, "cyan")), *(_labelled("as:", text) for text in each.given)]
    if each.conclusion:
        lines.append(_labelled("so:", each.conclusion))
    return lines + [_labelled("this overrides", text) for text in each.overrides]
