"""Retrieval: which sentences go into one input, when a theory is too large for one."""

from collections.abc import Iterable, Sequence

from fairr_jax.language.content_words import content_words
from fairr_jax.paper.knowledge import Knowledge, KnownFact, KnownRule
from fairr_jax.paper.rule_selector.protocol import RuleQuery
from fairr_jax.paper.search.runs import MOST_SENTENCES, RULES_PER_WINDOW
from fairr_jax.runtime.abilities import Fits

Topic = frozenset[str]


def texts(sentences: Iterable[KnownFact | KnownRule]) -> tuple[str, ...]:
    return tuple(sentence.text for sentence in sentences)


def by_topic(rule: KnownRule, facts: Iterable[KnownFact]) -> dict[Topic, list[KnownFact]]:
    """Facts grouped by their words that the rule lacks.

    The facts of one binding add the same words to the rule's, or none, so a window of whole topics
    and the empty one never splits a binding.
    """
    own = set(content_words(rule.text))
    topics: dict[Topic, list[KnownFact]] = {}
    for fact in facts:
        topics.setdefault(frozenset(content_words(fact.text)) - own, []).append(fact)
    return topics


def each_alone(
    rule: KnownRule, facts: Sequence[KnownFact], favoured: Iterable[KnownFact]
) -> list[list[KnownFact]]:
    """A window for each topic of the favoured facts."""
    topics = by_topic(rule, facts)
    shared = topics.get(frozenset(), [])
    windows = (shared + topics[topic] for topic in by_topic(rule, favoured) if topic)
    return [sorted(window, key=lambda fact: fact.number) for window in windows]


def rule_windows(
    statement: str | None, wanted: Sequence[KnownRule], knowledge: Knowledge, fits: Fits
) -> list[RuleQuery]:
    """A few rules at a time, with the facts nearest to the statement and then the newest.

    The runs of rules are fixed, so a window that no step has touched is an input already scored.
    """
    asked, queries = set(content_words(statement or "")), []
    for number in dict.fromkeys(rule.number // RULES_PER_WINDOW for rule in wanted):
        run = texts(knowledge.rules[number * RULES_PER_WINDOW : (number + 1) * RULES_PER_WINDOW])
        related = knowledge.sharing_words(*run)
        related.sort(key=lambda f: (asked.isdisjoint(content_words(f.text)), -f.number))
        count = min(len(related), MOST_SENTENCES // 8)
        while count and not fits(RuleQuery(statement, texts(related[:count]), run)):
            count = count * 3 // 4
        facts = sorted(related[:count], key=lambda fact: fact.number)
        queries.append(RuleQuery(statement, texts(facts), run))
    return queries
