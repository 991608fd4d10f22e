"""Variants of a theory in other words, with the same labels and proofs."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from random import Random
from typing import Any
from typing import Literal as OneOf

from fairr_jax.data.english.replacement_words import PAPER_POOLS, UNSEEN_POOLS, Role
from fairr_jax.data.english.vocabulary import nonsense
from fairr_jax.data.files.records import Record
from fairr_jax.data.forms import Forms, forms_of, representation
from fairr_jax.data.triples import VARIABLE, Triple, TripleRule
from fairr_jax.errors import InputError
from fairr_jax.language.inflection import add_s, lemma
from fairr_jax.language.words import WORD
from fairr_jax.logic.theory import quote

Kind = OneOf["subject", "attribute", "both", "unseen"]

_POOLS: dict[Kind, dict[Role, list[str]]] = {
    "subject": {"name": PAPER_POOLS["name"], "noun": PAPER_POOLS["noun"]},
    "attribute": {"attribute": PAPER_POOLS["attribute"]},
    "both": PAPER_POOLS,
    "unseen": UNSEEN_POOLS,
}
_TEMPLATE_WORDS = frozenset(
    "if then and all the is are do does not someone something they it people things".split()
)
_WORDED_FIELDS = ("text", "question", "representation", "proofs", "allProofs")
_GROUPS = ("triples", "rules", "questions")


def variants_of(
    record: Record, kind: Kind, *, count: int = 5, seed: int = 0
) -> list[dict[str, Any]]:
    """Records with `representation` fields and `variant_of`. Sentences keep their keys, so proofs
    carry over. A theory with nothing to replace has no variants.
    """
    if "variant_of" in record.raw:
        raise InputError(f"theory {record.id} is a variant already; perturb the original file")
    original = with_representations(record)
    vocabulary = _Vocabulary(record)
    if not _POOLS[kind].keys() & vocabulary.roles.values():
        return []
    variants = []
    for number in range(1, count + 1):
        rng = Random(f"{seed}/{kind}/{record.id}/{number}")
        variant = vocabulary.reword(original, vocabulary.draw(_POOLS[kind], rng))
        for group in ("triples", "rules") if kind == "unseen" else ():
            variant[group] = dict(rng.sample(list(variant[group].items()), len(variant[group])))
        sentences = chain(variant["triples"].values(), variant["rules"].values())
        variant["theory"] = " ".join(sentence["text"] for sentence in sentences)
        variants.append(variant | {"id": f"{record.id}-{kind}-{number}", "variant_of": record.id})
    return variants


def with_representations(record: Record) -> dict[str, Any]:
    """The record as it was read, with its logical form written out where it was left implicit."""
    forms, raw = _forms(record), dict(record.raw)
    meanings: list[list[Triple | TripleRule]] = [
        [*forms.world.facts],
        [*forms.world.rules],
        [*forms.statements.values()],
    ]
    for group, meant in zip(_GROUPS, meanings, strict=True):
        raw[group] = {
            key: {**item, "representation": item.get("representation", representation(meaning))}
            for (key, item), meaning in zip(raw[group].items(), meant, strict=True)
        }
    return raw


def _forms(record: Record) -> Forms:
    forms = forms_of(record)
    if forms is None or "mappings" in record.raw:
        raise InputError(
            f"theory {record.id}: only ProofWriter's templates and meta format can be perturbed"
        )
    return forms


class _Vocabulary:
    """A theory's own phrases, in lower case, with their roles. Verbs are kept as lemmas."""

    def __init__(self, record: Record) -> None:
        forms = _forms(record)
        self.roles: dict[str, Role] = {}
        for literal in (*forms.world.literals, *forms.statements.values()):
            for phrase, role in _phrases(literal):
                if self.roles.setdefault(phrase, role) != role:
                    raise InputError(
                        f"theory {record.id}: cannot replace {quote(phrase)}, which is used both "
                        f"as {self.roles[phrase]} and as {role}"
                    )
        several_words = sorted((p for p in self.roles if " " in p), key=len, reverse=True)
        patterns = [*(rf"{re.escape(phrase)}\b" for phrase in several_words), WORD.pattern]
        self._phrase = re.compile("|".join(patterns), re.IGNORECASE)
        for group in _GROUPS:
            for item in record.raw[group].values():
                self._check(item.get("text", item.get("question")), record)

    def _check(self, sentence: str, record: Record) -> None:
        """In other wording, a replaced word could change the sense or be missed."""
        for word in self._phrase.findall(sentence.lower()):
            if word not in _TEMPLATE_WORDS and self._key(word) not in self.roles:
                raise InputError(
                    f"theory {record.id}: only ProofWriter's templates can be perturbed, and "
                    f"{quote(word)} in {quote(sentence)} is outside them"
                )

    def _key(self, phrase: str) -> str:
        return lemma(phrase) if self.roles.get(lemma(phrase)) == "verb" else phrase

    def draw(self, pools: Mapping[Role, list[str]], rng: Random) -> dict[str, str]:
        """A different new word for each phrase; invented ones follow when a pool runs out."""
        taken = {lemma(word) for phrase in self.roles for word in phrase.split()} | {*self.roles}
        supplies = {
            role: chain(rng.sample(pool, len(pool)), iter(lambda: nonsense(rng), None))
            for role, pool in pools.items()
        }
        swaps = {}
        for phrase, role in self.roles.items():
            if role in supplies:
                word = next(w for w in map(str.lower, supplies[role]) if lemma(w) not in taken)
                taken.add(lemma(word))
                swaps[phrase] = word
        return swaps

    def reword(self, value: Any, swaps: Mapping[str, str], field: str = "") -> Any:
        if isinstance(value, dict):
            return {key: self.reword(item, swaps, key) for key, item in value.items()}
        if isinstance(value, list):
            return [self.reword(item, swaps, field) for item in value]
        if isinstance(value, str) and field in _WORDED_FIELDS:
            return self._phrase.sub(lambda found: self._swap(found, swaps), value)
        return value

    def _swap(self, found: re.Match[str], swaps: Mapping[str, str]) -> str:
        key = self._key(found[0].lower())
        if key not in swaps:
            return found[0]
        word, role = swaps[key], self.roles[key]
        if role == "verb" and not found.string.endswith((" not ", " they "), 0, found.start()):
            return add_s(word)
        return word.capitalize() if role == "name" or found[0][0].isupper() else word


def _phrases(literal: Triple) -> Iterator[tuple[str, Role]]:
    if literal.verb == "is":
        entities = [literal.subject]
        yield literal.object, "attribute"
    else:
        entities = [literal.subject, literal.object]
        yield lemma(literal.verb), "verb"
    for entity in entities:
        if entity not in (VARIABLE, ""):
            yield entity.removeprefix("the "), "noun" if entity.startswith("the ") else "name"
