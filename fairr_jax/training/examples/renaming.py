"""A file's world in other words, none of them from the pools that the robustness tests use."""

from collections.abc import Sequence
from random import Random

from fairr_jax.data.english import word_lists
from fairr_jax.data.english.replacement_words import PAPER_POOLS, UNSEEN_POOLS
from fairr_jax.data.english.vocabulary import nonsense
from fairr_jax.data.triples import Triple, TripleRule, World

# A name is cut into other subwords at a text's start than within it. That takes many to learn.
_MORE_NAMES = """Aaron Abigail Adrian Aisha Albert Alex Alfred Amanda Amy Andrew Angela Anthony
Arnold Arthur Audrey Barbara Barry Beatrice Ben Bernard Beth Betty Blake Bonnie Boris Brad Brenda
Brian Bruce Caleb Calvin Carl Carlos Carmen Catherine Cecil Chloe Cindy Claire Clara Clive Colin
Connor Craig Daisy Dan Daniel David Dean Deborah Dennis Derek Diego Dolly Donald Donna Dorothy
Douglas Duncan Dylan Edgar Edith Edward Elena Eliza Ellen Elsa Enid Ernest Esther Ethan Eugene Eva
Evan Fatima Florence Floyd Frances Gavin Gerald Gina Glen Gloria Gordon Graham Greg Hannah Harold
Hazel Heather Hector Helen Henry Holly Howard Hugh Hugo Ian Igor Irene Isaac Isabel Jacob Jane Janet
Jason Jean Jeff Jennifer Jeremy Jerry Jessica Jill Jim Joan Joel John Jonathan Joshua Joyce Juan
Judy Julia Justin Karen Karl Kate Keith Ken Kevin Kyle Lance Leo Leonard Lewis Liam Lily Linda Lisa
Lloyd Logan Louis Lucy Luke Lydia Mabel Malcolm Margaret Marion Martha Martin Mary Matthew Maurice
Megan Melissa Michael Mike Miriam Monica Murray Nancy Naomi Natalie Nathan Neil Nick Nigel Noah Nora
Norman Olga Omar Oscar Otto Owen Pablo Pamela Patrick Pedro Peggy Penny Philip Polly Rachel Ralph
Ramon Randy Raymond Rebecca Richard Rita Robert Robin Rodney Roger Roland Ross Roy Ruby Rupert
Russell Ruth Ryan Samuel Sandra Sarah Scott Sean Sharon Sheila Simon Sonia Sophie Stanley Stella
Stuart Susan Sven Sylvia Tanya Teresa Terry Tina Toby Todd Tony Tracy Trevor Tyler Ursula Vera
Vernon Victor Vincent Violet Walter Wanda Warren Wayne Wendy William Winston Yvonne Zach Zoe"""
_HELD_OUT = {
    word for pools in (PAPER_POOLS, UNSEEN_POOLS) for pool in pools.values() for word in pool
}
_NAMES = [name for name in (*word_lists.NAMES, *_MORE_NAMES.split()) if name not in _HELD_OUT]
_NOUNS = [noun for noun in word_lists.NOUNS if noun not in _HELD_OUT]
_ADJECTIVES = [adjective for adjective in word_lists.ADJECTIVES if adjective not in _HELD_OUT]
_INVENTED = 0.15


def renamed(world: World, rng: Random) -> World:
    """With new subjects, new attributes, or both."""
    taken = {word for each in world.literals for word in " ".join(each[:3]).lower().split()}

    def fresh(words: Sequence[str]) -> str:
        while True:
            word = nonsense(rng) if rng.random() < _INVENTED else rng.choice(words)
            if word.lower() not in taken:
                taken.add(word.lower())
                return word

    swaps, roll = {}, rng.random()
    if roll < 0.85:
        objects = (each.object for each in world.literals if each.object.startswith("the "))
        for name in dict.fromkeys((*world.entities, *objects)):
            is_noun = name.startswith("the ")
            swaps[name] = f"the {fresh(_NOUNS)}" if is_noun else fresh(_NAMES).capitalize()
    if roll > 0.35:
        attributes = (each.object for each in world.literals if each.verb == "is")
        for attribute in dict.fromkeys(attributes):
            if attribute.isalpha() and attribute not in swaps:
                swaps[attribute] = fresh(_ADJECTIVES)

    def swap(literal: Triple) -> Triple:
        subject, verb, rest, positive = literal
        return Triple(swaps.get(subject, subject), verb, swaps.get(rest, rest), positive)

    rules = (
        TripleRule(tuple(map(swap, rule.conditions)), swap(rule.conclusion)) for rule in world.rules
    )
    return World(tuple(map(swap, world.facts)), tuple(rules))
