"""A result as a picture: in a file, or in a notebook."""

from dataclasses import replace
from html import escape
from pathlib import Path

from fairr_jax.display.answered import Answered
from fairr_jax.display.caveats import caveats, headline
from fairr_jax.display.dot import as_dot
from fairr_jax.display.escapes import printable
from fairr_jax.display.graph import proof_graph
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
    """With its caveats, so that it can be passed on alone."""
    return as_svg(lay_out(proof_graph(result), caveats(result)))


def save_picture(result: Answered, path: Path) -> None:
    suffix = picture_format(path)
    if suffix == ".png":
        from fairr_jax.display.png import as_png  # matplotlib is slow to import

        content = as_png(lay_out(proof_graph(result), caveats(result)))
    elif suffix == ".dot":
        content = as_dot(proof_graph(result), caveats(result)).encode()
    else:
        content = proof_svg(result).encode()
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def notebook_html(result: Answered) -> str:
    """The answer and its caveats are paragraphs, which wrap and can be copied."""
    doubted = {doubt.message for doubt in result.doubts}
    warnings = [printable(each) for each in result.warnings if each not in doubted]
    try:
        graph = proof_graph(result)
        picture = as_svg(replace(lay_out(replace(graph, caption="")), title=graph.caption))
    except InputError as error:
        picture, warnings = "", [*warnings, str(error)]
    parts = [
        f"<p><b>{escape(headline(result))}</b></p>",
        *(f"<p>{label}: {escape(text)}</p>" for label, text in caveats(result)),
        picture,
        *(f"<p>Warning: {escape(text)}</p>" for text in warnings),
    ]
    # The classes keep MathJax from reading "$5 and $6" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
