"""What the selector finds in a person's sentences, as facts for the engine."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from fairr_jax.entailment import asking
from fairr_jax.entailment.offers import has_value_like
from fairr_jax.entailment.protocol import Verdict
from fairr_jax.errors import InputError
from fairr_jax.language.stems import are_other_words, stems
from fairr_jax.language.values import say_value
from fairr_jax.logic.guards import evaluated, operands
from fairr_jax.logic.rules import Origin, Rule
from fairr_jax.logic.terms import Literal, Part, Term, nested
from fairr_jax.logic.values import Bound, Relation, Undecided, Value
from fairr_jax.reading.english import atom_sentence
from fairr_jax.reading.formulas import atoms_of, formulas_of
from fairr_jax.reading.names import untitled
from fairr_jax.reading.passages import Passage
from fairr_jax.reading.phrasebook import Phrasebook
from fairr_jax.reading.phrases import Computed, phrase_of
from fairr_jax.reading.sums import write_sum
from fairr_jax.runtime.tasks import Task

_MOST_SENTENCES = 5


class Finding(NamedTuple):
    """The selector's verdict on one condition, and the fact that it gives, if any."""

    condition: str
    verdict: Verdict
    fact: Rule | None = None


def finding(
    book: Phrasebook, literal: Literal, sentences: Sequence[Origin], said: tuple[str, str]
) -> Task[Finding]:
    """`said` is the condition and its opposite. A threshold is asked as its value; it is put
    whole only to sentences that have no such value, so the selector compares none.
    """
    by_text = {each.text: each for each in sentences}
    texts = list(by_text)
    if verdict := asking.stated_outright(texts, *said):
        return _whole(literal, said[0], verdict, by_text)
    likes = likes_of(literal, book)
    if literal.predicate.values and literal.predicate not in book.sums:
        filled = _less_thresholds(literal, book)
        condition = atom_sentence(book.atom(literal, filled))
        likes = [like for like, each in zip(likes, filled, strict=True) if each == "?"]
        verdict = yield from asking.values_found(texts, condition, likes)
        if len(verdict.values) == len(likes):
            found = iter(verdict.values)
            verdict = replace(verdict, values=tuple(next(found) if v == "?" else v for v in filled))
        if fact := value_fact(literal, verdict, by_text):
            return Finding(atom_sentence(book.atom(fact.conclusions[0])), verdict, fact)
        if verdict.finding == "fails" and not literal.variables:  # whatever the value
            return _whole(literal, said[0], verdict, by_text)
        if literal.variables or verdict.is_final or verdict == asking.UNJUDGED:
            return Finding(condition, replace(verdict, finding="open"))
    texts = [text for text in texts if not any(has_value_like(text, like) for like in likes)]
    verdict = yield from asking.judged(texts, said[0])
    return _whole(literal, said[0], verdict, {text: by_text[text] for text in texts})


def _less_thresholds(literal: Literal, book: Phrasebook) -> list[str]:
    """Its values, with "?" for those to find: "over 9 hours of care a week" keeps "a week"."""
    exact = [isinstance(b, Bound) and b.relation is Relation.EQUAL for b in literal.bounds]
    said = zip(book.values(literal), exact, strict=True)
    return [value if is_exact and not all(exact) else "?" for value, is_exact in said]


def likes_of(literal: Literal, book: Phrasebook) -> list[str]:
    own = [say_value(each.value) if isinstance(each, Bound) else "" for each in literal.bounds]
    return [*own, ""] if literal.predicate in book.sums else own


def with_gaps(literal: Literal, book: Phrasebook) -> str:
    return atom_sentence(book.atom(literal, ["?"] * literal.predicate.values))


def value_fact(literal: Literal, verdict: Verdict, quotes: Mapping[str, Origin]) -> Rule | None:
    """None unless the selector named a value, or a sum of values, for each gap."""
    if verdict.finding != "meets" or len(verdict.values) != literal.predicate.values:
        return None
    try:
        found = [_value(text) for text in verdict.values]
    except (InputError, Undecided):
        return None
    sums = " ".join(worked for _, worked in found if worked)
    fact = Literal(literal.predicate, (*literal.things, *(bound for bound, _ in found)))
    return Rule((), (fact,), _origin(verdict, quotes, sums))


def _value(text: str) -> tuple[Bound, str]:
    match phrase_of(f"is {text}").values:
        case (Bound() as bound,):
            return bound, ""
        case (Computed(relation, (expression, ()), _),) if not any(operands(expression)):
            value: Value = evaluated(expression, {})
            return Bound(relation, value), f"{write_sum(expression, ())} = {say_value(value)}."
    raise InputError(f"{text} is no value")


def _origin(verdict: Verdict, quotes: Mapping[str, Origin], sums: str = "") -> Origin:
    cited = tuple(quotes[text] for text in verdict.sentences or quotes if text in quotes)
    return Origin("entailment", text=sums, score=verdict.score, quotes=cited)


