"""`Reasoner`: a reader, and then either the paper's three networks or the exact engine."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, TypeVar

from fairr_jax.answers.hole import Hole
from fairr_jax.answers.options import EngineName, Options, SearchName, engine_and_logic
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Inferred, Result
from fairr_jax.answers.theory_input import TheoryInput, as_sentences
from fairr_jax.entailment.protocol import EntailmentSelector
from fairr_jax.errors import InputError
from fairr_jax.logic.theory import LogicName, Theory
from fairr_jax.paper.composer.protocol import Composer
from fairr_jax.paper.fact_selector.protocol import FactSelector
from fairr_jax.paper.rule_selector.protocol import RuleSelector
from fairr_jax.reading.passages import Passage
from fairr_jax.reading.reader.auto import AutoReader
from fairr_jax.reading.reader.protocol import Reader
from fairr_jax.reasoning import module_calls
from fairr_jax.reasoning.exact.theory import ReadTheory
from fairr_jax.reasoning.holes.policy_check import holes
from fairr_jax.reasoning.jobs import Jobs, check_statements, restates
from fairr_jax.reasoning.loading import load_model, load_reader, load_selector
from fairr_jax.reasoning.policies import CaseInput, Decisions, Told
from fairr_jax.reasoning.why import MissingFact, NearestRule, missing_facts, nearest_rule
from fairr_jax.runtime import tasks
from fairr_jax.runtime.abilities import abilities
from fairr_jax.runtime.network import Network
from fairr_jax.runtime.tasks import Task

T = TypeVar("T")
Problem = tuple[TheoryInput, Sequence[str]] | tuple[TheoryInput, Sequence[str], CaseInput]
_SURE = 0.75  # for a selector that does not say


class Reasoner:
    """Proves statements from English facts and rules. `Reasoner.load()` is the shipped model."""

    is_benchmark = False  # its theories come from data in ProofWriter's meta format

    def __init__(
        self,
        rule_selector: RuleSelector,
        fact_selector: FactSelector,
        composer: Composer,
        reader: Reader | str | Path | None = None,
        entailment_selector: EntailmentSelector | str | Path | None = None,
    ) -> None:
        """With no `reader`: the composer's own, else its restating, else a selector's own."""
        self.rule_selector = rule_selector
        self.fact_selector = fact_selector
        self.composer = composer
        if reader is None:
            parts = [composer] if restates(composer) else [composer, fact_selector, rule_selector]
            reader = next(filter(None, (getattr(part, "own_reader", None) for part in parts)), None)
        self.reader: Reader | None = (
            load_reader(reader) if isinstance(reader, str | Path) else reader
        )
        own = (
            self.reader
            if hasattr(self.reader, "judge")
            else getattr(composer, "own_selector", None)
        )
        selector: Any = entailment_selector or own or "shipped"
        self.entailment_selector: EntailmentSelector = (
            load_selector(selector) if isinstance(selector, str | Path) else selector
        )

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        checkpoint: str | int | None = None,
        reader: Reader | str | Path | None = None,
        entailment_selector: EntailmentSelector | str | Path | None = None,
    ) -> Self:
        """Open a model folder, or a run's `checkpoint`: "best", "latest" or a step.

        `reader` is what `--reader` takes, or your own; by default, the model's.
        """
        return cls(*load_model(model, checkpoint), reader, entailment_selector)

    def on_benchmark(self) -> Self:
        """With the same modules, for data in ProofWriter's meta format."""
        reasoner = copy(self)
        reasoner.is_benchmark = True
        if isinstance(self.reader, AutoReader):
            reasoner.reader = self.reader.small
        return reasoner

    @property
    def default_search(self) -> SearchName:
        """`full` if every module was trained for it, and otherwise `paper`."""
        exhaust = "exhaust" in abilities(self.rule_selector) & abilities(self.fact_selector)
        return "full" if exhaust and "refuse" in abilities(self.composer) else "paper"

    @property
    def can_read(self) -> bool:
        """Whether sentences are put into plain words, by a reader or by the composer."""
        return self.reader is not None or restates(self.composer)

    def prove(
        self,
        theory: TheoryInput,
        statement: str,
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
        strict: bool = False,
        logic: LogicName | None = None,
        check: bool = True,
        engine: EngineName | None = None,
    ) -> Result:
        """`theory` is text, a `Path`, a list of sentences or a `Theory`. `budget` caps the search's
        new conclusions. `strict` raises `InputError` for a sentence that would draw a warning.
        """
        options = self.options(
            search=search,
            budget=budget,
            trace=trace,
            strict=strict,
            logic=logic,
            check=check,
            engine=engine,
        )
        return self._one(self._jobs.answer(theory, [statement], options))[0]

    def prove_many(
        self,
        problems: Iterable[Problem],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
        strict: bool = False,
        logic: LogicName | None = None,
        check: bool = True,
        engine: EngineName | None = None,
    ) -> Iterator[list[Result]]:
        """The results of each theory's statements, in order, from a stream of any length.

        A problem that has a third item, a case, is decided.
        """
        options = self.options(
            search=search,
            budget=budget,
            trace=trace,
            strict=strict,
            logic=logic,
            check=check,
            engine=engine,
        )
        self._prepare(options)
        return self._run(
            self._jobs.answer(*problem, options)
            if len(problem) == 2
            else self._jobs.decide(*problem, trace=trace, strict=strict)
            for problem in problems
        )

    def decide(
        self,
        policy: TheoryInput,
        question: str,
        case: CaseInput = "",
        *,
        facts: str = "",
        trace: bool = False,
        strict: bool = False,
    ) -> Result:
        """Applies a policy to a case, as a clerk would. docs/decide.md says what that assumes.

        `case` is text, or a mapping from field to value. `facts` are more sentences about it.
        """
        return self._one(
            self._jobs.decide(policy, [question], case, facts, trace=trace, strict=strict)
        )[0]

    def decide_many(
        self,
        problems: Iterable[tuple[TheoryInput, Sequence[str], CaseInput]],
        *,
        trace: bool = False,
        strict: bool = False,
    ) -> Iterator[list[Result]]:
        """For each policy, its questions and a case, in order, a list of results."""
        return self._run(
            self._jobs.decide(*problem, trace=trace, strict=strict) for problem in problems
        )

    def decide_table(
        self,
        policy: TheoryInput,
        question: str,
        header: Sequence[str],
        rows: Sequence[Sequence[str]],
        *,
        columns: Mapping[str, str] | None = None,
        facts: str = "",
        strict: bool = False,
    ) -> Decisions:
        """Matches the columns now, and decides the rows as they are gone through.

        `columns` has a sentence for some headers, as `--column` does. `facts` hold for every row.
        """
        check_statements([question])
        told = Told.of_table(header, rows, facts, columns or {})
        read = self._one(self._jobs.policy(policy, strict=strict))
        return Decisions(self._one(read.table(question, told)), len(rows), read, self._one)

    def keep(self, policy: str | Path, opened: TheoryInput | None = None) -> list[Reading]:
        """Writes the readings to a file beside the policy, which is used from then on.

        `opened` saves opening the policy a second time.
        """
        from fairr_jax.reading.keeping import keep_readings

        if isinstance(sentences := as_sentences(opened or Path(policy)), Theory):
            raise InputError(f"{policy}: readings are not kept for sentences that have keys")
        keep_readings(Path(policy), document := self._one(self._jobs.document(sentences)))
        return list(ReadTheory(document.passages, "forward").readings)

    def check(self, policy: TheoryInput) -> list[Hole]:
        """Where its rules can clash, leave a gap or never apply, and what of it was not read."""
        return self._one(holes(self.read_with(policy, ())[0]))

    def infer(
        self,
        theory: TheoryInput,
        *,
        budget: int | None = None,
        strict: bool = False,
        logic: LogicName | None = None,
        check: bool = True,
        engine: EngineName | None = None,
    ) -> Inferred:
        """Everything that follows, by the `full` search, and every contradiction."""
        options = self.options(
            budget=budget, strict=strict, logic=logic, check=check, engine=engine
        )
        return self._one(self._jobs.infer(theory, replace(options, search="full")))

    def why(
        self,
        theory: TheoryInput,
        statement: str,
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        logic: LogicName | None = None,
        engine: EngineName | None = None,
    ) -> tuple[MissingFact, ...]:
        """The single facts that would settle an Unknown statement, each confirmed by a search."""
        options = self.options(search=search, budget=budget, logic=logic, engine=engine)
        return missing_facts(
            self,
            theory,
            [statement],
            search=options.search,
            budget=budget,
            logic=options.logic,
            engine=options.engine,
        )[0]

    def nearest_rule(
        self, theory: TheoryInput, statement: str, *, logic: LogicName | None = None
    ) -> NearestRule | None:
        """The rule that comes closest to settling the statement, with its unmet conditions."""
        return nearest_rule(self, theory, statement, self.options(logic=logic).logic)

    def read(self, theory: TheoryInput) -> list[Reading]:
        """How each sentence is sorted, keyed and understood."""
        passages, _ = self.read_with(theory, ())
        return list(ReadTheory(passages, "forward").readings)

    def read_with(
        self, theory: TheoryInput, statements: Sequence[str]
    ) -> tuple[list[Passage], list[Passage]]:
        return self._one(self._jobs.read(theory, statements))

    def options(
        self,
        *,
        search: SearchName | None = None,
        logic: LogicName | None = None,
        engine: EngineName | None = None,
        **others: Any,
    ) -> Options:
        """The keywords of `prove`, checked, and with what each None stands for."""
        is_default = all(isinstance(each, Network) and each.is_default for each in self._modules)
        suggests_networks = self.is_benchmark or search is not None or not is_default
        engine, logic = engine_and_logic(engine, logic, suggests_networks=suggests_networks)
        search = search or ("full" if engine == "exact" else self.default_search)
        options = Options(
            search, logic=logic, engine=engine, is_benchmark=self.is_benchmark, **others
        )
        if engine == "exact" and self.reader is None:
            raise InputError("the exact engine needs a reader; add --reader auto")
        return (
            replace(options, engine="exact") if self._had_slots and search != "paper" else options
        )

    @property
    def _modules(self) -> tuple[Any, Any, Any]:
        return self.rule_selector, self.fact_selector, self.composer

    @property
    def _jobs(self) -> Jobs:
        sure = getattr(self.entailment_selector, "sure", _SURE)
        return Jobs(*self._modules, self.reader, sure, self.is_benchmark)

    @property
    def _had_slots(self) -> bool:
        """Whether it is a stored model whose steps were all taken by `slots` parts."""
        _, facts, composer = self._modules
        is_stored = all(isinstance(each, Network) for each in self._modules)
        return bool(is_stored and facts.replaces_slots and composer.replaces_slots and self.reader)

    def _prepare(self, options: Options) -> None:
        """On a first run, the networks compile while the reader reads."""
        if options.engine == "networks" and self.reader:
            for module in self._modules:
                if isinstance(module, Network):
                    module.prepare()

    def _run(self, work: Iterable[Task[T]]) -> Iterator[T]:
        return tasks.run(work, module_calls.answerers(self))

    def _one(self, task: Task[T]) -> T:
        return next(self._run([task]))
