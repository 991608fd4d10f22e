"""A user's own reading of a sentence, written after it: `[means: X: is a fish => X: swims]`."""

import re

CORRECTION = re.compile(r"\[means:([^\[\]]*)\]", re.IGNORECASE)


def without_correction(text: str) -> tuple[str, str | None]:
    """The sentence, and the meaning that the user gave it, if any."""
    if "[" not in text or not (found := CORRECTION.search(text)):
        return text, None
    before, after = text[: found.start()].rstrip(), text[found.end() :].strip()
    return before + after, " ".join(found[1].split()) or "(nothing)"


def with_correction(text: str, formula: str) -> str:
    return f"{text} [means: {formula}]"
