"""Known facts that are worded nearly as something that is wanted. They raise doubts, no more."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property, partial
from itertools import islice, product

from fairr_jax.language.english import plain_rule
from fairr_jax.language.function_words import MODALS
from fairr_jax.language.phrasebook import OWNS, SLOT, Phrasebook, Words
from fairr_jax.language.quantities import quantities_in
from fairr_jax.language.rewriting import CANCELLING
from fairr_jax.language.stems import stems
from fairr_jax.logic.meaning import Atom, Formula, negated
from fairr_jax.logic.plain import Clause, Sign, is_variable

_CANCELLING = stems(" ".join(CANCELLING))
_MOST_COMPARED = 200  # facts for one wanted clause


def _are_alike(one: frozenset[str], other: frozenset[str], *, loosely: bool = False) -> bool:
    if any(word[0].isdigit() for word in one - other) and any(w[0].isdigit() for w in other - one):
        return False  # two amounts are compared by arithmetic
    if not _CANCELLING.isdisjoint(one ^ other):
        return False
    shared = len(one & other)
    is_close = shared == min(len(one), len(other)) or 2 * shared > len(one | other)
    return bool(shared) and (is_close or loosely)


def _meets_in_other_words(known: Words, wanted: Words) -> bool:
    """ "Is staying for 120 days" and "stays for over 90 days", which no link joins."""
    return any(
        (amount.measure, amount.unit) != (bound.measure, bound.unit)
        and amount.unit[:1] == bound.unit[:1]
        and amount.is_within(bound)
        and _are_alike(*(stems(" ".join(each.measure + each.unit[1:])) for each in (amount, bound)))
        for amount, bound in product(quantities_in(known), quantities_in(wanted))
    )


def _are_plainly_apart(one: Words, other: Words) -> bool:
    """ "Lives in York" and "lives in New York"; "is a human" and "chases humans"."""
    shorter, longer = sorted((one, other), key=len)
    is_name = not shorter[-1].islower() and shorter[-1] == longer[-1]
    if is_name and all(word.istitle() for word in {*shorter} ^ {*longer}):
        return True
    kind, deed = (one, other) if one[:2] in (("is", "a"), ("is", "an")) else (other, one)
    is_class = kind[:2] in (("is", "a"), ("is", "an")) and len(kind) == 3
    return is_class and len(deed) == 2 and deed[0] != "is" and stems(deed[1]) == stems(kind[2])


def _modal(clause: Clause) -> str:
    return verb if (verb := clause.predicate.split()[1]) in MODALS else ""


class Likeness:
    """`in_rules` are the predicates that some rule holds. A fact with any other was probably meant
    for a rule that words it differently, so one shared word makes it alike.
    """

    def __init__(
        self, book: Phrasebook, facts: Collection[Clause], in_rules: Collection[str]
    ) -> None:
        self._book, self._facts, self._in_rules = book, facts, in_rules

    def has_any(self, book: Phrasebook) -> bool:
        """A quick no for a theory in which no two phrases or names share a word."""
        if book is self._book:
            return self._shares_words
        return _shares_words(book)

    @cached_property
    def _shares_words(self) -> bool:
        return _shares_words(self._book)

    @cached_property
    def _by_word(self) -> dict[str, list[Clause]]:
        index = defaultdict[str, list[Clause]](list)
        for fact in sorted(filter(self._book.is_said, self._facts)):
            for word in _said(fact, self._book) or [fact.predicate]:
                index[word].append(fact)
                index[f"{word} {_owner(fact)}"].append(fact)
        return index

    def namesake(self, name: str) -> str | None:
        """For a name that no fact is about, a similar one that some fact is."""
        if is_variable(name):
            return None
        return next((other for other in self._subjects if self._could_name(name, other)), None)

    def near_phrase(self, asked: Clause, book: Phrasebook) -> str | None:
        """For a phrase that the theory lacks, a rule's that has only more words, or only fewer."""
        words, said = book.wording(asked.predicate), _said(asked, book)
        if asked.predicate in self._in_rules or asked.predicate in self._in_facts or not said:
            return None
        for key, other in self._book.phrases:
            theirs = stems(" ".join(other).replace(SLOT, ""))
            # That one must do it does not say that one does, but a reader may drop the "must".
            is_near = said < theirs or theirs < said or (said == theirs and words[0] == "must")
            if key in self._in_rules and is_near and _are_alike(said, theirs):
                is_kind = {words[:2], other[:2]} & {("is", "a"), ("is", "an")}
                if not (is_kind or _are_plainly_apart(words, other)):
                    return " ".join(other).replace(SLOT, "something")
        return None

    @cached_property
    def _in_facts(self) -> set[str]:
        return {fact.predicate for fact in self._facts}

    def _could_name(self, name: str, other: str) -> bool:
        """ "The alarm" and "the fire alarm", but not "the garage" and "the garage door". Two names
        that each have facts are two things.
        """
        first, second = name.split(), other.split()
        if name in self._subjects or not ({*first} < {*second} or {*second} < {*first}):
            return False
        is_proper = self._book.written_name(other)[0].isupper()
        return (OWNS in name) == (OWNS in other) and (is_proper or first[-1] == second[-1])

    @cached_property
    def _subjects(self) -> dict[str, None]:
        return dict.fromkeys(
            sorted(fact.arguments[0] for fact in filter(self._book.is_said, self._facts))
        )

    def stand_ins(self, wanted: Iterable[Clause], book: Phrasebook) -> dict[Clause, Clause]:
        """For each wanted fact, a known one that resembles it."""
        pairs: dict[Clause, Clause] = {}
        for clause in filter(book.is_said, wanted):
            words = sorted(_said(clause, book)) or [clause.predicate]
            lists = (
                self._by_word.get(key, ()) for w in words for key in (f"{w} {_owner(clause)}", w)
            )
            for fact in dict.fromkeys(f for each in lists for f in islice(each, _MOST_COMPARED)):
                instead = self._instead(fact, clause, book)
                if instead and instead not in self._facts and instead.opposite() not in self._facts:
                    pairs.setdefault(instead, fact)
        return pairs

    def _instead(self, fact: Clause, wanted: Clause, book: Phrasebook) -> Clause | None:
        subject, *objects = wanted.arguments
        if fact.sign != wanted.sign:
            return None
        if _modal(fact) != _modal(wanted):
            plain = [clause.predicate.replace(" can ", " ", 1) for clause in (fact, wanted)]
            is_ability = fact.sign == Sign.HOLDS and _modal(fact) == "can" and plain[0] == plain[1]
            fits = all(
                is_variable(w) or w == f
                for w, f in zip(wanted.arguments, fact.arguments, strict=False)
            )
            return wanted._replace(arguments=fact.arguments) if is_ability and fits else None
        if fact.predicate == wanted.predicate:
            pairs = list(zip(wanted.arguments, fact.arguments, strict=True))
            if all(is_variable(w) or w == f or self._could_name(w, f) for w, f in pairs):
                return wanted._replace(
                    arguments=tuple(f if is_variable(w) else w for w, f in pairs)
                )
            return None
        subject = fact.arguments[0] if is_variable(subject) else subject
        if any(map(is_variable, objects)):
            if len(fact.arguments) != len(wanted.arguments):
                return None
            objects = list(fact.arguments[1:])
        instead = wanted._replace(arguments=(subject, *objects))
        alike = partial(_are_alike, loosely=fact.predicate not in self._in_rules)
        if instead.arguments == fact.arguments:
            wordings = self._book.wording(fact.predicate), book.wording(instead.predicate)
            is_alike = alike(_said(fact, self._book), _said(instead, book))
            is_alike = is_alike and not _are_plainly_apart(*wordings)
            is_alike = is_alike or _meets_in_other_words(*wordings)
        else:  # "has an overdue book", and "Ann's book is overdue"
            is_same = _owner(fact) == _owner(instead) or subject in fact.arguments
            is_alike = is_same and alike(
                _whole(fact, self._book, subject), _whole(instead, book, subject)
            )
        return instead if is_alike else None

    def bridge(self, fact: Clause, wanted: Clause, book: Phrasebook) -> str:
        """The sentence that would make the one give the other."""
        is_general = fact.arguments[0] == wanted.arguments[0]

        def said(clause: Clause, names: Phrasebook) -> Formula:
            subject, predicate = names.atom(clause)
            atom = Atom("X" if is_general else subject, predicate)
            return atom if clause.sign == Sign.HOLDS else negated(atom)

        return plain_rule([said(fact, self._book)], [said(wanted, book)])


def _said(clause: Clause, book: Phrasebook) -> frozenset[str]:
    return stems(" ".join(book.wording(clause.predicate)).replace(SLOT, ""))


def _whole(clause: Clause, book: Phrasebook, subject: str) -> frozenset[str]:
    return stems(" ".join(book.atom(clause))) - stems(book.written_name(subject.partition(OWNS)[0]))


def _owner(clause: Clause) -> str:
    return clause.arguments[0].partition(OWNS)[0]


def _shares_words(book: Phrasebook) -> bool:
    said = {key: stems(" ".join(words).replace(SLOT, "")) for key, words in book.phrases}
    words = [
        word
        for each in (*said.values(), *({*name.split()} for name in book.names))
        for word in each
    ]
    return len(set(words)) < len(words)
