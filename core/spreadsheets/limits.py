"""How large a spreadsheet may be. Each limit is checked before the work that it bounds."""

from core.refusals import TooLarge

MEGABYTE = 1024 * 1024
MOST_BYTES = 2 * MEGABYTE
MOST_UNPACKED_BYTES = 16 * MEGABYTE
MOST_WORKSHEETS = 50
MOST_CELLS = 100_000
MOST_ROWS = 2_000
LONGEST_CELL = 32_767
# For the process that reads xls and ods.
MOST_READER_MEMORY = 128 * MEGABYTE
MOST_READER_SECONDS = 20
MOST_TEXT = 4 * MEGABYTE


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(f"A spreadsheet may be {MOST_BYTES // MEGABYTE} MB at most. Save only the table you need.")


def check_cells(count: int, most: int = MOST_CELLS) -> None:
    if count > most:
        raise TooLarge(f"A spreadsheet may have {most:,} cells and styles at most. Save only the table you need.")


def check_worksheets(count: int) -> None:
    if count > MOST_WORKSHEETS:
        raise TooLarge(f"A workbook may have {MOST_WORKSHEETS} worksheets at most. Save only the one you need.")


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise TooLarge(f"A sheet may have {MOST_ROWS:,} rows at most. Split it, and import the parts in order.")
