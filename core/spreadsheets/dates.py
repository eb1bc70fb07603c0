"""Dates as spreadsheets store them and as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.spreadsheets.grid import Cell
from core.spreadsheets.values import as_text

DAY_FIRST, MONTH_FIRST = "day_first", "month_first"
ORDERS = {DAY_FIRST: "day first", MONTH_FIRST: "month first"}
YEARS = range(1850, 2100)
# A small number in a cell that is formatted as a date shows as a day in these years.
STRAY_NUMBERS = range(1899, 1906)
SERIAL_ZERO = datetime(1899, 12, 30)
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
FILLER = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|at)\b|[年月日]|\([^()]*\)"
)
# Hours ahead of UTC, for the short names that online forms write after a time.
ZONE_NAMES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9, "aest": 10}
ZONE_NAMES |= {"aedt": 11, "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}
OFFSET = r"(?:utc|gmt)? ?([+−-])(\d\d?)(?::?([0-5]\d))?"
CLOCK = re.compile(
    r"(?:[ ,]+|(?<=\d)t)(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])\.?m\.?)? ?"
    rf"({'|'.join(ZONE_NAMES)}|{OFFSET})?$"
)
LONGEST_DATE = 60


def readings(cell: Cell) -> dict[str, datetime]:
    """What `cell` means under each order in which it makes sense. It has a zone only if the cell gave one."""
    found: dict[str, datetime] = {}
    text = unicodedata.normalize("NFKC", as_text(cell)[: LONGEST_DATE + 1]).casefold()
    for order in ORDERS:
        with suppress(ValueError):
            moment = cell if isinstance(cell, datetime) else _parse(text, order)
            if moment.year in YEARS and not (isinstance(cell, datetime) and moment.year in STRAY_NUMBERS):
                found[order] = moment
    return found


def zone_in(heading: str) -> tzinfo | None:
    """The zone that a heading such as "date (Europe/London)" or "Date UTC+1" names."""
    text = unicodedata.normalize("NFKC", heading).casefold()
    for word in re.findall(r"[a-z]+/[a-z_/+\d-]+", text):
        if word in _zones():
            return ZoneInfo(_zones()[word])
    if found := re.search(rf"\b(?=utc|gmt){OFFSET}|\b(?:{'|'.join(ZONE_NAMES)})\b", text):
        with suppress(ValueError):
            return _zone(found[0])
    return None


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


def _zone(text: str) -> tzinfo:
    if offset := re.fullmatch(OFFSET, text):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return timezone(timedelta(hours=ZONE_NAMES[text]))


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
    century = 0 if len(year) == 4 else 1900 if int(year) >= 70 else 2000
    return date(century + int(year), _month(month), int(day))


def _month(text: str) -> int:
    if len(text) <= 2:
        return int(text)
    [number] = [number for number, name in enumerate(MONTHS, start=1) if name.startswith(text)]
    return number


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, half, zone = clock.groups("")[:5]
    hours = int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour)
    return time(hours, int(minute), int(second or 0), tzinfo=_zone(zone) if zone else None)
