"""One result as the page shows it. A sentence is cited by its place among the readings."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Result
from fairr_jax.data.files.question_file import names_of
from fairr_jax.display.caveats import contradicted_in
from fairr_jax.display.column import lay_out_column
from fairr_jax.display.escapes import printable
from fairr_jax.display.graph import proof_graph
from fairr_jax.display.layout import lay_out
from fairr_jax.display.numbered import NumberedStep, as_lines, numbered_steps
from fairr_jax.display.svg import as_svg
from fairr_jax.display.values import value_text
from fairr_jax.documents.kept_file import Ruling
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote

_COLUMN_WIDTHS = 520, 400, 290
Json = dict[str, Any]


class Proofs:
    """The user sees lines, and never keys."""

    def __init__(
        self, readings: Sequence[Reading], lines: Sequence[int], rulings: Sequence[Ruling]
    ) -> None:
        self._readings, self._lines = readings, lines
        self._by_key = {reading.key: place for place, reading in enumerate(readings)}
        self._by_text = {printable(r.text): n for n, r in reversed([*enumerate(readings)])}
        self._ruled = {(each.sentences, each.condition): each.finding for each in rulings}

    def place_of(self, key: str | None) -> int | None:
        return self._by_key.get(key or "")

    def used(self, result: Result) -> list[int]:
        texts = _texts_of(result)
        return [place for place, reading in enumerate(self._readings) if reading.text in texts]

    def from_case(self, result: Result) -> list[str]:
        return [each.text for each in result.readings if each.key not in self._by_key]

    def answer(self, result: Result) -> Json:
        whole = _with_clash(result)
        elsewhere = {r.warning for r in self._readings} | {d.message for d in whole.doubts}
        overridden = dict.fromkeys(text for step in result.steps for text in step.overrides)
        sound_first = sorted(result.matches, key=lambda match: match.answer != result.answer)
        matches = (_with_clash(replace(m, doubts=(*m.doubts, *result.doubts))) for m in sound_first)
        return self._proof(whole) | {
            "answer": result.answer,
            "value": result.value,
            "value_text": result.value and value_text(result.value),
            "understood": result.is_understood,
            "names": names_of(result),
            "checked": result.checked,
            "engine": result.engine,
            "cut_short": any(doubt.cause == "limit" for doubt in result.doubts),
            "doubts": [
                {"message": printable(each.message), "sentence": self.place_of(each.sentence)}
                for each in whole.doubts
            ],
            "assumptions": list(map(printable, result.assumptions)),
            "overridden": [
                {"message": text, "sentence": self._by_text.get(text)}
                for text in map(printable, overridden)
            ],
            "warnings": [printable(each) for each in result.warnings if each not in elsewhere],
            "follow_ups": list(map(asdict, result.open_questions)),
            "guesses": list(self._guesses(result)),
            "matches": [{"name": m.name, "answer": m.answer} | self._proof(m) for m in matches],
        }

    def _guesses(self, result: Result) -> Iterator[Json]:
        for step in dict.fromkeys([*result.steps, *result.opposite_steps]):
            if step.kind == "entailment" and step.facts:
                guess = {"sentences": step.facts, "condition": step.conclusion, "score": step.score}
                yield guess | {"finding": self._ruled.get((tuple(step.facts), step.conclusion))}

    def _proof(self, result: Result) -> Json:
        cited = (replace(each, key=self._source(each.key)) for each in result.readings)
        result = replace(result, readings=tuple(cited))
        sides = [(title, numbered_steps(side)) for title, side in _sides(result)]
        said = value_text(result.value) if result.value else result.answer
        text = [printable(f"{result.statement} — {said}")]
        for title, steps in sides:
            text += [f"{title}:", *as_lines(steps)] if title else as_lines(steps)
        text += (f"Assumed: {printable(each)}" for each in result.assumptions)
        text += (f"Doubt: {printable(each.message)}" for each in result.doubts)
        shown = [{"title": title, "steps": list(map(self._step, steps))} for title, steps in sides]
        proof = {"sides": shown, "text": "\n".join(text) + "\n", "sentences": self.used(result)}
        return proof | _pictures(result)

    def _source(self, key: str) -> str:
        if key in self._by_key:
            return f"line {self._lines[self._by_key[key]]}"
        return "the question" if key == "question" else "the case"

    def _step(self, step: NumberedStep) -> Json:
        reasons = [
            asdict(r) | {"sentence": self._by_text.get(r.text)}
            if r.source.startswith("line ")
            else asdict(r)
            for r in step.reasons
        ]
        return asdict(step) | {"reasons": reasons}


def _texts_of(result: Result) -> dict[str, None]:
    steps = (*result.steps, *result.opposite_steps)
    used = (text for step in steps for text in (*step.facts, step.rule or "", step.conclusion))
    return dict.fromkeys([*used, *result.proved, *result.opposite_proved])


def _sides(result: Result) -> list[tuple[str, Result]]:
    if not result.opposite_proved:
        return [("", result)]
    one = replace(result, opposite_steps=(), opposite_proved=())
    other = replace(one, steps=result.opposite_steps, proved=result.opposite_proved)
    return [("The proof", one), ("The proof of its opposite", other)]


def _with_clash(result: Result) -> Result:
    doubts = [
        Doubt(f"It rests on a contradiction: {quote(text)} and its opposite both follow.")
        for text in contradicted_in(result)[:1]
    ]
    return replace(result, doubts=tuple(dict.fromkeys([*doubts, *result.doubts])))


def _pictures(result: Result) -> Json:
    """The tree, then narrower columns. The page takes the first that fits, and shrinks none."""
    try:
        graph = proof_graph(result)
    except InputError as error:
        return {"pictures": [], "no_picture": str(error)}
    tree = lay_out(graph)
    columns = (lay_out_column(graph, width) for width in _COLUMN_WIDTHS if width < tree.width)
    return {"pictures": [{"width": each.width, "svg": as_svg(each)} for each in (tree, *columns)]}