def _whole(
    literal: Literal, condition: str, verdict: Verdict, quotes: Mapping[str, Origin]
) -> Finding:
    if verdict.finding == "open":
        return Finding(condition, verdict)
    fact = literal if verdict.finding == "meets" else literal.opposite()
    return Finding(condition, verdict, Rule((), (fact,), _origin(verdict, quotes)))


def narrowed(found: Finding) -> Task[Finding]:
    """Citing one sentence, if one is enough."""
    if not found.fact or found.verdict.sentences or not found.fact.origin.quotes:
        return found
    quotes = {each.text: each for each in found.fact.origin.quotes}
    verdict = yield from asking.narrowed(found.verdict, list(quotes), found.condition)
    origin = _origin(verdict, quotes)
    return Finding(found.condition, verdict, replace(found.fact, origin=origin))


def root_of(term: Term) -> Term:
    return [*nested(term)][-1]


class StatedFacts:
    """A theory's sentences of fact, by the things and the words in them."""

    def __init__(self, passages: Sequence[Passage], book: Phrasebook) -> None:
        self._book = book
        self._facts = [p for p in passages if p.meaning and p.reading.kind == "fact"]
        self._literals = [
            [book.literal(atom) for atom in atoms_of(*formulas_of(passage.meaning))]
            for passage in self._facts
        ]
        self._by_thing = defaultdict[Term, list[int]](list)
        self._titled = defaultdict[Term, dict[Term, None]](dict)  # by the bare name
        self._by_word = defaultdict[str, list[int]](list)
        for number, passage in enumerate(self._facts):
            things = (root_of(t) for each in self._literals[number] for t in each.things)
            for thing in dict.fromkeys(things):
                self._by_thing[thing].append(number)
                if untitled(thing) != thing:
                    self._titled[untitled(thing)][thing] = None
            for word in stems(passage.reading.text):
                self._by_word[word].append(number)

    def things_with(self, words: frozenset[str]) -> list[Term]:
        """The subjects of the sentences that have one of these words."""
        numbers = sorted({number for word in words for number in self._by_word.get(word, ())})
        return list(
            dict.fromkeys(root_of(each.terms[0]) for n in numbers for each in self._literals[n])
        )

    def about(self, literal: Literal) -> list[Origin]:
        """Those about its subject that share a word with it, or have a value of its kind."""
        subject, words = root_of(literal.terms[0]), self._book.content_words(literal)
        if subject in self._by_thing:
            own = [*self._by_thing[subject], *self._by_thing.get(self._namesake(subject), ())]
            others = {root_of(t) for n in own for each in self._literals[n] for t in each.things}
            near = sorted({n for t in others for n in self._by_thing[t][:50]} | {*own})
        else:  # only rules name it, as they do "there" or "the primary"
            name = self._book.names.say(subject)
            words |= stems(name)
            # What is said of Godwin says nothing of Godfrey.
            signs = stems(name) if name.istitle() else words
            own = near = sorted({n for word in signs for n in self._by_word.get(word, ())})
        scored = {n: self._bearing(n, literal, words, is_own=n in own) for n in near}
        best = sorted((n for n in near if scored[n]), key=lambda n: -scored[n])[:_MOST_SENTENCES]
        if not any(number in own for number in best):
            best = [*best, *own[:1]] if best and literal.predicate not in self._book.sums else []
        return [self._quote(n) for n in sorted({m for n in best for m in self._with_antecedent(n)})]

    def _bearing(
        self, number: int, literal: Literal, words: frozenset[str], *, is_own: bool
    ) -> int:
        """Nothing is guessed of a sentence that has the very phrase, and of something else."""
        text, said = self._facts[number].reading.text, self._literals[number]
        is_part = (
            isinstance(literal.terms[0], Part) or root_of(literal.terms[0]) not in self._by_thing
        )
        namesake = self._namesake(literal.terms[0])
        others = [
            each
            for each in said
            if each.predicate is not literal.predicate or is_part or each.terms[0] == namesake
        ]
        label = literal.predicate.label
        others = [each for each in others if not are_other_words(each.predicate.label, label)]
        if not others:
            return 0
        named = (stems(self._book.names.say(each.terms[0])) for each in others)
        theirs = frozenset[str]().union(*map(self._book.content_words, others), *named)
        likes = likes_of(literal, self._book)
        has_value = is_own and any(has_value_like(text, like) for like in likes)
        return 2 * len(words & theirs) + has_value

    def _namesake(self, name: Term) -> Term:
        """The same name with or without its title, if only one has it; or else none."""
        bare = untitled(name)
        titled = [*self._titled.get(bare, ())]
        return "" if len(titled) != 1 else titled[0] if name == bare else bare

    def _with_antecedent(self, number: int) -> range:
        """From the last sentence that names what a pronoun in it stands for."""
        name = stems(self._book.names.say(root_of(self._literals[number][0].terms[0])))
        naming = (n for n in range(number, -1, -1) if name <= stems(self._facts[n].reading.text))
        start = next(naming, number)
        return range(start if number - start < 3 else number, number + 1)

    def _quote(self, number: int) -> Origin:
        reading = self._facts[number].reading
        return Origin("written", reading.key, reading.text)
