"""Which of a policy's conclusions answer a question that is worded otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fairr_jax.answers.reading import Reading
from fairr_jax.entailment import asking
from fairr_jax.entailment.offers import has_value_like, repeats_values
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.language.stems import stems
from fairr_jax.logic.relevance import fitted
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal, Variable
from fairr_jax.reading.phrasebook import ASKED, Phrasebook
from fairr_jax.reasoning.deciding.cast import Cast
from fairr_jax.reasoning.exact.bridges import plain_of
from fairr_jax.reasoning.exact.evidence import Finding, likes_of, root_of
from fairr_jax.runtime.tasks import Task, together

MAX_CONCLUSIONS = 80  # that are held against one question
_MOST_AS_WRITTEN = 6  # sentences


class Answering:
    """`links` lead from what answers the question, as it was written, to what it `asked`."""

    def __init__(self, question: str, asked: Literal, book: Phrasebook, cast: Cast) -> None:
        self._question, self._asked, self._book, self._cast = question, asked, book, cast
        self.links: list[Rule] = []
        self.findings: list[Finding] = []
        self.is_cut_short = False

    def by_conclusions(self, rules: Sequence[Rule]) -> Task[None]:
        """Of a requirement, what it is for is held against the question, and not its denial."""
        by_sentence: dict[str, list[Rule]] = {}
        others = [rule for rule in rules if not self._is_in_its_words(rule.conclusions[0])]
        shown = yield from together(map(self._cast.by_kind, others))
        for rule, conclusion in zip(others, (each.conclusions[0] for each in shown), strict=True):
            if self._may_answer(conclusion):
                said = conclusion.opposite() if rule.is_requirement else conclusion
                by_sentence.setdefault(self._book.sentence(said), []).append(rule)
        self.is_cut_short = len(by_sentence) > MAX_CONCLUSIONS
        judged = yield from self._judged(by_sentence, MAX_CONCLUSIONS)
        granting = [r for text, v in judged if v.finding == "meets" for r in by_sentence[text]]
        granting += (rule for rule in rules if self._concludes_it(rule))
        has_route = ASKED not in self._asked.bounds and any(rule.conditions for rule in granting)
        is_concluded = any(map(self._concludes_it, rules))
        for text, verdict in judged:
            own = [r for r in by_sentence[text] if not (has_route and _only_describes(r))]
            for rule in (yield from together(map(self._applied, own))):
                if not (is_concluded and self._is_beside_the_point(rule.conclusions[0], text)):
                    self.links += self._links(rule, verdict)

    def by_sentences(self, readings: Iterable[Reading], rules: Sequence[Rule]) -> Task[None]:
        """Where no conclusion does, a sentence whose reading is in doubt may, as it was written.

        If it was read as a rule, its conditions must still be met.
        """
        if self.links or ASKED in self._asked.bounds:
            return
        doubtful = {each.text: each for each in readings if each.warning}
        if not (judged := (yield from self._judged(doubtful, _MOST_AS_WRITTEN))):
            return
        text, verdict = max(judged, key=lambda each: each[1].score)
        own = [rule for rule in rules if rule.origin.key == doubtful[text].key]
        if own and own[0].conditions:
            alike = (rule for rule in own if rule.conclusions == own[0].conclusions)
            for rule in (yield from together(map(self._applied, alike))):
                self.links += self._links(rule, verdict)
            return
        quote = Origin("written", doubtful[text].key, text)
        answer = self._asked if verdict.finding == "meets" else self._asked.opposite()
        origin = Origin("entailment", score=verdict.score, quotes=(quote,))
        self.links = [Rule((), (answer,), origin)]

    def _applied(self, rule: Rule) -> Task[Rule]:
        about = yield from self._cast.about(rule, self._asked.terms[0])
        return (yield from self._cast.cast(about))

    def _judged(self, texts: Iterable[str], most: int) -> Task[list[tuple[str, Verdict]]]:
        """Those nearest to the question's words that settle it."""
        words = stems(self._question)
        nearest = sorted(texts, key=lambda text: -len(stems(text) & words))[:most]
        verdicts = yield from together(asking.judged([text], self._question) for text in nearest)
        judged = list(zip(nearest, verdicts, strict=True))
        self.findings += (Finding(self._question, replace(v, sentences=(t,))) for t, v in judged)
        return [(text, verdict) for text, verdict in judged if verdict.finding != "open"]

    def _is_in_its_words(self, conclusion: Literal) -> bool:
        """Then the rule is applied to what the question names, with no guess."""
        plain = plain_of(conclusion, self._book)
        return plain.predicate is self._asked.predicate and fitted(plain, self._asked) is not None

    def _may_answer(self, conclusion: Literal) -> bool:
        """The selector compares no numbers, so where they differ they meet as phrases do."""
        asked, plain = self._asked, plain_of(conclusion, self._book)
        if conclusion.predicate.is_helper or plain.topic == asked.topic:
            return False
        is_same_phrase = plain.predicate is asked.predicate and plain.things[1:] == asked.things[1:]
        is_named = self._book.names.say(asked.terms[0]) not in ("this", "these", "that", "it")
        if is_same_phrase and is_named and type(plain.terms[0]) is str:
            return False  # it is said of something else
        if ASKED in asked.bounds:
            return conclusion.positive and plain.predicate.values > 0
        said = self._book.sentence(conclusion)
        if plain.predicate is not asked.predicate and repeats_values(said, self._question):
            return True
        return not any(has_value_like(said, like) for like in likes_of(asked, self._book) if like)

    def _concludes_it(self, rule: Rule) -> bool:
        return any(c.positive and c.predicate is self._asked.predicate for c in rule.conclusions)

    def _is_beside_the_point(self, conclusion: Literal, text: str) -> bool:
        """A claim that is not reimbursed says nothing of whether my leave is paid."""
        subjects = self._cast.person, root_of(self._asked.terms[0])
        is_of_another = root_of(conclusion.terms[0]) not in subjects
        return is_of_another and not stems(text) & stems(self._question)

    def _links(self, rule: Rule, verdict: Verdict) -> Iterator[Rule]:
        conclusion, asked = rule.conclusions[0], self._asked
        is_yes = (verdict.finding == "meets") != rule.is_requirement
        if ASKED in asked.bounds:
            if not is_yes:
                return
            plain = plain_of(conclusion, self._book)
            slot = self._book.sums[conclusion.predicate].slot if plain is not conclusion else 0
            conclusion = plain.topic
            asked = asked.bound({ASKED: conclusion.bounds[slot]})
        yield Rule(
            (conclusion,),
            (asked if is_yes else asked.opposite(),),
            Origin("entailment", score=verdict.score),
            is_requirement=rule.is_requirement and not is_yes,
        )


def _only_describes(rule: Rule) -> bool:
    """What is said of the scheme itself grants nothing, where a rule says who gets it."""
    subject = root_of(rule.conclusions[0].terms[0])
    return not rule.conditions and not isinstance(subject, Variable)
