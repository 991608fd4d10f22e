"""A case in a person's own words, as evidence on a plan's conditions."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.sentences import split_sentences
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.errors import InputError, blaming
from fairr_jax.logic.arithmetic import computing
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal, Variable
from fairr_jax.reading.appraisal import corrected
from fairr_jax.reading.formulas import Atom, Formula, atoms_of, formulas_of
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reading.reader.protocol import Context
from fairr_jax.reasoning.deciding.deadlines import by_length_of_time
from fairr_jax.reasoning.deciding.plan import QUESTION, Plan
from fairr_jax.reasoning.exact.bridges import plain_of
from fairr_jax.reasoning.exact.evidence import Finding, finding
from fairr_jax.runtime.tasks import Task, together

MAX_CASE_CHARACTERS = 20_000
_TITLE = re.compile(
    r"^[#*_ \t]*+(\w[^][|\r\n]*?)[#*_ \t\r]*+$", re.MULTILINE
)  # no box, and no table
_log = logging.getLogger(__name__)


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
        """What its corrections say, with any sum in them worked out."""
        forward, sums = plan.rulebook.translator.forward, plan.rulebook.book.sums
        rules = [rule for origin, formula in self.corrections for rule in forward(formula, origin)]
        for fact in [rule.conclusions[0] for rule in rules]:
            if fact.predicate in sums:
                rules += computing(fact, sums[fact.predicate], is_concluded=True)
        return rules

    def findings(self, plan: Plan) -> Task[dict[Literal, Finding]]:
        """The question is evidence too, of what it names and what it supposes.

        A correction has the last word on what it speaks of; if it leaves that open, it raises it.
        """
        book, say = plan.rulebook.book, plan.cast.sentence
        spoken_of = {
            plain_of(book.literal(atom), book).topic: Verdict("open", sentences=(origin.text,))
            for origin, formula in self.corrections
            for atom in atoms_of(formula)
        }
        given = {c: Finding(say(c), v) for c in plan.conditions if (v := spoken_of.get(c.topic))}
        asked = [each for each in plan.conditions if each not in given]
        sentences = [*self.sentences, Origin("written", QUESTION, plan.statement.reading.text)]
        found = yield from together(
            finding(book, each, sentences, (say(each), say(each.opposite()))) for each in asked
        )
        findings = dict(zip(asked, found, strict=True))
        undated = [
            c for c in asked if c.predicate in book.sums and _lacks_a_value(c, findings, book)
        ]
        counted = yield from together(by_length_of_time(book, c, sentences) for c in undated)
        return given | findings | {c: f for c, f in zip(undated, counted, strict=True) if f}


def _lacks_a_value(threshold: Literal, findings: dict[Literal, Finding], book: Phrasebook) -> bool:
    plain, operands = book.sums[threshold.predicate].parts(threshold, Variable("stated"))
    stated = {condition.topic for condition, found in findings.items() if found.fact}
    needed = {each.topic for each in (plain, *operands)}
    return not findings[threshold].fact and not needed <= stated


def _sentences_of(text: str) -> list[str]:
    """A line that looks like a title may say something too. A repeat stands at its last place."""
    try:
        sentences = split_sentences(text, warn=_unless_of_a_title)
    except InputError as error:
        if "empty" not in str(error):
            raise
        sentences = []
    placed = [(each.span[0], each.whole() if each.items else each.text) for each in sentences]
    covered = {at for s in sentences for each in s.walk() for at in range(*each.span)}
    titles = (each for each in _TITLE.finditer(text) if covered.isdisjoint(range(*each.span())))
    placed += ((each.start(), " ".join(each[1].split())) for each in titles)
    in_order = [said for _, said in sorted(placed, key=itemgetter(0))]
    return [*dict.fromkeys(reversed(in_order))][::-1]


def _unless_of_a_title(warning: str) -> None:
    if "taken as a title" not in warning:
        _log.warning("In the case, %s", warning)
