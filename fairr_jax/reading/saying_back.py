"""Whether a meaning, said back in one of a few plain ways, is its sentence word for word."""

from collections.abc import Sequence

from fairr_jax import memo
from fairr_jax.language.function_words import PREPOSITIONS
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.tokens import tokens
from fairr_jax.language.verbs import MODAL_VERBS
from fairr_jax.reading.formulas import (
    Atom,
    Compound,
    Formula,
    Meaning,
    atoms_of,
    formulas_of,
    joined,
    mark_of,
    negated,
    variables_of,
)
from fairr_jax.reading.names import could_have_age
from fairr_jax.reading.plainness import could_be_plain, is_kind, is_plain
from fairr_jax.reading.priorities import conclusion_of
from fairr_jax.reading.ways import NO_WAY, Way, either, in_turn, says

_SOMEONE = "someone|something|somebody|anyone|anything|anybody|person|x"
_EVERYONE = "everyone|everything|everybody|anyone|anything|anybody|people|things|those|someone"
_IF, _THEN = "if|when|whenever", ", then|then|,|"
_WEATHER = ("is raining", "is snowing", "rains", "snows")
_MUTUAL = frozenset(
    """married engaged related friend sibling brother sister twin cousin partner colleague
    neighbour neighbor couple enemy rival different equal similar alike""".split()
)
_Signed = tuple[Atom, bool]


@memo.by_sentence
def is_said_back(sentence: str, meaning: Meaning) -> bool:
    formulas = formulas_of(meaning)
    if not formulas or any(claim.ranks for claim in meaning) or not could_be_plain(sentence):
        return False
    whole, atoms = joined("&", *formulas), atoms_of(*formulas)
    if not all(map(is_plain, atoms)) or _drops_a_letter(sentence, atoms):
        return False
    if tokens(sentence)[0].lower() in ("a", "an") and not _names_kinds(whole):
        return False  # "A user is locked out" may speak of one
    return says(_Sayer(whole).sentence(whole), sentence)


def _drops_a_letter(sentence: str, atoms: Sequence[Atom]) -> bool:
    """The "A" of "Team A" is no article."""
    has_letter = "A" in tokens(sentence)[1:] and not (sentence.isupper() or sentence.istitle())
    return has_letter and not any("A" in tokens(" ".join(atom)) for atom in atoms)


def _names_kinds(formula: Formula) -> bool:
    return all(atom.predicate.startswith(("is a ", "is an ")) for atom in atoms_of(formula))


def _signed(formula: Formula) -> _Signed | None:
    if isinstance(formula, Atom):
        return formula, True
    inner = negated(formula)
    return (inner, False) if isinstance(inner, Atom) else None


def _verb_and_rest(atom: Atom) -> tuple[str, str]:
    """With no verb that a "not" could follow, the first is empty."""
    verb, _, rest = atom.predicate.partition(" ")
    return (verb, rest) if verb == "is" or verb in MODAL_VERBS else ("", atom.predicate)


def _phrase(atom: Atom, positive: bool = True, *, verb_said: bool = False) -> Way:
    verb, rest = _verb_and_rest(atom)
    short = rest.removesuffix(" years old") if could_have_age(atom.subject) else rest
    ways = [in_turn("" if verb_said else verb, "" if positive else "not", f"{rest}|{short}")]
    if not positive and rest.startswith("has "):
        ways.append(in_turn("has no", rest.removeprefix("has ")))
    return either(*ways)


