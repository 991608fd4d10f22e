"""A closed-world record with only what also holds in the open world, which the networks learn.

Whether a "not" holds for want of a proof is the driver's business. Taught as a step, it would make
the composer conclude from facts that it was never shown.
"""

import re
from collections.abc import Mapping
from typing import Any

from fairr_jax.data.english.templates import read_template
from fairr_jax.data.files.records import Record, parse_record
from fairr_jax.data.forms import forms_of
from fairr_jax.logic.theory import Theory

_PROOFS = "proofsWithIntermediates"
_FAILURE = re.compile(r"\b(?:naf\d*|fail)\b", re.IGNORECASE)


def as_open_world(record: Record) -> Record:
    """A question that is left with no proof loses its label, and is worked out again."""
    raw = {"id": record.id, **record.raw}
    if not isinstance(record.theory, Theory):
        read = {each.text: read_template(each.text) or () for each in record.theory}
        if not all(read.values()):
            return record
        raw["triples"] = _keyed("triple", [text for text in read if len(read[text]) == 1])
        raw["rules"] = _keyed("rule", [text for text in read if len(read[text]) > 1])
    written = raw.get("questions", {})
    raw["questions"] = {
        key: {**_without_failures(written.get(key, {})), "question": question.text}
        for key, question in record.questions.items()
    }
    if isinstance(details := raw.get("proofDetails"), list):
        raw["proofDetails"] = [_without_failures(item) for item in details]
    only_gold = any(_PROOFS in item for item in written.values())
    only_gold = only_gold and forms_of(parse_record(raw)) is None
    for item in raw["questions"].values():
        if not item[_PROOFS]:
            item["answer"] = "Unknown" if only_gold else None
    return parse_record(raw)


def _keyed(prefix: str, texts: list[str]) -> dict[str, dict[str, str]]:
    return {f"{prefix}{number}": {"text": text} for number, text in enumerate(texts, 1)}


def _without_failures(item: Any) -> Any:
    """What is malformed is left for the reading of proofs to report."""
    if not isinstance(item, Mapping) or not isinstance(proofs := item.get(_PROOFS) or [], list):
        return item
    return {**item, _PROOFS: [proof for proof in proofs if not _rests_on_failure(proof)]}


def _rests_on_failure(proof: Any) -> bool:
    return isinstance(proof, Mapping) and bool(_FAILURE.search(str(proof.get("representation"))))
