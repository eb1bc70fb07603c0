"""One table, saved in the ways that people save it."""

import csv
import io
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook, load_workbook


def as_csv(rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue().encode(encoding)


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def as_xlsx(rows):
    return saved(workbook(Sheet1=rows))


def parts_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_worksheet_edit(data, old, new):
    parts = parts_of(data)
    assert old in parts["xl/worksheets/sheet1.xml"]
    return packed(parts | {"xl/worksheets/sheet1.xml": parts["xl/worksheets/sheet1.xml"].replace(old, new)})


def opened(data):
    """Every row of a download, read with none of our own code."""
    if data.startswith(b"PK"):
        book = load_workbook(io.BytesIO(data))
        return [["" if value is None else str(value) for value in row] for sheet in book for row in sheet.values]
    return [row for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) if row]


def _untidy(rows):
    heading, *body = rows
    return [
        ["Spring league, results; so far"],
        [],
        ["", *(f" {name.replace('_', ' ').title()}\u00a0" for name in heading), "Notes"],
        *(line for row in body for line in (["", *(f"\u00a0{value}  " for value in row), "ok"], ["", "", " "])),
    ]


FORMS = {
    "utf-8": as_csv,
    "utf-8 with a mark": lambda rows: as_csv(rows, "utf-8-sig"),
    "windows-1252 with semicolons": lambda rows: as_csv(rows, "cp1252", delimiter=";"),
    "utf-16 with tabs": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "utf-16 with no mark": lambda rows: as_csv(rows, "utf-16-be", delimiter="\t"),
    "old mac line ends": lambda rows: as_csv(rows, lineterminator="\r"),
    "a sep line": lambda rows: b"sep=:\r\n" + as_csv(rows, delimiter=":"),
    "everything quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "columns reversed": lambda rows: as_csv([row[::-1] for row in rows]),
    "untidy csv": lambda rows: as_csv(_untidy(rows), "cp1252", delimiter=";"),
    "xlsx": as_xlsx,
    "untidy xlsx": lambda rows: as_xlsx(_untidy(rows)),
    "xlsx after a page of notes": lambda rows: saved(workbook(Notes=[["Read me"]], Data=rows)),
}
AWKWARD_NAMES = ["=1+1", "<b>x</b>", "東京ゾンビ", "Åsa's Rödluvor", "-1", "@home", "'=x", "a;=1+1", '"A", b', "007"]


def as_strict_xlsx(rows):
    """As Excel's "Strict Open XML Spreadsheet", which has other namespaces and spells its dates out."""
    book = workbook(Sheet1=rows)
    book.iso_dates = True
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    parts = parts_of(saved(book))
    for old in (b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"):
        parts = {name: xml.replace(usual + old, strict + old.replace(b"2006/", b"")) for name, xml in parts.items()}
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<workbook ", b'<workbook conformance="strict" ')
    return packed(parts)


def as_ods(rows, more_rows=""):
    """`more_rows` is XML to follow the rows."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(str(value), quote=False)) for value in row) for row in rows)
    table = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines) + more_rows
    names = (f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f"<office:document-content {' '.join(names)}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return packed({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