class _Sayer:
    def __init__(self, whole: Formula) -> None:
        self._is_single = set(variables_of(whole)) == {"X"}

    def sentence(self, formula: Formula) -> Way:
        match formula:
            case Compound("which", (Atom("X") as atom,)):
                return in_turn("who|what", _phrase(atom))
            case Compound("unless", (rule, exception)) if mark_of(conclusion_of(rule)) != "not":
                return in_turn(self.sentence(rule), ",|", "unless", self._after(rule, exception))
            case Compound("==", (one, other)) if variables_of(one) == variables_of(other):
                return in_turn(self._clauses(one), "if and only if", self._after(one, other))
            case Compound("=>", (condition, conclusion)):
                is_bound = {*variables_of(condition)} >= {*variables_of(conclusion)}
                return self._rule(condition, conclusion) if is_bound else NO_WAY
        if variables_of(formula):
            return in_turn("everyone|everything|everybody", self._phrases(formula))
        return either(self._clauses(formula), _asked(formula), _together(formula), _pair(formula))

    def _rule(self, condition: Formula, conclusion: Formula) -> Way:
        then = self._after(condition, conclusion)
        ways = [
            in_turn(_IF, self._clauses(condition), _THEN, then),
            in_turn(self._clauses(conclusion), ",|", _IF, self._after(conclusion, condition)),
        ]
        if not self._is_single:
            return either(*ways)
        kind, *others = _listed(condition)[0]
        if others and mark_of(condition) == "&" and _names_kinds(kind):
            said = in_turn(_kind(kind), self._phrases(joined("&", *others)))
            ways.append(in_turn(_IF, said, _THEN, then))
        ways.append(in_turn(self._everyone(condition, conclusion), self._phrases(conclusion)))
        if isinstance(denied := negated(conclusion), Atom):
            nobody = in_turn("nobody|nothing", "who|that", self._phrases(condition))
            none = in_turn("no", self._nouns(condition))
            ways.append(in_turn(either(nobody, none), self._phrases(denied)))
        return either(*ways)

    def _everyone(self, condition: Formula, conclusion: Formula) -> Way:
        """The subject of a general sentence."""
        quantifier = "all|every|each|any" if _tells_of_now(conclusion) else "all|every|each|any|"
        ways = [
            in_turn(_EVERYONE, "who|that", self._phrases(condition)),
            in_turn("whoever|whatever", self._phrases(condition)),
            in_turn(quantifier, self._nouns(condition)),
        ]
        if isinstance(condition, Atom) and condition.subject == "X" and _is_placed(condition):
            ways.append(in_turn("everyone|anyone|anything", _phrase(condition, verb_said=True)))
        return either(*ways)

    def _nouns(self, condition: Formula) -> Way:
        if mark_of(condition) == "|":
            return NO_WAY
        first, *others = _listed(condition)[0]
        later = (way for part in others for way in (",|", _kind(part)))
        things = in_turn(_kind(first), *later, "things|people|thing|person")
        if not _names_kinds(first):
            return things
        clause = ("who|that", self._phrases(joined("&", *others))) if others else ()
        return either(things, in_turn(_kind(first), *clause))

    def _after(self, first: Formula, second: Formula) -> Way:
        """An "it" stands for the variable only once that has been brought in."""
        return self._clauses(second, is_later=bool(variables_of(first)))

    def _subject(self, atom: Atom, *, is_later: bool) -> str:
        if atom.subject == "X" and self._is_single:
            return "it|they|x" if is_later else _SOMEONE
        return "it" if atom.subject == "weather" and atom.predicate in _WEATHER else atom.subject

    def _clauses(self, formula: Formula, *, is_later: bool = False) -> Way:
        ways, last = list[Way | str](), None
        for part, joint in zip(*_listed(formula), strict=True):
            if (signed := _signed(part)) is None:
                return NO_WAY
            atom = signed[0]
            own = [in_turn(self._subject(atom, is_later=is_later), _phrase(*signed))]
            if last and last[0].subject == atom.subject:
                own += _shortened(signed, last, mark_of(formula))
            ways += [joint, either(*own)]
            last, is_later = signed, is_later or atom.subject == "X"
        return in_turn(*ways)

    def _phrases(self, formula: Formula) -> Way:
        """All about X, which goes unsaid."""
        ways, last = list[Way | str](), None
        for part, joint in zip(*_listed(formula), strict=True):
            signed = _signed(part)
            if signed is None or signed[0].subject != "X" or not self._is_single:
                return NO_WAY
            own = _shortened(signed, last, mark_of(formula)) if last else [_phrase(*signed)]
            ways += [joint, either(*own)]
            last = signed
        return in_turn(*ways)


