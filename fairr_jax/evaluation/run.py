"""`fairr eval`: a model's answers, or a file of predictions, scored into a report."""

import hashlib
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from fairr_jax.answers.result import Answer
from fairr_jax.errors import InputError
from fairr_jax.evaluation.entrants import Entrant, answer_theories
from fairr_jax.evaluation.reporting.journal import Journal, open_journal
from fairr_jax.evaluation.reporting.report import (
    FORMAT_VERSION,
    Report,
    build_report,
    rows_of,
    write_report,
)
from fairr_jax.evaluation.reporting.rows import (
    TRACES_SHOWN,
    Row,
    answered_row,
    prediction_row,
    theory_entry,
)
from fairr_jax.evaluation.scoring.gold import gold_of
from fairr_jax.evaluation.scoring.module_scores import Tally, score_modules
from fairr_jax.evaluation.subsets import Subset
from fairr_jax.io.json_files import json_lines
from fairr_jax.logic.theory import LogicName, quote
from fairr_jax.reasoning.loading import is_import_path
from fairr_jax.reasoning.reasoner import Reasoner
from fairr_jax.runtime.hosts import gather, join

log = logging.getLogger(__name__)
_SCORED = ("answer", "proof", "opposite_proof", "doubts", "checked", "value", "follow_ups")


def evaluate_model(
    system: Entrant,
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
    settings = {
        "search": system.search,
        "budget": budget,
        "module_scores": module_scores,
        "reader": system.reader,
        "selector": system.selector,
        "logic": system.logic,
        "check": system.options().get("check", False),
        "engine": system.engine,
        "own_modules": dict(system.own_modules),
    }
    # Progress is filed under all that could change a result, so that runs never mix. The weights
    # stand for the reader and the selector, whose folders may differ between hosts.
    work = [weights, data_file["sha256"], data_file["fields"], len(subset.records)]
    work += [system.reader if str(system.reader).startswith("llm:") else None]
    work += [settings | {"reader": None, "selector": None}, version("fairr-jax")]
    name = hashlib.sha256(json.dumps([FORMAT_VERSION, *work]).encode()).hexdigest()[:16]
    if len(set(gather(name))) > 1:
        raise InputError("the hosts differ in their weights, data or settings")
    unfinished = out / f"unfinished-{name}-{host.index}-of-{host.count}.sqlite"
    # Nothing tells whether a user's module has changed since.
    is_own = bool(system.own_modules) or any(
        is_import_path(each or "") for each in (system.reader, system.selector)
    )
    with open_journal(unfinished, afresh=is_own) as journal:
        share = range(host.index, len(subset.records), host.count)
        _work(system, subset, share, journal, budget, module_scores)
        shares = gather(list(journal.entries().items()))
        if host.index:
            return None
        theories = [done for _, done in sorted(entry for each in shares for entry in each)]
        model = {
            "name": system.model,
            "weights_sha256": weights,
            "checkpoint": checkpoint,
            "training_data": system.training_data,
            "deepest_training_proof": system.deepest_training_proof,
        }
        about = {"model": model, "predictions": None, "data": data_file, "settings": settings}
        report = build_report(about, theories, _total(done["modules"] for done in theories))
        write_report(report, theories, out)
        if any(record.case is not None for record in subset.records):
            # What runs with other settings left here quotes the cases too.
            for other in set(out.glob("unfinished-*.sqlite")) - set(out.glob(f"*-{name}-*")):
                other.unlink()
        return report


def evaluate_predictions(
    predictions: Path, data: Path, subset: Subset, out: Path, logic: LogicName = "forward"
) -> Report:
    """A missing or malformed prediction is wrong, and the report counts them."""
    given, theories = _read_predictions(predictions), []
    missing = sum((r.id, key) not in given for r in subset.records for key in r.questions)
    if missing == subset.questions:
        raise InputError(f"{predictions}: no prediction is for a question of {subset.name}")
    for record in subset.records:
        gold = gold_of(record, logic)
        rows = [
            prediction_row(record, gold, key, given.pop((record.id, key), {}))
            for key in record.questions
        ]
        theories.append(theory_entry(record, gold, rows))
    answers = Counter(str(row["prediction"]["answer"]) for row in rows_of(theories))
    well_formed = sum(answers[name] for name in get_args(Answer))
    source = {
        **_about_file(predictions),
        "logic": logic,
        "missing": missing,
        "malformed": subset.questions - well_formed - missing,
        "unused": len(given),
    }
    about = {"model": None, "predictions": source, "data": _about_data(data, subset)}
    report = build_report(about | {"settings": None}, theories, {})
    write_report(report, theories, out)
    return report


def _work(
    system: Entrant,
    subset: Subset,
    share: Sequence[int],
    journal: Journal,
    budget: int | None,
    module_scores: bool,
) -> None:
    done = journal.entries()
    if done:
        log.info("Continuing after %d of %d theories.", len(done), len(share))
    errors = sum("error" in row for row in rows_of(done.values()))
    waiting, prover = [number for number in share if number not in done], system.prover
    records = [subset.records[number] for number in waiting]
    answers = answer_theories(system, records, budget=budget, trace=True)
    for number, record, answered in zip(waiting, records, answers, strict=True):
        gold, readings = (answered[0].gold, answered[0].result.readings) if answered else (None, ())
        tally, rows = Tally(), []
        if module_scores and answered and isinstance(prover, Reasoner):
            tally = score_modules(prover, record, gold, system.engine, readings)
        for each in answered:
            rows.append(answered_row(each, budget, traced=errors < TRACES_SHOWN))
            errors += "error" in rows[-1]
        journal.add(number, theory_entry(record, gold, rows, readings) | {"modules": tally})


def _total(tallies: Iterable[Tally]) -> Tally:
    total = defaultdict[str, Counter[str]](Counter)
    for tally in tallies:
        for task, counts in tally.items():
            total[task].update(counts)
    return total


def _read_predictions(path: Path) -> dict[tuple[str | int, str], Row]:
    given: dict[tuple[str | int, str], Row] = {}
    for place, value in json_lines(path):
        match value:
            case {"id": str() | int() as theory, "question": str(key)}:
                if (theory, key) in given:
                    raise InputError(f"{place}: a second prediction for {quote(key)} of {theory}")
                given[theory, key] = {name: value.get(name) for name in _SCORED}
            case _:
                raise InputError(f'{place}: expected a JSON object with "id" and "question"')
    return given


def _about_file(path: Path) -> Row:
    with path.open("rb") as file:
        return {"file": path.name, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _about_data(path: Path, subset: Subset) -> Row:
    read = {"theories": len(subset.records), "fields": dict(subset.fields.chosen)}
    return _about_file(path) | {"subset": subset.description, **read}
