"""An HTML file as Markdown."""

from copy import copy

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from markdownify import MarkdownConverter

from fairr_jax.errors import InputError

MAX_SPANNED_CELLS = 100_000


def web_page_text(content: bytes) -> str:
    converter = MarkdownConverter(
        heading_style="atx",
        escape_misc=True,
        sup_symbol="<sup>",
        table_infer_header=True,
        strip=["a", "img"],
        wrap=True,
        wrap_width=None,
    )
    try:
        page = BeautifulSoup(content, "lxml")
        for unseen in page.select("title, template, [hidden]"):
            unseen.extract()
        for struck in page.select("strike"):
            struck.name = "del"
        for box in page.select("input[type=checkbox]"):
            box.replace_with("☑ " if box.has_attr("checked") else "☐ ")
        _repeat_tall_cells(page)
        return converter.convert_soup(page)
    except RecursionError:
        raise InputError("this page is nested too deeply") from None
    except ParserRejectedMarkup:
        raise InputError("this page is damaged") from None


def _repeat_tall_cells(page: BeautifulSoup) -> None:
    """Markdown has no cell that spans rows, and those beside one would get the wrong header."""
    repeated = 0
    for row in page.find_all("tr"):
        column = 0
        for cell in _cells(row):
            if _span(cell, "rowspan") > 1 and isinstance(below := row.find_next_sibling("tr"), Tag):
                if (repeated := repeated + 1) > MAX_SPANNED_CELLS:
                    raise InputError(f"over the limit of {MAX_SPANNED_CELLS:,} merged cells")
                continued = copy(cell)
                continued["rowspan"] = str(_span(cell, "rowspan") - 1)
                _insert_at(below, column, continued)
            column += _span(cell, "colspan")


def _insert_at(row: Tag, column: int, cell: Tag) -> None:
    for other in _cells(row):
        if column <= 0:
            other.insert_before(cell)
            return
        column -= _span(other, "colspan")
    row.append(cell)


def _cells(row: Tag) -> list[Tag]:
    return list(row.find_all(["td", "th"], recursive=False))


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name, "")).strip()
    return int(value) if value.isdecimal() and len(value) < 6 else 1
