"""Theories whose meanings are given, so that a test is about the reasoning and not the reader."""

from fairr_jax.documents.sentence import Sentence
from fairr_jax.reading.english import plain_sentences
from fairr_jax.reading.notation import parse_meaning


def given(formula):
    sentences = (each.removesuffix(".") for each in plain_sentences(parse_meaning(formula)))
    return f"{'; '.join(sentences)}. [means: {formula}]"


def ask(reasoner, theory, statement, **options):
    """`theory` has one formula a line."""
    sentences = [Sentence(given(line)) for line in theory.strip().splitlines()]
    return reasoner.prove(sentences, given(statement), **options)


def causes(result):
    return [doubt.cause for doubt in result.doubts]
