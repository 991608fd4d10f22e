"""The answer to "how much", "how many", "how long" or "when"."""

from dataclasses import replace
from typing import Any

from fairr_jax.answers.result import Doubt, Result
from fairr_jax.language.function_words import GRAMMATICAL
from fairr_jax.language.inflection import base_form, has_s
from fairr_jax.language.verbs import MODAL_VERBS
from fairr_jax.logic.derivation import Fact, ancestry
from fairr_jax.logic.solving import Solution, source
from fairr_jax.logic.terms import Literal
from fairr_jax.logic.values import Bound, Undecided, as_json
from fairr_jax.reading.phrasebook import ASKED, Phrasebook
from fairr_jax.reading.phrases import Gap
from fairr_jax.reading.sums import counted_nouns


def stated_values(wanted: Literal, solution: Solution, book: Phrasebook) -> list[Fact]:
    """A limit answers where a rule sets it; "Ann is over 18" does not say how old she is."""
    found = []
    for fact, binding in solution.derivation.matching(wanted):
        bound = binding[ASKED]
        assert isinstance(bound, Bound)
        is_exact = bound.relation.value == "="
        if not fact.rule.only_compares and (is_exact or _sets_a_limit(source(fact), wanted, book)):
            found.append(fact)
    return sorted(found, key=lambda fact: _bound(fact, wanted).relation.value != "=")


def _sets_a_limit(stated: Fact, wanted: Literal, book: Phrasebook) -> bool:
    phrases = [each.predicate for each in (wanted, stated.literal) if each]
    return stated.is_inference or any(
        each in book.sums or book.wordings.get(each, ("",))[0] in MODAL_VERBS for each in phrases
    )


def with_value(result: Result, fact: Fact, wanted: Literal, book: Phrasebook) -> Result:
    try:
        return replace(result, value=_as_json(fact, wanted, book))
    except Undecided as reason:
        doubt = Doubt(f"The value is not clear: {reason}.", cause="value")
        return replace(result.withdrawn(), doubts=(doubt,))


def _as_json(fact: Fact, wanted: Literal, book: Phrasebook) -> dict[str, Any]:
    """A bare number's unit is the word after it, or else what its subject counts or is."""
    plain = as_json(_bound(fact, wanted).value)
    if plain.get("unit", "") is None and (stated := source(fact).literal):
        words = book.wordings[stated.predicate]
        after = words[words.index(Gap.VALUE) + 1 :] if Gap.VALUE in words else ()
        subject = book.names.say(stated.terms[0])
        counted = [word for word in subject.partition("number of ")[2].split() if has_s(word)]
        nouns = _first_run(after) or counted[:1] or _counted_by_sums(fact, book)[:1]
        nouns = nouns or _first_run(subject.split()[::-1])[:1]
        plain["unit"] = base_form(nouns[-1].lower()) if nouns else None
    return plain


def _counted_by_sums(fact: Fact, book: Phrasebook) -> list[str]:
    sums = (book.sums.get(each.literal.predicate) for each in ancestry([fact]) if each.literal)
    return [noun for each in sums if each for noun in counted_nouns(each.expression)]


def _bound(fact: Fact, wanted: Literal) -> Bound:
    assert fact.literal
    bound = fact.literal.terms[wanted.terms.index(ASKED)]
    assert isinstance(bound, Bound)
    return bound


def _first_run(words: Any) -> list[str]:
    run: list[str] = []
    for word in words:
        if not isinstance(word, str) or word.lower() in GRAMMATICAL or not word.isalpha():
            break
        run.append(word)
    return run