def _listed(formula: Formula) -> tuple[Sequence[Formula], list[str]]:
    """Its parts, and what may stand before each."""
    if not isinstance(formula, Compound) or formula.mark not in ("&", "|") or not formula.parts:
        return (formula,), [""]
    joint = "and|but|, and|, but" if formula.mark == "&" else "or|, or"
    return formula.parts, ["", *(f"{joint}|," for _ in formula.parts[2:]), joint]


def _kind(formula: Formula) -> Way:
    match formula:
        case Atom("X", predicate) if predicate.startswith("is ") and is_kind(predicate[3:]):
            return in_turn(predicate[3:])
    return NO_WAY


def _shortened(part: _Signed, last: _Signed, mark: str) -> list[Way]:
    """Without its subject, or its verb too, unless it is then unclear how far a "not" goes."""
    verb, is_after_not = _verb_and_rest(part[0])[0], not last[1]
    ways = [_phrase(*part)] if verb or not (is_after_not and part[1]) else []
    is_clear = not is_after_not or (verb == "is" and mark == "&")
    if verb and verb == _verb_and_rest(last[0])[0] and is_clear:
        ways.append(_phrase(*part, verb_said=True))
    return ways


def _asked(formula: Formula) -> Way:
    if not (part := _signed(formula)):
        return NO_WAY
    return in_turn(_verb_and_rest(part[0])[0], part[0].subject, _phrase(*part, verb_said=True))


def _together(formula: Formula) -> Way:
    """As in "Ann and Bob are pilots", but not "Ann and Bob are friends"."""
    parts, joints = _listed(formula)
    atoms = [part for part in parts if isinstance(part, Atom)]
    if mark_of(formula) != "&" or len(atoms) < len(parts) or len({a.predicate for a in atoms}) != 1:
        return NO_WAY
    subjects = (w for joint, atom in zip(joints, atoms, strict=True) for w in (joint, atom.subject))
    is_mutual = atoms[0].predicate.split()[-1] in _MUTUAL
    return NO_WAY if is_mutual else in_turn(*subjects, _phrase(atoms[0]))


def _pair(formula: Formula) -> Way:
    """Two things that one subject is, with "either", "neither" or "not both"."""
    match formula:
        case Compound("|", (Atom() as one, Atom() as other)):
            words = "either", "or", ""
        case Compound("xor", (Atom() as one, Atom() as other)):
            words = "either|", "or", ", but not both|but not both"
        case Compound("not", (Compound("&", (Atom() as one, Atom() as other)),)):
            words = "not both", "and", ""
        case Compound(
            "&", (Compound("not", (Atom() as one,)), Compound("not", (Atom() as other,)))
        ):
            words = "neither", "nor", ""
        case _:
            return NO_WAY
    if one.subject != other.subject or {_verb_and_rest(each)[0] for each in (one, other)} != {"is"}:
        return NO_WAY
    first, second = (_phrase(each, verb_said=True) for each in (one, other))
    return in_turn(one.subject, "is", words[0], first, words[1], second, words[2])


def _tells_of_now(conclusion: Formula) -> bool:
    """With no "all", "Customers are waiting" and "Police are at the door" may speak of some."""
    return any(_is_placed(atom) or _is_passing(atom) for atom in atoms_of(conclusion))


def _is_placed(atom: Atom) -> bool:
    verb, *rest = atom.predicate.split()
    return verb == "is" and not PREPOSITIONS.isdisjoint(rest[:1])


def _is_passing(atom: Atom) -> bool:
    verb, word = [*atom.predicate.split(), ""][:2]
    is_in_progress = word.endswith("ing") and word_classes(word) & {"VERB", "ADJ"} == {"VERB"}
    return verb == "is" and (is_in_progress or word in ("available", "present", "missing"))
