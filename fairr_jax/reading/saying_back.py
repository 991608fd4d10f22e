"""Whether a meaning, said back in one of a few plain ways, is its sentence word for word."""

from collections.abc import Callable, Iterator, Sequence

from fairr_jax import memo
from fairr_jax.language import function_words as table
from fairr_jax.language.inflection import has_s, lemma, word_classes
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

_Words = tuple[str, ...]
_Way = Callable[[_Words, int], Iterator[int]]  # from a place in the sentence to those after it
_SILENT = frozenset({"a", "an", ",", "?", "do", "does"})
_JOINTS = (
    (table.CONDITIONS | table.CONNECTIVES | table.RELATIVES | table.DENIALS | table.EXCEPTIONS)
    | (table.QUANTIFIERS | table.HEDGES | table.PRONOUNS | table.POSSESSIVES | table.ANYONE)
    | {"may", "will", "would", "shall", "should", "provided", "while", "(", ";", ":", "once"}
) - {"person", "thing", "individual"}
_SOMEONE = "someone|something|somebody|anyone|anything|anybody|person|x"
_EVERYONE = "everyone|everything|everybody|anyone|anything|anybody|people|things|those|someone"
_MOST_WORDS = 60


def could_be_plain(sentence: str) -> bool:
    words = tokens(sentence)
    return len(words) <= _MOST_WORDS and {"(", ";", ":"}.isdisjoint(words)


@memo.by_sentence
def is_said_back(sentence: str, meaning: Meaning) -> bool:
    formulas = formulas_of(meaning)
    if not formulas or any(claim.ranks for claim in meaning) or not could_be_plain(sentence):
        return False
    if not all(map(_is_plain, atoms_of(*formulas))):
        return False
    whole, words = joined("&", *formulas), _normal(sentence)
    if tokens(sentence)[0].lower() in ("a", "an") and not _names_kinds(whole):
        return False  # "A user is locked out" may speak of one
    return len(words) in _Sayer(whole).sentence(whole)(words, 0)


@memo.by_sentence
def _normal(text: str) -> _Words:
    lower = ("is" if word == "are" else word for word in map(str.lower, tokens(text)))
    return tuple(word if word == "is" else lemma(word) for word in lower if word not in _SILENT)


@memo.by_sentence
def _is_plain(atom: Atom) -> bool:
    """No word in it could join clauses or point elsewhere, and its subject is one thing."""
    subject = tokens(atom.subject.lower())
    if not _JOINTS.isdisjoint([*subject, *tokens(atom.predicate.lower())]):
        return False
    is_class = has_s(subject[-1]) and "NOUN" in word_classes(subject[-1]) and subject[0] != "the"
    return not is_class and subject[0] not in ("a", "an") and table.AUXILIARIES.isdisjoint(subject)


def _names_kinds(formula: Formula) -> bool:
    return all(atom.predicate.startswith(("is a ", "is an ")) for atom in atoms_of(formula))


def _words(text: str) -> _Way:
    """Any of the wordings between bars."""
    wordings = [_normal(each) for each in text.split("|")]

    def way(words: _Words, at: int) -> Iterator[int]:
        return (at + len(each) for each in wordings if words[at : at + len(each)] == each)

    return way


def _then(*ways: _Way | str) -> _Way:
    steps = [_words(way) if isinstance(way, str) else way for way in ways]

    def way(words: _Words, at: int) -> Iterator[int]:
        places = {at}
        for step in steps:
            places = {after for place in places for after in step(words, place)}
        return iter(places)

    return way


def _either(*ways: _Way) -> _Way:
    return lambda words, at: (after for way in ways for after in way(words, at))


_NO_WAY = _either()


def _signed(formula: Formula) -> tuple[Atom, bool] | None:
    if isinstance(formula, Atom):
        return formula, True
    inner = negated(formula)
    return (inner, False) if isinstance(inner, Atom) else None


def _verb_and_rest(atom: Atom) -> tuple[str, str]:
    """With no verb that a "not" could follow, the first is empty."""
    verb, _, rest = atom.predicate.partition(" ")
    return (verb, rest) if verb == "is" or verb in MODAL_VERBS else ("", atom.predicate)


def _phrase(atom: Atom, positive: bool, *, verb_said: bool = False) -> _Way:
    verb, rest = _verb_and_rest(atom)
    short = rest.removesuffix(" years old")
    ways = [_then("" if verb_said else verb, "" if positive else "not", f"{rest}|{short}")]
    if not positive and rest.startswith("has "):
        ways.append(_then("has no", rest.removeprefix("has ")))
    return _either(*ways)


