"""Markdown as the plain text that `split_sentences` reads, with every line where it was."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fairr_jax.errors import InputError

MAX_LINES = 100_000
_MAX_NESTING = 18  # the parser silently drops what lies deeper than 20
_BREAKS = ("softbreak", "hardbreak")


def _plain(inline: Token) -> str:
    parts = (part for part in inline.children or () if part.type != "image")
    return "".join("\n" if part.type in _BREAKS else part.content for part in parts)


def markdown_as_text(source: str) -> str:
    if source.count("\n") > MAX_LINES:
        raise InputError(f"over the limit of {MAX_LINES:,} lines of Markdown")
    # With `lheading`, a rule of dashes would turn the sentences above it into a heading.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("lheading")
    lines: list[str] = []
    prefix = ""
    for token in parser.parse(source):
        if not token.map:
            continue
        first = token.map[0]
        if token.type == "table_open":
            raise InputError(f"line {first + 1}: tables are not read; write a list of sentences")
        if token.level >= _MAX_NESTING:
            raise InputError(f"line {first + 1}: nested too deeply; the limit is {_MAX_NESTING}")
        if token.type == "heading_open":
            prefix = "# "
        elif token.type in ("list_item_open", "blockquote_open"):
            prefix = "- "
        elif token.type in ("inline", "fence", "code_block"):
            text = _plain(token) if token.type == "inline" else token.content.rstrip("\n")
            if prefix == "# " and text.endswith("."):
                prefix = "- "  # a heading with a full stop is a sentence in large type
            lines += [""] * (first + (token.type == "fence") - len(lines))
            lines += (prefix + text).split("\n")
            prefix = ""
    return "\n".join(lines)
