"""Generated everyday sentences with their meanings, to train the readers."""

from collections.abc import Callable, Sequence
from random import Random

from fairr_jax.data.english import phrases
from fairr_jax.data.english import word_lists as lists
from fairr_jax.data.english.phrases import Phrase, is_plural, plainly, worded
from fairr_jax.data.english.templates import sentence
from fairr_jax.data.english.vocabulary import (
    a,
    plural_of,
)
from fairr_jax.language.inflection import word_classes
from fairr_jax.language.written_words import inflected, verb_base
from fairr_jax.reading.notation import SKIP_VAGUE

Worded = tuple[str, str]  # words, and what they mean
_IF = ["if"] * 7 + ["when", "when", "whenever", "as long as", "provided that", "provided", "once"]
_WEATHER_VERBS = ("rain", "rain", "snow", "hail", "drizzle", "thunder")
_WEATHER_STATES = ("sunny", "windy", "foggy", "cloudy", "stormy", "rainy")
_PLACING = ("in", "on", "at", "from", "near")


def everyday(rng: Random) -> Worded:
    (make,) = rng.choices(list(_KINDS), list(_KINDS.values()))
    text, meaning = make(rng)
    return text[0].upper() + text[1:] if text.endswith("?") else sentence(text), meaning


def listed(parts: Sequence[str], rng: Random, joint: str = "and") -> str:
    if len(parts) < 3 or rng.random() < 0.3:
        return f" {joint} ".join(parts)
    return f"{', '.join(parts[:-1])}{rng.choice(('', ','))} {joint} {parts[-1]}"


def _some_phrases(rng: Random, most: int, *, bounded: bool | None = None) -> list[Phrase]:
    """With `bounded` true or false, some are thresholds or amounts."""
    found: list[Phrase] = []
    for _ in range(min(most, rng.choice((1,) * 10 + (2,) * 6 + (3, 3, 4)))):
        if bounded is not None and rng.random() < 0.09:
            found.append(phrases.amount(rng, bounded=bounded))
        elif found and found[-1].verb == "is" and rng.random() < 0.4:
            said = rng.choice(
                (phrases.adjective(rng), phrases.adjective(rng), a(phrases.noun(rng)))
            )
            found.append(plainly(f"is {said}", rng.random() < 0.85))
        else:
            found.append(phrases.phrase(rng))
    return _auxiliaries_last(found)


def _auxiliaries_last(found: Sequence[Phrase]) -> list[Phrase]:
    # After "can swim and" or "has paid and", a bare verb would belong to the "can" or the "has".
    return sorted(found, key=lambda each: each.has_auxiliary and each.verb != "is")


def _said_of(
    subject: str, said: Sequence[Phrase], rng: Random, plural: bool, *, one: bool = False
) -> Worded:
    """Several verb phrases about one subject."""
    parts = [worded(each, rng, plural=plural, one=one) for each in said]
    signs, joint = [each.positive for each in said], "and"
    if len(said) > 1 and all(signs) and rng.random() < 0.14:
        joint = "or"
    elif len(said) == 2 and rng.random() < (0.03 if signs[1] else 0.3):
        joint = "but"
    leads = [part.partition(" ")[0] for part in parts]
    copular = set(leads) <= {"is", "are"} and all(each.verb == "is" for each in said)
    if (
        copular
        and len(said) == 2
        and joint == "and"
        and rng.random() < 0.2
        and signs[0] == signs[1]
    ):
        first, second = (part.split(" ", 1)[1].removeprefix("not ") for part in parts)
        parts = [f"{leads[0]} both {first} and {second}"]
        parts = parts if signs[0] else [f"{leads[0]} neither {first} nor {second}"]
    elif rng.random() < 0.75:
        for at in range(1, len(parts)):
            is_alike = leads[at] == leads[at - 1] and said[at].verb == said[at - 1].verb
            is_shared = is_alike and said[at].has_auxiliary and said[at - 1].has_auxiliary
            can_drop = signs[at] or said[at].verb == "is"
            is_reworded = said[at].verb in ("can", "must") and leads[at] != said[at].verb
            if is_shared and signs[at - 1] and can_drop and not is_reworded:
                parts[at] = parts[at].partition(" ")[2]
    meant = [each.of(subject) for each in said]
    return listed(parts, rng, joint), f"( {' | '.join(meant)} )" if joint == "or" else " & ".join(
        meant
    )


