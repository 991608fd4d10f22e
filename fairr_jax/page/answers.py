"""What the page shows about one theory: its readings, answers, contradictions and holes."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any

from fairr_jax.answers.reading import Reading
from fairr_jax.data.files.question_file import Expectation, names_of
from fairr_jax.display.escapes import printable
from fairr_jax.display.values import value_text
from fairr_jax.documents.source import tidy
from fairr_jax.io.json_files import begins_as_object, parse_json
from fairr_jax.logic.theory import quote
from fairr_jax.page.editor_text import in_units, lines_of, places_in_case, sentences_of
from fairr_jax.page.kept import Keeping
from fairr_jax.page.progress import Progress
from fairr_jax.page.proofs import Json, Proofs
from fairr_jax.page.table import Upload, decided_table
from fairr_jax.reasoning.reasoner import Reasoner

MAX_CONTRADICTIONS = 20


class TheoryView:
    def __init__(
        self, reasoner: Reasoner, text: str, options: Mapping[str, Any], keeping: Keeping
    ) -> None:
        self._reasoner, self._text, self._options = reasoner, text, options
        self._notes: list[str] = []
        self._sentences, self._kept_in = (
            sentences_of(text, keeping, self._notes.append),
            keeping.name,
        )

    @cached_property
    def _readings(self) -> list[Reading]:
        return self._reasoner.read(self._sentences)

    @cached_property
    def _lines(self) -> list[int]:
        return list(lines_of(self._text, (each.span for each in self._readings)))

    @cached_property
    def _proofs(self) -> Proofs:
        return Proofs(self._readings, self._lines, self._sentences.rulings)

    def read(self) -> Json:
        sentences, places = [], in_units(self._text, (each.span for each in self._readings))
        for reading, line, place in zip(self._readings, self._lines, places, strict=True):
            warning = reading.warning and reading.warning.removeprefix(f"{quote(reading.text)} ")
            after = self._text[reading.span[1] :].lstrip()
            sentences.append(
                {
                    **place,
                    "line": line,
                    "kind": reading.kind,
                    "meaning": printable(" ".join(reading.meaning)),
                    "formula": reading.formula,
                    "corrected": after[:7].lower() == "[means:",
                    "warning": warning and printable(warning[0].upper() + warning[1:]),
                }
            )
        return {
            "sentences": sentences,
            "notes": list(map(printable, self._notes)),
            "rulings": [each._asdict() for each in self._sentences.rulings],
            "kept_in": self._kept_in,
        }

    def answer(self, statement: str) -> Json:
        result = self._reasoner.prove(self._sentences, tidy(statement), **self._options)
        return self._proofs.answer(result) | {"question": tidy(statement)}

    def decision(self, question: str, case: str) -> Json:
        """A case in JSON is its fields."""
        told = parse_json(case, "the case") if begins_as_object(case) else case
        result = self._reasoner.decide(self._sentences, tidy(question), told)
        said = places_in_case(case, self._proofs.from_case(result)) if told is case else []
        return self._proofs.answer(result) | {
            "question": tidy(question),
            "case": told,
            "said": said,
        }

    def table(
        self, question: str, facts: str, table: Upload, columns: Mapping[str, str], seen: Progress
    ) -> Json:
        decide = partial(self._reasoner.decide_table, self._sentences, tidy(question))
        decide = partial(decide, columns=columns, facts=facts)
        return decided_table(table, decide, self._proofs, seen)

    def test(self, expectations: Sequence[Expectation]) -> Json:
        plain = [each.question for each in expectations if each.case is None]
        problems = [(self._sentences, plain)] if plain else []
        cases = [
            (self._sentences, [e.question], e.case) for e in expectations if e.case is not None
        ]
        proved = chain(*self._reasoner.prove_many(problems, **self._options))
        decided, answers = chain(*self._reasoner.decide_many(cases)), []
        for expectation in expectations:
            result = next(proved if expectation.case is None else decided)
            answers.append(
                {
                    "answer": result.answer,
                    "names": names_of(result),
                    "value": result.value,
                    "value_text": result.value and value_text(result.value),
                    "understood": result.is_understood,
                    "changed": not expectation.is_met_by(result),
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
                {"statement": each.statement, "sentences": self._proofs.used(each)}
                for each in inferred.contradictions[:MAX_CONTRADICTIONS]
            ],
            "cut_short": any(doubt.cause == "limit" for doubt in inferred.doubts),
        }

    def holes(self) -> Json:
        """Other than the unread sentences that `read` has warned of."""
        warned = {reading.warning for reading in self._readings}
        return {
            "holes": [
                {
                    "kind": hole.kind,
                    "message": printable(hole.message),
                    "example": printable(" ".join(hole.example)),
                    "sentences": [self._proofs.place_of(key) for key in hole.sentences],
                }
                for hole in self._reasoner.check(self._sentences)
                if hole.message not in warned
            ]
        }

    def why(self, statement: str) -> Json:
        asked, logic = (self._sentences, tidy(statement)), self._options["logic"]
        search, budget = self._options.get("search"), self._options.get("budget")
        engine = self._options.get("engine")
        missing = self._reasoner.why(
            *asked, search=search, budget=budget, logic=logic, engine=engine
        )
        nearest = self._reasoner.nearest_rule(*asked, logic=logic)
        place = {"sentence": self._proofs.place_of(nearest.key) if nearest else None}
        return {
            "missing": [{"fact": each.fact, "answer": each.result.answer} for each in missing],
            "nearest": nearest and nearest.to_dict() | place,
        }
