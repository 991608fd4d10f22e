"""A reply to a follow-up question, as sentences of the case."""

import re

from fairr_jax.answers.result import FollowUp
from fairr_jax.language.verbs import as_sentence
from fairr_jax.logic.values import Bound, are_comparable, in_unit_of
from fairr_jax.reading.phrases import bounds_in, is_bare_number, say_bound

_NOT_KNOWN = re.compile(
    r"(?i)(?:|\?|skip|pass|unknown|unsure|dunno|maybe|no idea|(?:i(?:'m| am) )?not sure"
    r"|(?:i )?(?:don'?t|do not) know)[.!]*"
)
_YES_OR_NO = re.compile(r"(?i)(?:(y|yes|yeah|yep|true)|n|no|nope|false)(?:[.!]*$|[,.;:] +(.+))")


def sentences_of_reply(asked: FollowUp, line: str) -> list[str]:
    reply = " ".join(line.replace("’", "'").split())
    if _NOT_KNOWN.fullmatch(reply):
        return []
    if found := _YES_OR_NO.match(reply):
        wording = asked.no and (asked.yes if found[1] else asked.no)
        return [_whole(text) for text in (wording, found[2]) if text]
    return [_with_value(asked, reply.removesuffix(".")) or _whole(reply)]


def _whole(text: str) -> str:
    return text if text.endswith((".", "!", "?", "]")) else as_sentence(text)


def _with_value(asked: FollowUp, reply: str) -> str | None:
    """ "70", to "Are you at least 66 years old?", is "I am 70 years old."."""
    match list(bounds_in(reply)), list(bounds_in(asked.yes)):
        case [(0, end, _)], _ if end == len(reply) and asked.no is None:
            return reply.join(asked.yes.rsplit("?", 1))
        case [(0, end, (relation, value))], [(start, stop, (_, like))] if end == len(reply):
            if is_bare_number(value):
                value = in_unit_of(value, like)
            if are_comparable(value, like):
                is_equated = asked.yes[:start].endswith((" is ", " are "))
                said = say_bound(Bound(relation, value), is_equated=is_equated)
                return asked.yes[:start] + said + asked.yes[stop:]
    return None