def _bare(meaning: str) -> str:
    """Without brackets round the whole."""
    return (
        meaning[2:-2]
        if meaning.startswith("( ") and meaning.find(")") == len(meaning) - 1
        else meaning
    )


def _rule(conditions: Sequence[str], conclusion: str) -> str:
    return " => ".join(map(_bare, filter(None, [" & ".join(conditions), conclusion])))


def _after_noun(rng: Random, plural: bool, who: Sequence[str]) -> Worded:
    roll, said = rng.random(), _some_phrases(rng, 3, bounded=True)
    first = said[0]
    if roll < 0.08:
        part = phrases.noun(rng)
        return f"whose {part} {worded(first, rng)}", first.of(f"X's {part}")
    if roll < 0.55 and len(said) == 1:
        opening, _, more = first.rest.partition(" ")
        if first.verb == "has" and first.is_present and opening != "to":
            return f"{'with' if first.positive else 'without'} {first.rest}", first.of("X")
        can_follow = opening in (*_PLACING, "over", "under") or phrases.is_participle(opening)
        if first.positive and first.verb == "is" and more and can_follow:
            return first.rest, first.of("X")
        if first.verb in ("costs", "weighs") and opening in ("over", "under") and roll < 0.4:
            return first.rest, first.of("X")
        is_action = (
            first.is_present and first.verb not in ("is", "has") and word_classes(first.verb)
        )
        if first.positive and is_action and first.rest and roll < 0.25:
            return f"{inflected(verb_base(first.verb), 'VBG')} {first.rest}", first.of("X")
    text, meaning = _said_of("X", said, rng, plural)
    return f"{rng.choice(who)} {text}", meaning


def _noun_group(rng: Random, plural: bool) -> tuple[str, list[str]]:
    """A class and its adjectives, with no article."""
    adjectives = [phrases.adjective(rng) for _ in range(rng.choice((0,) * 7 + (1, 1, 1, 2)))]
    described = rng.choice((" ", ", ", ", ", " and ")).join(adjectives)
    if rng.random() < (0.4 if adjectives else 0.06):
        head = rng.choice(("person", "thing") * 3 + (rng.choice(lists.ANY_PERSON),) * 2)
        meant = [f"X: is {word}" for word in adjectives]
    else:
        head = phrases.noun(rng)
        meant = [f"X: is {a(' '.join([*adjectives, head]))}"]
    return f"{described} {plural_of(head) if plural else head}".strip(), meant


def _general_subject(rng: Random, *, denied: bool = False) -> tuple[str, list[str], bool]:
    if rng.random() < 0.2:
        start = "no" if denied else rng.choice(("any", "any", "any", "every", "every", "some"))
        pronoun = start + rng.choice(("one", "one", "thing", "body"))
        if not denied and rng.random() < 0.2:
            text, meaning = _said_of("X", _some_phrases(rng, 2, bounded=True), rng, False)
            return f"{rng.choice(('whoever', 'whoever', 'whatever'))} {text}", [meaning], False
        text, meaning = _after_noun(rng, False, ["that"] if "thing" in pronoun else ["who"])
        return f"{pronoun.replace('noone', 'no one')} {text}", [meaning], False
    plural = rng.random() < 0.6
    text, meant = _noun_group(rng, plural)
    lead = rng.choice(
        ("", "", "", "all ") if plural else ("every ", "every ", "each ", "any ", "a")
    )
    text = f"no {text}" if denied else a(text) if lead == "a" else lead + text
    if rng.random() < 0.45 or (lead == "a" and rng.random() < 0.6):
        after, meaning = _after_noun(rng, plural, ("who", "who", "that", "that", "which"))
        text, meant = f"{text} {after}", [*meant, meaning]
    return text, meant, plural


