"""One question for every row. Each distinct cell is judged once, and each outcome solved once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fairr_jax.answers.result import Doubt, Result
from fairr_jax.entailment import asking
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.errors import InputError
from fairr_jax.language.values import say_value
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.theory import MAX_SENTENCE_CHARACTERS, quote
from fairr_jax.logic.values import Bound, Span, Undecided, are_apart, is_within
from fairr_jax.reading.phrases import say_bound
from fairr_jax.reasoning.deciding.case import Case
from fairr_jax.reasoning.deciding.verdict import Clerk
from fairr_jax.reasoning.exact.evidence import Finding
from fairr_jax.reasoning.tables.columns import Column, yes_or_no
from fairr_jax.reasoning.tables.matching import Match, Matcher
from fairr_jax.reasoning.tables.sources import Cells, given_sources
from fairr_jax.runtime.tasks import Task, together

_MOST_KEPT = 2_000  # results; past that, rows seldom repeat each other
_OFFLINE = Doubt(
    "The fields were not matched, as the entailment selector could not be downloaded.",
    cause="similar",
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|us)\b")
_THIRD_PERSON = {
    r"^(?:Are they|Is s?he)\b": "Am I",
    r"^(?:Do they|Does s?he)\b": "Do I",
    r"^(?:Have they|Has s?he)\b": "Have I",
    r"^(?:Were they|Was s?he)\b": "Was I",
    r"\b(?:are they|is s?he)\b": "am I",
    r"\b(?:do they|does s?he)\b": "do I",
    r"(?i)\b(can|could|will|would|must|should|may|did) (?:they|s?he)\b": r"\1 I",
    r"\b(?:their|his)\b": "my",
}


def in_first_person(question: str) -> str:
    """ "Is their leave paid?" is asked of each row's person, whom the conditions call "I"."""
    if _FIRST_PERSON.search(question) or "[means:" in question:
        return question
    for words, own in _THIRD_PERSON.items():
        question = re.sub(words, own, question)
    return question


class ColumnMatch(NamedTuple):
    """`column` is None for a condition that none speaks of. `example` shows how a value is read."""

    condition: str
    column: str | None
    is_unsure: bool = False
    example: str = ""


class RowResult(NamedTuple):
    """`cited` are the row's cells that the proof rests on."""

    result: Result
    cited: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class _Evidence:
    """Rows that have the same ones have the same result. `fault` is why a cell is of no use."""

    finding: Finding
    fault: str | None = None


