"""`report.html`: one file that needs no other, and whose only script is its own filter."""

import base64
import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from fairr_jax.display.escapes import printable
from fairr_jax.evaluation.blaming.faults import CULPRITS
from fairr_jax.evaluation.reporting.rows import TRACES_SHOWN, Row
from fairr_jax.evaluation.scoring.marks import in_order
from fairr_jax.evaluation.scoring.trust import TITLES

_LINE = re.compile(r"[^\t\r\n]+")


def render_page(
    report: Mapping[str, Any], measures: Mapping[str, Any], theories: Sequence[Row]
) -> str:
    sections = _sections(theories)
    errors = [row for section in sections for row in section["errors"]]
    in_turn = (row for theory in theories for row in theory["rows"] if "error" in row)
    for row in list(in_turn)[TRACES_SHOWN:]:  # each host has kept as many
        row["workings"]["trace"] = []
    answers = (row["prediction"] for theory in theories for row in theory["rows"])
    warnings = Counter(text for each in answers for text in dict.fromkeys(each.get("warnings", ())))
    # The page's security policy names the script by its hash.
    script = (files(__package__) / "templates" / "filter.js").read_text(encoding="utf-8")
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_inert,
        undefined=jinja2.StrictUndefined,
    )
    return pages.get_template("report.html").render(
        report=report,
        measures=measures,
        trust_titles=TITLES,
        warnings=warnings.most_common(),
        sections=sections,
        choices=_choices(errors),
        traces_shown=TRACES_SHOWN,
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _inert(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return _LINE.sub(lambda line: printable(line[0]), str(value)) if is_text else value


def _sections(theories: Sequence[Row]) -> list[Row]:
    """Each theory that has errors. A policy is shown once, above all its cases."""
    sections: dict[object, Row] = {}
    for number, theory in enumerate(theories):
        if errors := [row for row in theory["rows"] if "error" in row]:
            shown = theory["shown"]
            key = json.dumps(shown) if shown["is_policy"] else number
            sections.setdefault(key, shown | {"errors": []})["errors"] += errors
    return list(sections.values())


def _choices(errors: Sequence[Row]) -> dict[str, dict[str, int]]:
    """For each filter, the number of errors that each of its values leaves."""
    faults = [fault for row in errors if (fault := row["error"]["fault"])]
    depths = Counter(row["mark"]["group"] for row in errors)
    culprits = Counter(fault["culprit"] for fault in faults)
    labels = Counter(row["case"]["label"] for row in errors if "case" in row)
    return {
        "depth": {name: depths[name] for name in in_order(depths)},
        "label": dict(sorted(labels.items())),
        "culprit": {name: culprits[name] for name in CULPRITS if name in culprits},
        "kind": dict(sorted(Counter(fault["kind"] for fault in faults).items())),
    }
