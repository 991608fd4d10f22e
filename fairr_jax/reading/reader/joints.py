"""Whether the words that join a sentence's clauses left their mark on its meaning.

The corpus's labels nearly always pass. A reading that fails is only tried again.
"""

from collections.abc import Sequence
from itertools import takewhile

from fairr_jax.language.stems import stems
from fairr_jax.language.tokens import tokens
from fairr_jax.reading.formulas import (
    RULE_MARKS,
    VARIABLE,
    Compound,
    Formula,
    Meaning,
    atoms_of,
    formulas_of,
    free_letters,
    is_hole,
    mark_of,
    marks_of,
    subformulas,
)
from fairr_jax.reading.notation import write_meaning
from fairr_jax.reading.priorities import conclusion_of
from fairr_jax.reading.reader.protocol import ReadQuery

_CLAUSE_ENDS = (",", ";", "(", "-", "and")


def loses_a_joint(query: ReadQuery, meaning: Meaning) -> bool:
    words, formulas = tokens(query.sentence.lower()), formulas_of(meaning)
    written = {*tokens(write_meaning(meaning).lower()), *marks_of(*formulas)}
    if "if" in words and "only" in words and written.isdisjoint({"only", "==", "not", "unless"}):
        return True
    is_alone = not query.context.leads and not any(claim.ranks for claim in meaning)
    if is_alone and any(mark_of(each) == "|" and free_letters(each) for each in formulas):
        return not any(map(is_hole, formulas)) and "either" not in words
    if "if" in words and "if" not in written:
        if is_alone and RULE_MARKS.isdisjoint(written):
            return True
        if len(formulas) == 1 and _misplaces_its_condition(words, formulas[0]):
            return True
    return _needs_all_of_alternatives(query.context.items, formulas)


def _misplaces_its_condition(words: Sequence[str], formula: Formula) -> bool:
    """What follows "if" is concluded, or binds only the last of "vans, cars or trucks"."""
    at = words.index("if")
    if not at or words[at - 1] in ("even", "as") or mark_of(formula) != "=>":
        return False
    assert isinstance(formula, Compound)
    before, condition = stems(" ".join(words[:at])), formula.parts[0]
    if isinstance(condition, Compound) and condition.mark == "|" and condition.parts:
        *others, last = condition.parts
        is_conditioned = any(map(is_hole, subformulas(last))) or not _stems_of(last) <= before
        if mark_of(last) == "&" and is_conditioned and _stems_of(*others) <= before:
            return True
    own = stems(" ".join(takewhile(lambda w: w not in _CLAUSE_ENDS, words[at + 1 :]))) - before
    is_concluded = bool(own) and own <= _stems_of(conclusion_of(formula))
    return is_concluded and own.isdisjoint(_stems_of(condition))


def _needs_all_of_alternatives(items: Sequence[str], formulas: Sequence[Formula]) -> bool:
    ends = {end for item in items[:-1] for end in tokens(item.lower().rstrip(".,; "))[-1:]}
    conditions = (each for each in formulas if mark_of(each) == "only if" or _has_condition(each))
    holes = (part for part in subformulas(*conditions) if is_hole(part))
    return "or" in ends and "and" not in ends and any(mark_of(hole) == "&" for hole in holes)


def _has_condition(formula: Formula) -> bool:
    return not is_hole(conclusion_of(formula))


def _stems_of(*formulas: Formula) -> frozenset[str]:
    return stems(VARIABLE.sub("", " ".join(side for atom in atoms_of(*formulas) for side in atom)))
