"""A proof graph in Graphviz's DOT language."""

import textwrap
from collections.abc import Sequence

from fairr_jax.display.caveats import Caveat
from fairr_jax.display.graph import ARROW, STYLES, Graph, Node

_SHAPES = {"rule": "hexagon", "overridden": "hexagon"}
# Graphviz reads backslashes and HTML entities even inside quotes.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _quoted(*lines: str) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'


def as_dot(graph: Graph, caveats: Sequence[Caveat]) -> str:
    notes = (line for label, text in caveats for line in textwrap.wrap(f"{label}: {text}", 80))
    names: dict[Node, str] = {}
    statements = [
        f'graph [label={_quoted(graph.caption, *notes)}, labelloc=t, fontname="Helvetica"]',
        'node [fontname="Helvetica"]',
        f'edge [color="{ARROW}"]',
    ]

    def declare(node: Node) -> str:
        if node not in names:
            sources = [declare(source) for source in node.sources]
            name = names[node] = f"n{len(names) + 1}"
            style = STYLES[node.role]
            label = _quoted(node.label, *textwrap.wrap(node.text, 32))
            looks = "filled" + (",rounded" if node.sources else "")
            statements.append(
                f"{name} [label={label}, shape={_SHAPES.get(node.role, 'box')}, "
                f'style="{looks}{",dashed" if style.dashed else ""}", '
                f'fillcolor="{style.fill}", color="{style.line}"]'
            )
            statements.extend(f"{source} -> {name}" for source in sources)
        return names[node]

    for root in graph.roots:
        declare(root)
    return "digraph proof {\n" + "".join(f"  {line};\n" for line in statements) + "}\n"
