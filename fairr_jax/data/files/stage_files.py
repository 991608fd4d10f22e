"""ProofWriter's `meta-stage` files: a theory again after each added inference, as `<id>-addN`."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError

StageRows = Sequence[Mapping[str, Any]]


def stage_file_beside(meta: Path) -> Path | None:
    path = meta.parent / meta.name.replace("meta-", "meta-stage-", 1)
    return path if path != meta and path.is_file() else None


def stages_by_theory(rows: Iterable[tuple[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """Each theory's rows, cut down to what training reads. A row comes after its place."""
    stages: dict[str, list[dict[str, Any]]] = {}
    for place, row in rows:
        try:
            kept: dict[str, Any] = {
                group: {key: {"text": item["text"]} for key, item in row[group].items()}
                for group in ("triples", "rules")
            }
            kept["allInferences"] = [
                {"text": item["text"], "proofs": item["proofs"]} for item in row["allInferences"]
            ]
            stages.setdefault(row["id"].rpartition("-")[0], []).append(kept)
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{place}: not a stage row: it lacks or misuses {error}") from None
    return stages
