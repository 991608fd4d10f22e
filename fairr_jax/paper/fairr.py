"""FaiRR from end to end: a search in which three modules take every step, then the solver."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fairr_jax.answers.doubter import Doubter, the_few
from fairr_jax.answers.options import Options
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Doubt, Inferred, Result
from fairr_jax.language.spelling import Spelling
from fairr_jax.paper.knowledge import Knowledge
from fairr_jax.paper.search.search import Search
from fairr_jax.paper.search.steps import MOST_TRIES, Stepper
from fairr_jax.paper.solver import ancestry, evidence, solve, solve_all
from fairr_jax.runtime.abilities import Fits
from fairr_jax.runtime.tasks import Task, together


@dataclass(frozen=True)
class Modules:
    """What the driver must know of the three."""

    rule_fits: Fits
    fact_fits: Fits
    composer_fits: Fits
    exhausts: bool  # a fact selector that never learned to choose nothing would make any rule fire
    refuses: bool  # a composer that never learned to refuse must not be handed guesses
    ranks_once: bool
    keeps_to_topics: bool


class PaperAnswers:
    def __init__(self, readings: Sequence[Reading], options: Options, modules: Modules) -> None:
        self._readings, self._options, self._modules = tuple(readings), options, modules
        self._spelling = Spelling(reading.text for reading in readings)
        self._warnings = [reading.warning for reading in readings if reading.warning]
        self._doubter = Doubter(readings)
        self._trusts_stop = options.search == "paper" or (
            options.search == "goal" and not modules.exhausts
        )

    def answer_all(self, statements: Sequence[Reading]) -> Task[list[Result]]:
        # A statement that was not read is matched as it was written.
        are_read = [bool(each.meaning) for each in statements]
        statements = [replace(each, meaning=each.meaning or (each.text,)) for each in statements]
        if self._options.search == "full":
            searches = [(yield from self._search(None))] * len(statements)
        else:
            searches = yield from together(map(self._search, statements))
        return [self._result(*each) for each in zip(statements, searches, are_read, strict=True)]

    def infer(self) -> Task[Inferred]:
        search = yield from self._search(None)
        doubts = [Doubt(r.warning, r.key, "reading") for r in self._readings if r.warning]
        warnings = (*self._warnings, *search.warnings())
        return Inferred(*solve_all(search.stepper.knowledge), warnings, (*doubts, *search.doubts()))

    def _result(self, statement: Reading, search: Search, is_read: bool) -> Result:
        knowledge = search.stepper.knowledge
        warnings = [*self._warnings, *filter(None, [statement.warning]), *search.warnings()]
        if search.windowed and self._trusts_stop:
            warnings.append("The theory was scored in windows, so this search may stop early.")
        result = solve(statement, knowledge, warnings)
        is_open = result.answer == "Unknown"
        proving, refuting = evidence(statement, knowledge)
        used = {fact.source.key: None for fact in ancestry(*proving, *refuting)}
        doubts = self._doubter.about(
            statement,
            result.answer,
            used,
            lambda: self._doubter.topics_by_words(statement) if is_open else (),
        )
        return replace(
            result,
            doubts=the_few([*doubts, *(search.doubts() if is_open else ())]),
            readings=self._readings,
            is_understood=is_read or not is_open,
            trace=tuple(search.stepper.trace or ()),
        )

    def _search(self, statement: Reading | None) -> Task[Search]:
        options, modules = self._options, self._modules
        as_published = options.search == "paper"
        stepper = Stepper(
            Knowledge(self._readings),
            statement.meaning[-1] if statement else None,
            self._spelling,
            modules.fact_fits,
            modules.composer_fits,
            MOST_TRIES if modules.refuses and not as_published else 1,
            [] if options.trace else None,
            modules.keeps_to_topics,
        )
        search = Search(stepper, modules.rule_fits, options.cap(trusts_stop=self._trusts_stop))
        if statement is None:
            yield from search.full_in_one_order() if modules.ranks_once else search.full()
        elif self._trusts_stop:
            yield from search.paper(until=None if as_published else statement)
        else:
            yield from search.goal(statement)
        return search
