"""`Reasoner`: a reader, three modules, a search, the solver and the check."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from fairr_jax.answers.options import EngineName, Options, SearchName
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Inferred, Result
from fairr_jax.errors import InputError
from fairr_jax.logic.plain import LogicName
from fairr_jax.logic.theory import check_sentence
from fairr_jax.paper.composer.protocol import ComposeQuery, Composer, ShortenQuery
from fairr_jax.paper.fact_selector.protocol import ConditionQuery, FactQuery, FactSelector
from fairr_jax.paper.rule_selector.protocol import RuleQuery, RuleSelector
from fairr_jax.paper.search.answers import Modules, WholeRuleAnswers
from fairr_jax.paper.search.restating import Restating
from fairr_jax.paper.slots import SlotNetwork
from fairr_jax.reading.reader.protocol import Reader, ReadQuery, RestateQuery, Restater
from fairr_jax.reasoning import exact_engine, module_calls, text_check
from fairr_jax.reasoning.expanded import ExpandedTheory
from fairr_jax.reasoning.loading import load_model, load_reader
from fairr_jax.reasoning.module_calls import checking
from fairr_jax.reasoning.reading import NotationReading, TheoryInput, as_sentences
from fairr_jax.reasoning.step_answers import StepAnswers
from fairr_jax.reasoning.why import MissingFact, NearestRule, missing_facts, nearest_rule
from fairr_jax.runtime import tasks
from fairr_jax.runtime.abilities import abilities, fits_of, takes_steps
from fairr_jax.runtime.network import Network
from fairr_jax.runtime.tasks import Task

T = TypeVar("T")
_SURE = 0.75  # for a reader that does not say


class Reasoner:
    """Proves statements from English facts and rules. `Reasoner.load()` is the shipped model."""

    def __init__(
        self,
        rule_selector: RuleSelector,
        fact_selector: FactSelector,
        composer: Composer,
        reader: Reader | str | Path | None = None,
    ) -> None:
        """With no `reader`: the composer if it can restate, else one that a module came with."""
        self.rule_selector = rule_selector
        self.fact_selector = fact_selector
        self.composer = composer
        if reader is None and not _restates(composer):
            parts = (composer, fact_selector, rule_selector)
            reader = next(filter(None, (getattr(part, "own_reader", None) for part in parts)), None)
        self.reader: Reader | None = (
            load_reader(reader) if isinstance(reader, str | Path) else reader
        )

    @classmethod
    def load(
        cls,
        model: str | Path | None = None,
        *,
        checkpoint: str | int | None = None,
        reader: Reader | str | Path | None = None,
    ) -> Self:
        """Open a model folder, or a run's `checkpoint`: "best", "latest" or a step.

        `reader` is "small", "english", a folder or your own; by default, the model's.
        """
        return cls(*load_model(model, checkpoint), reader)

    @property
    def default_search(self) -> SearchName:
        """`full` if every module was trained for it, and otherwise `paper`."""
        exhaust = "exhaust" in abilities(self.rule_selector) & abilities(self.fact_selector)
        return "full" if exhaust and "refuse" in abilities(self.composer) else "paper"

    @property
    def can_read(self) -> bool:
        """Whether sentences are put into plain words, by a reader or by the composer."""
        return self.reader is not None or _restates(self.composer)

    def prove(
        self,
        theory: TheoryInput,
        statement: str,
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
        strict: bool = False,
        logic: LogicName = "forward",
        check: bool = True,
        engine: EngineName = "networks",
    ) -> Result:
        """`theory` is text, a list of sentences or a `Theory`, and `budget` caps the search's new
        conclusions. `strict` raises `InputError` for a sentence that would draw a warning.
        """
        options = self._options(search, budget, trace, strict, logic, check, engine)
        self._prepare(options, self.fact_selector, self.composer)
        return next(self._run([self._answer(theory, [statement], options)], engine))[0]

    def prove_many(
        self,
        problems: Iterable[tuple[TheoryInput, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
        strict: bool = False,
        logic: LogicName = "forward",
        check: bool = True,
        engine: EngineName = "networks",
    ) -> Iterator[list[Result]]:
        """The results of each theory's statements, in order, from a stream of any length."""
        options = self._options(search, budget, trace, strict, logic, check, engine)
        self._prepare(options, self.rule_selector, self.fact_selector, self.composer)
        return self._run((self._answer(*problem, options) for problem in problems), engine)

    def infer(
        self,
        theory: TheoryInput,
        *,
        budget: int | None = None,
        strict: bool = False,
        logic: LogicName = "forward",
        check: bool = True,
        engine: EngineName = "networks",
    ) -> Inferred:
        """Everything that follows, by the `full` search, and every contradiction."""
        options = self._options("full", budget, False, strict, logic, check, engine)
        return next(self._run([self._infer(theory, options)], engine))

    def why(
        self,
        theory: TheoryInput,
        statement: str,
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        logic: LogicName = "forward",
        engine: EngineName = "networks",
    ) -> tuple[MissingFact, ...]:
        """The single facts that would settle an Unknown statement, each confirmed by a search."""
        return missing_facts(
            self, theory, [statement], search=search, budget=budget, logic=logic, engine=engine
        )[0]

    def nearest_rule(
        self, theory: TheoryInput, statement: str, *, logic: LogicName = "forward"
    ) -> NearestRule | None:
        """The rule that comes closest to settling the statement, with its unmet conditions."""
        return nearest_rule(self, theory, statement, logic)

    def read(self, theory: TheoryInput) -> list[Reading]:
        """How each sentence is sorted, keyed and understood."""
        readings, _ = self.read_with(theory, ())
        return list(ExpandedTheory(readings, "forward").readings) if self.reader else readings

    def read_with(
        self, theory: TheoryInput, statements: Sequence[str]
    ) -> tuple[list[Reading], list[Reading]]:
        return next(self._run([self._read(theory, statements)]))

    @property
    def takes_steps(self) -> bool:
        """Whether the fact selector and the composer work in the step language."""
        both = takes_steps(self.fact_selector, "score_conditions") and takes_steps(
            self.composer, "shorten"
        )
        return both and self.reader is not None

    def _options(self, search: SearchName | None, *others: Any) -> Options:
        is_exact = others[-1] == "exact"
        options = Options(search or ("full" if is_exact else self.default_search), *others)
        if is_exact and self.reader is None:
            raise InputError("the exact engine needs a reader; add --reader small or english")
        if is_exact and options.search == "paper":
            raise InputError("the exact engine has no rule selector to say stop; use full or goal")
        if options.logic != "forward" and not (is_exact or self.takes_steps):
            raise InputError(
                f"{options.logic} logic needs a reader, and a fact selector and a composer that "
                "were trained for steps, as the shipped ones were; or --engine exact"
            )
        return options

    def _prepare(self, options: Options, *modules: object) -> None:
        """On a first run, these compile while the reader reads."""
        if options.engine == "networks" and self.takes_steps:
            for module in modules:
                if isinstance(module, Network | SlotNetwork):
                    module.prepare()

    def _run(self, work: Iterable[Task[T]], engine: EngineName = "networks") -> Iterator[T]:
        def asking(name: str, method: str, clean: Any) -> module_calls.Answerer:
            module = getattr(self, name)
            if not hasattr(module, method):
                return partial(_lacking, name.replace("_", " "), method)
            return checking(name.replace("_", " "), getattr(module, method), clean)

        answerers = {
            ReadQuery: asking("reader", "read", module_calls.meaning),
            RuleQuery: asking("rule_selector", "score_rules", module_calls.rule_scores),
            FactQuery: asking("fact_selector", "score_facts", module_calls.fact_scores),
            ConditionQuery: asking("fact_selector", "score_conditions", module_calls.fact_scores),
            ComposeQuery: asking("composer", "compose", module_calls.conclusion),
            ShortenQuery: asking("composer", "shorten", module_calls.shorter_rule),
            RestateQuery: asking("composer", "restate", module_calls.restatement),
        }
        if engine == "exact":
            answerers[ConditionQuery] = exact_engine.score_conditions
            answerers[ShortenQuery] = exact_engine.shorten
        return tasks.run(work, answerers)

    def _read(
        self, theory: TheoryInput, asked: Sequence[str], *, strict: bool = False
    ) -> Task[tuple[list[Reading], list[Reading]]]:
        for text in asked:
            if not text.strip():
                raise InputError("the statement is empty")
            check_sentence(text)
        reading: NotationReading | Restating = Restating(
            _restates(self.composer), fits_of(self.composer)
        )
        if reader := self.reader:
            advice = getattr(reader, "advice", "")
            reading = NotationReading(fits_of(reader), getattr(reader, "sure", _SURE), advice)
        readings, statements = yield from reading.read(as_sentences(theory), asked)
        if strict and (warnings := [r.warning for r in (*readings, *statements) if r.warning]):
            raise InputError(" ".join(warnings))
        return readings, statements

    def _answers(
        self, readings: Sequence[Reading], options: Options
    ) -> StepAnswers | WholeRuleAnswers:
        rule_fits = fits_of(self.rule_selector)
        if options.engine == "exact" or self.takes_steps:
            theory = ExpandedTheory(readings, options.logic)
            return StepAnswers(theory, options, None if options.engine == "exact" else rule_fits)
        modules = Modules(
            rule_fits,
            fits_of(self.fact_selector),
            exhausts="exhaust" in abilities(self.fact_selector),
            refuses="refuse" in abilities(self.composer),
            ranks_once=getattr(self.rule_selector, "is_large", False),
            keeps_to_topics=getattr(self.fact_selector, "keeps_to_topics", False),
        )
        return WholeRuleAnswers(readings, options, modules)

    def _answer(
        self, theory: TheoryInput, asked: Sequence[str], options: Options
    ) -> Task[list[Result]]:
        if isinstance(asked, str):
            raise InputError("the statements of a theory go in a list, also when there is just one")
        readings, statements = yield from self._read(theory, asked, strict=options.strict)
        answers = self._answers(readings, options)
        results = yield from answers.answer_all(statements)
        if options.check and self.reader and isinstance(answers, WholeRuleAnswers):
            return text_check.checked(ExpandedTheory(readings, "forward"), statements, results)
        return results

    def _infer(self, theory: TheoryInput, options: Options) -> Task[Inferred]:
        readings, _ = yield from self._read(theory, (), strict=options.strict)
        return (yield from self._answers(readings, options).infer())


def _restates(composer: object) -> bool:
    return isinstance(composer, Restater) and "restate" in abilities(composer)


def _lacking(module: str, method: str, queries: Sequence[Any]) -> Sequence[Any]:
    raise InputError(f"the {module} has no method {method}")
