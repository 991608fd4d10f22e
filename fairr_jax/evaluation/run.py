"""`fairr eval`: a model's answers, or a file of predictions, scored into a report."""

import hashlib
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fairr_jax.errors import InputError
from fairr_jax.evaluation.reporting.journal import Journal, open_journal
from fairr_jax.evaluation.reporting.report import FORMAT_VERSION, Report, build_report, write_report
from fairr_jax.evaluation.reporting.rows import ERRORS_SHOWN, Row, answered_row, prediction_row
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.marks import mark
from fairr_jax.evaluation.scoring.module_scores import Tally, score_modules
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.evaluation.systems import System, answer_theories
from fairr_jax.io.json_files import json_lines
from fairr_jax.logic.theory import quote
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.hosts import gather, join

log = logging.getLogger(__name__)


def evaluate_model(
    system: System,
    data: Path,
    subset: Subset,
    out: Path,
    *,
    budget: int | None = None,
    checkpoint: str | None = None,
    module_scores: bool = True,
) -> Report | None:
    """Each host takes every so-manyth theory. The first writes the report, and alone returns it."""
    host = join()
    weights, data_file = system.weights_sha256, _about_data(data, subset)
    settings = {"search": system.search, "budget": budget, "module_scores": module_scores}
    # Progress is filed under all that could change a result, so that runs never mix.
    work = [weights, data_file["sha256"], len(subset.records), settings, version("fairr-jax")]
    name = hashlib.sha256(json.dumps([FORMAT_VERSION, *work]).encode()).hexdigest()[:16]
    if len(set(gather(name))) > 1:
        raise InputError("the hosts differ in their weights, data or settings")
    with open_journal(out / f"unfinished-{name}-{host.index}-of-{host.count}.sqlite") as journal:
        share = range(host.index, len(subset.records), host.count)
        _work(system, subset, share, journal, budget, module_scores)
        shares = gather(_with_few_workings(journal.entries().items()))
        if host.index:
            return None
        theories = [done for _, done in sorted(entry for each in shares for entry in each)]
        rows = [row for done in theories for row in done["rows"]]
        model = {
            "name": system.model,
            "weights_sha256": weights,
            "checkpoint": checkpoint,
            "training_data": system.training_data,
            "deepest_training_proof": system.deepest_training_proof,
        }
        about = {"model": model, "predictions": None, "data": data_file, "settings": settings}
        report = build_report(about, rows, _total(done["modules"] for done in theories))
        write_report(report, rows, out)
        return report


def evaluate_predictions(predictions: Path, data: Path, subset: Subset, out: Path) -> Report:
    """A missing or malformed prediction is wrong, and the report counts them."""
    given, rows = _read_predictions(predictions), []
    missing = 0
    for record in subset.records:
        gold = gold_of(record)
        for key in record.questions:
            missing += (record.id, key) not in given
            answer, proof = given.pop((record.id, key), (None, None))
            marked = mark(record, gold, key, answer, proof)
            rows.append(prediction_row(record, key, {"answer": answer, "proof": proof}, marked))
    if missing == len(rows):
        raise InputError(f"{predictions}: no prediction is for a question of {subset.name}")
    answers = Counter(str(row["prediction"]["answer"]) for row in rows)
    well_formed = sum(answers[name] for name in ("True", "False", "Unknown", "Contradiction"))
    source = {
        **_about_file(predictions),
        "missing": missing,
        "malformed": len(rows) - well_formed - missing,
        "unused": len(given),
    }
    about = {"model": None, "predictions": source, "data": _about_data(data, subset)}
    report = build_report(about | {"settings": None}, rows, {})
    write_report(report, rows, out)
    return report


def _work(
    system: System,
    subset: Subset,
    share: Sequence[int],
    journal: Journal,
    budget: int | None,
    module_scores: bool,
) -> None:
    done = set(journal.entries())
    if done:
        log.info("Continuing after %d of %d theories.", len(done), len(share))
    waiting, prover = [number for number in share if number not in done], system.prover
    records = [subset.records[number] for number in waiting]
    answers = answer_theories(system, records, budget=budget, trace=True)
    for number, record, answered in zip(waiting, records, answers, strict=True):
        gold, tally = answered[0].gold if answered else None, Tally()
        if module_scores and gold and isinstance(prover, Reasoner):
            tally = score_modules(prover, record, gold)
        rows = [answered_row(each, prover, budget) for each in answered]
        journal.add(number, {"rows": rows, "modules": tally})


def _with_few_workings(entries: Iterable[tuple[int, Any]]) -> list[tuple[int, Any]]:
    """Traces are large, and a host need not send more of them than the page shows."""
    entries = list(entries)
    errors = [row for _, done in entries for row in done["rows"] if "workings" in row]
    for row in errors[ERRORS_SHOWN:]:
        del row["workings"]
    return entries


def _total(tallies: Iterable[Tally]) -> Tally:
    total = defaultdict[str, Counter[str]](Counter)
    for tally in tallies:
        for task, counts in tally.items():
            total[task].update(counts)
    return total


def _read_predictions(path: Path) -> dict[tuple[str | int, str], tuple[object, object]]:
    given: dict[tuple[str | int, str], tuple[object, object]] = {}
    for place, value in json_lines(path):
        match value:
            case {"id": str() | int() as theory, "question": str(key)}:
                if (theory, key) in given:
                    raise InputError(f"{place}: a second prediction for {quote(key)} of {theory}")
                given[theory, key] = value.get("answer"), value.get("proof")
            case _:
                raise InputError(f'{place}: expected a JSON object with "id" and "question"')
    return given


def _about_file(path: Path) -> Row:
    with path.open("rb") as file:
        return {"file": path.name, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _about_data(path: Path, subset: Subset) -> Row:
    return _about_file(path) | {"subset": subset.description, "theories": len(subset.records)}
