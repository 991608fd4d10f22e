"""A statement in words that no rule concludes is held, as it was written, against the nearest."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from fairr_jax.entailment import asking
from fairr_jax.entailment.offers import repeats_values
from fairr_jax.language.stems import stems
from fairr_jax.logic.derivation import MAX_FACTS, Fact
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal, Term
from fairr_jax.reading.formulas import atoms_of, marks_of, variables_of
from fairr_jax.reasoning.exact.evidence import root_of
from fairr_jax.reasoning.exact.matching import Matched, Matcher
from fairr_jax.reasoning.exact.question import Question, Support
from fairr_jax.runtime.tasks import Task

_LEAST_SHARED = 0.6  # of the statement's content words
_MOST_TRIED = 2  # conclusions
_MOST_INSTANCES = 9  # of each
_MOST_NAMES = 3


class Answered(NamedTuple):
    state: Matched
    yes: Support
    no: Support


def as_written(text: str, question: Question, matcher: Matcher) -> Task[Answered | None]:
    """The selector only says whether a conclusion answers it; the engine must still draw that."""
    if not _is_one_claim(question) or not matcher.guesses or matcher.concludes(question):
        return None
    book = question.rulebook.book
    for conclusion in _nearest(text, question, matcher):
        if (yield from asking.judged([book.sentence(conclusion)], text)).finding == "open":
            continue
        state = yield from matcher.matched(Question(book.atom(conclusion), question.rulebook))
        sides = (conclusion, conclusion.opposite())
        known = [side for side in sides if side in state.solution.known]
        if len(known) != 1 or not matcher.is_drawn(drawn := state.solution.known[known[0]]):
            continue
        verdict = yield from asking.judged([book.sentence(known[0])], text)
        if verdict.finding != "open":
            is_yes = verdict.finding == "meets"
            rule = Rule((), (), Origin("entailment", score=verdict.score))
            last = [Fact(None, rule, (drawn,), number=MAX_FACTS, text=_verdict(text, is_yes))]
            return Answered(state, last if is_yes else None, None if is_yes else last)
    return None


def _is_one_claim(question: Question) -> bool:
    """Also one about a kind of thing, as "Subsidies are paid for Ann" is."""
    formula = question.formula
    is_of_a_kind = bool(variables_of(formula))
    marks = {"", "not", "all", "=>"} if is_of_a_kind else {"", "not"}
    is_short = len(atoms_of(formula)) <= 1 + is_of_a_kind
    return is_short and marks.issuperset(marks_of(formula)) and not question.wanted_value


def _nearest(text: str, question: Question, matcher: Matcher) -> list[Literal]:
    """They have the statement's own names and values, so the selector weighs neither."""
    book, words = question.rulebook.book, stems(text)
    spelled = ((thing, stems(book.names.say(thing))) for thing in question.rulebook.things)
    named = [thing for thing, own in spelled if own and own <= words][:_MOST_NAMES]
    proper = [thing for thing in named if book.names.say(thing).istitle()]
    shares: dict[Literal, float] = {}
    for conclusion in matcher.conclusions_with(words):
        for each in _said_of(conclusion, named):
            said = book.sentence(each)
            theirs = stems(said)
            has_names = all(stems(book.names.say(thing)) <= theirs for thing in proper)
            is_named = not set(named).isdisjoint(map(root_of, each.things))
            is_near = len(words & theirs) >= _LEAST_SHARED * len(words)
            if has_names and is_named and is_near and repeats_values(said, text):
                shares[each] = len(words & theirs) / len(words | theirs)
    return sorted(shares, key=lambda each: -shares[each])[:_MOST_TRIED]


def _said_of(conclusion: Literal, named: list[Term]) -> Iterator[Literal]:
    letters = list(dict.fromkeys(conclusion.variables))
    for choice in islice(product(named, repeat=len(letters)), _MOST_INSTANCES):
        if len(set(choice)) == len(choice):
            yield conclusion.bound(dict(zip(letters, choice, strict=True))).affirmed()


def _verdict(text: str, is_yes: bool) -> str:
    if text.endswith("?"):
        return f"The answer is {'yes' if is_yes else 'no'}."
    return text if is_yes else "The statement is false."
