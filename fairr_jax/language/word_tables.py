"""The tables that turn words into a word-level network's ids and feature bits.

Weights mean something only under the tables that they were trained with, so a tokenizer stores its
own. To change a table for new models, change `TABLES`; `VERSION_1` must stay as it is.
"""

import re
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from fairr_jax.errors import InputError

_Words = tuple[str, ...]
_Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)  # hashed by identity, as it is in the key of every word's cache
class WordTables:
    variants: _Pairs  # a pattern and its replacement: contractions, and words with two spellings
    after_letter: _Words  # before these, "a" is a name and no article
    irregular: _Pairs  # an "-s" form and its base
    same_s_form: _Pairs  # bases that share one
    names: _Words  # that would otherwise pass for plurals
    opening: _Words  # groups of function words that open a phrase, each group with one bit
    inner: _Words  # the same of those inside a phrase
    classes: _Words  # of the dictionary, each with one bit
    composer_writable: _Words  # what the composer writes without pointing
    composer_unlinked: _Words  # words that it does not match between sentences
    composer_openers: _Words
    composer_shapes: _Words  # patterns, each with one bit
    reader_shapes: _Words
    baseline_writable: _Words

    @cached_property
    def bits(self) -> dict[str, int]:
        """Of each function word. The five lowest bits say where a token stands."""
        groups = enumerate(self.opening + self.inner)
        return {word: 32 << n for n, group in groups for word in group.split()}

    @cached_property
    def spellings(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern, re.IGNORECASE), new) for pattern, new in self.variants]

    @cached_property
    def bases(self) -> dict[str, str]:
        return dict(self.irregular)

    @cached_property
    def s_forms(self) -> dict[str, str]:
        return {base: form for form, base in self.irregular}

    def stored(self) -> dict[str, Any]:
        return {name: _as_lists(table) for name, table in asdict(self).items()}


def _as_lists(table: Any) -> Any:
    return [*map(_as_lists, table)] if isinstance(table, tuple) else table


def _words(text: str) -> _Words:
    return tuple(text.split())


VERSION_1 = WordTables(
    variants=(
        (r"\bcan(?:not|'t)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"\b(is|are|do|does)nt\b", r"\1 not"),
        (r"n't\b", " not"),
        (r"\b(it|he|she|that|who|there)'s\b", r"\1 is"),
        (r"(?<=\w)'re\b", " are"),
        (r"(?<=\w)'ll\b", " will"),
        (r"\b(?:he or she|she or he|he/she|s/he)\b", "he"),
        (r"\bpersons\b", "people"),
        (r"\bno[- ]one\b", "nobody"),
    ),
    after_letter=_words("is are do does must should and then if , 's"),
    irregular=(
        *(("has", "have"), ("is", "be"), ("does", "do"), ("goes", "go"), ("people", "person")),
        *(("thieves", "thief"), ("shelves", "shelf"), ("calves", "calf"), ("halves", "half")),
    ),
    same_s_form=(("leaf", "leave"), ("life", "live")),
    names=_words(
        """achilles agnes alps andreas archimedes athens atlas brussels carlos charles dallas
        descartes diogenes dolores douglas elias frances giles hans hercules hermes holmes ines
        james jonas jones jules kansas lars lucas marcos mars mathias matthias mercedes miles moses
        naples nicholas nicolas niels nils odysseus pericles pythagoras silas socrates sophocles
        texas thomas tobias ulysses wales xerxes yves"""
    ),
    opening=("if", "then", "and", ",", "all", "something someone", "it they", "things people"),
    inner=("the a an", "is are", "not", "do does", "can", "must", "should", "'s"),
    classes=_words("NOUN VERB ADJ ADV"),
    composer_writable=_words(
        "if then and something it is are not does do can must should the a 's have has"
    ),
    composer_unlinked=_words(
        "if then and something it is are not does do can must should the a an 's"
    ),
    composer_openers=_words("if then and , something someone it they things people all"),
    composer_shapes=_words(r"ing$ ed$ ly$ \d ^\W ^.$ ^..$ s$ (er|est)$"),
    reader_shapes=_words(r"ing$ ed$ ly$ \d ^\W ^.$ s$ (er|est)$ - ^[aeiou]"),
    baseline_writable=_words(
        "the a an is are not do does can must should 's it they things people"
    ),
)
TABLES = VERSION_1


def tables_of(tokenizer: Any, source: str) -> WordTables:
    """Those in what a `tokenizer.json` holds. One that has none was made under version 1's."""
    if not isinstance(tokenizer, dict) or "tables" not in tokenizer:
        return VERSION_1
    if tokenizer["tables"] == TABLES.stored():
        return TABLES  # and so shares its caches
    from pydantic import TypeAdapter

    try:
        tables = TypeAdapter(WordTables).validate_python(tokenizer["tables"])
        for pattern, replacement in tables.spellings:
            pattern.sub(replacement, "")
        for shape in tables.composer_shapes + tables.reader_shapes:
            re.compile(shape)
    except (ValueError, re.error):
        raise InputError(f"{source}: its word tables are damaged") from None
    return tables
