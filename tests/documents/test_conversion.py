"""Word, PDF and HTML files, made here."""

import gzip
import io
import zipfile

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from fairr_jax import InputError
from fairr_jax.documents.theory_file import read_text_of, read_theory

EXPECTED = [
    ("Leave", ("2",), "You qualify if: * you rent, or * you work and (* you are <18.)"),
    ("Leave", ("2",), "Plan: Flex; Fee: $2*3"),
    ("Leave", ("2",), "Ann rents."),
]
HTML = """<html><head><meta charset="windows-1252"><title>Site</title><style>p {}</style></head>
<h2>2. Leave</h2><script>alert("Al rents.")</script><p>You <a href="a.html">qualify</a>
if:</p><ul><li>you rent, or</li><li>you work and<ul><li>you are &lt;18.</li></ul></li></ul>
<table><tr><td>Plan</td><td>Fee</td></tr><tr><td>Flex</td><td>$2*3</td></tr></table>
<p>Ann <s>never</s>\xa0rents.</p>""".encode("cp1252")
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def item(text, level):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>')


def word(body, levels=(("bullet", "•"), ("bullet", "•"))):
    formats = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for level, (kind, label) in enumerate(levels)
    )
    parts = {
        "document": f"<w:document {W}><w:body>{body}</w:body></w:document>",
        "numbering": f'<w:numbering {W}><w:abstractNum w:abstractNumId="0">{formats}'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>',
        "styles": f'<w:styles {W}><w:style w:type="paragraph" w:styleId="Heading2">'
        '<w:name w:val="heading 2"/></w:style></w:styles>',
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", xml)
    return content.getvalue()


def word_table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def pdf(*pages, password=None):
    """A page is its lines. One that begins with ! is in large type."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Courier"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page, stream = writer.add_blank_page(600, 800), DecodedStreamObject()
        fonts = DictionaryObject({NameObject("/F"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        drawn = (
            f"BT /F {14 if line[0] == '!' else 10} Tf 50 {750 - 12 * n} Td "
            f"({line.lstrip('!')}) Tj ET"
            for n, line in enumerate(lines)
        )
        stream.set_data("\n".join(drawn).encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(content := io.BytesIO())
    return content.getvalue()


DOCX = word(
    paragraph("2. Leave", '<w:pStyle w:val="Heading2"/>')
    + paragraph("You qualify if:")
    + item("you rent, or", 0)
    + item("you work and", 0)
    + item("you are &lt;18.", 1)
    + word_table(("Plan", "Fee"), ("Flex", "$2*3"))
    + paragraph("Ann rents.")
)
PAGES = (
    ["!2. Leave", "You qualify if:", "- you rent, or", "- you work and", "   - you are", "1"],
    ["     <18.", "Plan        Fee", "Flex        $2*3", "Ann rents.", "Page 2 of 2"],
)


@pytest.fixture
def saved(tmp_path):
    def saved(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.html", HTML),
        ("t.HTM.gz", gzip.compress(HTML)),
        ("t.docx", DOCX),
        ("t.pdf", pdf(*PAGES)),
        ("t.pdf", pdf(*PAGES, password="")),
    ],
    ids=["html", "gzip", "docx", "pdf", "pdf that forbids copying"],
)
def test_every_format_gives_the_same_document(saved, name, content):
    path = saved(name, content)
    found = read_theory(path)
    assert [(each.heading, each.clause, each.whole()) for each in found] == EXPECTED
    assert read_text_of(path)[slice(*found[0].span)] == "You qualify if:"


def test_word_s_own_numbering_gives_the_clauses(saved):
    body = item("Al is in.", 0) + paragraph("Cy is in.") + item("Di is in.", 0)
    body += item("Ed is in.", 1) + item("Flo is in.", 1)
    found = read_theory(saved("t.docx", word(body, [("decimal", "%1."), ("decimal", "%1.%2")])))
    assert [(each.text, each.clause) for each in found] == [
        ("Al is in.", ("1",)),
        ("Cy is in.", ()),
        ("Di is in.", ("2",)),
        ("Ed is in.", ("2", "1")),
        ("Flo is in.", ("2", "2")),
    ]


@pytest.mark.parametrize("name", ["t.docx", "t.html"])
def test_text_that_looks_like_markdown_stays_text(saved, name):
    text = "Al has *a* and _b_ and ~~c~~. [means: X: a_b | *c* => d]"
    content = word(paragraph(text)) if name == "t.docx" else f"<p>{text}</p>".encode()
    assert [each.text for each in read_theory(saved(name, content))] == [text]


def test_a_tall_cell_stands_in_each_of_its_rows(saved):
    page = b"<table><tr><th>Plan<th>Fee</tr><tr><td rowspan=2>A</td><td>1</td></tr><tr><td>2</td>"
    found = read_theory(saved("t.html", page))
    assert [each.text for each in found] == ["Plan: A; Fee: 1", "Plan: A; Fee: 2"]


def test_a_page_with_no_text_is_named(saved, caplog):
    assert len(read_theory(saved("t.pdf", pdf(["Ann rents."], [])))) == 1
    assert "Page 2 has no text" in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.pdf", pdf([]), "t.pdf: this PDF has no text. If it is a scan"),
        ("t.pdf", pdf(["Ann rents."], password="secret"), "t.pdf: this PDF is encrypted"),
        ("t.pdf", pdf(["Ann rents."])[:300], "t.pdf: this PDF is damaged"),
        ("t.docx", DOCX[:300], "t.docx: this Word file is damaged"),
        ("t.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "t.docx: this file is encrypted"),
        ("t.doc", b"\xd0\xcf\x11\xe0", "t.doc: this is an old Word file"),
        ("t.html", b"<div>" * 5000 + b"Ann rents.", "t.html: this page is nested too deeply"),
        ("t.html", b"<p></p>", "t.html: the theory is empty"),
    ],
    ids=range(8),
)
def test_errors_name_the_file_and_the_cause(saved, name, content, message):
    with pytest.raises(InputError, match=message):
        read_theory(saved(name, content))


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("conversion.MAX_BYTES", "t.docx", DOCX),
        ("conversion.MAX_UNPACKED_BYTES", "t.docx", DOCX),
        ("conversion.MAX_HTML_BYTES", "t.html", HTML),
        ("pdf.MAX_PAGES", "t.pdf", pdf(*PAGES)),
    ],
    ids=range(4),
)
def test_a_file_past_a_limit_is_refused(saved, monkeypatch, limit, name, content):
    monkeypatch.setattr(f"fairr_jax.documents.{limit}", 1)
    with pytest.raises(InputError, match="over the limit of 1 "):
        read_theory(saved(name, content))
