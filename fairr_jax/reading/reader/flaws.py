"""What can be seen to be amiss with a reading from its form alone, so that another is tried."""

from fairr_jax.documents.boundaries import finishes_lead_in
from fairr_jax.errors import InputError
from fairr_jax.language.inflection import word_classes
from fairr_jax.reading.fidelity import losses
from fairr_jax.reading.formulas import Compound, Meaning, formulas_of, has_hole, subformulas
from fairr_jax.reading.notation import parse_meaning
from fairr_jax.reading.reader.decoding import Decoded
from fairr_jax.reading.reader.joints import loses_a_joint
from fairr_jax.reading.reader.protocol import ReadQuery

_FATAL = 2  # the worst rank of a flaw


def flaw(query: ReadQuery, decoded: Decoded, *, is_plain: bool) -> int:
    """0 for none. A plain reader is held only to the sentence's words."""
    try:
        meaning = parse_meaning(decoded.meaning)
    except InputError:
        return _FATAL
    if not decoded.confidence:
        return _FATAL
    if not meaning:
        return 0
    lost = losses(query.sentence, meaning)
    if lost.gravest:
        return _FATAL
    # A word or two, such as "allowed", may be said by a mark of the notation; a new word never is.
    if len(lost.words) > 2 or is_plain:
        return int(len(lost.words) > 2)
    is_garbled = any(word.isalpha() and not word_classes(word.lower()) for word in lost.words)
    is_misshapen = _repeats_a_part(meaning) or _lacks_its_hole(query, meaning)
    return int(is_garbled or is_misshapen or loses_a_joint(query, meaning))


def _repeats_a_part(meaning: Meaning) -> bool:
    """As "A or A" and "if A then A" do."""
    compounds = (each for each in subformulas(*formulas_of(meaning)) if isinstance(each, Compound))
    return any(len(set(parts)) < len(parts) for parts in (meaning, *(c.parts for c in compounds)))


def _lacks_its_hole(query: ReadQuery, meaning: Meaning) -> bool:
    items = list(query.context.items)
    return bool(items) and finishes_lead_in(query.sentence, items) and not has_hole(meaning)
