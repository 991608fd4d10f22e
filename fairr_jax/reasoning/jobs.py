"""What a `Reasoner` does, each as a task that yields its questions to the modules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fairr_jax.answers.options import Options
from fairr_jax.answers.result import Inferred, Result
from fairr_jax.answers.theory_input import TheoryInput, as_sentences
from fairr_jax.documents.kept_file import KeptPolicy, Ruling
from fairr_jax.documents.sentence import Sentence
from fairr_jax.entailment.rulings import overruled
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import check_sentence
from fairr_jax.paper.composer.protocol import Composer, Restater
from fairr_jax.paper.fact_selector.protocol import FactSelector
from fairr_jax.paper.fairr import Modules, PaperAnswers
from fairr_jax.paper.restating import Restating
from fairr_jax.paper.rule_selector.protocol import RuleSelector
from fairr_jax.reading.passages import Document, Passage
from fairr_jax.reading.reader.protocol import Reader
from fairr_jax.reasoning.check import checked, checked_inferences
from fairr_jax.reasoning.deciding.decider import Decider
from fairr_jax.reasoning.exact.proving import ExactAnswers
from fairr_jax.reasoning.policies import CaseInput, Policy, Told
from fairr_jax.runtime.abilities import abilities, fits_of
from fairr_jax.runtime.tasks import Task


@dataclass(frozen=True)
class Jobs:
    """`sure` is the entailment selector's least score that draws no doubt."""

    rule_selector: RuleSelector
    fact_selector: FactSelector
    composer: Composer
    reader: Reader | None
    sure: float
    is_benchmark: bool

    def read(
        self, theory: TheoryInput, asked: Sequence[str], *, strict: bool = False
    ) -> Task[tuple[list[Passage], list[Passage]]]:
        check_statements(asked)
        theory = as_sentences(theory)
        if self.reader:
            document = Document(theory, self.reader, loosely=self.is_benchmark)
            statements = yield from document.read(asked)
            passages = document.passages
        else:
            restating = Restating(restates(self.composer), fits_of(self.composer))
            both = yield from restating.read(theory, asked)
            passages, statements = ([Passage(r, Sentence(r.text)) for r in each] for each in both)
        if strict:
            _refuse_warnings(theory, [*passages, *statements])
        return passages, statements

    def _exact(self, passages: Sequence[Passage], options: Options) -> ExactAnswers:
        return ExactAnswers(passages, options, self.sure)

    def _networks(self, passages: Sequence[Passage], options: Options) -> PaperAnswers:
        modules = Modules(
            fits_of(self.rule_selector),
            fits_of(self.fact_selector),
            fits_of(self.composer),
            exhausts="exhaust" in abilities(self.fact_selector),
            refuses="refuse" in abilities(self.composer),
            ranks_once=getattr(self.rule_selector, "is_large", False),
            keeps_to_topics="keep_to_topics" in abilities(self.fact_selector),
        )
        return PaperAnswers([each.reading for each in passages], options, modules)

    def answer(
        self, theory: TheoryInput, asked: Sequence[str], options: Options
    ) -> Task[list[Result]]:
        theory = as_sentences(theory) if isinstance(theory, Path) else theory
        passages, statements = yield from self.read(theory, asked, strict=options.strict)
        if options.engine == "exact":
            answers = self._exact(passages, options).answer_all(statements)
            return (yield from overruled(answers, _rulings(theory)))
        readings = [each.reading for each in statements]
        results = yield from self._networks(passages, options).answer_all(readings)
        return checked(passages, statements, results) if options.check and self.reader else results

    def document(self, theory: TheoryInput) -> Task[Document]:
        if self.reader is None:
            raise InputError("this needs a reader; add --reader auto")
        document = Document(as_sentences(theory), self.reader)
        yield from document.read()
        return document

    def policy(self, theory: TheoryInput, *, strict: bool) -> Task[Policy]:
        document = yield from self.document(sentences := as_sentences(theory))
        if strict:
            _refuse_warnings(sentences, document.passages)
        return Policy(Decider(document, self.sure), _rulings(sentences))

    def decide(
        self,
        theory: TheoryInput,
        asked: Sequence[str],
        case: CaseInput,
        facts: str = "",
        *,
        trace: bool,
        strict: bool,
    ) -> Task[list[Result]]:
        check_statements(asked)
        told, policy = Told.of(case, facts), (yield from self.policy(theory, strict=strict))
        return (yield from policy.decide(asked, told, trace=trace))

    def infer(self, theory: TheoryInput, options: Options) -> Task[Inferred]:
        passages, _ = yield from self.read(theory, (), strict=options.strict)
        if options.engine == "exact":
            return self._exact(passages, options).infer()
        inferred = yield from self._networks(passages, options).infer()
        return checked_inferences(passages, inferred) if options.check and self.reader else inferred


def check_statements(asked: Sequence[str]) -> None:
    if isinstance(asked, str):
        raise InputError("the statements of a theory go in a list, also when there is just one")
    for text in asked:
        if not text.strip():
            raise InputError("the statement is empty")
        check_sentence(text)


def _rulings(theory: TheoryInput) -> Sequence[Ruling]:
    return theory.rulings if isinstance(theory, KeptPolicy) else ()


def _refuse_warnings(theory: TheoryInput, passages: Sequence[Passage]) -> None:
    changes = theory.changes if isinstance(theory, KeptPolicy) else ()
    if warnings := [*changes, *filter(None, (each.reading.warning for each in passages))]:
        raise InputError(" ".join(warnings))


def restates(composer: object) -> bool:
    return isinstance(composer, Restater) and "restate" in abilities(composer)
