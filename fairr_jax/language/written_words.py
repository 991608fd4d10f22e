"""A sentence's words as a reader sees them, and the forms in which it may write each."""

import re

import lemminflect

from fairr_jax import memo
from fairr_jax.language.inflection import add_s, base_form
from fairr_jax.language.words import WORD, normalise

FORMS = ("base", "third person", "plural", "participle", "gerund", "digits")

_CONTRACTIONS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\b(can)(?:not|'?t)\b", r"\1 not"),
        (r"\bwon't\b", "will not"),
        (r"\bshan't\b", "shall not"),
        (r"\b(is|are|do|does|did|has|have|was|were)nt\b", r"\1 not"),
        (r"n't\b", " not"),
        (r"\b(it|he|she|that|who|there|what)'s\b", r"\1 is"),
        (r"(?<=\w)'re\b", " are"),
        (r"(?<=\w)'ll\b", " will"),
        (r"(?<=\w)'ve\b", " have"),
        (r"\bI'm\b", "I am"),
        (r"(?<=\ws)'(?= \w)", "'s"),
        (r"\b(?:he or she|she or he|he/she|s/he)\b", "he"),
        (r"\band/or\b", "or"),
        (r"\bno[- ]one\b", "nobody"),
    ]
]
_JOINED_UNITS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"(?<![\w.-])(\d[\d.,]*)(kg|g|mg|km|cm|mm|ml|ms|[kmgt]b|am|pm|mph|lbs?)\b", r"\1 \2"),
        (r"\b(\d+)-(year|month|day|hour|minute)-old\b", r"\1 \2 old"),
    ]
]
_MILLIONS = re.compile(r"(?<![\d.,])(\d{1,3}(?:\.\d{1,6})?) million\b")
_TOKEN = re.compile(
    rf"(?<![\w-])-\d+(?:\.\d+)?|{WORD.pattern}|(?<=\w)'[sS]\b|[^\s\w'\"“”„«»\[\].!]"
)
_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBER_WORDS = {word: n for n, word in enumerate(_ONES)} | {"hundred": 100, "thousand": 1000}
_NUMBER_WORDS |= {
    f"{ten}-{_ONES[one]}" if one else ten: 20 + 10 * n + one
    for n, ten in enumerate(_TENS)
    for one in range(10)
}


@memo.by_sentence
def written_words(sentence: str) -> tuple[str, ...]:
    """In their own case, unless the case says nothing; contractions are spelled out."""
    text = normalise(sentence)
    if text.isupper() or (text.count(" ") > 1 and text.replace("'s", "").istitle()):
        text = text.lower()
    return split_phrase(text)


def split_phrase(text: str) -> tuple[str, ...]:
    text = _MILLIONS.sub(lambda found: str(round(float(found[1]) * 10**6)), text)
    return tuple(_TOKEN.findall(_replaced(spelled_out(text), _JOINED_UNITS)))


def spelled_out(text: str) -> str:
    return _replaced(text, _CONTRACTIONS)


def _replaced(text: str, changes: list[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in changes:
        text = pattern.sub(replacement, text)
    return text


def is_word(token: str) -> bool:
    return token[-1].isalnum() or token[0].isalnum()


def digits(word: str) -> str | None:
    """The number that a word names, as the notation writes it."""
    if word.lower() in _NUMBER_WORDS:
        return str(_NUMBER_WORDS[word.lower()])
    if re.fullmatch(r"-?\d+(?:,\d{3})*(?:[.:]\d+)?", word):
        return word.replace(",", "").replace(":", ".")
    return None


@memo.by_word
def verb_base(word: str) -> str:
    """Of a word that is used as a verb. For one that no dictionary has, this is a guess."""
    if verbs := lemminflect.getAllLemmas(word, "VERB").get("VERB"):
        return str(verbs[0])
    if word.endswith(("ed", "ing")) and len(word) > 5 and word.isascii() and word.isalpha():
        return str(lemminflect.getAllLemmasOOV(word, "VERB").get("VERB", (word,))[0])
    return base_form(word)


@memo.by_word
def inflected(base: str, tag: str) -> str:
    """`tag` is Penn's: VBD, VBN, VBG or NNS."""
    known = lemminflect.getAllInflections(base)
    if forms := known.get(tag) or (tag == "VBN" and known.get("VBD")):
        return str(forms[0])
    if tag == "NNS":
        return add_s(base)
    return base.removesuffix("e") + ("ing" if tag == "VBG" else "ed")


@memo.by_word
def forms_of(word: str) -> tuple[str | None, ...]:
    """The word in each of `FORMS`; None where it has no such form."""
    lower = word.lower()
    if (number := digits(word)) or not lower.replace("-", "").isalpha():
        return (*[None] * (len(FORMS) - 1), number)
    verb, noun = verb_base(lower), base_form(lower)
    singular = lemminflect.getAllLemmas(lower, "NOUN").get("NOUN", (noun,))[0]
    return (
        singular if singular != lower else verb,
        add_s(verb),
        inflected(singular, "NNS"),
        inflected(verb, "VBN"),
        inflected(verb, "VBG"),
        None,
    )
