"""Whether a meaning says what its sentence says, judged by their words. It infers nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fairr_jax import memo
from fairr_jax.documents.boundaries import LIST_MARK
from fairr_jax.language import function_words as table
from fairr_jax.language.inflection import has_s, word_classes
from fairr_jax.language.written_words import digits, forms_of, is_word, split_phrase, written_words
from fairr_jax.logic.meaning import (
    Atom,
    Compound,
    Formula,
    Meaning,
    atoms_of,
    marks_of,
    subformulas,
    variables_of,
)

# ParaRules labels a sentence by which of these it names, whatever else it says.
PARARULES_ATTRIBUTES = frozenset("red blue green kind nice big cold young round rough".split())

# Words that the notation says in its own way, and words that only keep the talk going.
_ABSORBED = frozenset(
    """allowed able unable permitted entitled forbidden prohibited banned barred required obliged
    need needs ought requires require necessary necessarily sufficient enough longer get gets got
    getting going true false given assuming condition so exactly precisely just iff means mean
    implies imply equivalent vice versa concluded knowing follows following apply applies older
    younger aged age heavier lighter shorter taller higher lower greater larger smaller later
    earlier exceeds exceed exceeding maximum minimum year years old cent per please however still
    too already now currently yet ever even again therefore thus automatically actually indeed
    simultaneously time same mutually exclusive type another former latter second first such
    whether event conditions criteria requirements anywhere worth fellow fellows guy guys folk
    folks among having lacks lack unless order soon though although whereas exception excepted
    upwards excess aside save barring alone instead addition include meet met exists exist well
    hence consequently nevertheless suppose assume untrue priced kilograms kilos certain
    suffices includes illegal unlawful""".split()
)
_NEGATIVE = re.compile(
    r"\b(?:un\w+|forbid\w*|prohibit\w*|bann?e?d?|barred|false|lack\w*|except\w*|other than|but|"
    r"apart|exclu\w+|optional|free|fails?|failed|exempt|only|illegal|offen[cs]e|against the law|"
    r"every\w+ else)\b"
)
_IDLE_DENIAL = re.compile(
    r"\b(?:no|not) (?:be )?(?:more|less|fewer|\w+er than|exceed\w*|only|necessarily|over|under|"
    r"above|below|matter|to exceed|have more|weigh more|cost more)\b|\bor not\b"
    r"|^neither(?= \S+ (?:\S+ )?nor)|^(?:none|nobody)(?= but| except)"
)
_ASIDE = re.compile(
    r"\( [^()]* \)|\b(?:such as|including|regardless of|for example|for instance|even if|"
    r"known as|as defined|as described|as set out|whether or not|no matter)\b[^*;]*?"
    r"(?=$|[*;]|, (?:is|are|can|must|may|will|do|have)\b)"
    r"|^(?:(?:section|premise|rule|clause) [\d.]+|\d+\.[\d.]+(?= [a-z]))"
    r"|^for (?:all|every|any) humans?(?: beings?)?\b|^two (?=people|things)|\bthe two\b"
)
# Words that announce a list or frame a rule, and are no part of what it says.
_FRAME = re.compile(
    r"\b(?:the following|these) (?:(?:types?|kinds?|categories) of )?\w+s\b(?=[^*]*: \*)"
    r"|^there are \w+ (?:ways|types|kinds)\b|^items (?=[^*]*\binclude\b)"
    r"|\b(?:the|federal|state) law requires\b|\bis (?:against the law|an offen[cs]e)\b"
    r"|^for (?:the )?purposes? of this \w+"
)
_CONTROL = re.compile(r"(?!\s)[\x00-\x1f\x7f-\x9f]")
_ONE_IN_A_PLACE = re.compile(r"an? (?:\w+ ){1,2}(?:is|was) (?:at|in|on|near|outside|behind) the ")
_MENTIONED_AGAIN = re.compile(r"\ban? (\w+)\b(?=.*\bthe \1 (?:is|can|must|has|\w+s)\b)")
_THAT_CLAUSE = re.compile(
    r"\b(?:providing|case|true|false|both|necessary|enough|condition|given|\w+ed|\w+s) that"
)
_RELATIVE = re.compile(r"(?<=\w )(?:that|which|whom) ")
_RULE_MARKS = {"=>", "==", "unless"}


class Flaw(NamedTuple):
    reason: str
    is_fatal: bool = False  # the reading could prove what the sentence does not say


CAN_EITHER = Flaw('that takes "can either" to say that one of the two is so')


@memo.by_sentence
def flaw_of(sentence: str, meaning: Meaning) -> Flaw | None:
    if control := _CONTROL.search(sentence):
        return Flaw(f"it holds the control character U+{ord(control[0]):04X}")
    whole = " ".join(written_words(sentence)).lower()
    words = _ASIDE.sub("", whole).split()
    framing = {word for frame in _FRAME.findall(whole) for word in frame.split()}
    atoms, marks = atoms_of(*meaning), marks_of(*meaning)
    meant = [word.lower() for atom in atoms for word in _words_of(atom)]
    kept = {form for word in meant for form in (word, *forms_of(word)) if form}
    missing = [w for w in words if is_word(w) and kept.isdisjoint((w, *forms_of(w)))]
    missing = [word for word in missing if word not in framing]
    lost = [
        word
        for word in missing
        if word not in table.GRAMMATICAL and word not in _ABSORBED and f"{word} than" not in whole
        if not (
            len(word) == 1 and word.isalpha() and variables_of(*meaning)
        )  # a letter as a variable
    ]
    hedges = [word for word in missing if word in table.HEDGES and f"at {word}" not in whole]
    is_general = variables_of(*meaning) and {"some", "which"}.isdisjoint(marks)
    is_rule = is_general or not _RULE_MARKS.isdisjoint(marks)
    if repeated := _repeated(words, atoms, marks):
        # A fact that is stated twice does no harm, if it took no other's place.
        is_fatal = bool(marks or lost or _what_is_lost(words, meant, marks, missing))
        return Flaw(f'that says "{repeated}" more often than the sentence does', is_fatal)
    said = {atom.predicate.lower().removeprefix("is ") for atom in atoms}
    loose = lost or hedges or [word for word in missing if word in _ABSORBED]
    if loose and said <= PARARULES_ATTRIBUTES and PARARULES_ATTRIBUTES.isdisjoint(lost):
        return Flaw(f'that leaves out "{loose[0]}"')
    if reason := _what_is_lost(words, meant, marks, missing):
        return Flaw(reason, is_fatal=True)
    if lost:
        is_filler = all(word.endswith("ly") for word in lost) or (not is_rule and len(lost) < 3)
        is_filler = is_filler and PARARULES_ATTRIBUTES.isdisjoint(lost)
        return Flaw(f'that leaves out "{lost[0]}"', is_fatal=not is_filler)
    if hedges:
        return Flaw(f'"{hedges[0]}" does not speak of all or none', is_fatal="some" not in marks)
    known = [word for word in words if word in table.GRAMMATICAL or word_classes(word)]
    has_grammar = any(word in table.GRAMMATICAL - table.PREPOSITIONS for word in known)
    if not known or (not has_grammar and 3 * len(known) < len(words) > 5):
        return Flaw("it does not look like English")
    if "can" in missing and "can either" in whole:
        return CAN_EITHER
    reason = _what_is_odd(words, meaning, missing)
    return Flaw(reason) if reason else None


@memo.by_sentence
def _words_of(atom: Atom) -> tuple[str, ...]:
    return split_phrase(" ".join(atom))


def _repeated(words: Sequence[str], atoms: Sequence[Atom], marks: Sequence[str]) -> str | None:
    """An atom that stands twice in one plain rule or list, although its last word stands once."""
    if len(set(atoms)) == len(atoms) or marks.count("=>") > 1 or {"xor", "=="} & {*marks}:
        return None
    for atom, count in Counter(atoms).items():
        word = atom.predicate.split()[-1].lower()
        if (
            count > 1
            and sum(word in (each, *forms_of(each)) for each in words) == 1
            and "neither" not in words
        ):
            return word
    return None


def _what_is_lost(
    words: Sequence[str], meant: Sequence[str], marks: Sequence[str], missing: Sequence[str]
) -> str | None:
    if number := next((word for word in missing if digits(word) and word != "one"), None):
        return f"that leaves out the number {number}"
    text = " ".join(words).replace("not unable", "not unable" if "unable" in meant else "able")
    denials = [word for word in _IDLE_DENIAL.sub("", text).split() if word in table.DENIALS]
    denied = marks.count("not") + marks.count("xor") + sum(word in table.DENIALS for word in meant)
    # "Cannot enter without a key" is "whoever can enter has a key".
    turned = 2 * ("=>" in marks and ("without" in denials or "unless" in words))
    halves = re.search(r"\b(?:is|are) neither\b", text) and "|" not in marks and denied < 2
    if len(denials) > denied + turned or halves:
        return 'that leaves out a "not"'
    if "not" in marks and table.DENIALS.isdisjoint(text.split()) and not _NEGATIVE.search(text):
        return 'that adds a "not"'
    excepts = table.EXCEPTIONS.intersection(missing) or "other than" in text
    if excepts and {"unless", "not"}.isdisjoint(marks) and not (turned and denials):
        return "that leaves out an exception"
    if table.CONDITIONS.intersection(missing) and _RULE_MARKS.isdisjoint(marks):
        return "that leaves out a condition"
    return None


def _what_is_odd(words: Sequence[str], meaning: Meaning, missing: Sequence[str]) -> str | None:
    atoms, marks, text = atoms_of(*meaning), marks_of(*meaning), " ".join(words)
    if words.count(LIST_MARK) > 1 and "=>" in marks and not _says_how_to_join(text):
        choice = "any one item" if "|" in marks else "every item"
        return f'nothing says whether its list means "and" or "or"; it was read as {choice}'
    bounded = any(re.search(r"\bat (least|most) \d", atom.predicate) for atom in atoms)
    if "or" in missing and {"|", "xor", "not"}.isdisjoint(marks) and not bounded:
        ends = "|".join(re.escape(atom.predicate.split()[-1].lower()) for atom in atoms)
        if len(atoms) < 3 or re.search(rf"\b({ends}) or ({ends})\b", text):
            return 'that leaves out an "or"'
    if "if and only if" in text and "==" not in marks and marks.count("=>") < 2:
        return 'that leaves out one half of "if and only if"'
    if words[0] in ("all", "every", "each") and words[0] in missing and not variables_of(*meaning):
        return f'that leaves out "{words[0]}"'
    if words[:2] == ["you", "will"] and _RULE_MARKS.isdisjoint(marks):
        return "it may hold only in the case that the text before it speaks of"
    if "=>" in marks and len(atoms) == 2 and _ONE_IN_A_PLACE.match(text):
        return 'its "a" may mean one, and not every'
    for noun in _MENTIONED_AGAIN.findall(text):
        said = [atom.predicate.lower() for atom in atoms]
        is_object = any(re.search(rf"^(?!is ).* an? {noun}$", each) for each in said)
        if is_object and not any(f"the {noun}" in " ".join(atom).lower() for atom in atoms):
            return f'that leaves out "the {noun}"'
    if subject := _without_its_object(text, atoms):
        return f'that leaves out what "{subject}" acts on'
    for atom in atoms:
        first = atom.subject.lower().partition(" ")[0]
        if first in table.ANYONE | table.QUANTIFIERS | table.RELATIVES | table.DENIALS | {
            "you",
            "an",
        }:
            return f'"{atom.subject}" names nothing in particular'
        is_plural = "NOUN" in word_classes(first) and has_s(first)
        is_class = first == atom.subject.lower() and is_plural and not _says_of_one(words, first)
        if is_class or _is_bare_plural(atom.subject, text):
            return f'it takes "{atom.subject}" for one thing, and not for a class'
        kind = re.match(r"is an? ([\w-]+)", atom.predicate.lower())
        if kind and {"get", "gets"} & {*missing} and re.search(rf"\bgets? (an? )?{kind[1]}", text):
            return 'that leaves out "get"'
        pointing = {"it", "him", "them", "someone", "something", "anyone", "everyone", "everything"}
        if found := pointing.intersection(atom.predicate.split()):
            return f'"{min(found)}" names nothing in particular'
    for rule in subformulas(*meaning):
        if isinstance(rule, Compound) and rule.mark == "=>" and "some" not in marks:
            given, concluded = ({*variables_of(side)} for side in rule.parts)
            if given and concluded and given.isdisjoint(concluded):
                return "its conclusion is not about what its conditions are about"
            if _takes_one_for_all(text, *rule.parts):
                return 'its "a" may mean one, and not every'
    return None


def _without_its_object(text: str, atoms: Sequence[Atom]) -> str | None:
    """ "Flo: bakes" for "a cake that Flo baked"."""
    relatives = [text[found.end() :] for found in _RELATIVE.finditer(text)]
    for subject, predicate in atoms:
        others = {atom.subject.lower() for atom in atoms} - {subject.lower()}
        is_relative = any(clause.startswith(f"{subject.lower()} ") for clause in relatives)
        has_object = any(f" {other} " in f" {predicate.lower()} " for other in others)
        if others and is_relative and not has_object and not _THAT_CLAUSE.search(text):
            return subject
    return None


def _takes_one_for_all(text: str, condition: Formula, conclusion: Formula) -> bool:
    """ "Goes to a reviewer" as "goes to Y, if Y is a reviewer"."""
    subjects = {atom.subject for atom in atoms_of(conclusion)}
    for atom in atoms_of(condition):
        letter, kind = atom.subject, atom.predicate.lower().removeprefix("is ")
        is_object = letter in variables_of(conclusion) and letter not in subjects
        is_alone = sum(letter in variables_of(each) for each in atoms_of(condition)) == 1
        if is_object and is_alone and re.search(rf". {re.escape(kind)}\b", text.partition(" ")[2]):
            return kind.startswith(("a ", "an "))
    return False


def _is_bare_plural(subject: str, text: str) -> bool:
    """ "Territorial fish" in "Territorial fish are shy"."""
    first, _, rest = subject.partition(" ")
    is_common = rest.islower() and "'s" not in subject and "ADJ" in word_classes(first.lower())
    return is_common and bool(re.match(rf"{re.escape(subject.lower())} (are|have|do)\b", text))


def _says_of_one(words: Sequence[str], name: str) -> bool:
    """As of a cat called Socks."""
    following = words[words.index(name) + 1 :][:1] if name in words else []
    return words[0] in ("is", "was", "does", "has") or any(
        w in ("is", "was") or has_s(w) for w in following
    )


def _says_how_to_join(text: str) -> bool:
    between = r"\b(?:and|or) [,;]? ?\*|\* (?:and|or)\b"
    return bool(
        re.search(rf"{between}|^[^*]*\b(?:all|both|each|any|one|either)\b[^*]{{0,40}}: \*", text)
    )


@memo.by_sentence
def other_time(sentence: str) -> str | None:
    """The notation drops tense, which matters for a future fact or a past state."""
    words = [word.lower() for word in written_words(sentence)]
    for at, word in enumerate(words):
        if (word == "will" and at and words[at - 1] not in table.ARTICLES) or word == "shall":
            return "future"
        if words[at : at + 2] == ["going", "to"] and "VERB" in word_classes(
            "".join(words[at + 2 : at + 3])
        ):
            return "future"
        state = [each for each in words[at + 1 : at + 3] if each != "not"][:1]
        if word in ("was", "were") and not any(forms_of(each)[3] == each for each in state):
            return "past"
    return None
