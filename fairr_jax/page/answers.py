"""What the page shows for one question."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from fairr_jax.display.escapes import printable
from fairr_jax.display.pictures import proof_svg
from fairr_jax.errors import InputError
from fairr_jax.language.sentences import Sentence, split_sentences, tidy
from fairr_jax.logic.theory import Theory
from fairr_jax.reasoning.result import Result
from fairr_jax.reasoning.why import missing_facts

if TYPE_CHECKING:
    from fairr_jax.reasoning.reasoner import Reasoner


def editable_text(theory: Theory | Sequence[Sentence]) -> str:
    """One sentence a line, under the headings that keep its kind."""
    if isinstance(theory, Theory):
        facts = [Sentence(text, "fact") for text in theory.facts.values()]
        theory = facts + [Sentence(text, "rule") for text in theory.rules.values()]
    blocks = []
    for kind, group in groupby(theory, key=lambda sentence: sentence.kind):
        lines = [f"- {sentence.text}" for sentence in group]
        blocks.append("\n".join([f"# {kind.title()}s" if kind else "# Theory", *lines]))
    return "\n\n".join(blocks) + "\n"


def answer(reasoner: "Reasoner", text: str, statement: str) -> dict[str, Any]:
    warnings: list[str] = []
    sentences = split_sentences(text, warnings.append)
    result = reasoner.prove(sentences, tidy(statement))
    warnings += result.warnings
    picture = None
    try:
        picture = proof_svg(result)
    except InputError as error:
        warnings.append(str(error))
    return {
        "answer": result.answer,
        "picture": picture,
        "warnings": [printable(warning) for warning in warnings],
        "segments": _segments(text, sentences, result),
    }


def why(reasoner: "Reasoner", text: str, statement: str) -> dict[str, Any]:
    (missing,) = missing_facts(reasoner, text, [tidy(statement)])
    return {"missing": [each.to_dict() for each in missing]}


def _segments(text: str, sentences: Sequence[Sentence], result: Result) -> list[tuple[str, str]]:
    """The text in pieces, each with its role. Offsets would not do: JavaScript counts UTF-16."""
    used = {*result.proved, *result.opposite_proved}
    for step in (*result.steps, *result.opposite_steps):
        used |= {*step.facts, step.rule or ""}
    segments, position = [], 0
    for sentence, reading in zip(sentences, result.readings, strict=True):
        start, end = sentence.span
        role = "doubted" if reading.warning else ""
        if reading.text in used:
            role = "given" if reading.kind == "fact" else "rule"
        segments += [(text[position:start], ""), (text[start:end], role)]
        position = end
    return [*segments, (text[position:], "")]
