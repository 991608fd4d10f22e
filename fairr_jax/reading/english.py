"""Meanings as plain English: one fact a sentence, and rules of the form "If ... then ..."."""

import re
from collections.abc import Iterator

from fairr_jax import memo
from fairr_jax.language.verbs import as_sentence, in_sentence, say
from fairr_jax.reading.formulas import (
    VARIABLES,
    Atom,
    Compound,
    Formula,
    Meaning,
    Rank,
    mark_of,
    variables_of,
)
from fairr_jax.reading.sums import in_words

_LETTER = re.compile(rf"(?<![^ (])[{''.join(VARIABLES)}]('s)?(?![^ ),])")


def atom_sentence(atom: Atom, positive: bool = True) -> str:
    return as_sentence(say(atom.subject, in_words(atom.predicate), positive))


@memo.by_sentence
def plain_sentences(meaning: Meaning) -> tuple[str, ...]:
    sentences = (
        _ranked(plain_sentence(part), claim.ranks)
        for claim in meaning
        for part in _separately(claim.formula)
    )
    return tuple(dict.fromkeys(sentences))


@memo.by_sentence
def plain_sentence(formula: Formula) -> str:
    mark = "?" if mark_of(formula) == "which" else "."
    return as_sentence(_Speaker(formula).whole(formula), mark)


def _ranked(sentence: str, ranks: tuple[Rank, ...]) -> str:
    for mark, references in ranks:
        last = "the last rule" if mark == "except" else "what stands above"
        named = {"above": last, "all": "every other rule"}
        others = " and ".join(named.get(each, f"clause {each}") for each in references)
        if mark == "except":
            condition = re.sub("^everything", "something", in_sentence(sentence))
            sentence = as_sentence(f"{others} does not apply if {condition}")
        else:
            sentence = as_sentence(f"{mark} {others}".rstrip() + f", {in_sentence(sentence)}")
    return sentence


def _separately(formula: Formula) -> Iterator[Formula]:
    """A rule for each conclusion, and for each side of an "or" that is the whole condition."""
    match formula:
        case Compound("&", (_, *_) as parts):
            yield from (each for part in parts for each in _separately(part))
        case Compound("=>", (condition, conclusion)):
            is_choice = isinstance(condition, Compound) and condition.mark == "|"
            either = condition.parts if isinstance(condition, Compound) and is_choice else ()
            for each in _separately(conclusion):
                yield from (Compound("=>", (side, each)) for side in either or (condition,))
        case _:
            yield formula


class _Speaker:
    """One variable is "something" and then "it". Several keep their letters."""

    def __init__(self, formula: Formula) -> None:
        self._is_single = len(set(variables_of(formula))) == 1
        self._first = "everything"
        self._introduced = False

    def whole(self, formula: Formula) -> str:
        if isinstance(formula, Atom):
            return self._atom(formula, True)
        match formula:
            case Compound(_, ()):
                return "what is listed holds"
            case Compound("not", (Atom() as atom,)):
                return self._denied(atom)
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
            case Compound("only", (part,)):
                self._first, self._introduced = "nothing else", False
                return self.whole(part)
            case Compound("things", (part,), least):
                return f"in at least {least} cases ({self.whole(part)})"
            case Compound("parts", parts, least):
                return f"at least {least} of these hold ({'; '.join(map(self.whole, parts))})"
            case Compound("xor", parts):
                return f"either {self._each(parts, 'or')}, but not both"
            case Compound("==" | "only if" as mark, parts):
                self._first = "something"
                return self._each(parts, "if and only if" if mark == "==" else mark)
            case Compound("unless", (rule, exception)):
                return f"{self.whole(rule)}, unless {self.whole(exception)}"
        return self._each(formula.parts, "and" if formula.mark == "&" else "or")

    def _denied(self, atom: Atom) -> str:
        self._first = "something" if self._first == "something" else "anything"
        text = self._atom(atom, False)
        if "anything" not in text:
            return text
        return f"whatever it is, {text.replace('anything', 'it', 1)}"

    def _each(self, parts: tuple[Formula, ...], joint: str) -> str:
        texts = [
            f"({self.whole(part)})" if _needs_brackets(part, joint) else self.whole(part)
            for part in parts
        ]
        return f" {joint} ".join(texts)

    def _atom(self, atom: Atom, positive: bool) -> str:
        return say(self._named(atom.subject), self._named(in_words(atom.predicate)), positive)

    def _named(self, text: str) -> str:
        def pronoun(found: re.Match[str]) -> str:
            was_introduced, self._introduced = self._introduced, True
            if was_introduced:
                return "its" if found[1] else "it"
            return self._first + (found[1] or "")

        return _LETTER.sub(pronoun, text) if self._is_single else text


def _needs_brackets(part: Formula, joint: str) -> bool:
    mark = mark_of(part)
    return mark not in ("", "not", "some", "all", "things", "parts") and (
        mark != "&" or joint not in ("and", "only if")
    )
