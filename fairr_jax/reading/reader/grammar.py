"""What a reader may write next: the notation's grammar, over the words that the sentence holds.

A meaning is a list of items, each a word or a mark. A layout spells each item in one or more ids.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from fairr_jax.language.written_words import is_word, split_phrase
from fairr_jax.reading.formulas import VARIABLES
from fairr_jax.reading.notation import parse_meaning

END = ""
# The part of the notation that a reader without context writes.
OPERATORS, QUANTIFIERS = ("unless", "=>", "==", "|", "xor", "&"), ("some", "all", "which")
MARKS = (":", ";", "(", ")", "not", "skip", "vague", "other", *QUANTIFIERS, *OPERATORS)
# Words that a meaning may have although its sentence lacks them.
SUPPLIED_WORDS = (
    *VARIABLES,
    *"""'s is be has have does gets a an the their can must of to by in for on at or over under
    least most before after years old dollars euros pounds percent degrees kg long weighs costs
    weather today there tall deep wide with they are 1""".split(),
)

Spelling = tuple[int, ...]
_State = tuple[str, int]  # what was last written, and how many brackets are open
_KINDS = {END: "end", "vague": "reason", "other": "reason"} | dict.fromkeys(OPERATORS, "operator")
_KINDS |= dict.fromkeys(QUANTIFIERS, "quantifier")
_KINDS |= {mark: mark for mark in (":", ";", "(", ")", "not", "skip", "'s")}
_ONLY = {kind: frozenset({kind}) for kind in ("word", *_KINDS.values())}
_WORDS = ("word", "reason", "skip", "quantifier")
_OPENING = {"not": "open", "(": "open", "quantifier": "quantified"}
_OPENING |= {"word": "subject", "reason": "subject"}
_CLOSING = {"operator": "open", ")": "closed", ";": "open", "end": "ended"}
_NEXT = {
    "start": _OPENING | {"skip": "skipping"},
    "open": _OPENING,
    "quantified": {"(": "open"},
    "subject": dict.fromkeys((*_WORDS, "'s"), "subject") | {":": "colon"},
    "colon": dict.fromkeys(_WORDS, "predicate"),
    "predicate": dict.fromkeys((*_WORDS, "'s", "not"), "predicate") | _CLOSING,
    "closed": _CLOSING,
    "skipping": {"reason": "skipped"},
    "skipped": {"end": "ended"},
    "free": {"word": "free", "end": "ended"},
    "ended": {},
}


@cache
def _moves(state: _State) -> dict[str, _State]:
    last, depth = state
    barred = (";", "end") if depth else (")",)
    return {
        kind: (following, depth + (kind == "(") - (kind == ")"))
        for kind, following in _NEXT[last].items()
        if kind not in barred
    }


def items_of(meaning: str) -> list[str]:
    parse_meaning(meaning)
    meaning = meaning.replace(" only if ", " => ")
    items: list[str] = []
    for piece in re.sub("([:;()])", r" \1 ", meaning).split():
        words = filter(is_word, split_phrase(piece))
        items += [piece] if piece in MARKS else words
    return [*items, END]


class Lexicon:
    """Items by their spelling. With `shared`, that one's too, which win over these.

    If it `is_free`, they may come in any order.
    """

    def __init__(
        self,
        items: Mapping[Spelling, str],
        shared: "Lexicon | None" = None,
        *,
        is_free: bool = False,
    ) -> None:
        self.is_free: bool = shared.is_free if shared else is_free
        self.items: dict[Spelling, str] = {**items, **(shared.items if shared else {})}
        self.kinds: dict[Spelling, frozenset[str]] = dict(shared.kinds) if shared else {}
        self.ids: set[int] = {token for spelling in items for token in spelling}
        self.ids |= shared.ids if shared else set()
        for spelling in items:
            kind = _ONLY[self.kind_of(self.items[spelling])]
            for size in range(1, len(spelling) + 1):
                if (known := self.kinds.setdefault(spelling[:size], kind)) is not kind:
                    self.kinds[spelling[:size]] = known | kind

    def kind_of(self, item: str) -> str:
        return "word" if self.is_free and item != END else _KINDS.get(item, "word")


class Draft:
    """One meaning as it is being written."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._state: _State = ("free" if lexicon.is_free else "start", 0)
        self._pending: Spelling = ()
        self.spellings: list[Spelling] = []
        self.has_ended = False

    def allows(self, token: int) -> bool:
        return self._after(token) is not None

    def differ_in_case(self, one: int, other: int) -> bool:
        """Whether the two begin the same word, as "Ticket" and "ticket"; keys ignore case."""
        if any(len(after[1]) > 1 for after in map(self._after, (one, other)) if after):
            return False
        first, second = (
            {item for key, item in self._lexicon.items.items() if key[0] == token}
            for token in (one, other)
        )
        # "A" and "X" are labels and variables, where case does matter.
        return any(a != b and a.lower() == b.lower() and a[1:] for a in first for b in second)

    def take(self, token: int) -> None:
        following = self._after(token)
        assert following, "the grammar does not allow this id here"
        if self._pending and len(following[1]) == 1:
            self.spellings.append(self._pending)
        self._state, self._pending = following
        self.has_ended = self._lexicon.items.get(self._pending) == END

    def _after(self, token: int) -> tuple[_State, Spelling] | None:
        """An id goes on with the item that is being spelled if it can, and else begins the next."""
        state: _State | None = self._state
        if self._pending:
            if self._may_begin(self._state, (*self._pending, token)):
                return self._state, (*self._pending, token)
            item = self._lexicon.items.get(self._pending)
            state = None if item is None else _moves(self._state).get(self._lexicon.kind_of(item))
        return (state, (token,)) if state and self._may_begin(state, (token,)) else None

    def _may_begin(self, state: _State, spelling: Spelling) -> bool:
        return not _moves(state).keys().isdisjoint(self._lexicon.kinds.get(spelling, ()))


def join_items(items: Sequence[str]) -> str:
    return re.sub(r" (?=:|'s(?![^ :]))", "", " ".join(items))