class _Sayer:
    def __init__(self, whole: Formula) -> None:
        self._is_single = set(variables_of(whole)) == {"X"}

    def sentence(self, formula: Formula) -> _Way:
        match formula:
            case Compound("which", (Atom("X") as atom,)):
                return _then("who|what", _phrase(atom, True))
            case Compound("unless", (rule, exception)):
                return _then(self.sentence(rule), "unless", self._clauses(exception, is_later=True))
            case Compound("=>", (condition, conclusion)):
                first, later = self._clauses(condition), self._clauses(conclusion, is_later=True)
                turned = self._clauses(conclusion), "if", self._clauses(condition, is_later=True)
                return _either(
                    _then("if|when|whenever", first, "then|", later),
                    _then(*turned),
                    self._general(condition, conclusion),
                )
        if variables_of(formula):
            return _then("everyone|everything|everybody", self._phrases(formula))
        return _either(self._clauses(formula), _asked(formula), _together(formula))

    def _subject(self, atom: Atom, *, is_later: bool) -> str:
        if atom.subject == "X" and self._is_single:
            return "it|they|he|she|x" if is_later else _SOMEONE
        return atom.subject

    def _clauses(self, formula: Formula, *, is_later: bool = False) -> _Way:
        parts, joint = _listed(formula)
        ways, last = list[_Way | str](), None
        for part in map(_signed, parts):
            if part is None:
                return _NO_WAY
            atom, positive = part
            own = [_then(self._subject(atom, is_later=is_later), _phrase(atom, positive))]
            if last and last[0].subject == atom.subject:
                own += _shortened(atom, positive, last)
            ways += [joint if last else "", _either(*own)]
            last, is_later = part, is_later or atom.subject == "X"
        return _then(*ways)

    def _phrases(self, formula: Formula) -> _Way:
        """All about X, which goes unsaid."""
        parts, joint = _listed(formula)
        ways, last = list[_Way | str](), None
        for part in map(_signed, parts):
            if part is None or part[0].subject != "X" or not self._is_single:
                return _NO_WAY
            ways += [joint, _either(*_shortened(*part, last))] if last else [_phrase(*part)]
            last = part
        return _then(*ways)

    def _general(self, condition: Formula, conclusion: Formula) -> _Way:
        parts, said = _listed(condition)[0], self._phrases(conclusion)
        ways = [_then(_EVERYONE, "who|that", self._phrases(condition), said)]
        ways.append(_then("whoever|whatever", self._phrases(condition), said))
        atoms = [p for p in parts if isinstance(p, Atom) and p.subject == "X"]
        if mark_of(condition) == "|" or not atoms or atoms[0] is not parts[0]:
            return _either(*ways)
        kinds = [_words(atom.predicate[3:]) for atom in atoms if atom.predicate.startswith("is ")]
        nouns = [_then(*kinds, "things|people|thing|person")] if len(kinds) == len(parts) else []
        if _names_kinds(atoms[0]) and parts[1:]:
            nouns.append(_then(kinds[0], "who|that", self._phrases(joined("&", *parts[1:]))))
        elif _names_kinds(atoms[0]):
            nouns.append(kinds[0])
        quantifier = "all|every|each" if _tells_of_now(conclusion) else "all|every|each|"
        ways.append(_then(quantifier, _either(*nouns), said))
        if isinstance(denied := negated(conclusion), Atom):
            ways.append(_then("no", _either(*nouns), self._phrases(denied)))
        return _either(*ways)


def _listed(formula: Formula) -> tuple[Sequence[Formula], str]:
    if isinstance(formula, Compound) and formula.mark in ("&", "|"):
        return formula.parts, "and|but|" if formula.mark == "&" else "or"
    return (formula,), ""


def _shortened(atom: Atom, positive: bool, last: tuple[Atom, bool]) -> list[_Way]:
    """Without its subject, or its verb too, unless it is then unclear how far a "not" goes."""
    verb = _verb_and_rest(atom)[0]
    shares_verb = verb and verb == _verb_and_rest(last[0])[0] and (last[1] or verb == "is")
    own = (
        [_phrase(atom, positive)]
        if last[1] or verb or not positive or has_s(atom[1].split()[0])
        else []
    )
    return [*own, _phrase(atom, positive, verb_said=True)] if shares_verb else own


def _asked(formula: Formula) -> _Way:
    if not (part := _signed(formula)):
        return _NO_WAY
    atom, positive = part
    return _then(_verb_and_rest(atom)[0], atom.subject, _phrase(atom, positive, verb_said=True))


def _together(formula: Formula) -> _Way:
    """ "Ann and Bob are pilots"."""
    parts = _listed(formula)[0] if mark_of(formula) == "&" else ()
    atoms = [part for part in parts if isinstance(part, Atom)]
    if not atoms or len(atoms) < len(parts) or len({atom.predicate for atom in atoms}) > 1:
        return _NO_WAY
    subjects = (way for atom in atoms for way in ("and|", atom.subject))
    return _then(*subjects, _phrase(atoms[0], True))


def _tells_of_now(conclusion: Formula) -> bool:
    """With no "all", "Customers are waiting" and "Police are at the door" may speak of some."""
    seconds = (atom.predicate.split()[:2] for atom in atoms_of(conclusion))
    return any(
        words[0] == "is" and (words[-1] in table.PREPOSITIONS or _is_in_progress(words[-1]))
        for words in seconds
    )


def _is_in_progress(word: str) -> bool:
    return word.endswith("ing") and word_classes(word) & {"VERB", "ADJ"} == {"VERB"}
