"""Links: what one phrase of a theory says about another, by English or arithmetic alone.

Each is a plain fact or rule, which the networks apply and proofs cite. Synonyms are not links.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise, permutations

from fairr_jax.language.function_words import MODALS, PREPOSITIONS
from fairr_jax.language.inflection import add_s, base_form, has_s, word_classes
from fairr_jax.language.link_rules import X, Y, alike, gives, of_anything, said
from fairr_jax.language.name_links import name_links
from fairr_jax.language.phrase_parts import halves, without_circumstances
from fairr_jax.language.phrasebook import OWNS, SLOT, Phrase, Phrasebook, Words, name_key
from fairr_jax.language.quantities import Quantity, quantities_in
from fairr_jax.language.rewriting import CANCELLING
from fairr_jax.language.words import indefinite_article
from fairr_jax.language.written_words import inflected, verb_base
from fairr_jax.logic.plain import MAX_ARGUMENTS, Clause, PlainRule

_MOST_MODIFIERS = 5


def links(book: Phrasebook, open_phrases: Collection[str]) -> Iterator[PlainRule]:
    """`open_phrases` have a variable for an object. Each kind may add phrases for the next."""
    yield from _long_phrases(book)
    yield from _becoming(book)
    yield from _passives(book)
    yield from _possessives(book)
    yield from _objects(book, open_phrases)
    yield from _modifiers(book)
    yield from _every(book)
    yield from _comparatives(book)
    yield from _denying_prefixes(book)
    yield from _unknown_adjectives(book)
    yield from name_links(book)
    yield from _arithmetic(book)


def _is_a(noun: Words) -> Words:
    return ("is", indefinite_article(noun[0].lower()), *noun)


def _long_phrases(book: Phrasebook) -> Iterator[PlainRule]:
    """One sentence may keep a phrase whole where another has its parts."""
    for key, words in list(book.phrases):
        whole = of_anything(key)
        for parts in halves(words) if SLOT not in words else ():
            if all(map(book.has, parts)):
                pair = [said(book.key_of(part), X) for part in parts]
                yield from (gives(*pair, whole), *(gives(whole, each) for each in pair))
        for shorter in without_circumstances(words):
            if book.has(shorter) and shorter.count(SLOT) == words.count(SLOT):
                yield gives(whole, of_anything(book.key_of(shorter)))


def _becoming(book: Phrasebook) -> Iterator[PlainRule]:
    """Whoever becomes a member is one, since the notation drops tense."""
    for key, (verb, *rest) in list(book.phrases):
        if verb == "becomes" and book.has(state := ("is", *rest)):
            yield gives(of_anything(key), of_anything(book.key_of(state)))


def _every(book: Phrasebook) -> Iterator[PlainRule]:
    """Whoever hates every dog hates Rex, a dog."""
    for key, words in list(book.phrases):
        at = next((at for at, word in enumerate(words[:-1]) if word in ("every", "all")), 0)
        related, kind = (*words[:at], SLOT), ("is", *words[at + 1 :])
        if at and SLOT not in words and book.has(related) and book.has(kind):
            both = said(key, X), said(book.key_of(kind), Y)
            yield gives(*both, said(book.key_of(related), X, Y))


def _comparatives(book: Phrasebook) -> Iterator[PlainRule]:
    """What is taller than what is taller than Cy is taller than Cy."""
    for key, words in list(book.phrases):
        is_comparative = words[1:2] == ("more",) or "".join(words[1:2]).endswith("er")
        if words[0] == "is" and words[-2:] == ("than", SLOT) and len(words) < 6 and is_comparative:
            steps = said(key, X, Y), said(key, Y, "?Z"), said(key, X, "?Z")
            yield from [gives(*steps)] * (words[1] != "other" and key.count(SLOT) == 2)


def _denying_prefixes(book: Phrasebook) -> Iterator[PlainRule]:
    """What is unpaid is not paid. Only a participle is safe: who is uneasy may well be easy."""
    for key, words in list(book.phrases):
        word = "".join(words[1:2]) * (words[0] == "is")
        if not word.startswith(("un", "non-")):
            continue
        rest = word.removeprefix("un")
        is_participle = "VERB" in word_classes(rest) and inflected(verb_base(rest), "VBN") == rest
        rest = rest if is_participle else word.removeprefix("non-")
        if rest != word and book.has(plain := ("is", rest, *words[2:])):
            for one, other in permutations((key, book.key_of(plain))):
                yield gives(of_anything(one), of_anything(other).opposite())


def _unknown_adjectives(book: Phrasebook) -> Iterator[PlainRule]:
    """Alone, "is quiet and drins" may hold a verb; not so in a theory that has "is drins"."""
    for key, (word, *rest) in list(book.phrases):
        is_unknown = not (rest or word_classes(word) or word_classes(base_form(word)))
        if (
            is_unknown
            and Phrase(adjective := book.key_of(("is", word)), ("is", word)) in book.phrases
        ):
            yield from alike(said(key, X), said(adjective, X))


def _passives(book: Phrasebook) -> Iterator[PlainRule]:
    """ "Is approved by Ann" and "Ann approves"; and either gives "is approved"."""
    for _, words in list(book.phrases):
        modal = words[:1] if words[0] in MODALS else ()
        size = len(modal) + 2
        if words[size - 2 : size - 1] not in (("is",), ("be",)) or len(words) < size:
            continue
        verb, bare, agent = verb_base(words[size - 1]), words[:size], words[size:]
        if inflected(verb, "VBN") != words[size - 1] or agent[:1] not in ((), ("by",)):
            continue
        if agent and book.has(bare):
            yield gives(of_anything(book.key_of(words)), said(book.key_of(bare), X))
        if not book.has(active := (*modal, verb if modal else add_s(verb), SLOT)):
            continue
        does = said(book.key_of(active), Y, X)
        if not agent:
            yield gives(does, said(book.key_of(bare), X))
            continue
        done = said(book.add((*bare, "by", SLOT)), X, Y)
        yield from alike(does, done)


def _possessives(book: Phrasebook) -> Iterator[PlainRule]:
    """ "Approves the plan of Ann" and "approves Ann's plan"; Ann's "sells their car" and "sells
    Ann's car".
    """
    for key, words in list(book.phrases):
        if words[-2:] == ("of", SLOT) and "the" in words:
            at = len(words) - words[::-1].index("the")
            if book.has(owned := (*words[: at - 1], SLOT, "'s", *words[at:-2])):
                yield from alike(of_anything(key), of_anything(book.key_of(owned)))
        elif "their" in words[1:-1] and SLOT not in words:
            at = words.index("their")
            if book.has(related := (*words[:at], SLOT)):
                thing = name_key(("X", "'s", *words[at + 1 :]))
                yield from alike(said(key, X), said(book.key_of(related), X, thing))


def _indefinites(words: Words) -> Iterator[tuple[int, int, Words]]:
    """Where "a dog" or "dogs" begins and ends in a phrase, with its noun in the singular."""
    for start in range(1 + (words[0] in MODALS), len(words)):
        has_article = words[start] in ("a", "an")
        opens = start == 1 + (words[0] in MODALS) or words[start - 1] in PREPOSITIONS
        ends = (end for end in range(start + 1, len(words)) if words[end] in (*PREPOSITIONS, SLOT))
        end = next(ends, len(words))
        noun = words[start + has_article : end]
        if has_article and noun:
            yield start, end, noun
        elif opens and noun and noun[0].isalpha() and noun[0] not in ("the", *PREPOSITIONS):
            yield from [(start, end, (*noun[:-1], base_form(noun[-1])))] * has_s(noun[-1])


def _objects(book: Phrasebook, open_phrases: Collection[str]) -> Iterator[PlainRule]:
    """Whoever owns Rex, a dog, owns a dog. And whoever owns a dog owns some thing that is one."""
    for key, words in list(book.phrases):
        for start, end, noun in _indefinites(words):
            related = (*words[:start], SLOT, *words[end:])
            if (
                related[:2] == ("is", SLOT)
                or key.count(SLOT) == MAX_ARGUMENTS
                or not book.has(related)
            ):
                continue
            whole, kind = of_anything(key), book.add(_is_a(noun))
            place = 1 + words[:start].count(SLOT)
            before, after = whole.arguments[:place], whole.arguments[place:]
            relation = book.key_of(related)
            yield gives(said(relation, *before, "?W", *after), said(kind, "?W"), whole)
            if relation in open_phrases and len(whole.arguments) == 1:
                thing = f"{X}{OWNS}#{key.replace(' ', '_')} {' '.join(noun)}"
                yield gives(whole, said(relation, X, thing))
                yield gives(whole, said(kind, thing))


def _modifiers(book: Phrasebook) -> Iterator[PlainRule]:
    """A sales manager is a manager, and whoever has a valid ticket has a ticket."""
    for key, words in list(book.phrases):
        whole = of_anything(key)
        for start, end, (*modifiers, head) in _indefinites(words):
            if words[start] not in ("a", "an") or CANCELLING.intersection(
                map(str.lower, modifiers)
            ):
                continue
            is_class = words[:start] == ("is",)
            if is_class and words[end : end + 1] == ("of",) and book.has(words[:end]):
                yield gives(whole, said(book.key_of(words[:end]), X))
            alone = _said_alone(book, modifiers)
            yield from (gives(whole, each) for each in alone.values() if is_class)
            for size in range(len(modifiers) if len(modifiers) <= _MOST_MODIFIERS else 0):
                for kept in combinations(modifiers, size):
                    if not book.has(fewer := (*words[: start + 1], *kept, head, *words[end:])):
                        continue
                    yield gives(whole, part := of_anything(book.key_of(fewer)))
                    dropped = tuple(word for word in modifiers if word not in kept)
                    runs = [dropped] if dropped in alone else [(word,) for word in dropped]
                    if is_class and alone.keys() >= {*runs}:
                        yield gives(*(alone[run] for run in runs), part, whole)


def _said_alone(book: Phrasebook, modifiers: Sequence[str]) -> dict[Words, Clause]:
    """Those of "is massive" and "is very massive" that the theory has."""
    runs: list[Words] = [(word,) for word in modifiers]
    runs += (run for run in pairwise(modifiers) if "ADV" in word_classes(run[0]))
    return {run: said(book.key_of(("is", *run)), X) for run in runs if book.has(("is", *run))}


def _arithmetic(book: Phrasebook) -> Iterator[PlainRule]:
    """19 is over 18, and not under 18."""
    by_measure = defaultdict[Words, list[tuple[Phrase, Quantity]]](list)
    for phrase in book.phrases:
        if any(word[-1].isdigit() for word in phrase.words):
            for quantity in quantities_in(phrase.words):
                by_measure[quantity.measure].append((phrase, quantity))
    for group in by_measure.values():
        for threshold, bound in (each for each in group if each[1].is_threshold):
            for phrase, amount in group:
                same_slots = phrase.key.count(SLOT) == threshold.key.count(SLOT)
                if phrase.key == threshold.key or not same_slots or amount.unit != bound.unit:
                    continue
                given, asked = of_anything(phrase.key), of_anything(threshold.key)
                if amount.is_within(bound):
                    yield from (gives(given, asked), gives(asked.opposite(), given.opposite()))
                elif amount.is_apart_from(bound):
                    yield from (gives(given, asked.opposite()), gives(asked, given.opposite()))
                if amount.leaves_no_gap_with(bound):
                    yield gives(given.opposite(), asked)
