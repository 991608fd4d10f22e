"""ProofWriter's "Iter" and "All", to compare FaiRR with. One network sees the whole theory and
writes both conclusion and proof, so nothing makes the one follow from the other.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Protocol

from fairr_jax.answers.options import MAX_PAPER_INFERENCES, SearchName
from fairr_jax.answers.reading import Reading
from fairr_jax.answers.result import Generated, Result
from fairr_jax.answers.theory_input import TheoryInput, as_sentences
from fairr_jax.errors import InputError
from fairr_jax.language.spelling import Spelling
from fairr_jax.logic.proof import Step
from fairr_jax.paper.baselines.notation import BaselineQuery, Cited, Output
from fairr_jax.paper.knowledge import Knowledge, KnownFact
from fairr_jax.paper.restating import Restating
from fairr_jax.paper.search.windows import texts
from fairr_jax.paper.solver import result_of, solve
from fairr_jax.runtime import tasks
from fairr_jax.runtime.tasks import Task

_READER = Restating(restates=False, fits=lambda query: True)
_MALFORMED = Generated("not in ProofWriter's notation", flaw="malformed output")


class Writer(Protocol):
    def write(self, queries: Sequence[BaselineQuery]) -> Sequence[Output | None]:
        """None where the output was malformed."""


@dataclass
class _Context:
    """The numbered sentences of one theory, and the meaning of an output that cites them."""

    readings: Sequence[Reading]
    spelling: Spelling
    knowledge: Knowledge
    _numbers: Iterator[int] = field(default_factory=lambda: count(1 << 30))

    def query(self, statement: str | None) -> BaselineQuery:
        return BaselineQuery(statement, texts(self.knowledge.rules), texts(self.knowledge.facts))

    def fact(self, cited: Cited) -> KnownFact:
        """A sentence that is not there stays in the proof, under a key that no theory has."""
        rules, facts = self.knowledge.rules, self.knowledge.facts
        if not self._exists(cited):
            source = Reading(f"invented{cited.sentence}", f"sent{cited.sentence}", "fact", ())
        elif not cited.premises:
            return facts[cited.sentence - len(rules) - 1]
        else:
            source = rules[cited.sentence - 1].source
        premises = tuple(map(self.fact, cited.premises))
        text = self.spelling.restore(cited.conclusion) if premises else source.text
        return KnownFact(text, source, next(self._numbers) if premises else -1, premises)

    def event(self, output: Output) -> Generated:
        nodes = list(output.proof.nodes()) if output.proof else []
        facts = [self.fact(node) for node in reversed(nodes) if node.premises]
        steps = tuple(Step(each.source.text, texts(each.premises), each.text) for each in facts)
        return Generated(
            str(output), steps, None if all(map(self._exists, nodes)) else "invented fact"
        )

    def _exists(self, cited: Cited) -> bool:
        rules, facts = len(self.knowledge.rules), len(self.knowledge.facts)
        return cited.sentence - 1 in (
            range(rules) if cited.premises else range(rules, rules + facts)
        )


class _Baseline:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer

    def prove_many(
        self,
        problems: Iterable[tuple[TheoryInput, Sequence[str]]],
        *,
        search: SearchName | None = None,
        budget: int | None = None,
        trace: bool = False,
    ) -> Iterator[list[Result]]:
        """As `Reasoner.prove_many`. The trace is short, so it is always kept."""
        if search:
            raise InputError("a ProofWriter baseline has no choice of search")
        work = (self._start(theory, asked, budget) for theory, asked in problems)
        return tasks.run(work, {BaselineQuery: self.writer.write})

    def _start(
        self, theory: TheoryInput, asked: Sequence[str], budget: int | None
    ) -> Task[list[Result]]:
        readings, _ = yield from _READER.read(as_sentences(theory))
        spelling = Spelling(reading.text for reading in readings)
        context = _Context(readings, spelling, Knowledge(readings))
        results = yield from self._answer(context, asked, budget)
        return [replace(result, readings=tuple(readings)) for result in results]

    def _answer(
        self, context: _Context, asked: Sequence[str], budget: int | None
    ) -> Task[list[Result]]:
        raise NotImplementedError


class ProofWriterIter(_Baseline):
    """Writes one inference at a time, without the statement, until it has nothing new to say."""

    def _answer(
        self, context: _Context, asked: Sequence[str], budget: int | None
    ) -> Task[list[Result]]:
        knowledge, trace, warnings = context.knowledge, list[Generated](), list[str]()
        cap = MAX_PAPER_INFERENCES if budget is None else budget
        while not warnings:
            (output,) = yield [context.query(None)]
            trace.append(context.event(output) if output else _MALFORMED)
            if output is None:
                warnings.append("The search ended at malformed output.")
            elif output.proof is None or knowledge.knows((fact := context.fact(output.proof)).text):
                break
            elif len(knowledge.derived) == cap:
                warnings.append(f"The search ran out of its {cap} conclusions; more may follow.")
            else:
                knowledge.add(fact.text, fact.source, fact.premises)
        statements = (Reading("statement", text, "fact", (text,)) for text in asked)
        return [replace(solve(s, knowledge, warnings), trace=tuple(trace)) for s in statements]


class ProofWriterAll(_Baseline):
    """Writes a statement's answer and its whole proof at once."""

    def _answer(
        self, context: _Context, asked: Sequence[str], budget: int | None
    ) -> Task[list[Result]]:
        if budget is not None:
            raise InputError("ProofWriter All writes a whole proof at once, so it takes no budget")
        outputs = yield [context.query(text) for text in asked]
        return [_as_written(context, *pair) for pair in zip(asked, outputs, strict=True)]


def _as_written(context: _Context, statement: str, output: Output | None) -> Result:
    if output is None:
        unknown = result_of(statement, [], [])
        return replace(unknown, warnings=("The output was malformed.",), trace=(_MALFORMED,))
    proved, event = [context.fact(output.proof)] if output.proof else [], context.event(output)
    result = result_of(statement, *((proved, []) if output.answer == "True" else ([], proved)))
    inferences = tuple(dict.fromkeys(step.conclusion for step in event.steps))
    return replace(result, inferences=inferences, trace=(event,))
