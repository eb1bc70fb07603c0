"""What people mean by a cell: text, a whole number, or one of a few words."""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal

from core.spreadsheets.grid import Cell

NOTHING = {"-", "–", "—", "n/a", "na"}
NUMBER = re.compile(r"([-−]?) ?(?:US)?\$? ?([-−]?)(\d[\d.,' ]*?)(?:e([+-]?\d{1,2}))? ?(?:\$|USD|dollars?)?", re.I)
GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
DECIMAL = re.compile(r"\d+(?:[.,]\d*)?")
LONGEST_NUMBER = 40


def as_text(cell: Cell) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float() if cell.is_integer():
            return str(int(cell))
        case datetime():
            return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell)


def word_key(text: str) -> str:
    """Equal for words that differ only in letter case, spacing or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def whole_number(cell: Cell) -> int | None:
    """`90`, `90.00`, `$90`, `90$` and `1,200`. `None` for anything that is not a whole number."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return int(cell) if isinstance(cell, int) or cell.is_integer() else None
    if not isinstance(cell, str) or len(cell) > LONGEST_NUMBER:
        return None
    if not (found := NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))):
        return None
    digits, exponent = found[3].strip(), found[4]
    # 90.000 is ninety to some and ninety thousand to others. 1.200 is whole in only one reading.
    if re.fullmatch(r"[1-9]\d{0,2}\.000", digits) and not exponent:
        return None
    if not exponent and (grouped := GROUPED.fullmatch(digits)):
        digits = digits.replace(grouped[1], "")
    if not DECIMAL.fullmatch(digits):
        return None
    number = Decimal(f"{digits.replace(',', '.')}e{exponent or 0}")
    if number != int(number):
        return None
    return -int(number) if found[1] or found[2] else int(number)
