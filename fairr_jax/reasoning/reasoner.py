"""`Reasoner`: three modules, a search and the solver."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self, TypeVar, get_args

from fairr_jax.errors import InputError
from fairr_jax.language.sentences import split_sentences
from fairr_jax.language.spelling import Spelling
from fairr_jax.logic.theory import check_sentence
from fairr_jax.modules.abilities import Fits, abilities
from fairr_jax.modules.composer.protocol import ComposeQuery, Composer
from fairr_jax.modules.fact_selector.protocol import FactQuery, FactSelector
from fairr_jax.modules.loading import load_network
from fairr_jax.modules.reader.protocol import RestateQuery, Restater
from fairr_jax.modules.rule_selector.protocol import RuleQuery, RuleSelector
from fairr_jax.reasoning import tasks
from fairr_jax.reasoning.options import SearchName
from fairr_jax.reasoning.reading import Reader, Reading, TheoryInput
from fairr_jax.reasoning.result import Inferred, Result
from fairr_jax.reasoning.tasks import Task
from fairr_jax.reasoning.whole_rules.knowledge import Knowledge
from fairr_jax.reasoning.whole_rules.search import MAX_INFERENCES, MAX_PAPER_INFERENCES, Search
from fairr_jax.reasoning.whole_rules.solver import solve, solve_all
from fairr_jax.reasoning.whole_rules.steps import MOST_TRIES, Stepper
from fairr_jax.reasoning.why import MissingFact, missing_facts
from fairr_jax.runtime.model_folder import MODULES, SHIPPED_MODEL

T = TypeVar("T")


@dataclass(frozen=True)
class _Options:
    search: SearchName
    budget: int | None
    trace: bool
    strict: bool

    def check(self, readings: Sequence[Reading]) -> None:
        if self.strict and (doubts := [reading.warning for reading in readings if reading.warning]):
            raise InputError(" ".join(doubts))


class Reasoner:
    """Proves statements from English facts and rules. `Reasoner.load()` is the shipped model."""

    def __init__(
        self, rule_selector: RuleSelector, fact_selector: FactSelector, composer: Composer
    ) -> None:
        self.rule_selector = rule_selector
        self.fact_selector = fact_selector
        self.composer = composer

    @classmethod
    def load(cls, model: str | Path | None = None, *, checkpoint: str | int | None = None) -> Self:
        """Open a model folder, or a run's `checkpoint`: "best", "latest" or a step."""
        folder = SHIPPED_MODEL if model is None else Path(model)
        if not folder.is_dir():
            raise InputError(f"{folder}: no such model folder")
        return cls(*(load_network(folder / module, module, checkpoint) for module in MODULES))

    @property
    def default_search(self) -> SearchName:
        """`full` if every module was trained for it, and otherwise `paper`."""
        exhaust = "exhaust" in abilities(self.rule_selector) & abilities(self.fact_selector)
        return "full" if exhaust and "refuse" in abilities(self.composer) else "paper"

    def prove(
        self,
        theory: TheoryInput,
        statement: str,
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
        strict: bool = False,
    ) -> Result:
        """`theory` is plain text or a `Theory`, and `budget` caps the search's new conclusions.
        `strict` raises `InputError` for a sentence that would draw a warning.
        """
        options = self._options(search, budget, trace, strict)
        return next(self._run([self._answer(theory, [statement], options)]))[0]

    def prove_many(
        self,
        problems: Iterable[tuple[TheoryInput, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
        strict: bool = False,
    ) -> Iterator[list[Result]]:
        """The results of each theory's statements, in order, from a stream of any length."""
        options = self._options(search, budget, trace, strict)
        return self._run(self._answer(theory, asked, options) for theory, asked in problems)

    def infer(
        self, theory: TheoryInput, *, budget: int | None = None, strict: bool = False
    ) -> Inferred:
        """Everything that follows, by the `full` search, and every contradiction."""
        return next(self._run([self._infer(theory, self._options("full", budget, False, strict))]))

    def why(
        self,
        theory: TheoryInput,
        statement: str,
        *,
        search: SearchName | None = None,
        budget: int | None = None,
    ) -> tuple[MissingFact, ...]:
        """The single facts that would settle an Unknown statement, each confirmed by a search."""
        return missing_facts(self, theory, [statement], search=search, budget=budget)[0]

    def read(self, theory: TheoryInput) -> list[Reading]:
        """How each sentence is sorted, keyed and understood."""
        return next(self._run([self._read(theory)]))[0]

    def _options(
        self, search: SearchName | None, budget: int | None, trace: bool, strict: bool
    ) -> _Options:
        if search not in (None, *get_args(SearchName)):
            raise InputError(f"{search}: no such search; use full, goal or paper")
        if budget is not None and budget < 0:
            raise InputError(f"a budget of {budget} is negative")
        return _Options(search or self.default_search, budget, trace, strict)

    def _run(self, work: Iterable[Task[T]]) -> Iterator[T]:
        answerers: tasks.Answerers = {
            RuleQuery: self.rule_selector.score_rules,
            FactQuery: self.fact_selector.score_facts,
            ComposeQuery: self.composer.compose,
            RestateQuery: getattr(self.composer, "restate", list),
        }
        return tasks.run(work, answerers)

    @property
    def _reader(self) -> Reader:
        restates = isinstance(self.composer, Restater) and "restate" in abilities(self.composer)
        return Reader(restates, _fits(self.composer))

    def _read(self, theory: TheoryInput) -> Task[tuple[list[Reading], Spelling]]:
        return self._reader.theory(split_sentences(theory) if isinstance(theory, str) else theory)

    def _answer(
        self, theory: TheoryInput, asked: Sequence[str], options: _Options
    ) -> Task[list[Result]]:
        for text in asked:
            if not text.strip():
                raise InputError("the statement is empty")
            check_sentence(text)
        readings, spelling = yield from self._read(theory)
        statements = yield from self._reader.statements(asked, spelling)
        options.check([*readings, *statements])
        if options.search == "full":
            searches = [(yield from self._search(readings, spelling, None, options))] * len(asked)
        else:
            each = (self._search(readings, spelling, goal, options) for goal in statements)
            searches = yield from tasks.together(each)
        written, doubts = tuple(readings), [r.warning for r in readings if r.warning]
        results = []
        for statement, search in zip(statements, searches, strict=True):
            knowledge = search.stepper.knowledge
            warnings = [*doubts, *filter(None, [statement.warning]), *search.warnings()]
            if search.windowed and self._trusts_stop(options):
                warnings.append("The theory was scored in windows, so this search may stop early.")
            result = solve(statement, knowledge, warnings)
            results.append(
                replace(result, readings=written, trace=tuple(search.stepper.trace or ()))
            )
        return results

    def _infer(self, theory: TheoryInput, options: _Options) -> Task[Inferred]:
        readings, spelling = yield from self._read(theory)
        options.check(readings)
        search = yield from self._search(readings, spelling, None, options)
        warnings = (*filter(None, (reading.warning for reading in readings)), *search.warnings())
        return Inferred(*solve_all(search.stepper.knowledge), warnings)

    def _trusts_stop(self, options: _Options) -> bool:
        """A fact selector that never learned to choose nothing would make any rule fire."""
        can_check = "exhaust" in abilities(self.fact_selector)
        return options.search == "paper" or (options.search == "goal" and not can_check)

    def _search(
        self,
        readings: Sequence[Reading],
        spelling: Spelling,
        statement: Reading | None,
        options: _Options,
    ) -> Task[Search]:
        as_published = options.search == "paper"
        # A composer that never learned to refuse must not be handed guesses.
        guesses = "refuse" in abilities(self.composer) and not as_published
        stepper = Stepper(
            Knowledge(readings),
            statement.meaning[-1] if statement else None,
            spelling,
            _fits(self.fact_selector),
            MOST_TRIES if guesses else 1,
            [] if options.trace else None,
        )
        limit = MAX_PAPER_INFERENCES if self._trusts_stop(options) else MAX_INFERENCES
        search = Search(stepper, _fits(self.rule_selector), options.budget, limit)
        if statement is None:
            yield from search.full()
        elif self._trusts_stop(options):
            yield from search.paper(until=None if as_published else statement)
        else:
            yield from search.goal(statement)
        return search


def _fits(module: object) -> Fits:
    return getattr(module, "fits", lambda query: True)
