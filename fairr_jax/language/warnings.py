"""Why a sentence cannot be trusted to the model. These checks only warn; they infer nothing."""

import re
from collections.abc import Sequence

from fairr_jax import memo
from fairr_jax.language import function_words
from fairr_jax.language.content_words import FUNCTION_WORDS
from fairr_jax.language.inflection import lemma, word_classes
from fairr_jax.language.words import split_words


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(words.split()).replace('_', ' ')})(?!\S)")


_OUTSIDE = {
    "offers alternatives or exceptions": _any_of(
        "or either unless except otherwise else whether until iff"
    ),
    "does not speak of all or none": _any_of(
        """some most many few several only not_all not_every\\S* half almost nearly usually often
        sometimes rarely seldom hardly barely generally typically normally mostly probably maybe
        perhaps possibly likely unlikely might may_(?:be|not|have) could would"""
    ),
    "speaks of time": _any_of("never was were did had will before after no_longer used_to"),
    "compares or calculates": _any_of(
        r"""than at_least exactly same [<>=+≤≥≠] plus minus equals?
        (?:over|under|above|below|between|exceeds?|up_to)_(?:[$£€]_)?\d\S*"""
    ),
    "reports a cause or an opinion": _any_of(
        "because therefore (?:believe|think|say|claim|know)s?_that false_that not_true not_the_case"
    ),
}
_DENIALS = function_words.DENIALS - {"never", "none", "non"}
_EVERY = function_words.QUANTIFIERS - {"some", "only"}
_INDEFINITE = {word for word in function_words.ANYONE if word.startswith(("some", "any", "every"))}
_POINTING_WORDS = frozenset().union(
    function_words.PRONOUNS - {"it", "yourself"},
    *(function_words.POSSESSIVES, function_words.RELATIVES, _EVERY, _INDEFINITE - {"something"}),
    "hers those nobody nothing no other another".split(),
)
_POINTING = _any_of(" ".join(sorted(_POINTING_WORDS)))
_WEATHER = """rain raining rainy snow snowing sunny cloudy windy foggy stormy cold hot warm freezing
dark light late early night day daytime morning evening noon midnight summer winter spring autumn
monday tuesday wednesday thursday friday saturday sunday weekend holiday""".split()
_STRUCTURAL = FUNCTION_WORDS.union(
    function_words.ANYONE - {"persons", "one", "ones"},
    function_words.CONNECTIVES - {"or", "either"},
    *(function_words.CONDITIONS, _EVERY, _DENIALS),
    """; who that which he she you provided as long always with true
    fellow fellows guy guys folk folks""".split(),
)
_GENERAL = function_words.ANYONE.union(
    function_words.RELATIVES, function_words.QUANTIFIERS, ("you", "no", "then", "provided", "once")
)
_CLAUSE_MARK = re.compile(r"[,;:?] ")
_CONTROL = re.compile(r"(?!\s)[\x00-\x1f\x7f-\x9f]")
_SURE = 0.75
_SURE_IF_UNCHANGED = 0.5  # a sentence that is kept as written has no wrong structure put on it


@memo.by_sentence
def doubt_about_wording(sentence: str) -> str | None:
    """A reason that needs no model: the sentence has a word from outside the language."""
    text = " ".join(split_words(sentence))
    for reason, pattern in _OUTSIDE.items():
        if found := pattern.search(text):
            return f'"{found[0]}" {reason}'
    return None


def doubt_about_characters(sentence: str) -> str | None:
    control = _CONTROL.search(sentence)
    return control and f"it holds the control character U+{ord(control[0]):04X}"


def may_be_a_rule(sentence: str) -> bool:
    """It has several clauses, or speaks of anyone."""
    return not _GENERAL.isdisjoint(split_words(sentence)) or bool(_CLAUSE_MARK.search(sentence))


def doubt_about_reading(sentence: str, readings: Sequence[str], confidence: float) -> str | None:
    """A reason to think that the composer's restatement does not say what the sentence says."""
    if reason := doubt_about_characters(sentence):
        return reason
    written = split_words(sentence)
    restated = [split_words(reading) for reading in readings]
    kept = {lemma(word) for words in restated for word in words}
    if lost := [word for word in written if word not in _STRUCTURAL and lemma(word) not in kept]:
        return f'that leaves out "{lost[0]}"'
    denials = sum(word in _DENIALS for word in written)
    counts = [words.count("not") for words in restated]
    if not max(counts) <= denials <= sum(counts):
        return "that differs in what it denies"
    for words in restated:
        if reason := _unresolved(words):
            return reason
    if not any(word in FUNCTION_WORDS or word_classes(word) for word in written):
        return "it does not look like English"
    needed = _SURE_IF_UNCHANGED if restated == [written] else _SURE
    return "the composer was unsure of that" if confidence < needed else None


def _unresolved(words: Sequence[str]) -> str | None:
    """A reading has one variable at most, and only as a subject."""
    text = " ".join(words)
    if found := _POINTING.search(text):
        return f'"{found[0]}" names nothing in particular'
    is_rule, variables = words[0] == "if", words.count("something")
    if words.count("if") != is_rule or words.count("then") != is_rule:
        return "that is neither one fact nor one rule"
    as_object = re.search(r"(?<!^if)(?<! and)(?<! then) (it|something)(?!\S)", text)
    introduced = re.search(r" an? (\S+) (?:.* )?the \1(?!\S)", text)
    letters = re.search(r"(?:^if| and| then) [xyz] ", text)
    if variables > is_rule or as_object or (is_rule and (introduced or letters)):
        return "a rule can have one variable, and only as a subject"
    if "it" in words and not variables and not {*map(lemma, words)} & {*_WEATHER}:
        return '"it" names nothing in particular'
    return None
