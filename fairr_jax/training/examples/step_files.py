"""A user's own steps, one JSON object a line, in any wording. docs/formats.md has the format."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from fairr_jax.errors import InputError, blaming
from fairr_jax.io.json_files import json_lines
from fairr_jax.io.reading import file_type
from fairr_jax.language.words import split_words
from fairr_jax.logic.theory import SentenceKind, check_sentence
from fairr_jax.paper.composer.protocol import ComposeQuery, ComposerExample, RestateQuery
from fairr_jax.paper.fact_selector.protocol import FactExample, FactQuery
from fairr_jax.paper.rule_selector.protocol import RuleExample, RuleQuery
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.settings import Settings

_BORROWED_LINES = 3


def _checked(text: str) -> str:
    check_sentence(text)
    return text


_Sentence = Annotated[str, AfterValidator(_checked)]


class _Line(Settings):
    format_version: Literal[1] = 1
    id: str | int | None = None


class _StepLine(_Line):
    rule: _Sentence
    facts: tuple[_Sentence, ...] = Field(min_length=1)
    conclusion: _Sentence | None  # null: these facts do not fit the rule
    statement: _Sentence | None = None
    other_facts: tuple[_Sentence, ...] | None = None
    other_rules: tuple[_Sentence, ...] | None = None


class _WordingLine(_Line):
    sentence: _Sentence
    meaning: tuple[_Sentence, ...]


class _FormulaLine(_Line):
    sentence: _Sentence
    formula: str


def is_step_file(path: Path) -> bool:
    if file_type(path) in (".csv", ".tsv"):
        return False
    first = next((value for _, value in json_lines(path)), None)
    return isinstance(first, dict) and not first.keys().isdisjoint(
        {"rule", "conclusion", "meaning", "formula"}
    )


class StepFile:
    """Each module's examples, with the place in the file that each came from."""

    def __init__(self, path: Path) -> None:
        self._lines = [(place, _parse(value, place)) for place, value in json_lines(path)]
        self._steps = [
            (place, line, line.conclusion)
            for place, line in self._lines
            if isinstance(line, _StepLine) and line.conclusion
        ]

    def rule_selector(self) -> Iterator[tuple[str, RuleExample]]:
        """Each step; and a stop after it, if its conclusion is the statement."""
        for place, line, conclusion, facts, rules in self._settings():
            query = RuleQuery(line.statement or conclusion, facts, rules)
            yield place, RuleExample(query, (rules.index(line.rule),))
            if query.statement == conclusion:
                yield place, RuleExample(RuleQuery(conclusion, (*facts, conclusion), rules), ())

    def fact_selector(self) -> Iterator[tuple[str, FactExample]]:
        for place, line, conclusion, facts, _ in self._settings():
            chosen = tuple(n for n, fact in enumerate(facts) if fact in line.facts)
            query = FactQuery(line.statement or conclusion, line.rule, facts)
            yield place, FactExample(query, chosen)

    def composer(self) -> Iterator[tuple[str, ComposerExample]]:
        for place, line in self._lines:
            if isinstance(line, _StepLine):
                written = (line.conclusion,) if line.conclusion else ()
                yield place, ComposerExample(ComposeQuery(line.rule, line.facts), written)
            if not isinstance(line, _WordingLine):
                continue
            # Plain text does not say whether a sentence is a fact; data files do.
            for kind in (None, *_kinds(line.meaning)):
                yield place, ComposerExample(RestateQuery(line.sentence, kind), line.meaning)

    def wordings(self) -> Iterator[tuple[str, str, str | tuple[str, ...]]]:
        """Each sentence with its meaning, in the notation or as plain sentences."""
        for place, line in self._lines:
            if not isinstance(line, _StepLine):
                yield (
                    place,
                    line.sentence,
                    line.formula if isinstance(line, _FormulaLine) else line.meaning,
                )

    @property
    def has_steps(self) -> bool:
        return any(isinstance(line, _StepLine) for _, line in self._lines)

    def _settings(self) -> Iterator[tuple[str, _StepLine, str, tuple[str, ...], tuple[str, ...]]]:
        """Each step among facts and rules to choose from; other lines lend any that it lacks."""
        for number, (place, line, conclusion) in enumerate(self._steps):
            rng = Random(number)
            drawn = rng.sample(self._steps, min(_BORROWED_LINES, len(self._steps)))
            lenders = [o for _, o, ends in drawn if o.rule != line.rule and ends != conclusion]
            other_facts, other_rules = line.other_facts, line.other_rules
            if other_facts is None:
                other_facts = tuple(f for other in lenders for f in other.facts if f != conclusion)
            if other_rules is None:
                other_rules = tuple(other.rule for other in lenders)
            facts = _shuffled((*line.facts, *other_facts), rng)
            yield place, line, conclusion, facts, _shuffled((line.rule, *other_rules), rng)


def _parse(value: Any, place: str) -> _StepLine | _WordingLine | _FormulaLine:
    if not isinstance(value, dict):
        raise InputError(f"{place}: expected a JSON object")
    if "formula" in value:
        with blaming(place):
            parse_meaning(str(value["formula"]))
        return _FormulaLine.parse(value, place)
    if "sentence" not in value and "meaning" not in value:
        return _StepLine.parse(value, place)
    line = _WordingLine.parse(value, place)
    if line.meaning and len(_kinds(line.meaning)) > 1:
        raise InputError(f"{place}: a meaning is either facts or rules, not both")
    return line


def _kinds(meaning: Sequence[str]) -> list[SentenceKind]:
    kinds: set[SentenceKind] = {
        "rule" if split_words(text)[:1] == ("if",) else "fact" for text in meaning
    }
    return sorted(kinds or ("fact", "rule"))


def _shuffled(texts: Sequence[str], rng: Random) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(texts))
    return tuple(rng.sample(distinct, len(distinct)))
