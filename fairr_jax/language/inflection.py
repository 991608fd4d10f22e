"""The two forms of a word that matter here: with and without "-s" (or its irregular stand-in).

"-ing" and "-ed" forms count as other words, since "is blocked" does not say "blocks".
"""

import re
from functools import lru_cache

import lemminflect

_IRREGULAR = {"has": "have", "is": "be", "does": "do", "goes": "go", "people": "person"}
_IRREGULAR |= {"thieves": "thief", "shelves": "shelf", "calves": "calf", "halves": "half"}
_SAME_S_FORM = {"leaf": "leave", "life": "live"}
_S_FORMS = {base: form for form, base in _IRREGULAR.items()}
# Names that would otherwise pass for plurals.
_NAMES = frozenset(
    """achilles agnes alps andreas archimedes athens atlas brussels carlos charles dallas descartes
    diogenes dolores douglas elias frances giles hans hercules hermes holmes ines james jonas jones
    jules kansas lars lucas marcos mars mathias matthias mercedes miles moses naples nicholas
    nicolas niels nils odysseus pericles pythagoras silas socrates sophocles texas thomas tobias
    ulysses wales xerxes yves""".split()
)
_cached = lru_cache(1 << 16)


@_cached
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    return {} if word in _NAMES else lemminflect.getAllLemmas(word)


def word_classes(word: str) -> frozenset[str]:
    """Which of NOUN, VERB, ADJ and ADV the dictionary allows; none for an unknown word."""
    return frozenset(_lemmas(word))


def add_s(base: str) -> str:
    """The third person of a verb, and the plural of a regular noun."""
    if base in _S_FORMS:
        return _S_FORMS[base]
    if re.search("(s|x|z|ch|sh)$", base):
        return base + "es"
    return base[:-1] + "ies" if re.search("[^aeiou]y$", base) else base + "s"


@_cached
def plural(noun: str) -> str:
    return lemminflect.getAllInflections(noun, "NOUN").get("NNS", (add_s(noun),))[0]


@_cached
def base_form(word: str) -> str:
    """The word without its "-s". For a word that no dictionary has, this is a guess."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word in _NAMES:
        return word
    lemmas = _lemmas(word)
    nouns, verbs = lemmas.get("NOUN", ()), lemmas.get("VERB", ()) if word.endswith("s") else ()
    if lemmas:
        return next(iter((*verbs, *nouns)), word)
    if len(word) < 3 or not word.isascii() or not re.search("[^sui]s$", word):
        return word
    guesses = [b for b in (word[:-1], word[:-2], word[:-3] + "y") if add_s(b) == word]
    known = [guess for guess in guesses if _lemmas(guess)]
    if not known and re.search("([sui]s|x|zz|ch|sh|[^aeiou]i)es$", word):
        return guesses[-1]
    return (known or guesses or [word])[0]


def has_s(word: str) -> bool:
    return base_form(word) != word


@_cached
def lemma(word: str) -> str:
    """A key that a word shares with its "-s" form, even where `base_form` guesses wrongly."""
    base = base_form(word)
    if _lemmas(base):
        return _SAME_S_FORM.get(base, base)
    if base in _NAMES or not re.search(r"[^\W\d]$", word):
        return word
    with_s = word if word.endswith("s") else add_s(word)
    return re.sub("(?<=s)es$", "", with_s) + "*"


def toggle_s(word: str) -> str:
    return base_form(word) if has_s(word) else add_s(word)
