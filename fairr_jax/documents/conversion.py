"""Word, PDF and HTML files as Markdown. Nothing is fetched, whatever a file links to."""

import io
import re
import zipfile
from pathlib import Path

from fairr_jax.errors import InputError, blaming
from fairr_jax.io.reading import MAX_LINE_CHARACTERS, file_type, open_text, too_long

CONVERTED = (".docx", ".pdf", ".html", ".htm")
MAX_BYTES = 50_000_000  # pictures make these files large
MAX_HTML_BYTES = 8_000_000
MAX_UNPACKED_BYTES = 200_000_000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also what a password wraps a .docx in
_ESCAPED_CORRECTION = re.compile(r"\\?\[means:[^\[\]]*\]", re.IGNORECASE)


def converted_text(path: Path) -> str:
    suffix = file_type(path)
    limit = MAX_BYTES if suffix in (".docx", ".pdf") else MAX_HTML_BYTES
    with open_text(path) as file:
        content = file.buffer.read(limit + 1)
    # Each library is imported only for its own files, to keep a plain `fairr prove` quick.
    with blaming(path):
        if len(content) > limit:
            raise InputError(f"over the limit of {limit:,} bytes")
        if suffix == ".docx":
            text = _word_text(content)
        elif suffix == ".pdf":
            from fairr_jax.documents.pdf import pdf_text

            text = pdf_text(content)
        else:
            from fairr_jax.documents.web_page import web_page_text

            text = web_page_text(content)
    if len(text) > MAX_LINE_CHARACTERS:
        raise too_long(str(path))
    return _ESCAPED_CORRECTION.sub(lambda found: re.sub(r"\\(\W|_)", r"\1", found[0]), text)


def _word_text(content: bytes) -> str:
    import anydoc

    if content.startswith(_OLD_OFFICE):
        raise InputError(
            "this file is encrypted, or an old .doc; save it as .docx, with no password"
        )
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes")
        return anydoc.to_markdown_bytes(content, "docx")
    except anydoc.ResourceLimitError as error:
        raise InputError(f"this Word file is too large to read: {error}") from None
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, anydoc.ConvertError) as error:
        raise InputError(f"this Word file is damaged: {error}") from None
