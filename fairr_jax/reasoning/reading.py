"""Before any search, the reader writes the meaning of each sentence, seeing it alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from fairr_jax import memo
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.theory_input import RULE_WORDS, Numbering, keyed
from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.language.english import plain_sentences
from fairr_jax.language.fidelity import Flaw, flaw_of
from fairr_jax.language.rewriting import (
    has_pronoun,
    named_subjects,
    with_adjectives_apart,
    with_denials_outside,
    with_it_for_weather,
    with_names,
)
from fairr_jax.language.words import split_words
from fairr_jax.logic.meaning import (
    SKIP_VAGUE,
    atoms_of,
    marks_of,
    parse_meaning,
    variables_of,
)
from fairr_jax.logic.theory import Theory, quote
from fairr_jax.reading.reader.protocol import Read, ReadQuery
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task

STATEMENT = "statement"


def left_out(reading: Reading, reason: str) -> Reading:
    what = "The statement " if reading.key == STATEMENT else ""
    warning = (
        f"{what}{quote(reading.text)} was {'not understood' if what else 'left out'}: {reason}."
    )
    return replace(reading, meaning=(), parsed=(), warning=warning)


@dataclass(frozen=True)
class NotationReading:
    """`sure` is the least confidence that draws no doubt, and `advice` ends each warning."""

    fits: Fits
    sure: float
    advice: str

    def read(
        self, theory: Theory | Sequence[Sentence], asked: Sequence[str] = ()
    ) -> Task[tuple[list[Reading], list[Reading]]]:
        """The readings of the theory's sentences, and of the statements."""
        written = keyed(theory)
        sentences = [*(sentence for _, sentence in written), *(Sentence(s, "fact") for s in asked)]
        parted = [without_correction(sentence.text) for sentence in sentences]
        queries = [ReadQuery(text, s.kind) for s, (text, _) in zip(sentences, parted, strict=True)]
        wanted = [
            q for q, (_, given) in zip(queries, parted, strict=True) if not given and self.fits(q)
        ]
        reads = dict(zip(wanted, (yield wanted), strict=True))
        alone = [
            _reading(
                self, q, Read(given) if given else reads.get(q), bool(given), n >= len(written)
            )
            for n, (q, (_, given)) in enumerate(zip(queries, parted, strict=True))
        ]
        rules = (each.parsed for each in alone if each.kind == "rule")
        in_rules = cache(lambda: {atom for rule in rules for atom in atoms_of(*rule)})
        readings, numbering, earlier = [], Numbering(), tuple[str, ...]()
        for number, reading in enumerate(alone):
            is_statement = number >= len(written)
            if (
                earlier
                and reading.kind == "fact"
                and reading.text.lower().startswith(("it ", "it'"))
            ):
                reading = replace(reading, parsed=with_it_for_weather(reading.parsed, in_rules()))
            if has_pronoun(reading.parsed):
                reading = _with_names(reading, earlier)
            if not is_statement:
                earlier = named_subjects(reading.parsed) or (earlier if reading.parsed else ())
                key = written[number][0] or numbering.next_key(reading.kind)
                reading = Reading(
                    key,
                    reading.text,
                    reading.kind,
                    reading.meaning,
                    reading.warning,
                    reading.formula,
                    reading.parsed,
                )
            readings.append(reading)
        return readings[: len(written)], readings[len(written) :]


@memo.by_sentence
def _reading(
    reader: NotationReading, query: ReadQuery, read: Read | None, is_given: bool, is_statement: bool
) -> Reading:
    text, key = query.sentence, STATEMENT if is_statement else ""
    kind = query.kind or ("rule" if RULE_WORDS.intersection(split_words(text)) else "fact")
    if read is None:
        return left_out(Reading(key, text, kind, ()), "it is too long for the reader; split it")
    try:
        meaning = with_denials_outside(parse_meaning(read.formula))
    except InputError as error:
        if is_given:
            raise InputError(f"the correction of {quote(text, 60)}: {error}") from None
        return left_out(Reading(key, text, kind, ()), f"the reader's {error}")
    marks = set(marks_of(*meaning))
    if meaning and not is_statement:
        is_rule = marks & {"=>", "==", "unless"} or (variables_of(*meaning) and "some" not in marks)
        kind = "rule" if is_rule else "fact"
    parsed = meaning if is_statement else with_adjectives_apart(meaning)
    reading = Reading(key, text, kind, plain_sentences(parsed), None, read.formula, parsed)
    if not is_statement and ("which" in marks or text.rstrip("\"'”’) ").endswith("?")):
        return left_out(reading, "it is a question, and states nothing")
    if not meaning:
        is_vague = read.formula.strip() == SKIP_VAGUE
        reason = (
            "it does not speak of all or none"
            if is_vague
            else "it could not be read as a fact or rule"
        )
        return reading if is_given else left_out(reading, reason + reader.advice * (not is_vague))
    flaw = None if is_given else flaw_of(text, meaning)
    if not flaw and read.confidence < reader.sure:
        flaw = Flaw("the reader was unsure of that")
    if not flaw:
        return reading
    said = f"was read as {quote(' '.join(reading.meaning))}, but {flaw.reason}{reader.advice}"
    if flaw.is_fatal:
        return left_out(reading, f"it {said}")
    return replace(reading, warning=f"{'The statement ' * is_statement}{quote(text)} {said}.")


def _with_names(reading: Reading, earlier: Sequence[str]) -> Reading:
    if not earlier:
        warning = f"{quote(reading.text)} has a pronoun that no earlier subject fits."
        return replace(reading, warning=reading.warning or warning)
    parsed = with_names(reading.parsed, earlier)
    reading = replace(reading, parsed=parsed, meaning=plain_sentences(parsed))
    if len(earlier) == 1 or reading.warning or "they" in split_words(reading.text):
        return reading
    said = quote(" ".join(reading.meaning))
    reason = f"its pronoun could also stand for {quote(earlier[1])}"
    return replace(
        reading,
        warning=f"{quote(reading.text)} was read as {said}, but {reason}.",
    )
