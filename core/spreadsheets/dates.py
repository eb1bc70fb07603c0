"""Dates as spreadsheets store them and as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from core.spreadsheets.grid import Cell
from core.spreadsheets.values import as_text

DAY_FIRST, MONTH_FIRST = "day_first", "month_first"
ORDERS = {DAY_FIRST: "day first", MONTH_FIRST: "month first"}
YEARS = range(1970, 2100)
SERIAL_ZERO = datetime(1899, 12, 30)
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
FILLER = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|at)\b|[年月日]")
CLOCK = re.compile(r"(?:[ ,]+|(?<=\d)t)(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(am|pm)? ?(z|utc|[+-]\d\d:?\d\d)?$")
LONGEST_DATE = 60


def readings(cell: Cell) -> dict[str, datetime]:
    """What `cell` means under each order in which it makes sense. It has a zone only if the cell gave one."""
    found: dict[str, datetime] = {}
    text = unicodedata.normalize("NFKC", as_text(cell)[: LONGEST_DATE + 1]).casefold()
    for order in ORDERS:
        with suppress(ValueError):
            moment = cell if isinstance(cell, datetime) else _parse(text, order)
            if moment.year in YEARS:
                found[order] = moment
    return found


def spell(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1].title()} {day.year}"


def _parse(text: str, order: str) -> datetime:
    if len(text) > LONGEST_DATE:
        raise ValueError(text)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return SERIAL_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 24 * 3600))
    if clock := CLOCK.search(text):
        return datetime.combine(_day(text[: clock.start()], order), _time(clock))
    return datetime.combine(_day(text, order), time())


def _day(text: str, order: str) -> date:
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    first, second, third = re.findall(r"[^\s/.,-]+", FILLER.sub(" ", text))
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif first.isalpha() or (order == MONTH_FIRST and not second.isalpha()):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    if len(year) not in (2, 4) or len(day) > 2:
        raise ValueError(text)
    return date(int(year) + (2000 if len(year) == 2 else 0), _month(month), int(day))


def _month(text: str) -> int:
    if len(text) <= 2:
        return int(text)
    [number] = [number for number, name in enumerate(MONTHS, start=1) if name.startswith(text)]
    return number


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, half, zone = clock.groups("")
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{'Z' if zone in ('z', 'utc') else zone}")
