"""What the ProofWriter baselines read and write (Tafjord, Dalvi and Clark, 2021).

A proof is in Polish notation: `#` takes a rule and its premises, and `&` joins two premises.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

NOTHING = "Nothing."
ANSWERS = ("True", "False", "Unknown")
_ITER_QUESTION = "What is one single-hop inference?"
_OUTPUT = re.compile(r"\$answer\$ = (.+?) ?; \$proof\$ = (.+?)(?: ?; with (.+))?")

Mark = str | int  # "#", "&" or a sentence's number


@dataclass(frozen=True)
class BaselineQuery:
    """Iter has no statement. Sentences are numbered from 1, rules first."""

    statement: str | None
    rules: tuple[str, ...]
    facts: tuple[str, ...]

    @property
    def sentences(self) -> tuple[str, ...]:
        return (*self.rules, *self.facts)

    def __str__(self) -> str:
        context = " ".join(f"sent{n}: {text}" for n, text in enumerate(self.sentences, 1))
        question = self.statement or _ITER_QUESTION
        return f"$answer$ ; $proof$ ; $question$ = {question} ; $context$ = {context}"


@dataclass(frozen=True)
class Cited:
    """A fact's number; or a rule's, with its premises and what it concludes."""

    sentence: int
    premises: tuple["Cited", ...] = ()
    conclusion: str = ""

    def nodes(self) -> Iterator["Cited"]:
        yield self
        for premise in self.premises:
            yield from premise.nodes()

    def marks(self) -> Iterator[Mark]:
        if self.premises:
            yield "#"
        yield self.sentence
        for number, premise in enumerate(self.premises, 1):
            if number < len(self.premises):
                yield "&"
            yield from premise.marks()


@dataclass(frozen=True)
class Output:
    """All answers with one of `ANSWERS`; Iter with its one step's conclusion, or `NOTHING`."""

    answer: str
    proof: Cited | None = None

    @property
    def intermediates(self) -> list[Cited]:
        """The steps whose conclusions are written after the proof, which only All does."""
        nodes = self.proof.nodes() if self.proof and self.answer in ANSWERS else ()
        return [node for node in nodes if node.premises]

    def __str__(self) -> str:
        names, words = count(1), list[str]()
        for mark in self.proof.marks() if self.proof else ["None"]:
            named = f"@int{next(names)}" if words[-1:] == ["#"] and self.intermediates else ""
            words.append(mark if isinstance(mark, str) else f"sent{mark}{named}")
        listed = (f"int{n}: {step.conclusion}" for n, step in enumerate(self.intermediates, 1))
        ending = f" ; with {' ; '.join(listed)}" if self.intermediates else ""
        return f"$answer$ = {self.answer} ; $proof$ = {' '.join(words)}{ending}"


@dataclass(frozen=True)
class BaselineExample:
    query: BaselineQuery
    output: Output


def parse_output(query: BaselineQuery, text: str) -> Output | None:
    """None for text that is not in the notation."""
    if not (found := _OUTPUT.fullmatch(text.strip())):
        return None
    answer, proof, listed = found.groups("")
    marks = [
        int(number[1]) if (number := re.fullmatch(r"sent(\d{1,9})(@int\d+)?", word)) else word
        for word in proof.split()
    ]
    conclusions = re.split(r"(?:^| ?; )int\d+: ", listed)[1:]
    return assemble(query, answer, [] if proof == "None" else marks, conclusions)


def assemble(
    query: BaselineQuery, answer: str, marks: Iterable[Mark], conclusions: Sequence[str]
) -> Output | None:
    """None unless the pieces make one whole output of the kind that was asked for."""
    is_iter, waiting = query.statement is None, list(marks)
    if (answer in ANSWERS) == is_iter or (is_iter and conclusions):
        return None
    if answer == (NOTHING if is_iter else "Unknown"):
        return None if waiting or conclusions else Output(answer)
    unused = [answer] if is_iter else list(conclusions)

    def take() -> Cited:
        match waiting:
            case [int(fact), *_]:
                del waiting[0]
                return Cited(fact)
            case ["#", int(rule), *_] if unused:
                del waiting[:2]
                conclusion, premises = unused.pop(0), []
                while waiting[:1] == ["&"]:
                    del waiting[0]
                    premises.append(take())
                return Cited(rule, (*premises, take()), conclusion)
        raise ValueError

    try:
        proof = take()
    except ValueError:
        return None
    return None if waiting or unused else Output(answer, proof)
