"""A program of its own: an xls or ods file on its input becomes JSON on its output.

Calamine lays out every cell between a worksheet's corners, so a tiny file can ask for gigabytes, and it ends the
whole process when it cannot have them. It therefore runs here, under a limit, and imports nothing of the site.
"""

import io
import json
import mmap
import sys
from datetime import date
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

if sys.platform != "win32":
    import resource

ERROR_MARK = b' office:string-value="" calcext:value-type="error"'


def limit_memory(most: int) -> bool:
    """Whether the limit holds. Some systems accept one and then ignore it."""
    if sys.platform == "win32":
        return False
    try:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    except (OSError, ValueError):
        return False
    try:
        mmap.mmap(-1, most).close()
    except OSError:
        return True
    return False


def with_errors_shown(ods: bytes) -> bytes:
    """A formula that failed is marked, and calamine gives a marked cell as empty instead of with its text."""
    out = io.BytesIO()
    with ZipFile(io.BytesIO(ods)) as archive, ZipFile(out, "w") as copy:
        for name in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            copy.writestr(name, archive.read(name).replace(ERROR_MARK, b""))
    return out.getvalue()


def read(data: bytes, most_cells: int, most_letters: int) -> dict[str, Any]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(with_errors_shown(data) if data.startswith(b"PK") else data))
    worksheets: dict[str, list[tuple[int, int, Any]]] = {}
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        worksheet = workbook.get_sheet_by_name(about.name)
        top, left = worksheet.start or (0, 0)
        cells = worksheets[about.name] = []
        for number, row in enumerate(worksheet.to_python(), start=top + 1):
            filled = [(number, place, value) for place, value in enumerate(row, start=left) if value != ""]
            cells += filled
            most_cells -= len(filled)
            most_letters -= sum(len(str(value)) for _, _, value in filled)
            if most_cells < 0 or most_letters < 0:
                return {"fault": "too_large"}
    return {"worksheets": worksheets}


def answer(most_memory: int, most_cells: int, most_letters: int) -> dict[str, Any]:
    data = sys.stdin.buffer.read()
    if not limit_memory(most_memory):
        return {"fault": "unbounded"}
    try:
        return read(data, most_cells, most_letters)
    except PasswordError:
        return {"fault": "password"}
    except MemoryError:
        return {"fault": "too_large"}


def as_json(value: object) -> object:
    return {"moment": value.isoformat()} if isinstance(value, date) else str(value)


if __name__ == "__main__":
    sys.stdout.write(json.dumps(answer(*map(int, sys.argv[1:])), default=as_json))
