"""Rows as a workbook. The few tags that plain tables need are written directly, many times faster than openpyxl."""

import io
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

from core.spreadsheets.columns import letter
from core.spreadsheets.dates import SERIAL_ZERO
from core.spreadsheets.grid import GUARD, NEEDS_GUARD

Value = str | int | float | datetime | None
Table = Sequence[Sequence[Value]]

OPEN_XML = "http://schemas.openxmlformats.org"
MAIN = f"{OPEN_XML}/spreadsheetml/2006/main"
LINKS = f"{OPEN_XML}/officeDocument/2006/relationships"
PART_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Places in the `cellXfs` below. QUOTED keeps a cell text when somebody edits it.
PLAIN, BOLD, MOMENT, QUOTED = range(4)
STYLES = f"""<styleSheet xmlns="{MAIN}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd hh:mm"/></numFmts>
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
FROZEN_HEADINGS = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    "</sheetView></sheetViews>"
)
# Excel has no dates before 1900, and miscounts that year's first two months.
FIRST_DAY = datetime(1900, 3, 1)
NARROWEST, WIDEST, MOMENT_WIDTH = 10, 60, 19


def write_xlsx(tables: Mapping[str, Table]) -> bytes:
    """Each table, by its title, begins with its headings. Its text must hold no control characters."""
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for path, xml in _parts(tables):
            archive.writestr(path, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return out.getvalue()


def _parts(tables: Mapping[str, Table]) -> Iterator[tuple[str, str]]:
    paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(tables) + 1)]
    kinds = dict.fromkeys(paths, "worksheet") | {"styles.xml": "styles"}
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{PART_TYPE}.{kind}+xml"/>'
        for path, kind in (kinds | {"workbook.xml": "sheet.main"}).items()
    )
    types = f'<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}'
    tabs = "".join(
        f'<sheet name="{escape(title)}" sheetId="{number}" r:id="rId{number}"/>'
        for number, title in enumerate(tables, start=1)
    )
    workbook = f"<bookViews><workbookView/></bookViews><sheets>{tabs}</sheets>"
    yield "[Content_Types].xml", f'<Types xmlns="{OPEN_XML}/package/2006/content-types">{types}</Types>'
    yield "_rels/.rels", _links({"xl/workbook.xml": "officeDocument"})
    yield "xl/workbook.xml", f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">{workbook}</workbook>'
    yield "xl/_rels/workbook.xml.rels", _links(kinds)
    yield "xl/styles.xml", STYLES
    for path, table in zip(paths, tables.values(), strict=True):
        yield f"xl/{path}", _worksheet(table)


def _links(kinds: Mapping[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{LINKS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(kinds.items(), start=1)
    )
    return f'<Relationships xmlns="{OPEN_XML}/package/2006/relationships">{links}</Relationships>'


def _worksheet(table: Table) -> str:
    letters = [letter(place) for place in range(len(table[0]))]
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{_width(column)}" customWidth="1"/>'
        for number, column in enumerate(zip(*table, strict=True), start=1)
    )
    rows = []
    for number, row in enumerate(table, start=1):
        style = BOLD if number == 1 else PLAIN
        cells = [_cell(f"{column}{number}", value, style) for column, value in zip(letters, row, strict=True)]
        rows.append(f'<row r="{number}">{"".join(cells)}</row>')
    size = f'<dimension ref="A1:{letters[-1]}{len(table)}"/>'
    body = f"{size}{FROZEN_HEADINGS}<cols>{widths}</cols><sheetData>{''.join(rows)}</sheetData>"
    return f'<worksheet xmlns="{MAIN}">{body}</worksheet>'


def _width(column: Sequence[Value]) -> int:
    longest = max(MOMENT_WIDTH if isinstance(value, datetime) else len(str(value)) for value in column)
    return max(NARROWEST, min(longest + 3, WIDEST))


def _cell(reference: str, value: Value, style: int) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, datetime):
        moment = value.replace(tzinfo=None, microsecond=0)
        if moment < FIRST_DAY:
            return _cell(reference, str(moment), style)
        return f'<c r="{reference}" s="{MOMENT}"><v>{(moment - SERIAL_ZERO) / timedelta(days=1)}</v></c>'
    if isinstance(value, bool):
        return f'<c r="{reference}" t="b"><v>{value:d}</v></c>'
    if not isinstance(value, str):
        return f'<c r="{reference}"><v>{value}</v></c>'
    if NEEDS_GUARD.search(value):
        # The cell's type is guard enough, but an apostrophe of the text's own must not be taken for one.
        value, style = GUARD.sub("''", value), QUOTED
    return f'<c r="{reference}" s="{style}" t="inlineStr"><is><t>{escape(value, quote=False)}</t></is></c>'
