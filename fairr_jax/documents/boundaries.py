"""Whether a sentence goes on past a line end or a doubtful full stop, judged by its words."""

import re
from itertools import pairwise

from fairr_jax.language.function_words import ARTICLES, AUXILIARIES, CONDITIONS

LIST_MARK = "*"  # before each item of a list that finishes its lead-in

_SURE_VERBS = AUXILIARIES | set(
    "was were has have had did cannot could will would shall may might".split()
)
_OPENERS = ARTICLES | {"all", "every", "each", "no"}
_JOINERS = {"and", "or", "nor", "but", "then", "who", "which"}
_NEVER_LAST = (
    CONDITIONS | _JOINERS | set("that the an is are not does has of all every each they".split())
)
_NEVER_FIRST = _JOINERS | set("is are not does has provided unless except".split())
_NEEDS_ITEMS = CONDITIONS | set("who unless provided where must either except".split())
_TITLE_NOUNS = frozenset("facts rules notes tests examples questions".split())
_AWAITS_LIST = _NEVER_LAST | _NEEDS_ITEMS | _SURE_VERBS | set("be to for include includes".split())
_COMMANDS = frozenset("no not never always only do don't please none all every".split())
_ASKING = frozenset("who what when where how why which".split())
_SMALL_IN_TITLES = ARTICLES | set("and or of to in on for at by with from during".split())
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_POINTS_DOWN = re.compile(
    r"(?<!\bor )(?<!\band )\b(?:below|as follows)\.$"
    r"|\bthe following\b(?!(?: \w+)? (?:day|morning|week|month|quarter|term|season|year)\b)"
)
_END_MARK = re.compile(r"""[.!?]["'”’)\]*_]*$""")


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def has_end_mark(text: str) -> bool:
    return bool(_END_MARK.search(text))


def could_be_sentence(text: str) -> bool:
    """Whether some word after the first could be a finite verb."""
    words = _words(text)
    if any(word in _SURE_VERBS or word.endswith(("n't", "'re")) for word in words[1:]):
        return True
    if words[1:] and words[0] in ("i", "you", "we", "they"):
        return True
    # The dictionary takes a moment to load, and most theories never get here.
    from fairr_jax.language.inflection import has_s, word_classes

    for before, word in pairwise(words):
        classes = word_classes(word)
        if before in ARTICLES or word in _TITLE_NOUNS or (classes and "VERB" not in classes):
            continue
        if word.endswith(("s", "ed")) or classes == {"VERB"}:
            return True
        if has_s(before) or (classes and "and" in words):
            return True
    return False


def starts_small(text: str) -> bool:
    """Whether it lacks a capital that would mark a start. Text all in capitals marks none."""
    first = _WORD.search(text)
    return text.isupper() or bool(first and first[0].islower())


def _is_unfinished(before: str, after: str) -> bool:
    """Whether the words on either side of a break need each other."""
    left, right = _words(before), _words(after)
    if not left or not right:
        return False
    if left[0] in CONDITIONS and "then" not in left and "," not in before:
        return True
    if "then" in right and CONDITIONS.isdisjoint(right[: right.index("then")]):
        return True
    consequence = re.search(r"\bthen\b(.*)", before, re.IGNORECASE)
    return right[0] in _NEVER_FIRST or bool(consequence and not could_be_sentence(consequence[1]))


def finishes_lead_in(lead: str, items: list[str]) -> bool:
    """Whether the items complete it, and are not sentences that it only announces."""
    if not _NEEDS_ITEMS.isdisjoint(_words(lead)):
        return bool(items)
    return not all(map(_stands_alone, items)) and could_be_sentence(lead)


def runs_into_list(lead: str, first_item: str) -> bool:
    """Whether the list below belongs to it: it has a colon, points there or plainly breaks off."""
    if lead.endswith((":", ":-", "—", "–", "...", "…")) or _POINTS_DOWN.search(lead):
        return True
    if has_end_mark(lead[-8:]) or lead.endswith(";"):
        return False
    if lead.endswith(",") or not _AWAITS_LIST.isdisjoint(_words(lead)[-1:]):
        return True
    is_fragment = first_item[:1].islower() and not _stands_alone(first_item)
    return is_fragment and could_be_sentence(lead)


def is_label(line: str) -> bool:
    """For a line that ends in a colon: whether it only names what follows."""
    return _NEEDS_ITEMS.isdisjoint(_words(line)) and not could_be_sentence(line)


def could_be_title(text: str) -> bool:
    """Short, and with no word that would make it a statement or a command."""
    words = _words(text)
    if not words or words[0] in _COMMANDS or "," in text:
        return False
    if words[0] in _ASKING:
        return len(words) <= 8
    has_verb = any(word in _SURE_VERBS or word.endswith("n't") for word in words)
    return len(words) <= 6 and not has_verb


def is_title(text: str, *, is_marked: bool) -> bool:
    """For the first words of a clause. `is_marked` if they are set in bold."""
    if not could_be_title(text) or text[0].islower():
        return False
    words = [word for word in _WORD.findall(text) if word not in _SMALL_IN_TITLES]
    if not text.isupper() and all(word[0].isupper() for word in words):
        return True
    if not is_marked and has_end_mark(text):
        return False
    return words[0].lower() in _ASKING or not could_be_sentence(text)


def _stands_alone(item: str) -> bool:
    return could_be_sentence(item) and (
        not starts_small(item) or _words(item)[0] not in _SURE_VERBS | {"you", "your", "to"}
    )


def _is_trailing_condition(line: str) -> bool:
    """ "if it is green", with no consequence of its own."""
    words = _words(line)
    is_condition = words[:1] and (
        words[0] in CONDITIONS
        or words[:3] == ["as", "long", "as"]
        or words[:2] in (["only", "if"], ["only", "when"])
    )
    return bool(is_condition) and "then" not in words and "," not in line


def runs_past_stop(before: str, after: str) -> bool:
    """For the stop of "Team A." or "Acme Inc.", which may or may not end a sentence."""
    if _is_unfinished(before, after) or (starts_small(after) and not starts_small(before)):
        return True
    return not (could_be_sentence(before) and could_be_sentence(after))


def runs_past_line(before: str, after: str, *, began_mid_line: bool) -> bool:
    """For a line with no end mark: is the next line more of it, or a new sentence?"""
    last = "".join(_words(before)[-1:])
    if before.endswith((",", " a")) or last in _NEVER_LAST or _is_unfinished(before, after):
        return True
    if re.match(r"\(\d+\) [a-z]", after):  # "one / (1) year"
        return True
    small = starts_small(after)
    if (
        _is_trailing_condition(after)
        and (has_end_mark(after) or not starts_small(before))
        and small
    ):
        return True
    if not small and not (_OPENERS | CONDITIONS).isdisjoint(_words(after)[:1]):
        return False
    if small and not starts_small(before) and (began_mid_line or has_end_mark(after)):
        return True
    if not could_be_sentence(before):
        # Where case says nothing, "my theory" is a title and "the bald" a beginning.
        begins = not starts_small(before) or not _OPENERS.isdisjoint(_words(before)[:1])
        return began_mid_line or (small and (begins or not could_be_sentence(after)))
    return (small or has_end_mark(after)) and not could_be_sentence(after)
