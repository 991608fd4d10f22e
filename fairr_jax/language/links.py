"""Links: what one phrase of a theory says about another, by English or arithmetic alone.

Each is a plain fact or rule, which the networks apply and proofs cite. Synonyms are not links.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise, permutations

from fairr_jax.language.function_words import MODALS, PREPOSITIONS
from fairr_jax.language.inflection import add_s, base_form, has_s, word_classes
from fairr_jax.language.phrase_parts import halves, without_circumstances
from fairr_jax.language.phrasebook import OWNS, SLOT, Phrase, Phrasebook, Words, name_key, words_of
from fairr_jax.language.quantities import Quantity, quantities_in
from fairr_jax.language.rewriting import CANCELLING
from fairr_jax.language.words import indefinite_article
from fairr_jax.language.written_words import inflected, verb_base
from fairr_jax.logic.plain import MAX_ARGUMENTS, Clause, PlainRule, Sign

_X, _Y = "?X", "?Y"
_MOST_MODIFIERS = 5
_MOST_NAMES_TOLD_APART = 100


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
    yield from _names(book)
    yield from _roles(book)
    yield from _arithmetic(book)


def _said(key: str, *arguments: str) -> Clause:
    return Clause(Sign.HOLDS, key, arguments)


def _of_anything(key: str) -> Clause:
    return _said(key, *(_X, _Y, "?Z")[: key.count(SLOT)])


def _gives(*clauses: Clause) -> PlainRule:
    return PlainRule(clauses[:-1], clauses[-1:])


def _alike(*pair: Clause) -> Iterator[PlainRule]:
    for one, other in permutations(pair):
        yield from (_gives(one, other), _gives(one.opposite(), other.opposite()))


def _is_a(noun: Words) -> Words:
    return ("is", indefinite_article(noun[0].lower()), *noun)


def _long_phrases(book: Phrasebook) -> Iterator[PlainRule]:
    """One sentence may keep a phrase whole where another has its parts."""
    for key, words in list(book.phrases):
        whole = _of_anything(key)
        for parts in halves(words) if SLOT not in words else ():
            if all(map(book.has, parts)):
                said = [_said(book.key_of(part), _X) for part in parts]
                yield from (_gives(*said, whole), *(_gives(whole, each) for each in said))
        for shorter in without_circumstances(words):
            if book.has(shorter) and shorter.count(SLOT) == words.count(SLOT):
                yield _gives(whole, _of_anything(book.key_of(shorter)))


def _becoming(book: Phrasebook) -> Iterator[PlainRule]:
    """Whoever becomes a member is one, since the notation drops tense."""
    for key, (verb, *rest) in list(book.phrases):
        if verb == "becomes" and book.has(state := ("is", *rest)):
            yield _gives(_of_anything(key), _of_anything(book.key_of(state)))


def _every(book: Phrasebook) -> Iterator[PlainRule]:
    """Whoever hates every dog hates Rex, a dog."""
    for key, words in list(book.phrases):
        at = next((at for at, word in enumerate(words[:-1]) if word in ("every", "all")), 0)
        related, kind = (*words[:at], SLOT), ("is", *words[at + 1 :])
        if at and SLOT not in words and book.has(related) and book.has(kind):
            both = _said(key, _X), _said(book.key_of(kind), _Y)
            yield _gives(*both, _said(book.key_of(related), _X, _Y))


def _comparatives(book: Phrasebook) -> Iterator[PlainRule]:
    """What is taller than what is taller than Cy is taller than Cy."""
    for key, words in list(book.phrases):
        is_comparative = words[1:2] == ("more",) or "".join(words[1:2]).endswith("er")
        if words[0] == "is" and words[-2:] == ("than", SLOT) and len(words) < 6 and is_comparative:
            steps = _said(key, _X, _Y), _said(key, _Y, "?Z"), _said(key, _X, "?Z")
            yield from [_gives(*steps)] * (words[1] != "other" and key.count(SLOT) == 2)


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
                yield _gives(_of_anything(one), _of_anything(other).opposite())


def _unknown_adjectives(book: Phrasebook) -> Iterator[PlainRule]:
    """Alone, "is quiet and drins" may hold a verb; not so in a theory that has "is drins"."""
    for key, (word, *rest) in list(book.phrases):
        is_unknown = not (rest or word_classes(word) or word_classes(base_form(word)))
        if (
            is_unknown
            and Phrase(adjective := book.key_of(("is", word)), ("is", word)) in book.phrases
        ):
            yield from _alike(_said(key, _X), _said(adjective, _X))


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
            yield _gives(_of_anything(book.key_of(words)), _said(book.key_of(bare), _X))
        if not book.has(active := (*modal, verb if modal else add_s(verb), SLOT)):
            continue
        does = _said(book.key_of(active), _Y, _X)
        if not agent:
            yield _gives(does, _said(book.key_of(bare), _X))
            continue
        done = _said(book.add((*bare, "by", SLOT)), _X, _Y)
        yield from _alike(does, done)


def _possessives(book: Phrasebook) -> Iterator[PlainRule]:
    """ "Approves the plan of Ann" and "approves Ann's plan"; Ann's "sells their car" and "sells
    Ann's car".
    """
    for key, words in list(book.phrases):
        if words[-2:] == ("of", SLOT) and "the" in words:
            at = len(words) - words[::-1].index("the")
            if book.has(owned := (*words[: at - 1], SLOT, "'s", *words[at:-2])):
                yield from _alike(_of_anything(key), _of_anything(book.key_of(owned)))
        elif "their" in words[1:-1] and SLOT not in words:
            at = words.index("their")
            if book.has(related := (*words[:at], SLOT)):
                thing = name_key(("X", "'s", *words[at + 1 :]))
                yield from _alike(_said(key, _X), _said(book.key_of(related), _X, thing))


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
            whole, kind = _of_anything(key), book.add(_is_a(noun))
            place = 1 + words[:start].count(SLOT)
            before, after = whole.arguments[:place], whole.arguments[place:]
            relation = book.key_of(related)
            yield _gives(_said(relation, *before, "?W", *after), _said(kind, "?W"), whole)
            if relation in open_phrases and len(whole.arguments) == 1:
                thing = f"{_X}{OWNS}#{key.replace(' ', '_')} {' '.join(noun)}"
                yield _gives(whole, _said(relation, _X, thing))
                yield _gives(whole, _said(kind, thing))


def _modifiers(book: Phrasebook) -> Iterator[PlainRule]:
    """A sales manager is a manager, and whoever has a valid ticket has a ticket."""
    for key, words in list(book.phrases):
        whole = _of_anything(key)
        for start, end, (*modifiers, head) in _indefinites(words):
            if words[start] not in ("a", "an") or CANCELLING.intersection(
                map(str.lower, modifiers)
            ):
                continue
            is_class = words[:start] == ("is",)
            if is_class and words[end : end + 1] == ("of",) and book.has(words[:end]):
                yield _gives(whole, _said(book.key_of(words[:end]), _X))
            alone = _said_alone(book, modifiers)
            yield from (_gives(whole, said) for said in alone.values() if is_class)
            for size in range(len(modifiers) if len(modifiers) <= _MOST_MODIFIERS else 0):
                for kept in combinations(modifiers, size):
                    if not book.has(fewer := (*words[: start + 1], *kept, head, *words[end:])):
                        continue
                    yield _gives(whole, part := _of_anything(book.key_of(fewer)))
                    dropped = tuple(word for word in modifiers if word not in kept)
                    runs = [dropped] if dropped in alone else [(word,) for word in dropped]
                    if is_class and alone.keys() >= {*runs}:
                        yield _gives(*(alone[run] for run in runs), part, whole)


def _said_alone(book: Phrasebook, modifiers: Sequence[str]) -> dict[Words, Clause]:
    """Those of "is massive" and "is very massive" that the theory has."""
    runs: list[Words] = [(word,) for word in modifiers]
    runs += (run for run in pairwise(modifiers) if "ADV" in word_classes(run[0]))
    return {run: _said(book.key_of(("is", *run)), _X) for run in runs if book.has(("is", *run))}


def _names(book: Phrasebook) -> Iterator[PlainRule]:
    """Server 12 is a server, the back door is a door, and Felix is Felix."""
    classes = {key for key, words in book.phrases if words[:2] in (("is", "a"), ("is", "an"))}
    named = {key for key, words in book.phrases if words[0] == "is" and key not in classes}
    for name, written in book.names.items() if classes or named else ():
        words = words_of(written)
        is_definite = words[0] == "the" or not word_classes(name)
        if is_definite and (itself := book.key_of(("is", *words))) in named:
            yield _gives(_said(itself, name))
        noun = _noun_of(words) if classes else ()
        for start in range(len(noun)):
            if start and noun[start - 1].lower() in CANCELLING:
                break
            if (kind := book.key_of(("is", *noun[start:]))) in classes:
                yield _gives(_said(kind, name))
    if book.has(("is", SLOT)) and len(book.names) <= _MOST_NAMES_TOLD_APART:
        same = book.key_of(("is", SLOT))
        yield from (_gives(_said(same, name, name)) for name in book.names)
        yield from (_gives(_said(same, *pair).opposite()) for pair in permutations(book.names, 2))


def _roles(book: Phrasebook) -> Iterator[PlainRule]:
    """What is said of the chair holds of whoever is the chair, and the reverse."""
    roles = {
        name_key(words[1:]): key
        for key, words in book.phrases
        if words[:2] == ("is", "the") and SLOT not in words
    }
    for clause in book.clauses if roles else ():
        role = roles.get(clause.arguments[0])
        if role and role != clause.predicate and not clause.variables:
            held = clause._replace(arguments=(_X, *clause.arguments[1:]))
            for one, other in permutations((clause, held)):
                yield _gives(_said(role, _X), one, other)
                yield _gives(_said(role, _X), one.opposite(), other.opposite())


def _noun_of(name: Words) -> Words:
    """The common noun in a name; none in "Rose" or "Nina Hall"."""
    if "'s" in name:
        return name[len(name) - name[::-1].index("'s") :]
    words = name[1:] if name[0] == "the" else name
    for at, word in enumerate(words[1:], 1):
        is_label = len(word) == 1 or any(map(str.isdigit, word))
        if (
            is_label
            or word in PREPOSITIONS
            or (words[at - 1].islower() and not word.islower() and name[0] != "the")
        ):
            return words[:at]
    return words if name[0] == "the" and words[-1:] and words[-1].islower() else ()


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
                given, asked = _of_anything(phrase.key), _of_anything(threshold.key)
                if amount.is_within(bound):
                    yield from (_gives(given, asked), _gives(asked.opposite(), given.opposite()))
                elif amount.is_apart_from(bound):
                    yield from (_gives(given, asked.opposite()), _gives(asked, given.opposite()))
                if amount.leaves_no_gap_with(bound):
                    yield _gives(given.opposite(), asked)