class Table:
    """`facts` hold for every row, where its cells do not say. With `quoting`, a proof quotes the
    cells and their sums; without, only the columns' names, so that rows can share it.
    """

    def __init__(
        self, clerk: Clerk, columns: Sequence[Column], facts: Case, *, quoting: bool = False
    ) -> None:
        self._clerk, self._plan, self._facts, self._quoting = clerk, clerk.plan, facts, quoting
        self._matcher, self._stated = Matcher(clerk.plan), facts.stated(clerk.plan)
        self._keys = {each: f"field{number}" for number, each in enumerate(columns, 1)}
        self._computed = {each.topic for each in clerk.plan.conditions if each.variables}
        self._matches: dict[Literal, Match] = {}
        self._for_all: dict[Literal, Finding] = {}
        self._by_cells: dict[tuple[Literal, Cells], _Evidence] = {}
        self._by_outcome: dict[tuple[Literal, Verdict], _Evidence] = {}
        self._results: dict[tuple[_Evidence, ...], tuple[Result, list[Column]]] = {}

    def match(self, wordings: Mapping[str, str]) -> Task[None]:
        given, free = given_sources(list(self._keys), wordings)
        self._matches = yield from self._matcher.matches(given, free)
        used = {match.source for match in self._matches.values()}
        for source in (each for each in given if each not in used):
            needed = " ".join(map(quote, map(self._matcher.wording, self._plan.conditions)))
            raise InputError(
                f"the sentence for {quote(source.name)} settles none of the conditions that "
                f"bear on this question, which are: {needed or 'none'}"
            )
        # A question about "the claim" shows that each row is a claim, which no column will say.
        is_told = bool(self._facts.sentences)
        asked = [c for c in self._plan.conditions if is_told or self._is_unmatched_kind(c)]
        self._for_all = yield from self._facts.findings(replace(self._plan, conditions=asked))

    def shown_matches(self) -> list[ColumnMatch]:
        shown = []
        settled = {rule.conclusions[0].topic for rule in self._stated}
        settled |= {each.topic for each, found in self._for_all.items() if found.fact}
        for condition in self._plan.conditions:
            said, match = self._matcher.wording(condition), self._matches.get(condition)
            if match:
                is_unsure = match.is_contested or match.verdict.score < self._clerk.sure
                sample = match.source.sample(match.like) if match.like is not None else None
                shown.append(
                    ColumnMatch(said, match.source.name, is_unsure, " ".join(sample or ()))
                )
            elif condition.topic not in settled and not self._matcher.is_derived(condition):
                shown.append(ColumnMatch(said, None))
        return list(dict.fromkeys(shown))

    def decide(self, rows: Sequence[int], *, trace: bool = False) -> Task[list[RowResult]]:
        keys = [
            [(c, match.source.cells(row)) for c, match in self._matches.items()] for row in rows
        ]
        new = list(dict.fromkeys(key for own in keys for key in own if key not in self._by_cells))
        found = yield from together(self._evidence(*key) for key in new)
        self._by_cells |= zip(new, found, strict=True)
        results = []
        for row, own in zip(rows, keys, strict=True):
            evidence = tuple([self._by_cells[key] for key in own])
            if evidence not in self._results:
                if len(self._results) >= _MOST_KEPT:
                    self._results.clear()
                self._results[evidence] = yield from self._solved(evidence, trace=trace)
            result, cited = self._results[evidence]
            results.append(RowResult(result, tuple(c.sentence(c.cells[row]) for c in cited)))
        return results

    def _is_unmatched_kind(self, condition: Literal) -> bool:
        return condition not in self._matches and self._plan.cast.atom(condition).subject == "it"

    def _solved(
        self, evidence: Sequence[_Evidence], *, trace: bool
    ) -> Task[tuple[Result, list[Column]]]:
        findings = dict(self._for_all)
        for condition, each in zip(self._matches, evidence, strict=True):
            if each.finding.fact or not (condition in findings and findings[condition].fact):
                findings[condition] = each.finding
        cited = yield from self._clerk.citing_less(findings, self._stated)
        result = self._clerk.decide(cited, self._stated, trace=trace)
        faults = dict.fromkeys(each.fault for each in evidence if each.fault)
        doubts = (*(Doubt(fault, cause="value") for fault in faults), *result.doubts)
        quoted = {reading.key for reading in result.readings}
        for condition, match in self._matches.items():
            if match.is_contested and self._keys[match.source.columns[0]] in quoted:
                name, said = quote(match.source.name), quote(self._matcher.wording(condition))
                message = f"{name} was taken for {said}, but another field may be meant."
                doubts += (Doubt(message, cause="similar"),)
        if self._matcher.is_offline:
            doubts += (_OFFLINE,)
        return replace(result, doubts=doubts), [c for c, key in self._keys.items() if key in quoted]

    def _evidence(self, condition: Literal, cells: Cells) -> Task[_Evidence]:
        match = self._matches[condition]
        try:
            if not all(cells):  # with a sentence, an exception is asked about, not assumed away
                verdict = Verdict("open", 1.0, (match.source.name,))
            elif match.like is None:
                verdict = yield from self._judged(condition, cells[0])
            elif self._quoting or condition.topic in self._computed:
                return _Evidence(self._with_value(condition, cells))
            else:
                verdict = self._compared(condition, match.source.bound(cells, match.like))
        except Undecided as reason:
            said = " ".join(match.source.sentences(cells))
            unknown = Finding(self._matcher.wording(condition), Verdict("open", 1.0, (said,)))
            return _Evidence(unknown, f"{quote(said)} was taken as not known: {reason}.")
        if verdict.finding != "open":
            is_sure = verdict.score >= self._clerk.sure and not self._quoting
            verdict = Verdict(verdict.finding, 1.0 if is_sure else verdict.score)
            if self._quoting or (match.like is None and not is_sure):
                return _Evidence(self._settling(condition, verdict, cells))
        if (condition, verdict) not in self._by_outcome:
            self._by_outcome[condition, verdict] = _Evidence(self._settling(condition, verdict))
        return self._by_outcome[condition, verdict]

    def _judged(self, condition: Literal, cell: str) -> Task[Verdict]:
        match = self._matches[condition]
        if len(cell) > MAX_SENTENCE_CHARACTERS:
            raise Undecided(f"it is over the limit of {MAX_SENTENCE_CHARACTERS:,} characters")
        if not match.source.is_yes_or_no:
            worded = match.source.worded(cell)
            return (yield from self._matcher.judged(match.source, worded, condition))
        if (is_yes := yes_or_no(cell)) is None:
            raise Undecided("it is neither yes nor no")
        if is_yes:
            return match.verdict
        # A no settles it only if the two say the same: "not in Cardiff" may still be in Wales.
        is_met = match.verdict.finding == "meets"
        implied = self._plan.cast.sentence(condition if is_met else condition.opposite())
        worded = match.source.worded(cell)
        back = asking.stated_outright([implied], worded, "")
        back = back or (yield from asking.judged([implied], worded))
        if back.finding != "meets":
            return asking.SILENT
        return Verdict("fails" if is_met else "meets", min(back.score, match.verdict.score))

    def _compared(self, condition: Literal, bound: Bound) -> Verdict:
        (threshold,), match = condition.bounds, self._matches[condition]
        assert isinstance(threshold, Bound)
        if is_within(bound, threshold):
            return Verdict("meets", match.verdict.score)
        if are_apart(bound, threshold):
            return Verdict("fails", match.verdict.score)
        return Verdict("open", 1.0, (match.source.name,))

    def _with_value(self, condition: Literal, cells: Cells) -> Finding:
        match = self._matches[condition]
        bound = match.source.bound(cells, match.like or "")
        if not condition.variables:
            self._compared(condition, bound)  # names a date that could be read two ways
        fact, worked = Literal(condition.predicate, (*condition.things, bound)), ""
        if isinstance(span := bound.value, Span):
            worked = f"{say_value(span.end)} - {say_value(span.start)} = {say_value(span)}."
        origin = self._origin(condition, match.verdict.score, cells, worked)
        quoted = tuple(each.text for each in origin.quotes)
        verdict = Verdict("meets", match.verdict.score, quoted, (say_bound(bound),))
        return Finding(self._plan.cast.sentence(fact), verdict, Rule((), (fact,), origin))

    def _settling(
        self, condition: Literal, verdict: Verdict, cells: Cells | None = None
    ) -> Finding:
        said = self._matcher.wording(condition)
        if verdict.finding == "open":
            return Finding(said, verdict)
        origin = self._origin(condition, verdict.score, cells)
        fact = condition if verdict.finding == "meets" else condition.opposite()
        quoted = tuple(each.text for each in origin.quotes)
        return Finding(said, replace(verdict, sentences=quoted), Rule((), (fact,), origin))

    def _origin(
        self, condition: Literal, score: float, cells: Cells | None, sums: str = ""
    ) -> Origin:
        source = self._matches[condition].source
        texts = source.sentences(cells) if cells else [each.header for each in source.columns]
        pairs = zip(source.columns, texts, strict=True)
        quotes = tuple(Origin("written", self._keys[column], text) for column, text in pairs)
        return Origin("entailment", text=sums, score=score, quotes=quotes)
