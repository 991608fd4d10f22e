"""Each of a plan's conditions is matched to a column once, by a probe or two of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from fairr_jax.entailment import asking
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.language.stems import stems
from fairr_jax.language.values import find_values
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.values import Date
from fairr_jax.logic.values.kinds import readings_of
from fairr_jax.reasoning.deciding.plan import Plan
from fairr_jax.reasoning.exact.evidence import likes_of, with_gaps
from fairr_jax.reasoning.tables.columns import Column, yes_or_no
from fairr_jax.reasoning.tables.sources import Source
from fairr_jax.runtime.tasks import Task, together

_FEW = 12  # distinct cells; a column with more is probed with one
_MOST_SPANS = 15  # pairs of date columns
_CLOSE = 0.05
_FOR_A_SHARED_WORD = 0.1
_FOR_MEETING = 0.1  # the selector is too quick to say "fails" of what is beside the point


@dataclass(frozen=True)
class Match:
    """With `like`, the cells hold the condition's value, and no selector sees them."""

    source: Source
    verdict: Verdict
    like: str | None = None
    is_contested: bool = False  # another column seemed as good


class Matcher:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._book = plan, plan.rulebook.book
        self._verdicts: dict[tuple[str, Literal], Verdict] = {}
        self.is_offline = False

    def wording(self, condition: Literal) -> str:
        if condition.variables:
            return with_gaps(condition, self._book)
        return self._plan.cast.sentence(condition)

    def is_derived(self, condition: Literal) -> bool:
        """Whether the policy itself says when it holds."""
        rules = self._plan.completion.about.get(condition.topic, ())
        return any(r.origin.kind == "written" and r.conclusions[0].positive for r in rules)

    def judged(self, source: Source, sentence: str, condition: Literal) -> Task[Verdict]:
        if (sentence, condition) not in self._verdicts:
            said, opposite = map(self._plan.cast.sentence, (condition, condition.opposite()))
            verdict = asking.stated_outright([sentence], said, opposite)
            is_named = _names(source, said)
            verdict = verdict or (yield from asking.judged([sentence], said, is_named=is_named))
            self._verdicts[sentence, condition] = verdict
            self.is_offline |= verdict == asking.UNJUDGED
        return self._verdicts[sentence, condition]

    def matches(
        self, given: Sequence[Source], free: Sequence[Column]
    ) -> Task[dict[Literal, Match]]:
        conditions = self._plan.conditions
        # Thresholds on one value, such as the rows of a table of rates, share their search.
        alike = {each.topic: each for each in conditions if self._has_value(each)}
        found = yield from together(self._by_value(each, given, free) for each in alike.values())
        by_value = dict(zip(alike, found, strict=True))
        matches = {c: match for c in conditions if (match := by_value.get(c.topic))}
        others = [each for each in conditions if each not in matches and not each.variables]
        by_text = yield from together(self._by_text(each, given, free) for each in others)
        matches |= {each: match for each, match in zip(others, by_text, strict=True) if match}
        return {each: matches[each] for each in conditions if each in matches}

    def _has_value(self, condition: Literal) -> bool:
        return condition.predicate.values == 1 and condition.predicate not in self._book.sums

    def _like(self, condition: Literal) -> str:
        same = (each for each in self._plan.conditions if each.topic == condition.topic)
        return next((like for each in same for like in likes_of(each, self._book) if like), "")

    def _by_value(
        self, condition: Literal, given: Sequence[Source], free: Sequence[Column]
    ) -> Task[Match | None]:
        asked, like = with_gaps(condition, self._book), self._like(condition)
        single = [Source((column,)) for column in free]
        spans = sorted(_spans(free), key=lambda each: -_shared(each.name, asked))[:_MOST_SPANS]
        for sources in ([s for s in given if not s.is_yes_or_no], single, spans if like else []):
            named = (s for s in sources if s.wording or self._may_speak_of(s.name, condition))
            samples = {source: sample for source in named if (sample := source.sample(like))}
            verdicts = yield from together(
                asking.values_found(sample, asked, [like], is_named=_names(source, asked))
                for source, sample in samples.items()
            )
            self.is_offline |= asking.UNJUDGED in verdicts
            found = [
                Match(source, verdict, like)
                for source, verdict in zip(samples, verdicts, strict=True)
                if verdict.finding == "meets" and verdict.values
            ]
            if found:
                return _best(found, asked)
        return None

    def _by_text(
        self, condition: Literal, given: Sequence[Source], free: Sequence[Column]
    ) -> Task[Match | None]:
        said = self.wording(condition)
        for sources in (given, [Source((column,)) for column in free]):
            probes = [
                (source, sentence)
                for source in sources
                for sentence in map(source.worded, _probes(source, said))
                if source.wording or self._may_speak_of(sentence, condition)
                if not (condition.predicate.values and _has_other_values(sentence, said))
            ]
            verdicts = yield from together(self.judged(*probe, condition) for probe in probes)
            found = [
                Match(source, verdict)
                for (source, _), verdict in zip(probes, verdicts, strict=True)
                if verdict.finding != "open"
            ]
            if found:
                return _best(found, said)
        return None

    def _may_speak_of(self, text: str, condition: Literal) -> bool:
        """A column would get round the policy's own test for this, so it has to name it."""
        words = stems(self.wording(condition))
        return not self.is_derived(condition) or 2 * len(words & stems(text)) > len(words)


