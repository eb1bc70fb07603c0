"""An xls or ods workbook into one grid for each visible worksheet."""

import json
import os
import subprocess
import sys
import threading
from datetime import datetime
from pathlib import Path
from typing import Any

from core.refusals import Refusal, TooLarge
from core.spreadsheets.grid import Cell, Grid, text_cell
from core.spreadsheets.limits import MOST_CELLS, MOST_READER_MEMORY, MOST_READER_SECONDS, MOST_TEXT, check_worksheets

PROGRAM = Path(__file__).with_name("calamine_process.py")
SAVE_AGAIN = "Save the table as xlsx or CSV."
# So that several uploads at once need no more memory than one.
_reading = threading.Lock()


def read_xls_or_ods(data: bytes) -> list[Grid]:
    answer = _run(data)
    match answer.get("fault"):
        case "too_large":
            raise TooLarge(f"The workbook has over {MOST_CELLS:,} cells, or has cells very far apart. {SAVE_AGAIN}")
        case "password":
            raise Refusal("wrong_format", "This workbook has a password. Save a copy without one.")
        case "unbounded":
            raise Refusal("wrong_format", f"This server cannot read xls or ods files. {SAVE_AGAIN}")
        case "damaged":
            detail = f"This is a damaged old Excel file (xls) or OpenDocument spreadsheet (ods). {SAVE_AGAIN}"
            raise Refusal("wrong_format", detail)
    check_worksheets(len(answer["worksheets"]))
    grids = []
    for title, cells in answer["worksheets"].items():
        grid = Grid(str(text_cell(title)))
        for number, place, value in cells:
            if (cell := _cell(value)) != "":
                grid.rows.setdefault(number, {})[place] = cell
        grids.append(grid)
    return grids


def _run(data: bytes) -> dict[str, Any]:
    # -P keeps this folder off the import path, where `encodings` would hide Python's own.
    command = [sys.executable, "-P", str(PROGRAM), *map(str, (MOST_READER_MEMORY, MOST_CELLS, MOST_TEXT))]
    # On some systems, any other locale maps a file that is larger than the whole limit.
    environment = os.environ | {"LC_ALL": "C"}
    try:
        with _reading:
            done = subprocess.run(
                command, input=data, capture_output=True, env=environment, timeout=MOST_READER_SECONDS
            )
    except subprocess.TimeoutExpired:
        return {"fault": "too_large"}
    if b"No module named 'python_calamine'" in done.stderr:
        return {"fault": "unbounded"}
    if done.returncode:
        # A signal ends it when it runs out of memory.
        return {"fault": "too_large" if done.returncode < 0 else "damaged"}
    return json.loads(done.stdout)


def _cell(value: Any) -> Cell:
    if isinstance(value, dict):
        return datetime.fromisoformat(value["moment"])
    return text_cell(value) if isinstance(value, str) else value
