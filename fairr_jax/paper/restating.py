"""With no reader: a composer that can restates each sentence, alone, as plain facts or rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fairr_jax.answers.reading import Reading
from fairr_jax.answers.theory_input import RULE_WORDS, Numbering, keyed
from fairr_jax.documents.boundaries import finishes_lead_in
from fairr_jax.documents.corrections import without_correction
from fairr_jax.documents.sentence import Sentence
from fairr_jax.errors import InputError
from fairr_jax.language.claims import claim_of
from fairr_jax.language.spelling import Spelling
from fairr_jax.language.warnings import doubt_about_reading, doubt_about_wording, may_be_a_rule
from fairr_jax.language.words import split_words
from fairr_jax.logic.theory import SentenceKind, Theory, quote
from fairr_jax.paper.composer.protocol import Restatement, RestateQuery
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task


@dataclass(frozen=True)
class Restating:
    """A composer that never learned to restate gets the sentences as they were written."""

    restates: bool
    fits: Fits

    def read(
        self, theory: Theory | Sequence[Sentence], asked: Sequence[str] = ()
    ) -> Task[tuple[list[Reading], list[Reading]]]:
        written, numbering, readings = keyed(_unlisted(theory)), Numbering(), []
        sentences = [sentence for _, sentence in written]
        if corrected := next((s.text for s in sentences if without_correction(s.text)[1]), None):
            raise InputError(f"{quote(corrected)}: a correction needs a reader; add --reader small")
        spelling = Spelling(sentence.text for sentence in sentences)
        for (key, sentence), restated in zip(
            written, (yield from self._restate(sentences)), strict=True
        ):
            kind = _kind(sentence, restated if self.restates else None)
            if kind == "fact" and any(map(is_rule, restated.sentences)):
                # The user knows that the "Zorbs" of "Zorbs can fly" is a name.
                overruled = RULE_WORDS.isdisjoint(split_words(sentence.text))
                restated = Restatement((sentence.text,)) if overruled else restated
            key = key or numbering.next_key(kind)
            reading = self._reading(key, sentence.text, kind, restated, spelling)
            is_guess = kind == "fact" and not (sentence.kind or self.restates or reading.warning)
            if is_guess and may_be_a_rule(sentence.text):
                warning = 'was taken as a fact; if it is a rule, write "Rule:" before it'
                reading = replace(reading, warning=f"{quote(sentence.text)} {warning}.")
            readings.append(reading)
        return readings, (yield from self._statements(asked, spelling))

    def _statements(self, texts: Sequence[str], spelling: Spelling) -> Task[list[Reading]]:
        """A statement that was not read well is matched as it was written."""
        restated = yield from self._restate([Sentence(text, "fact") for text in texts])
        readings = []
        for text, each in zip(texts, restated, strict=True):
            reading = self._reading("statement", text, "fact", each, spelling)
            if reading.warning:
                doubt = doubt_about_wording(text) or "ask about one fact of a named subject"
                warning = f"The statement {quote(text)} was only matched as written: {doubt}."
                reading = Reading("statement", text, "fact", (text,), warning)
            readings.append(reading)
        return readings

    def _restate(self, sentences: Sequence[Sentence]) -> Task[Sequence[Restatement]]:
        if not self.restates:
            return [Restatement((sentence.text,)) for sentence in sentences]
        queries = [RestateQuery(sentence.text, sentence.kind) for sentence in sentences]
        for query in queries:
            if not self.fits(query):
                words = len(split_words(query.sentence))
                raise InputError(
                    f"the sentence {quote(query.sentence, 60)} is too long for the model, "
                    f"at {words} words; split it"
                )
        return (yield queries)

    def _reading(
        self, key: str, text: str, kind: SentenceKind, restated: Restatement, spelling: Spelling
    ) -> Reading:
        doubt, meaning = doubt_about_wording(text), restated.sentences
        if not self.restates:
            return Reading(
                key, text, kind, meaning, doubt and f"{quote(text)} is doubtful: {doubt}."
            )
        if not meaning or any(is_rule(each) != (kind == "rule") for each in meaning):
            reason = doubt or f"it could not be read as a {kind if meaning else 'fact or rule'}"
            return Reading(key, text, kind, (), f"{quote(text)} was left out: {reason}.")
        doubt = doubt or doubt_about_reading(text, meaning, restated.confidence)
        meaning = tuple(dict.fromkeys(map(spelling.restore, meaning)))
        warning = doubt and f"{quote(text)} was read as {quote(' '.join(meaning))}, but {doubt}."
        return Reading(key, text, kind, meaning, warning)


def _unlisted(theory: Theory | Sequence[Sentence]) -> Theory | list[Sentence]:
    """Items that finish their lead-in join it; any others follow it."""
    if isinstance(theory, Theory):
        return theory
    sentences = []
    for each in theory:
        if each.items and finishes_lead_in(each.text, [item.text for item in each.items]):
            sentences.append(replace(each, text=each.whole(), items=()))
        else:
            sentences += (replace(part, items=()) for part in each.walk())
    return sentences


def is_rule(restated: str) -> bool:
    return split_words(restated)[:1] == ("if",)


def _kind(sentence: Sentence, restated: Restatement | None) -> SentenceKind:
    if sentence.kind:
        return sentence.kind
    if restated and restated.sentences:
        return "rule" if is_rule(restated.sentences[0]) else "fact"
    return "rule" if RULE_WORDS.intersection(split_words(sentence.text)) else "fact"


def says_only(reading: Reading, fact: str) -> bool:
    """Whether the written sentence is just this fact, so that no step need draw it out."""
    return claim_of(reading.text) == claim_of(fact)
