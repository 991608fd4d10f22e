"""Meanings as plain English: one fact a sentence, and rules of the form "If ... then ..."."""

import re
from collections.abc import Iterator

from fairr_jax import memo
from fairr_jax.language.function_words import MODALS, POSSESSIVES, PREPOSITIONS
from fairr_jax.language.inflection import has_s, word_classes
from fairr_jax.language.written_words import verb_base
from fairr_jax.logic.meaning import (
    VARIABLES,
    Atom,
    Compound,
    Formula,
    Meaning,
    joined,
    variables_of,
)

_NO_ONE = {"weather": "it", "there": "there"}


def as_sentence(text: str, mark: str = ".") -> str:
    first = text.partition(" ")[0]
    return (text[:1].upper() + text[1:] if first.islower() else text) + mark


def in_sentence(text: str) -> str:
    """A whole sentence as a part of another."""
    opens_plainly = re.match(r"(?:The|An?|If|It|There|Some\w*|Every\w*|Either|Not) ", text)
    return (text[0].lower() + text[1:] if opens_plainly else text).removesuffix(".")


@memo.by_word
def _is_plural(subject: str) -> bool:
    words = subject.split()
    head = next(
        (words[at - 1] for at, w in enumerate(words) if at and w in PREPOSITIONS), words[-1]
    )
    is_common = len(words) > 1 and (words[0].lower() in {"the", *POSSESSIVES} or "'s " in subject)
    many = has_s(head.lower()) and "NOUN" in word_classes(head.lower())
    return subject in ("we", "you", "they") or (many and (is_common or subject.islower()))


@memo.by_sentence
def say(subject: str, predicate: str, positive: bool = True) -> str:
    verb, gap, rest = predicate.partition(" ")
    plural = _is_plural(subject)
    if verb == "is":
        verb = ("am" if subject == "I" else "are" if plural else "is") + " not" * (not positive)
    elif verb in MODALS:
        verb += "" if positive else "not" if verb == "can" else " not"
    elif verb == "used" and not positive:
        verb = "did not use"
    elif not positive:
        verb = f"{'do' if plural or subject == 'I' else 'does'} not {verb_base(verb)}"
    elif plural or subject == "I":
        verb = verb_base(verb) if has_s(verb) else verb
    return f"{_NO_ONE.get(subject, subject)} {verb}{gap}{rest}"


@memo.by_sentence
def plain_sentences(meaning: Meaning) -> tuple[str, ...]:
    parts = (part for formula in meaning for part in _separately(formula))
    return tuple(dict.fromkeys(map(plain_sentence, parts)))


@memo.by_sentence
def plain_sentence(formula: Formula) -> str:
    is_question = isinstance(formula, Compound) and formula.mark == "which"
    return as_sentence(_Speaker(formula).whole(formula), "?" if is_question else ".")


def _separately(formula: Formula) -> Iterator[Formula]:
    """A rule for each conclusion, and for each side of an "or" that is the whole condition."""
    match formula:
        case Compound("&", parts):
            yield from (each for part in parts for each in _separately(part))
        case Compound("=>", (condition, conclusion)):
            either = condition.parts if condition[0] == "|" else (condition,)  # type: ignore[union-attr]
            for each in _separately(conclusion):
                yield from (Compound("=>", (side, each)) for side in either)
        case _:
            yield formula


class _Speaker:
    """One variable is "something" and then "it". Several keep their letters."""

    def __init__(self, formula: Formula) -> None:
        self._is_single = len(set(variables_of(formula))) == 1
        self._first = "everything"
        self._introduced = False

    def whole(self, formula: Formula) -> str:
        match formula:
            case Atom():
                return self._atom(formula, True)
            case Compound("not", (Atom() as atom,)):
                self._first = "something" if self._first == "something" else "anything"
                text = self._atom(atom, False)
                return (
                    text
                    if "anything" not in text
                    else f"whatever it is, {text.replace('anything', 'it', 1)}"
                )
            case Compound("not", (Compound("&", parts),)):
                return f"it is not the case both that {self._each(parts, 'and that')}"
            case Compound("not", (part,)):
                return f"it is not the case that {self.whole(part)}"
            case Compound("=>", (condition, conclusion)):
                self._first = "something"
                return f"if {self.whole(condition)} then {self.whole(conclusion)}"
            case Compound("some" | "all" | "which" as mark, (part,)):
                self._first = {"some": "something", "all": "everything", "which": "what"}[mark]
                self._introduced = False
                return self.whole(part)
            case Compound("xor", parts):
                return f"either {self._each(parts, 'or')}, but not both"
            case Compound("==", parts):
                self._first = "something"
                return self._each(parts, "if and only if")
            case Compound("unless", (rule, exception)):
                return f"{self.whole(rule)}, unless {self.whole(exception)}"
        return self._each(formula.parts, "and" if formula.mark == "&" else "or")

    def _each(self, parts: tuple[Formula, ...], joint: str) -> str:
        texts = [
            f"({self.whole(part)})" if _needs_brackets(part, joint) else self.whole(part)
            for part in parts
        ]
        return f" {joint} ".join(texts)

    def _atom(self, atom: Atom, positive: bool) -> str:
        subject, predicate = (self._named(text) for text in atom)
        return say(subject, predicate, positive)

    def _named(self, text: str) -> str:
        def pronoun(found: re.Match[str]) -> str:
            was_introduced, self._introduced = self._introduced, True
            if was_introduced:
                return "its" if found[1] else "it"
            return self._first + (found[1] or "")

        letters = rf"(?<![^ ])[{''.join(VARIABLES)}]('s)?(?![^ ])"
        return re.sub(letters, pronoun, text) if self._is_single else text


def _needs_brackets(part: Formula, joint: str) -> bool:
    if isinstance(part, Atom) or part.mark in ("not", "some", "all"):
        return False
    return part.mark != "&" or joint != "and"


def plain_rule(conditions: list[Formula], conclusions: list[Formula]) -> str:
    conclusion = joined("|", *conclusions)
    rule = Compound("=>", (joined("&", *conditions), conclusion)) if conditions else conclusion
    return plain_sentence(rule)
