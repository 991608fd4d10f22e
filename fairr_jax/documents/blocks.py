"""Lines as headings, paragraphs, items and rows: Markdown's, and those of plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fairr_jax.documents.boundaries import could_be_sentence, has_end_mark
from fairr_jax.documents.inline import Range, Shown, show
from fairr_jax.documents.markers import Marker, Markers
from fairr_jax.documents.source import CODE, HIDDEN, LINE_ENDS, Source
from fairr_jax.documents.tables import cells_of, is_header_rule

_UNSEEN = f"\ufeff\u200b{HIDDEN}"
_LINE = re.compile(
    f"(?<![^{LINE_ENDS}])(?P<indent>[^\\S{LINE_ENDS}]*+)(?:[{_UNSEEN}]|[^\\S{LINE_ENDS}])*+"
    f"(?P<line>[^{LINE_ENDS}]*[^\\s{_UNSEEN}])?[^{LINE_ENDS}]*(?:\r\n|[{LINE_ENDS}]|\\Z)"
)
_ORDINARY = re.compile(
    r"(?!(?i:title|author|date|section|article|clause|paragraph|part|chapter)\b)"
    r"[^\W\d_]+ [^|#/]*\Z"
)
_LETTER = re.compile(r"[^\W_]")
_QUOTE_MARKS = re.compile(r"(?:>(?![=\d£$€]) ?)+")
_FENCE = re.compile(r"(?:`{3,}|~{3,})[^`~]*$")
_RULE = re.compile(r"(?:[-*_=] *){3,}$")
_DROPPED = re.compile(r"//|\[![A-Z]+\]$|\[[^\]^]+\]:\s*<?(?:\w+:/|[./#])\S*(?:\s+[\"'(].*)?$")
_BYLINE = re.compile(r"(?i:author|date)\s*:")
_TITLE = re.compile(r"(?i:title)\s*:\s*")
_HASHES = re.compile(r"(#+)(?!\d|#)\s*")
_CLOSING_HASHES = re.compile(r"\s#+$")
_END_COMMENT = re.compile(
    rf"{CODE}|(?P<comment>(?<=\s)(?:#|//)\s(?!\d|of\b)|(?<=[.!?]\s)(?:#(?!\d|\sof\b)|//))"
)
_NEXT_IS_SMALL = re.compile(r"[ \t]*[a-z]")


@dataclass(slots=True)
class Block:
    lines: list[Range]
    start: int  # of its words, after any bullet or number
    indent: int = 0
    marker: Marker | None = None
    level: int = 0  # of a heading
    header: list[str] | None = None  # of a row
    follows_gap: bool = True
    follows_hash: bool = False  # a line that begins with # stands since the last block
    is_code: bool = False
    is_unticked: bool = False
    line_indents: list[int] = field(default_factory=list)

    def shown(self, text: str) -> Shown:
        """With one line end between its lines, and none of what else lay there."""
        parts, position = list[str](), self.lines[0][0]
        for start, end in self.lines:
            between = "\n".rjust(start - position, HIDDEN) if parts else ""
            parts.append(between + text[start:end])
            position = end
        return show("".join(parts), self.lines[0][0], is_code=self.is_code)


def blocks_of(source: Source) -> Iterator[Block]:
    scanner = _Scanner(source.text)
    for found in _LINE.finditer(source.text):
        if found["line"]:
            scanner.read(found)
            yield from scanner.finished()
        elif HIDDEN not in found[0]:
            scanner.close(is_gap=True)
    scanner.close()
    yield from scanner.finished()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._markers = text, Markers(text)
        self._blocks: list[Block] = []
        self._open: Block | None = None  # the one that the next line may belong to
        self._above = ""  # its last line
        self._header: list[str] | None = None
        self._header_line: Range | None = None  # until a row follows it
        self._follows_gap, self._follows_hash, self._is_code = True, False, False
        self._is_quoted = False

    def finished(self) -> list[Block]:
        done = len(self._blocks) - bool(self._open)
        blocks, self._blocks = self._blocks[:done], self._blocks[done:]
        return blocks

    def close(self, *, is_gap: bool = False) -> None:
        if self._header_line:  # a table of one row has no header
            line, self._header_line = self._header_line, None
            self._blocks.append(Block([line], line[0], header=[]))
        self._open, self._above, self._header = None, "", None
        self._follows_gap |= is_gap

    def _begin(self, block: Block) -> Block:
        block.follows_gap, block.follows_hash = self._follows_gap, self._follows_hash
        block.is_code = self._is_code
        self._follows_gap = self._follows_hash = False
        self._blocks.append(block)
        return block

    def read(self, found: re.Match[str]) -> None:
        line, start = found["line"], found.start("line")
        indent = len(found["indent"].expandtabs(4))
        if _ORDINARY.match(line) and not self._is_quoted:
            self._add_text(line, start, indent)
            return
        line, start, indent = self._unquoted(line, start, indent)
        if not line:
            self.close(is_gap=True)
        elif _FENCE.match(line):
            self._is_code = not self._is_code
            self.close()
        elif self._header is not None and "|" in line:
            self._header_line = None
            self._begin(Block([(start, start + len(line))], start, indent, header=self._header))
        elif "|" in self._above and is_header_rule(line, self._above):
            self._begin_table()
        elif _RULE.match(line):
            self._read_rule(line)
        elif hashes := _HASHES.match(line):
            self._read_hashes(line, start, hashes, found.end())
        elif title := _TITLE.match(line):
            self._add_heading(start + title.end(), start + len(line), 1)
        elif not (_DROPPED.match(line) or _is_byline(line)):
            self._read_text(_without_comment(line), start, indent)

    def _unquoted(self, line: str, start: int, indent: int) -> tuple[str, int, int]:
        marks = _QUOTE_MARKS.match(line)
        is_sign = self._unfinished() and not self._is_quoted and re.match(r"> [\d£$€]", line)
        if marks and not is_sign and not self._is_quoted:
            self.close()
        self._is_quoted = bool(marks and not is_sign)
        if not marks or is_sign:
            return line, start, indent
        rest = line[marks.end() :].lstrip()
        skipped = len(line) - len(rest)
        return rest, start + skipped, indent + skipped - marks.end()

    def _unfinished(self) -> str:
        return "" if has_end_mark(self._above[-8:]) else self._above

    def _take_line_above(self) -> Range:
        assert self._open
        line = self._open.lines.pop()
        if not self._open.lines:
            self._follows_hash = self._blocks.pop().follows_hash
        self.close()
        return line

    def _begin_table(self) -> None:
        line = self._take_line_above()
        self._header = [cell.text for cell in cells_of(self._text, *line)]
        self._header_line, self._follows_gap = line, True

    def _read_rule(self, line: str) -> None:
        """Dashes below a sentence only rule it off, where Markdown would make it a heading."""
        above = self._unfinished()
        if above and self._open and (line[0] == "=" or self._is_dashed_heading(line, above)):
            end = self._take_line_above()[1]
            self._add_heading(end - len(above), end, 1 if line[0] == "=" else 2)
        self.close(is_gap=True)

    def _is_dashed_heading(self, line: str, above: str) -> bool:
        is_alone = self._open and len(self._open.lines) == 1 and above[0] not in "-*+•"
        return bool(is_alone) and set(line) == {"-"} and not could_be_sentence(above)

    def _read_hashes(self, line: str, start: int, hashes: re.Match[str], end: int) -> None:
        """One # also begins a comment, which may be a sentence that was taken out."""
        words = _CLOSING_HASHES.sub("", line)[hashes.end() :].rstrip()
        self._follows_hash = True
        if len(hashes[1]) == 1:
            is_numbered = re.fullmatch(r"(?:\w+ )?\d+\.", words)
            is_note = (words.endswith(".") and not is_numbered) or words[:2] in ("- ", "* ", "")
            is_inside = self._unfinished() and _NEXT_IS_SMALL.match(self._text, end)
            if is_note or is_inside or (self._open and self._open.marker and words[0].islower()):
                if not self._unfinished():
                    self.close()
                return
        start += hashes.end()
        self._add_heading(start, start + len(words), min(len(hashes[1]), 6))

    def _add_heading(self, start: int, end: int, level: int) -> None:
        self.close()
        block = self._begin(Block([(start, end)], start, level=level))
        shown = block.shown(self._text)
        block.marker, skipped = self._markers.read_heading(shown.text)
        if skipped:
            block.start = shown.span(0, skipped)[1]

    def _read_text(self, line: str, start: int, indent: int) -> None:
        marker, markup, words, is_unticked = self._markers.read(line, self._unfinished())
        if marker:
            self.close()
            block = Block([(start + markup, start + len(line))], start + words, indent, marker)
            block.is_unticked, block.line_indents = is_unticked, [indent]
            self._open, self._above = self._begin(block), line
        elif _LETTER.search(line) or "|" in line or self._unfinished():
            self._add_text(line, start, indent)
        else:
            self.close()

    def _add_text(self, line: str, start: int, indent: int) -> None:
        if not self._open:
            self.close()
            self._open = self._begin(Block([], start, indent))
        self._open.lines.append((start, start + len(line)))
        self._open.line_indents.append(indent)
        self._above = line


def _is_byline(line: str) -> bool:
    found = _BYLINE.match(line)
    return bool(found and not (has_end_mark(line) and could_be_sentence(line[found.end() :])))


def _without_comment(line: str) -> str:
    comment = next((found for found in _END_COMMENT.finditer(line) if found["comment"]), None)
    if not comment:
        return line
    before = line[: comment.start()].rstrip(f" \t{HIDDEN}")
    if "|" in line[comment.end() :]:  # a table's header
        return line
    is_sign = comment[0][0] == "#" and not has_end_mark(before) and not could_be_sentence(before)
    return line if is_sign else before  # "Room # B is warm."
