"""A case in a person's own words, as evidence on a plan's conditions."""

from collections.abc import Sequence
from dataclasses import dataclass

from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.errors import InputError, blaming
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal
from fairr_jax.reading.appraisal import corrected
from fairr_jax.reading.formulas import Atom, Formula, atoms_of, formulas_of
from fairr_jax.reading.reader.protocol import Context
from fairr_jax.reasoning.deciding.plan import QUESTION, Plan
from fairr_jax.reasoning.exact.evidence import Finding, finding
from fairr_jax.runtime.tasks import Task, together

MAX_CASE_CHARACTERS = 20_000


@dataclass(frozen=True)
class Case:
    """`corrections` are the meanings written after its sentences, which overrule the selector."""

    sentences: Sequence[Origin]
    corrections: Sequence[tuple[Origin, Formula]] = ()

    @classmethod
    def of(cls, text: str) -> "Case":
        if len(text) > MAX_CASE_CHARACTERS:
            limit = f"{MAX_CASE_CHARACTERS:,}"
            raise InputError(f"the case has {len(text):,} characters; the limit is {limit}")
        sentences, corrections = list[Origin](), list[tuple[Origin, Formula]]()
        with blaming("the case"):
            for written in _sentences_of(text):
                said, given = without_correction(written)
                sentences.append(origin := Origin("written", f"case{len(sentences) + 1}", said))
                meaning = corrected(said, given).meaning if given else ()
                corrections += ((origin, formula) for formula in formulas_of(meaning))
        return cls(sentences, corrections)

    @property
    def atoms(self) -> list[Atom]:
        return atoms_of(*(formula for _, formula in self.corrections))

    @property
    def context(self) -> Context:
        return Context(before=tuple(each.text for each in self.sentences))

    def stated(self, plan: Plan) -> list[Rule]:
        translator = plan.rulebook.translator
        return [
            r for origin, formula in self.corrections for r in translator.forward(formula, origin)
        ]

    def findings(self, plan: Plan) -> Task[dict[Literal, Finding]]:
        """The question is evidence too, of what it names and what it supposes."""
        settled = {rule.conclusions[0].topic for rule in self.stated(plan)}
        asked = [each for each in plan.conditions if each.topic not in settled]
        sentences = [*self.sentences, Origin("written", QUESTION, plan.statement.reading.text)]
        said = ((plan.cast.sentence(each), plan.cast.sentence(each.opposite())) for each in asked)
        pairs = zip(asked, said, strict=True)
        found = yield from together(finding(plan.rulebook.book, c, sentences, s) for c, s in pairs)
        return dict(zip(asked, found, strict=True))


def _sentences_of(text: str) -> list[str]:
    """A line that looks like a title may be all that a person says."""
    if not any(character.isalnum() for character in text):
        return []
    try:
        sentences = split_sentences(text, warn=lambda _: None)
    except InputError as error:
        if "empty" not in str(error):
            raise
        return [" ".join(text.split())]
    found: dict[str, None] = {}
    for sentence in sentences:
        found |= dict.fromkeys(filter(None, [sentence.heading]))
        found[sentence.whole() if sentence.items else sentence.text] = None
    return list(found)
