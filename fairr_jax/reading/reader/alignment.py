"""For training a reader that points: which word of the sentence each word of a meaning copies."""

from collections.abc import Container, Sequence

from fairr_jax.reading.reader.grammar import MARKS

_NEAR = 3  # words, as in "then the cat"


def aligned(
    items: Sequence[str], forms: Sequence[Sequence[str | None]], written: Container[str]
) -> list[int | None]:
    """`forms` has each word of the sentence in all its forms, and `written` is never copied.

    Predicates go from left to right, and a subject is the last one before its predicate.
    """
    choices = [
        [] if item in written else [n for n, own in enumerate(forms) if item.lower() in own]
        for item in items
    ]
    in_subject, subjects = False, []
    for item in reversed(items):
        in_subject = item == ":" or (in_subject and item not in MARKS)
        subjects.append(in_subject)
    subjects.reverse()
    places: list[int | None] = [None] * len(items)
    used, last = set[int](), -1
    for at, own in enumerate(choices):
        if own and subjects[at] and (ahead := [n for n in own if last < n <= last + _NEAR]):
            last = ahead[0]  # so that a predicate does not point at its own subject
        elif own and not subjects[at]:
            last = min(own, key=lambda n: (n != last + 1, n in used, n <= last, n))
            places[at] = last
            used.add(last)
    following = len(forms)
    for at in reversed(range(len(items))):
        if choices[at] and subjects[at]:
            places[at] = min(
                choices[at], key=lambda n: (n >= following, n in used, abs(following - n))
            )
        following = following if (place := places[at]) is None else place
    return places