def _general(rng: Random) -> Worded:
    denied, roll = rng.random() < 0.08, rng.random()
    subject, conditions, plural = _general_subject(rng, denied=denied)
    if denied:
        said = phrases.lasting(rng, 0)
        text = f"{subject} {worded(said, rng, plural=plural)}"
        return text, _rule(conditions, said.denied().of("X"))
    concluded = [phrases.lasting(rng) for _ in range(1 + (rng.random() < 0.12))]
    text, conclusion = _said_of("X", _auxiliaries_last(concluded), rng, plural)
    if roll > 0.24:
        return f"{subject} {text}", _rule(conditions, conclusion)
    if roll < 0.03 and plural and len(subject.split()) < 4:
        kind, but = phrases.noun(rng), rng.choice(("except", "except for", "other than"))
        meaning = f"{_rule(conditions, conclusion)} unless X: is {a(kind)}"
        return f"{subject} {but} {plural_of(kind)} {text}", meaning
    they = "they" if plural else rng.choice(("it", "it", "they", "he", "she"))
    said_too = _some_phrases(rng, 2, bounded=True)
    more, other = _said_of("X", said_too, rng, they == "they", one=not plural)
    excepted, first = f"{_rule(conditions, conclusion)} unless {_bare(other)}", concluded[0]
    if len(concluded) == 1 and not first.positive and first.verb != "must":
        excepted = _rule(conditions, f"{first.denied().of('X')} only if {_bare(other)}")
    defined = f"{_bare(conclusion)} == {_bare(other)}"
    joint, meaning = rng.choice(
        [
            *[(rng.choice(_IF), _rule([*conditions, other], conclusion))] * 4,
            *[("unless", excepted)] * 3,
            ("only if", _rule(conditions, f"{_bare(conclusion)} only if {_bare(other)}")),
            (
                "if and only if",
                f"{_rule(conditions, '')} => ( {defined} )" if conditions else defined,
            ),
        ]
    )
    return f"{subject} {text} {joint} {they} {more}", meaning


def _classes(rng: Random) -> Worded:
    kinds, said, roll = [phrases.noun(rng) for _ in range(3)], phrases.lasting(rng, 0), rng.random()
    text, first = worded(said, rng, plural=True), f"X: is {a(kinds[0])}"
    if roll < 0.35:
        kinds = kinds[: rng.choice((2, 2, 3))]
        either = " | ".join(f"X: is {a(kind)}" for kind in kinds)
        return f"{listed([*map(plural_of, kinds)], rng)} {text}", _rule([either], said.of("X"))
    if roll < 0.65:
        return f"only {plural_of(kinds[0])} {text}", f"{said.of('X')} only if {first}"
    if roll < 0.8:
        return f"some {plural_of(kinds[0])} {text}", f"some ( {first} & {said.of('X')} )"
    if roll < 0.87:
        return f"{rng.choice(('everyone', 'everything'))} {worded(said, rng)}", said.of("X")
    hedged = rng.choice(("most {} {}", "many {} {}", "few {} {}", "{} usually {}", "{} often {}"))
    return hedged.format(plural_of(kinds[0]), text), SKIP_VAGUE


def _about_someone(rng: Random, most: int = 2, *, bounded: bool | None = None) -> Worded:
    subject = phrases.name(rng)
    said = _some_phrases(rng, most, bounded=bounded)
    text, meaning = _said_of(subject, said, rng, is_plural(subject))
    return f"{subject} {text}", meaning


