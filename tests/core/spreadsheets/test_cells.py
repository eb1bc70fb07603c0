from datetime import UTC, datetime

import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from core.spreadsheets.columns import Column
from core.spreadsheets.dates import DAY_FIRST, MONTH_FIRST
from core.spreadsheets.faults import BadCell, Question
from core.spreadsheets.grid import text_cell
from core.spreadsheets.reader import read_sheet
from core.spreadsheets.sheet import Row, Sheet
from tests.support.sheets import saved, workbook


def row(cell, number=2):
    return Row(number, {"cell": text_cell(cell) if isinstance(cell, str) else cell})


def days(*cells, answer=""):
    sheet = Sheet({"cell": "cell"}, [row(cell, number) for number, cell in enumerate(cells, start=2)], layout=None)
    order = sheet.date_order("cell", answer)
    return [str(each.moment("cell", order).date()) for each in sheet.rows]


@pytest.mark.parametrize(
    "cell", [90, 90.0, "90", "$90", "90$", "90 $", "$ 90.00", "90,00", "９０", "9.0E+01", "90 USD"]
)
def test_ninety_is_ninety_however_it_is_written(cell):
    assert row(cell).whole_number("cell", 9999) == 90


@pytest.mark.parametrize("cell", ["1,200", "1.200", "1\u00a0200", "$1,200.00", "1.200,00", "1'200", "1.2e3"])
def test_thousands_may_be_set_apart(cell):
    assert row(cell).whole_number("cell", 9999) == 1200


@pytest.mark.parametrize(
    "cell",
    [90.5, "90.5", "1,20", "-$5", "$-5", "2.000", "9 0", "about 3", "NaN", "€90", True, "1e99", float("inf"), 10_000],
)
def test_anything_else_is_not_taken_for_a_number(cell):
    with pytest.raises(BadCell, match="whole number from 0 to 9,999"):
        row(cell).whole_number("cell", 9999)


def test_a_dash_is_an_empty_cell_and_an_error_is_a_fault():
    assert row("–").whole_number("cell", 9) is None
    with pytest.raises(BadCell, match="spreadsheet error #REF!"):
        row("#REF!").text("cell")


@pytest.mark.parametrize(
    "cell",
    [
        *("2027-03-21", "2027/3/21", "20270321", "21/03/2027", "3/21/27", "21.03.2027", "21-Mar-27", "2027年3月21日"),
        *("21 March 2027", "Sunday, March 21st, 2027", "21st of Mar. 2027", "2027-03-21T19:30:00", "3/21/2027 7:30 PM"),
        *("46467", 46467, 46467.8, datetime(2027, 3, 21)),
    ],
)
def test_a_date_with_one_meaning_is_read(cell):
    assert days(cell) == ["2027-03-21"]


def test_a_time_and_its_zone_are_kept():
    assert row("21 Mar 2027 12:05 am").moment("cell", DAY_FIRST) == datetime(2027, 3, 21, 0, 5)
    assert row("2027-03-21T20:00+01:00").moment("cell", DAY_FIRST) == datetime(2027, 3, 21, 19, tzinfo=UTC)


def test_a_workbook_that_counts_from_1904_gives_the_same_day():
    book = workbook(Data=[["cell"], [datetime(2027, 3, 21)]])
    book.epoch = MAC_EPOCH
    assert read_sheet(saved(book), [Column("cell")], "days").rows[0].moment("cell", DAY_FIRST) == datetime(2027, 3, 21)


@pytest.mark.parametrize("cell", ["03/04/2027", "3.4.27", "03-04-2027"])
def test_an_ambiguous_date_is_asked_about(cell):
    with pytest.raises(Question, match=r"Row 3: .* 3 April 2027 or 4 March 2027\?.*dates=day_first"):
        days("2027-01-20", cell)
    assert days(cell, answer=DAY_FIRST) == ["2027-04-03"]
    assert days(cell, answer=MONTH_FIRST) == ["2027-03-04"]


def test_nothing_is_asked_when_the_column_proves_its_order_or_the_order_makes_no_difference():
    assert days("03/04/2027", "21/04/2027") == ["2027-04-03", "2027-04-21"]
    assert days("03/04/2027", "04/21/2027") == ["2027-03-04", "2027-04-21"]
    assert days("04/04/2027") == ["2027-04-04"]


def test_a_column_in_both_orders_is_never_accepted():
    with pytest.raises(Question):
        days("03/04/2027", "21/04/2027", "04/22/2027")
    with pytest.raises(BadCell, match=r"04/22/2027.*day first"):
        days("21/04/2027", "04/22/2027")


@pytest.mark.parametrize("cell", ["31/02/2027", "soon", "21 March", "Ju 3 2027", 3, "0001-01-01", "2027-03-21 25:00"])
def test_what_is_no_date_is_a_fault(cell):
    with pytest.raises(BadCell, match="such as 2027-03-21"):
        days(cell)
