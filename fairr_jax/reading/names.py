"""One theory's names: their words as terms, and terms as words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile

from fairr_jax import memo
from fairr_jax.language.function_words import ARTICLES, PREPOSITIONS, QUANTIFIERS
from fairr_jax.language.inflection import has_s, lemma, word_classes
from fairr_jax.language.verbs import MODAL_VERBS
from fairr_jax.language.written_words import digits
from fairr_jax.logic.terms import Name, Part, Term, Variable, Witness, is_ground
from fairr_jax.reading.formulas import VARIABLES
from fairr_jax.reading.phrases import Gap, Words, spaced

IMPERSONAL = frozenset({"weather", "there", "today"})
_LONGEST = 9  # words
_OWNER = "{}"  # its place in a role
_TITLE = re.compile(r"^(?:dr|mr|mrs|ms|miss|prof|professor) (?=.)")
_Text = tuple[str, ...]


@memo.by_word
def name_key(words: _Text) -> Name:
    """Names differ unless they differ only in case, "the", or the number of a common noun."""
    lower = [word.lower().lstrip("#").rstrip(".?") or word for word in words]
    if lower[0] in (*ARTICLES, _OWNER) and word_classes(lower[-1]):
        lower[-1] = lemma(lower[-1])
    return " ".join(lower[1:] if lower[0] in ARTICLES and words[0] != "A" and lower[1:] else lower)


def untitled(name: Term) -> Term:
    """The key of "Dr Patel" as that of "Patel", who may be the same person."""
    return _TITLE.sub("", name) if isinstance(name, str) else name


def could_have_age(subject: str) -> bool:
    """So that "Ann is 7" says how old she is; "Ann's score is 7" does not."""
    return all(word.isalpha() and word[0].isupper() for word in subject.split())


class Names:
    def __init__(self, subjects: Iterable[_Text]) -> None:
        self.written: dict[Term, str] = {}  # each thing, as it was first written
        self._roles: dict[str, _Text] = {}
        for words in sorted(subjects, key=len):
            self.note(words)

    def note(self, words: _Text) -> None:
        term = self.term(words)
        if "'s" in words[1:]:
            self.note(words[: words.index("'s", 1)])
        if is_ground(term):
            opening = words[0].lower() if words[0].lower() in ARTICLES and words[1:] else words[0]
            self.written.setdefault(term, spaced((opening, *words[1:])))

    def note_objects(self, phrases: Iterable[_Text], patterns: Iterable[Words]) -> None:
        """What stands where another phrase has a thing is a name, if it is one definite thing."""
        texts = defaultdict[str | Gap, list[str]](list)  # by their first word
        for phrase in phrases:
            texts[phrase[0]].append(" ".join(phrase))
        expressions = {
            (str(words[0]), " ".join(map(_expression, words)))
            for words in patterns
            if Gap.THING in words and words[:-1] != ("is",)
        }
        expressions.add(("is", r"is (?:more \w+|\w+er) than ([A-Z].*)"))  # comparisons form chains
        for verb, expression in sorted(expressions):
            for found in filter(None, map(re.compile(expression).fullmatch, texts[verb])):
                for words in (tuple(text.split()) for text in found.groups()):
                    if _is_definite(words):
                        self.note(words)

    def term(self, words: _Text) -> Term:
        if len(words) == 1 and words[0] in VARIABLES:
            return Variable(words[0])
        start, end = self._owner_in(words)
        if start == end:
            return name_key(words)
        role = (*words[:start], _OWNER, *words[end:])
        self._roles.setdefault(key := name_key(role), role)
        return Part(self.term(words[start:end]), key)

    def say(self, term: Term) -> str:
        if isinstance(term, Variable):
            return term.name[0]
        if isinstance(term, Witness):
            return f"some {term.kind}" if term.kind else "something"
        if isinstance(term, Part):
            role = [self.say(term.owner) if w == _OWNER else w for w in self._roles[term.role]]
            return spaced([role[0].lower() if role[0] == "The" else role[0], *role[1:]])
        return self.written.get(term, str(term))

    def with_gaps(self, words: Words) -> tuple[Words, tuple[Term, ...]]:
        """A phrase with the names and variables in it taken out."""
        kept, terms, at = [words[0]], [], 1
        while at < len(words):
            end, term = self._name_at(words, at)
            kept.append(words[at] if term is None else Gap.THING)
            terms += [] if term is None else [term]
            at = end
        return tuple(kept), tuple(terms)

    def _owner_in(self, words: _Text) -> tuple[int, int]:
        """Where the Ann of "Ann's car" or of "the fee for Ann" stands; nowhere is (0, 0)."""
        first = next((at for at, word in enumerate(words) if word in (*VARIABLES, "I")), None)
        if first and (words[first] != "I" or words[first - 1].islower()):
            return first, first + 1
        if "'s" in words[1:-1]:
            return 0, max(at for at, word in enumerate(words[:-1]) if word == "'s")
        after = (at + 1 for at, word in enumerate(words[1:-1], 1) if word in ("of", "for"))
        start = next((at for at in after if name_key(words[at:]) in self.written), 0)
        if start and words[0].lower() == "the":
            return start, len(words)
        return 0, int(first == 0 and len(words) > 1)

    def _name_at(self, words: Words, start: int) -> tuple[int, Term | None]:
        first, before = words[start], words[start - 1]
        if isinstance(first, Gap):
            return start + 1, None
        if first not in VARIABLES:
            follows_verb = start == 1 + (words[0] in MODAL_VERBS)
            is_object = follows_verb or before in PREPOSITIONS or _is_verb(before)
            opens = first == "the" or not first.islower() or is_object
            if not opens or before in ("is", "was", "be", "a", "an") or first in ("a", "an"):
                return start + 1, None
            if start > 1 and words[start - 2] in ("a", "an") and _is_modified(before, first):
                return start + 1, None
            if _ends_a_title(words[: start + 1]):
                return start + 1, None
        for end in range(min(len(words), start + _LONGEST), start, -1):
            span = tuple(word for word in words[start:end] if isinstance(word, str))
            is_whole = end == len(words) or " ".join(span) in VARIABLES or _ends_name(words[end])
            if len(span) == end - start and is_whole and (term := self._known(span)):
                return end, term
        return start + 1, None

    def _known(self, words: _Text) -> Term | None:
        """A name that is a subject somewhere, or its part in a role that some subject has."""
        if len(words) == 1 and words[0] in VARIABLES:
            return Variable(words[0])
        if (key := name_key(words)) in self.written:
            return None if key in IMPERSONAL else key
        start, end = self._owner_in(words)
        role = name_key((*words[:start], _OWNER, *words[end:]))
        owner = end - start not in (0, len(words)) and role in self._roles
        return Part(found, role) if owner and (found := self._known(words[start:end])) else None


def _expression(word: str | Gap) -> str:
    return "(.+)" if word is Gap.THING else re.escape(str(word))


def _ends_a_title(words: Words) -> bool:
    """As "Licence" does in "needs a Warm Water Licence"."""
    title = [*takewhile(lambda word: isinstance(word, str) and word.istitle(), reversed(words))]
    return 1 < len(title) < len(words) and words[-len(title) - 1] in ARTICLES


def _is_modified(before: str | Gap, noun: str) -> bool:
    """As in "a Late Return" and "a slatted base", where the return and the base are not named."""
    is_common = "NOUN" in word_classes(noun.lower())
    return is_common and (_is_verb(before) or (isinstance(before, str) and before.istitle()))


def _is_verb(word: str | Gap) -> bool:
    return isinstance(word, str) and word.endswith(("ed", "ing")) and "VERB" in word_classes(word)


def _ends_name(following: str | Gap) -> bool:
    if isinstance(following, Gap):
        return True
    is_adverb = "ADV" in word_classes(following) and "NOUN" not in word_classes(following)
    return following in PREPOSITIONS or following in (*ARTICLES, *VARIABLES, "'s") or is_adverb


def _is_definite(words: _Text) -> bool:
    if not set(words).isdisjoint({*VARIABLES, *PREPOSITIONS} - {"of"}) or digits(words[0]):
        return False
    if words[0] in ("a", "an", "their", "no", *QUANTIFIERS):
        return False
    return words[0] == "the" or not spaced(words).islower() or not has_s(words[-1])
