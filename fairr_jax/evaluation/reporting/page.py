"""`report.html`: one file, whose only script is its own filter."""

import base64
import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import jinja2

from fairr_jax.evaluation.blaming.faults import CULPRITS
from fairr_jax.evaluation.reporting.rows import TRACES_SHOWN, Row
from fairr_jax.evaluation.scoring.marks import in_order
from fairr_jax.evaluation.scoring.trust import TITLES

# Here and not in the template, as the page's security policy names it by its hash.
_FILTER = """
const form = document.getElementById("filters");
const errors = [...document.querySelectorAll(".error")].map((node) => ({
  node,
  text: [...node.querySelectorAll(".found")].map((p) => p.textContent).join(" ")
    .replace(/\\s+/g, " ").toLowerCase(),
}));
function filter() {
  const { depth, culprit, text } = form.elements;
  const wanted = text.value.trim().replace(/\\s+/g, " ").toLowerCase();
  const fits = (choice, value) => !choice || !choice.value || choice.value === value;
  for (const { node, text } of errors) {
    const { dataset } = node;
    node.hidden = !(
      fits(depth, dataset.depth) && fits(culprit, dataset.culprit) && text.includes(wanted)
    );
  }
  for (const theory of document.querySelectorAll(".theory")) {
    theory.hidden = !theory.querySelector(".error:not([hidden])");
  }
  const shown = errors.filter(({ node }) => !node.hidden).length;
  form.elements.shown.value = `${shown} of ${errors.length} shown`;
}
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
filter();
"""


def render_page(
    report: Mapping[str, Any], measures: Mapping[str, Any], theories: Sequence[Row], plot: bytes
) -> str:
    wrong = [
        {"sentences": theory["sentences"], "errors": errors}
        for theory in theories
        if (errors := [row for row in theory["rows"] if "error" in row])
    ]
    errors = [row for theory in wrong for row in theory["errors"]]
    for row in errors[TRACES_SHOWN:]:  # each host has kept as many
        row["workings"]["trace"] = []
    depths = Counter(row["mark"]["group"] for row in errors)
    culprits = Counter(fault["culprit"] for row in errors if (fault := row["error"]["fault"]))
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    return pages.get_template("report.html").render(
        report=report,
        measures=measures,
        trust_titles=TITLES,
        plot=base64.b64encode(plot).decode(),
        theories=wrong,
        depths={name: depths[name] for name in in_order(depths)},
        culprits={name: culprits[name] for name in CULPRITS if name in culprits},
        traces_shown=TRACES_SHOWN,
        script=_FILTER,
        script_hash=base64.b64encode(hashlib.sha256(_FILTER.encode()).digest()).decode(),
    )
