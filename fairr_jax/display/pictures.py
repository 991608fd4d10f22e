"""A result as a picture: in a file, or in a notebook."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from fairr_jax.display.dot import as_dot
from fairr_jax.display.escapes import printable
from fairr_jax.display.graph import Answered, proof_graph
from fairr_jax.display.layout import lay_out
from fairr_jax.display.svg import as_svg
from fairr_jax.errors import InputError
from fairr_jax.io.writing import replacing


def picture_format(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in (".svg", ".png", ".dot"):
        raise InputError(f"{path}: a picture's name must end in .svg, .png or .dot")
    return suffix


def proof_svg(result: Answered) -> str:
    return as_svg(lay_out(proof_graph(result)))


def save_picture(result: Answered, path: Path) -> None:
    suffix = picture_format(path)
    if suffix == ".png":
        from fairr_jax.display.png import as_png  # matplotlib is slow to import

        content = as_png(lay_out(proof_graph(result)))
    else:
        content = (proof_svg(result) if suffix == ".svg" else as_dot(proof_graph(result))).encode()
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def notebook_html(
    result: Answered,
    warnings: Sequence[str],
    doubts: Sequence[str] = (),
    assumptions: Sequence[str] = (),
) -> str:
    try:
        picture = proof_svg(result)
    except InputError as error:
        picture, warnings = f"<b>{escape(result.answer)}</b>", [*warnings, str(error)]
    # The classes keep MathJax from reading "$5 and $6" as a formula.
    others = [warning for warning in warnings if warning not in doubts]
    labelled = {"Doubt": doubts, "Assumed": assumptions, "Warning": others}
    notes = "".join(
        f"<p>{label}: {escape(printable(text))}</p>"
        for label in labelled
        for text in labelled[label]
    )
    return f'<div class="tex2jax_ignore mathjax_ignore">{picture}{notes}</div>'
