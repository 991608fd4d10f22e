"""A search's record of what it tried, as trace events in English."""

from collections.abc import Iterable

from fairr_jax.answers.result import Attempt, Event, RulesScored
from fairr_jax.language.expansion import Expansion
from fairr_jax.logic.plain import PlainRule
from fairr_jax.reasoning.steps.derivation import Tried


def trace_events(record: Iterable[object], expansion: Expansion) -> tuple[Event, ...]:
    """Steps of bookkeeping are left out."""
    is_said, events = expansion.book.is_said, list[Event]()

    def text(rule: PlainRule | None) -> str | None:
        return rule and expansion.rule_text(rule)

    for event in record:
        if isinstance(event, RulesScored):
            events.append(event)
        elif isinstance(event, Tried) and all(
            map(is_said, (event.rule.conditions[0], *event.rule.conclusions))
        ):
            scores = tuple((expansion.sentence(fact), logit) for fact, logit in event.scores)
            composed = tuple(
                ((expansion.sentence(fact),), text(rule)) for fact, rule in event.written
            )
            events.append(Attempt(expansion.rule_text(event.rule), scores, composed))
    return tuple(events)
