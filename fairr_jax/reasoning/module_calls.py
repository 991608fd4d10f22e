"""Calls to the modules, with their answers checked, since any of them may be a user's."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import Any, get_args

from fairr_jax.entailment.asking import UNJUDGED, in_windows
from fairr_jax.entailment.offers import find_values
from fairr_jax.entailment.protocol import EntailmentQuery, Finding, ValueQuery, Verdict
from fairr_jax.errors import InputError, Unreachable
from fairr_jax.models.downloads import report_failure
from fairr_jax.paper.composer.protocol import ComposeQuery, RestateQuery
from fairr_jax.paper.fact_selector.protocol import FactQuery
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.reading.reader.protocol import Read, ReadQuery
from fairr_jax.runtime.abilities import fits_of
from fairr_jax.runtime.network import Awaited
from fairr_jax.runtime.tasks import Answerers

Answerer = Callable[[Sequence[Any]], Sequence[Any]]


class _Unusable(Exception):
    pass


def checking(name: str, method: Answerer, clean: Callable[[Any, Any], Any]) -> Answerer:
    """`clean(query, answer)` gives the answer as the driver wants it. It runs when read."""

    def call(queries: Sequence[Any]) -> Sequence[Any]:
        answers = method(queries)
        if isinstance(answers, str) or not hasattr(answers, "__len__"):
            raise InputError(f"the {name} gave {type(answers).__name__}, not a list of answers")
        if len(answers) != len(queries):
            raise InputError(f"the {name} gave {len(answers)} answers to {len(queries)} queries")

        def finish() -> list[Any]:
            try:
                return list(map(clean, queries, answers))
            except _Unusable as error:
                raise InputError(f"the {name} gave {error}") from None

        return Awaited(len(queries), finish)

    return call


def answerers(reasoner: Any) -> Answerers:
    """Who answers each type of query."""

    def asking(name: str, method: str, clean: Callable[[Any, Any], Any]) -> Answerer:
        module, said = getattr(reasoner, name), name.replace("_", " ")
        if not hasattr(module, method):
            return partial(_lacking, said, method)
        return checking(said, getattr(module, method), clean)

    least = getattr(reasoner.entailment_selector, "least_match", 0)
    whole = asking("entailment_selector", "judge", partial(_open_below, least))
    judge = partial(
        _unless_offline, partial(in_windows, whole, fits_of(reasoner.entailment_selector))
    )
    finds_values = hasattr(reasoner.entailment_selector, "find_values")
    own_values = asking("entailment_selector", "find_values", verdict)
    return {
        ReadQuery: asking("reader", "read", meaning),
        RuleQuery: asking("rule_selector", "score_rules", rule_scores),
        FactQuery: asking("fact_selector", "score_facts", fact_scores),
        ComposeQuery: asking("composer", "compose", conclusion),
        RestateQuery: asking("composer", "restate", restatement),
        EntailmentQuery: judge,
        ValueQuery: own_values if finds_values else partial(find_values, judge),
    }


def _lacking(module: str, method: str, queries: Sequence[Any]) -> Sequence[Any]:
    raise InputError(f"the {module} has no method {method}")


def _open_below(least: float, query: EntailmentQuery, answer: Any) -> Verdict:
    found = verdict(query, answer)
    is_weak = found.finding != "open" and found.score < least and not query.is_named
    return Verdict("open", 1 - found.score) if is_weak else found


def _unless_offline(judge: Answerer, queries: Sequence[Any]) -> Sequence[Verdict]:
    try:
        return judge(queries) if queries else []
    except Unreachable as error:
        report_failure(error)
        return [UNJUDGED] * len(queries)


def _logits(values: Any, count: int, of: str) -> list[float]:
    try:
        if isinstance(values, str | dict) or any(isinstance(each, str) for each in values):
            raise TypeError
        numbers = list(map(float, values))
    except (TypeError, ValueError):
        raise _Unusable(f"{values!r:.60}, not a number for each {of}") from None
    if len(numbers) != count:
        raise _Unusable(f"{len(numbers)} scores for {count} {of}s")
    if any(map(math.isnan, numbers)):
        raise _Unusable("a score that is not a number (NaN)")
    return numbers


def rule_scores(query: Any, answer: Any) -> Any:
    if not (hasattr(answer, "stop") and hasattr(answer, "rules")):
        raise _Unusable(f"{type(answer).__name__}, not RuleScores")
    _logits([answer.stop], 1, "stop")
    _logits(answer.rules, len(query.rules), "rule")
    return answer


def fact_scores(query: Any, answer: Any) -> list[float]:
    return _logits(answer, len(query.facts), "fact")


def conclusion(query: Any, answer: Any) -> str | None:
    if not isinstance(answer, str | None):
        raise _Unusable(f"{type(answer).__name__}, not a sentence or None")
    return answer


def restatement(query: Any, answer: Any) -> Any:
    if not hasattr(answer, "sentences"):
        raise _Unusable(f"{type(answer).__name__}, not a Restatement")
    return answer


def meaning(query: Any, answer: Any) -> Read:
    """Text alone is a meaning of which the reader is sure."""
    read = Read(answer) if isinstance(answer, str) else answer
    if not (isinstance(read, Read) and isinstance(read.formula, str)):
        raise _Unusable(f"{type(answer).__name__}, not a Read or its formula")
    if not (isinstance(read.confidence, Real) and 0 <= read.confidence <= 1):
        raise _Unusable(f"a confidence of {read.confidence!r:.20}, not one from 0 to 1")
    return read


def verdict(query: Any, answer: Any) -> Verdict:
    """A finding alone is a verdict of which the selector is sure."""
    found = Verdict(answer) if isinstance(answer, str) else answer  # type: ignore[arg-type]
    if not isinstance(found, Verdict) or found.finding not in get_args(Finding):
        raise _Unusable(f"{answer!r:.60}, not a Verdict that meets, fails or is open")
    if not (isinstance(found.score, Real) and 0 <= found.score <= 1):
        raise _Unusable(f"a score of {found.score!r:.20}, not one from 0 to 1")
    return found
