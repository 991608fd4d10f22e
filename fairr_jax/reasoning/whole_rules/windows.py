"""Retrieval: which sentences go into one input, when a theory is too large for one."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from fairr_jax.language.content_words import content_words
from fairr_jax.modules.abilities import Fits
from fairr_jax.modules.rule_selector.protocol import RuleQuery
from fairr_jax.reasoning.whole_rules.knowledge import Fact, Knowledge, PlainRule

T = TypeVar("T")
Topic = frozenset[str]

MOST_SENTENCES = 256  # no input holds more, so a longer list need not be encoded to find out
_RULES_PER_WINDOW = 8


def texts(sentences: Iterable[Fact | PlainRule]) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in sentences)


def by_topic(rule: PlainRule, facts: Iterable[Fact]) -> dict[Topic, list[Fact]]:
    """Facts grouped by their words that the rule lacks.

    The facts of one binding add the same words to the rule's, or none, so a window of whole topics
    and the empty one never splits a binding.
    """
    own = set(content_words(rule.text))
    topics: dict[Topic, list[Fact]] = {}
    for fact in facts:
        topics.setdefault(frozenset(content_words(fact.text)) - own, []).append(fact)
    return topics


def runs_that_fit(items: Sequence[T], fits: Callable[[Sequence[T]], bool]) -> list[Sequence[T]]:
    """The items in order, in runs that each fit or are a single item."""
    runs, start, size = [], 0, 16
    while start < len(items):
        while size > 1 and not fits(items[start : start + size]):
            size = size * 3 // 4
        runs.append(items[start : start + size])
        start, size = start + size, size + 1
    return runs


def rule_windows(
    statement: str | None, wanted: Sequence[PlainRule], knowledge: Knowledge, fits: Fits
) -> list[RuleQuery]:
    """A few rules at a time, with the facts nearest to the statement and then the newest.

    The runs of rules are fixed, so a window that no step has touched is an input already scored.
    """
    asked, queries = set(content_words(statement or "")), []
    for number in dict.fromkeys(rule.number // _RULES_PER_WINDOW for rule in wanted):
        run = texts(knowledge.rules[number * _RULES_PER_WINDOW : (number + 1) * _RULES_PER_WINDOW])
        related = knowledge.sharing_words(*run)
        related.sort(key=lambda f: (asked.isdisjoint(content_words(f.text)), -f.number))
        count = min(len(related), MOST_SENTENCES // 8)
        while count and not fits(RuleQuery(statement, texts(related[:count]), run)):
            count = count * 3 // 4
        facts = sorted(related[:count], key=lambda fact: fact.number)
        queries.append(RuleQuery(statement, texts(facts), run))
    return queries