def _weather(rng: Random) -> Worded:
    """Its "it" is no pronoun."""
    verb, state = rng.choice(_WEATHER_VERBS), rng.choice(_WEATHER_STATES)
    said = rng.choice((f"{verb}s", f"is {inflected(verb, 'VBG')}", f"is {state}"))
    weather, roll = plainly(said, rng.random() < 0.8), rng.random()
    text, meant = f"it {worded(weather, rng)}", weather.of("weather")
    if roll < 0.35:
        return text, meant
    if roll < 0.5:
        return f"{phrases.asked('it', weather, rng)}?", meant
    result, conclusion = _about_someone(rng, 1)
    opening = rng.choice(_IF)
    joined = f"{opening} {text}, {result}" if roll < 0.85 else f"{result} {opening} {text}"
    return joined, _rule([meant], conclusion)


def _conditional(rng: Random) -> Worded:
    roll, opening = rng.random(), rng.choice(_IF)
    conditions, conclusions = (
        _some_phrases(rng, 4, bounded=True),
        _some_phrases(rng, 1 + (roll < 0.1)),
    )
    if roll > 0.72:
        parts = [
            _about_someone(rng, 1, bounded=True) for _ in range(rng.choice((1, 1, 1, 2, 2, 3)))
        ]
        premise, meant = " and ".join(text for text, _ in parts), [meaning for _, meaning in parts]
        result, conclusion = _about_someone(rng, 1)
        if rng.random() < 0.3:
            return f"{result} {opening} {premise}", _rule(meant, conclusion)
    else:
        kind, meant = _noun_group(rng, False)
        first, later = (
            a(kind),
            rng.choice(("it", "it", "they", "he", "she", f"the {kind.split()[-1]}")),
        )
        if rng.random() < 0.6:
            pairs = [("something", "it"), ("someone", "they"), ("someone", "he"), ("you", "you")]
            (first, later), meant = rng.choice([*pairs, *pairs[:2], ("X", "X")]), []
        turned = rng.random() < 0.2
        who, then = (later, first) if turned else (first, later)
        then = then.replace("some", "any") if turned and not meant and rng.random() < 0.3 else then
        many = {"they", "you"}
        if len(conditions) > 1 and rng.random() < 0.35:
            whos = [who, *[later] * len(conditions)]
            parts = [
                _said_of("X", [c], rng, w in many, one=True)
                for w, c in zip(whos, conditions, strict=False)
            ]
            premise = " and ".join(f"{w} {text}" for w, (text, _) in zip(whos, parts, strict=False))
            meant += [meaning for _, meaning in parts]
        else:
            text, meaning = _said_of("X", conditions, rng, who in many, one=True)
            premise, meant = f"{who} {text}", [*meant, meaning]
        text, conclusion = _said_of("X", conclusions, rng, then in many, one=True)
        result = f"{then} {text}"
        if not turned and rng.random() < 0.08:
            part, owner = phrases.noun(rng), {"it": "its", "you": "your"}.get(later, "their")
            text, conclusion = _said_of(f"X's {part}", conclusions, rng, False)
            result = f"{owner} {part} {text}"
        elif not turned and rng.random() < 0.06:
            result, conclusion = _about_someone(rng, 1)
        if turned:
            return f"{result} {opening} {premise}", _rule(meant, conclusion)
    joint = rng.choice([", "] * 4 + ([" then ", " then ", ", then "] if opening == "if" else []))
    return f"{opening} {premise}{joint}{result}", _rule(meant, conclusion)


def _relational(rng: Random) -> Worded:
    first, second, third = (phrases.relation(rng) for _ in range(3))
    one, other, said, roll = phrases.noun(rng), phrases.noun(rng), phrases.phrase(rng), rng.random()
    x, y, z = rng.choice(("XYZ", "ABC", "xyz"))
    if roll < 0.2:
        return f"if {x} {first} {y}, then {y} {second} {x}", f"X: {first} Y => Y: {second} X"
    if roll < 0.4:
        text = (
            f"if {x} {first} {y} and {y} {second} {z}{rng.choice((',', ' then'))} {x} {third} {z}"
        )
        return text, f"X: {first} Y & Y: {second} Z => X: {third} Z"
    if roll < 0.6:
        later = rng.choice(("it", f"the {other}", f"that {other}"))
        text = f"if {a(one)} {first} {a(other)}, the {one} {second} {later}"
        return text, f"X: is {a(one)} & X: {first} Y & Y: is {a(other)} => X: {second} Y"
    inner = phrases.phrase(rng)
    thing, meant = rng.choice(((f"{a(other)} that", f" & Y: is {a(other)}"), ("someone who", "")))
    text = f"anyone who {first} {thing} {worded(inner, rng)} {worded(said, rng)}"
    return text, f"X: {first} Y{meant} & {inner.of('Y')} => {said.of('X')}"


