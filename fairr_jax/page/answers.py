"""What the page shows about one theory: its readings, answers and contradictions."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Result
from fairr_jax.data.files.question_file import Expectation
from fairr_jax.display.column import lay_out_column
from fairr_jax.display.escapes import printable
from fairr_jax.display.graph import proof_graph
from fairr_jax.display.layout import lay_out
from fairr_jax.display.numbered import as_lines, numbered_steps
from fairr_jax.display.svg import as_svg
from fairr_jax.documents.sentences import split_sentences, tidy
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.reasoner import Reasoner

MAX_CONTRADICTIONS = 20
_COLUMN_WIDTHS = 520, 400, 290
Json = dict[str, Any]


class TheoryView:
    """The page cites a sentence by its line, which the user can see, and never by its key."""

    def __init__(self, reasoner: Reasoner, text: str, options: Mapping[str, Any]) -> None:
        self._reasoner, self._text, self._options = reasoner, text, options
        self._notes: list[str] = []
        self._sentences = split_sentences(text, self._notes.append)

    @cached_property
    def _lines(self) -> list[int]:
        lines, line, position = list[int](), 1, 0
        for reading in self._readings:
            line += self._text.count("\n", position, reading.span[0])
            position = reading.span[0]
            lines.append(line)
        return lines

    @cached_property
    def _readings(self) -> list[Reading]:
        return self._reasoner.read(self._sentences)

    def read(self) -> Json:
        """Places are in UTF-16 units, which JavaScript counts."""
        sentences, position, units = [], 0, 0
        for reading, line in zip(self._readings, self._lines, strict=True):
            first, last = reading.span
            start = units + _units(self._text[position:first])
            position, units = last, start + _units(self._text[first:last])
            warning = reading.warning and reading.warning.removeprefix(f"{quote(reading.text)} ")
            sentences.append(
                {
                    "start": start,
                    "end": units,
                    "line": line,
                    "kind": reading.kind,
                    "meaning": printable(" ".join(reading.meaning)),
                    "formula": reading.formula,
                    "corrected": self._text[last:].lstrip().lower().startswith("[means:"),
                    "warning": warning and printable(warning[0].upper() + warning[1:]),
                }
            )
        return {"sentences": sentences, "notes": list(map(printable, self._notes))}

    def answer(self, statement: str) -> Json:
        result = self._reasoner.prove(self._sentences, tidy(statement), **self._options)
        elsewhere = {r.warning for r in self._readings} | {d.message for d in result.doubts}
        return self._proof(result) | {
            "question": tidy(statement),
            "answer": result.answer,
            "checked": result.checked,
            "cut_short": any(doubt.cause == "limit" for doubt in result.doubts),
            "doubts": list(map(self._doubt, result.doubts)),
            "assumptions": list(map(printable, result.assumptions)),
            "warnings": [printable(each) for each in result.warnings if each not in elsewhere],
            "matches": [{"name": each.name} | self._proof(each) for each in result.matches],
        }

    def test(self, expectations: Sequence[Expectation]) -> Json:
        asked = [each.question for each in expectations]
        (results,) = self._reasoner.prove_many([(self._sentences, asked)], **self._options)
        answers = []
        for expectation, result in zip(expectations, results, strict=True):
            names = [match.name or "" for match in result.matches]
            answers.append(
                {
                    "answer": result.answer,
                    "names": names,
                    "changed": not expectation.is_met_by(result.answer, names),
                    "doubts": len(result.doubts),
                }
            )
        return {"answers": answers}

    def contradictions(self) -> Json:
        options = {name: value for name, value in self._options.items() if name != "search"}
        inferred = self._reasoner.infer(self._sentences, **options)
        return {
            "count": len(inferred.contradictions),
            "contradictions": [
                {"statement": each.statement, "sentences": self._used(each)}
                for each in inferred.contradictions[:MAX_CONTRADICTIONS]
            ],
            "cut_short": any(doubt.cause == "limit" for doubt in inferred.doubts),
        }

    def why(self, statement: str) -> Json:
        asked, logic = (self._sentences, tidy(statement)), self._options["logic"]
        search, budget = self._options.get("search"), self._options.get("budget")
        engine = self._options.get("engine")
        missing = self._reasoner.why(
            *asked, search=search, budget=budget, logic=logic, engine=engine
        )
        nearest = self._reasoner.nearest_rule(*asked, logic=logic)
        return {
            "missing": [{"fact": each.fact, "answer": each.result.answer} for each in missing],
            "nearest": nearest and nearest.to_dict() | {"line": self._line_of(nearest.key)},
        }

    def _line_of(self, key: str | None) -> int | None:
        lines = zip(self._readings, self._lines, strict=True)
        return next((line for reading, line in lines if reading.key == key), None)

    def _doubt(self, doubt: Doubt) -> Json:
        return {"message": printable(doubt.message), "line": self._line_of(doubt.sentence)}

    def _used(self, result: Result) -> list[int]:
        """The places of the proof's sentences in the theory."""
        texts = {*result.proved, *result.opposite_proved}
        steps = (*result.steps, *result.opposite_steps)
        texts.update(text for step in steps for text in (*step.facts, step.rule or ""))
        return [place for place, reading in enumerate(self._readings) if reading.text in texts]

    def _proof(self, result: Result) -> Json:
        lines = zip(self._readings, self._lines, strict=True)
        result = replace(result, readings=tuple(replace(r, key=f"line {n}") for r, n in lines))
        steps = numbered_steps(result)
        text = [printable(f"{result.statement} — {result.answer}"), *as_lines(steps)]
        text += (f"Assumed: {printable(each)}" for each in result.assumptions)
        text += (f"Doubt: {printable(each.message)}" for each in result.doubts)
        proof = {"steps": list(map(asdict, steps)), "text": "\n".join(text) + "\n"}
        return proof | {"sentences": self._used(result)} | _pictures(result)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _pictures(result: Result) -> Json:
    """The tree, then narrower columns. The page takes the first that fits, and shrinks none."""
    try:
        graph = proof_graph(result)
    except InputError as error:
        return {"pictures": [], "no_picture": str(error)}
    tree = lay_out(graph)
    columns = (lay_out_column(graph, width) for width in _COLUMN_WIDTHS if width < tree.width)
    return {"pictures": [{"width": each.width, "svg": as_svg(each)} for each in (tree, *columns)]}