def _shared(one: str, other: str) -> int:
    return len(stems(one.replace("_", " ")) & stems(other))


def _names(source: Source, condition: str) -> bool:
    """Whether the condition has most of the header's words."""
    return 2 * _shared(source.name, condition) > len(stems(source.name.replace("_", " ")))


def _best(matches: Sequence[Match], condition: str) -> Match:
    def merit(match: Match) -> float:
        shared = _FOR_A_SHARED_WORD * _shared(match.source.name, condition)
        return (
            match.verdict.score + shared + (_FOR_MEETING if match.verdict.finding == "meets" else 0)
        )

    best = max(matches, key=merit)
    rivals = [m for m in matches if m.source != best.source and merit(m) > merit(best) - _CLOSE]
    return replace(best, is_contested=bool(rivals))


def _has_other_values(sentence: str, condition: str) -> bool:
    """The selector compares no numbers: "Over 18: Y" is put to no threshold but its own."""
    own, theirs = (
        {getattr(found.value, "number", found.value) for found in find_values(text)}
        for text in (sentence, condition)
    )
    return not own <= theirs


def _probes(source: Source, condition: str) -> list[str]:
    """The cell that is nearest to the condition's words, and the commonest."""
    column = source.columns[0]
    common = [cell for cell, _ in column.counts.most_common(200)]
    is_varied = len(common) > _FEW
    if source.is_yes_or_no or (not common and not source.wording):
        return ["yes"]
    if len(source.columns) > 1 or not common:
        return []
    is_named = source.wording or _shared(column.header, condition)
    if column.has_dates or (column.sample and is_varied and not is_named):
        return []
    if all(yes_or_no(cell) is not None for cell in common):
        return [max(common, key=lambda cell: bool(yes_or_no(cell)))]
    nearest = max(common, key=lambda cell: _shared(cell, condition))
    return [nearest] if is_varied else list(dict.fromkeys([nearest, *common]))[:2]


def _spans(columns: Sequence[Column]) -> Iterator[Source]:
    """Each pair of date columns, in the order that most rows have them in."""
    for first, second in combinations([each for each in columns if each.has_dates], 2):
        pairs = [cells for cells in zip(first.cells, second.cells, strict=True) if all(cells)]
        days = [(_day(first, a), _day(second, b)) for a, b in pairs[:200]]
        is_in_order = sum(a < b for a, b in days) >= sum(a > b for a, b in days)
        yield Source((first, second) if is_in_order else (second, first))


def _day(column: Column, cell: str) -> tuple[int, ...]:
    bound = column.bound(cell)
    when = readings_of(bound.value)[0] if bound else None
    return (when.year or 0, when.month or 0, when.day or 0) if isinstance(when, Date) else ()