def _facts(rng: Random) -> Worded:
    roll, subject, said = rng.random(), phrases.name(rng), phrases.phrase(rng)
    if roll < 0.1:
        names = [subject, *(phrases.name(rng) for _ in range(rng.choice((1, 1, 2))))]
        text = f"{listed(names, rng)} {worded(said, rng, plural=True)}"
        return text, " ; ".join(said.of(each) for each in names)
    if roll < 0.18:
        kind, text = a(phrases.noun(rng)), worded(said, rng)
        frame = rng.choice(
            ("{}, {}, {}", "{} is {} who {}", "{} is {} that {}", "{}, who is {}, {}")
        )
        return frame.format(subject, kind, text), f"{subject}: is {kind} ; {said.of(subject)}"
    if roll < 0.25:
        subject = f"{subject}'s {phrases.noun(rng)}"
        return f"{subject} {worded(said, rng)}", said.of(subject)
    if roll < 0.3 and said.positive:
        lead = rng.choice(("not the case", "not true", "false"))
        return f"it is {lead} that {subject} {worded(said, rng)}", said.denied().of(subject)
    if roll < 0.33:
        one, other = (
            phrases.adjective(rng),
            rng.choice((phrases.adjective(rng), a(phrases.noun(rng)))),
        )
        both = f"{subject}: is {one} {{}} {subject}: is {other}"
        return rng.choice(
            (
                (f"{subject} is not both {one} and {other}", f"not ( {both.format('&')} )"),
                (f"{subject} is either {one} or {other}", both.format("|")),
                (f"{subject} is either {one} or {other}, but not both", both.format("xor")),
            )
        )
    parts = [
        _about_someone(rng, 4 if roll > 0.7 else 1, bounded=False) for _ in range(1 + (roll < 0.4))
    ]
    text = rng.choice((" and ", ", and ", ", but ", "; ")).join(text for text, _ in parts)
    return text, " ; ".join(_bare(meaning).replace(" & ", " ; ") for _, meaning in parts)


def _question(rng: Random) -> Worded:
    roll, subject, said = rng.random(), phrases.name(rng), phrases.phrase(rng, 0.04)
    if roll < 0.07:
        return f"who {worded(said, rng)}?", f"which ( {said.of('X')} )"
    if roll < 0.14:
        kind = phrases.noun(rng)
        text = f"which {plural_of(kind)} {worded(said, rng, plural=True)}?"
        return text, f"which ( X: is {a(kind)} & {said.of('X')} )"
    if roll < 0.18:
        text = worded(said, rng, plural=is_plural(subject))
        return f"is it true that {subject} {text}?", said.of(subject)
    said = said._replace(positive=True) if said.verb in ("can", "must") else said
    if roll < 0.22:
        kind, said = phrases.noun(rng), phrases.lasting(rng, 0)
        text = phrases.asked(f"every {kind}", said, rng)
        return f"{text}?", _rule([f"X: is {a(kind)}"], said.of("X"))
    subject = f"{subject}'s {phrases.noun(rng)}" if roll < 0.28 else subject
    return f"{phrases.asked(subject, said, rng)}?", said.of(subject)


_KINDS: dict[Callable[[Random], Worded], float] = {
    _general: 32,
    _conditional: 18,
    _facts: 27,
    _question: 14,
    _classes: 6,
    _relational: 3,
    _weather: 1,
}
