import io
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from core.spreadsheets.columns import Column
from core.spreadsheets.downloads import download
from core.spreadsheets.reader import read_sheet
from core.spreadsheets.writer import Worksheet, write
from tests.support.sheets import AWKWARD_NAMES, opened, parts_of


def written(names, extension):
    return write([Worksheet("Teams", ["name", "money"], [[name, -5] for name in names])], extension)


def read_back(names, extension):
    return [row.text("name") for row in read_sheet(written(names, extension), [Column("name")], "teams").rows]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_awkward_names_read_back_unchanged(extension):
    assert read_back(AWKWARD_NAMES, extension) == AWKWARD_NAMES


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@settings(max_examples=25, deadline=None)
@given(names=st.lists(st.text("'=+-@;,\"a1é|", min_size=1, max_size=5), min_size=1, max_size=20))
def test_any_mix_of_quotes_and_signs_reads_back_unchanged(extension, names):
    assert read_back(names, extension) == names


def test_no_csv_cell_starts_a_formula_whichever_delimiter_opens_it():
    text = written([*AWKWARD_NAMES, "+1", "\t=1", " =1", "a\n=1"], "csv").decode("utf-8-sig")
    assert not re.search(r'[;\t\n]"?[=+\-@]', text)
    assert "'=1+1,-5\r\n" in text


def test_xlsx_holds_text_as_text_and_numbers_as_numbers():
    data = written(["=1+1", "#N/A", "bell\x07"], "xlsx")
    cells = [(cell.value, cell.data_type) for row in load_workbook(io.BytesIO(data)).active["A2:B4"] for cell in row]
    assert cells == [("=1+1", "s"), (-5, "n"), ("#N/A", "s"), (-5, "n"), ("bell", "s"), (-5, "n")]
    assert b"<f>" not in parts_of(data)["xl/worksheets/sheet1.xml"]


def test_csv_tells_excel_that_it_is_utf8():
    assert written(["Müller"], "csv") == "\ufeffname,money\r\nMüller,-5\r\n".encode()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_moment_is_written_as_its_own_clock_shows_it(extension):
    moment = datetime(2027, 3, 28, 23, tzinfo=ZoneInfo("Europe/London"))
    assert opened(write([Worksheet("Days", ["day"], [[moment]])], extension))[1] == ["2027-03-28 23:00:00"]


def test_a_download_has_a_safe_name_whatever_it_is_called():
    header = download([], '../Åsa "x"\r\nSet-Cookie: 東', "csv")["Content-Disposition"]
    assert header == (
        "attachment; filename=\"asa-x-set-cookie.csv\"; filename*=UTF-8''%C3%A5sa-x-set-cookie-%E6%9D%B1.csv"
    )


@pytest.mark.parametrize("text", ["<r>bold</r>", "<r>&</r>", "{=1+1}", "https://example.com"])
def test_text_that_looks_like_markup_or_a_link_stays_text(text):
    tab = load_workbook(io.BytesIO(write([Worksheet("Teams", ["name"], [[text]])], "xlsx"))).active
    assert (tab["A2"].value, tab["A2"].data_type, tab["A2"].hyperlink) == (text, "s", None)
