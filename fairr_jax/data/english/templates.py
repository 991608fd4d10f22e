"""Logical forms as plain English and in ProofWriter's templates, and those templates read back.

Plain English is what the composer restates sentences into: one fact per sentence, and rules of the
form "If something ... and it ... then it ...".
"""

import re
from functools import lru_cache
from random import Random

from fairr_jax.data.triples import VARIABLE, Triple, TripleRule
from fairr_jax.language.function_words import MODALS
from fairr_jax.language.inflection import add_s, base_form


class PluralName(str):
    """A subject that takes a plural verb, such as "the lights"."""


def sentence(text: str, mark: str = ".") -> str:
    return text[0].upper() + text[1:] + mark


def verb_phrase(literal: Triple, *, plural: bool = False) -> str:
    _, verb, rest, positive = literal
    if verb == "is":
        verb = ("are" if plural else "is") + ("" if positive else " not")
    elif verb in MODALS:
        verb += "" if positive else "not" if verb == "can" else " not"
    elif positive:
        verb = verb if plural else add_s(verb)
    else:
        verb = f"{'do' if plural else 'does'} not {verb}"
    return f"{verb} {rest}" if rest else verb


def clause(literal: Triple) -> str:
    plural = isinstance(literal.subject, PluralName)
    return f"{literal.subject} {verb_phrase(literal, plural=plural)}"


def plain_fact(fact: Triple) -> str:
    return sentence(clause(fact))


def plain_rule(rule: TripleRule) -> str:
    return _if_then(rule, people=False, elide=False)


def plain(meaning: Triple | TripleRule) -> str:
    return plain_rule(meaning) if isinstance(meaning, TripleRule) else plain_fact(meaning)


def templated_rule(rule: TripleRule, rng: Random, *, people: bool) -> str:
    adjectives = all(
        subject == VARIABLE and verb == "is" and " " not in rest
        for subject, verb, rest, _ in rule.literals
    )
    if adjectives and all(c.positive for c in rule.conditions) and rng.random() < 0.65:
        kinds = ", ".join(condition.object for condition in rule.conditions)
        noun = "people" if people else "things"
        ending = verb_phrase(rule.conclusion, plural=True)
        return sentence(f"{rng.choice(('', 'all '))}{kinds} {noun} {ending}")
    return _if_then(rule, people=people, elide=rng.random() < 0.8)


def _if_then(rule: TripleRule, *, people: bool, elide: bool) -> str:
    clauses, introduced = [], False
    for at, literal in enumerate(rule.literals):
        follows_is = 0 < at < len(rule.conditions) and rule.conditions[at - 1][:2] == literal[:2]
        if literal.subject != VARIABLE:
            clauses.append(clause(literal))
        elif elide and follows_is and literal.verb == "is":
            clauses.append(verb_phrase(literal).removeprefix("is "))
        else:
            subject = (("something", "it"), ("someone", "they"))[people][introduced]
            clauses.append(f"{subject} {verb_phrase(literal, plural=subject == 'they')}")
            introduced = True
    return f"If {' and '.join(clauses[:-1])} then {clauses[-1]}."


_SHORT_RULE = re.compile(r"(?:all )?(\w+(?:, \w+)*) (?:people|things) are (not )?(\w+)")
_CLAUSE = re.compile(
    r"(the (?:bald )?\w+|\w+) (?:(?:is|are) (not )?(\w+)"
    r"|(do(?:es)? not )?(\w+) (the (?:bald )?\w+))"
)
_ELIDED = re.compile(r"(not )?(\w+)")


@lru_cache(1 << 16)
def read_template(text: str) -> tuple[Triple, ...] | None:
    """The literals of a ProofWriter template, a rule's conclusion last; None for other wording."""
    text = text.lower().strip().removesuffix(".")
    if short := _SHORT_RULE.fullmatch(text):
        conditions = (Triple(VARIABLE, "is", kind) for kind in short[1].split(", "))
        return (*conditions, Triple(VARIABLE, "is", short[3], not short[2]))
    is_rule = text.startswith("if ") and text.count(" then ") == 1
    literals: list[Triple] = []
    for part in re.split(" and | then ", text[3:]) if is_rule else [text]:
        if found := _CLAUSE.fullmatch(part):
            subject = VARIABLE if found[1] in ("someone", "something", "they", "it") else found[1]
            verb, rest = (base_form(found[5]), found[6]) if found[5] else ("is", found[3])
            literals.append(Triple(subject, verb, rest, not (found[2] or found[4])))
        elif literals and (found := _ELIDED.fullmatch(part)):
            literals.append(Triple(literals[-1].subject, "is", found[2], not found[1]))
        else:
            return None
    return tuple(literals)
