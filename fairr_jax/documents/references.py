"""Where a sentence points to another clause of its document by number."""

import re
from collections.abc import Collection, Iterator

_NUMBER = r"\d+(?:\.\d+)*(?:\(\w{1,4}\))*"
_REFERENCE = re.compile(
    r"(?:\b(?:section|clause|article|paragraph)s? |§ ?)"
    rf"({_NUMBER}(?:(?:, | and | or | to | through ){_NUMBER})*)"
    r"(?!\S* of (?!this|these))",  # "section 4 of the Act" is in another document
    re.IGNORECASE,
)


def path_of(reference: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+|\b[a-z]\b|\b[ivx]{2,4}\b", reference.lower()))


def dead_references(text: str, clauses: Collection[tuple[str, ...]]) -> Iterator[str]:
    """`clauses` are the document's numbers."""
    paths = {tuple(map(str.lower, clause)) for clause in clauses if clause}
    for found in _REFERENCE.finditer(text):
        for reference in re.findall(_NUMBER, found[1]):
            wanted = path_of(reference)
            size = len(wanted)
            if not any(wanted in (path[:size], path[-size:]) for path in paths):
                yield reference
