import unicodedata
from datetime import datetime

import pytest

from core.refusals import Refusal, TooLarge
from core.spreadsheets import limits
from core.spreadsheets.columns import Column
from core.spreadsheets.faults import BadCell, Question
from core.spreadsheets.reader import read_sheet
from tests.support.sheets import (
    FORMS,
    as_csv,
    as_ods,
    as_strict_xlsx,
    as_xlsx,
    packed,
    parts_of,
    saved,
    with_worksheet_edit,
    workbook,
)

COLUMNS = [Column("name", ("team", "teams"), required=True), Column("high_score", ("score",), required=True)]
TABLE = [["name", "high_score"], ["Müller", 3], ["Åsa's Rödluvor", 12]]
READ = [("Müller", 3), ("Åsa's Rödluvor", 12)]


def read(data, worksheet=""):
    return read_sheet(data, COLUMNS, "scores", worksheet)


def values(data, worksheet=""):
    return [(row.text("name"), row.whole_number("high_score", 9999)) for row in read(data, worksheet).rows]


def refusal(data):
    with pytest.raises(Refusal) as caught:
        read(data)
    return caught.value


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_reads_alike(form):
    assert values(FORMS[form](TABLE)) == READ


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(("cp1252", [name]) for name in ["Müller", "É", "Œuvre €5", "São João", "Straße", "O’Han – “B”", "Þórður"]),
        *(("cp1252", [name]) for name in ["ÅÄÖ", "Jäääär", "¡Olé!", "£5 Café", "Škoda", "½ Pint", "McÉwan"]),
        ("cp932", ["東京ゾンビ", "大阪の海兵隊"]),
        ("utf-32", ["東京ゾンビ"]),
    ],
)
def test_short_files_keep_their_letters(encoding, names):
    data = as_csv([TABLE[0], *([name, 1] for name in names)], encoding, delimiter=";")
    assert [name for name, _ in values(data)] == names


def test_an_encoding_that_had_to_be_worked_out_is_mentioned():
    assert "Shift JIS" in read(as_csv([TABLE[0], ["東京ゾンビ", 1]], "cp932")).notes[0]
    assert read(as_csv(TABLE, "cp1252")).notes == []


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("mac_roman", "Müller"),
        ("cp850", "Müller"),
        ("cp1250", "Łódź Wisła"),
        ("cp1251", "Красные волки"),
        ("cp1254", "Şahinler"),
        ("cp1254", "Kadıköy"),
        ("cp1257", "Žalgiris"),
        ("cp1257", "Rīgas Vilki"),
        ("cp1252", "Breiðablik"),
        ("cp1253", "Ολυμπιακός"),
        ("cp1252", "PokÉmon"),
    ],
)
def test_letters_that_fit_several_code_pages_are_asked_about(encoding, name):
    data = as_csv([TABLE[0], [name, 1]], encoding)
    assert refusal(data).choices[encoding] == f"“{name}”"
    assert read_sheet(data, COLUMNS, "scores", encoding=encoding).rows[0].text("name") == name


def test_a_file_added_to_in_another_encoding_reads_whole():
    assert values(as_csv(TABLE[:2]) + as_csv(TABLE[2:], "cp1252")) == READ


def test_accents_stored_apart_and_invisible_characters_make_no_difference():
    text = unicodedata.normalize("NFD", "name,high_score\n\u200bMüller\x00,3\nÅsa's\u00a0 Rödluvor,12\n\x1a")
    assert values(text.encode()) == READ


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_rows_are_numbered_as_a_spreadsheet_shows_them(save):
    rows = [["Title"], [], TABLE[0], ["Two\nlines", 1], [], ["Next", 2]]
    assert [(row.number, row.text("name")) for row in read(save(rows)).rows] == [(4, "Two lines"), (6, "Next")]


def test_a_sep_line_takes_no_row_number():
    assert read(b"sep=;\nname;score\nA;1\n").rows[0].number == 2


def test_commas_in_names_do_not_outvote_the_real_delimiter():
    assert values(b"name;score\nA, B, C, D;1,00\n") == [("A, B, C, D", 1)]


def test_a_plain_list_keeps_the_commas_in_its_names():
    assert read_sheet(b"name\nInk, Paper & Co\n", COLUMNS[:1], "teams").rows[0].text("name") == "Ink, Paper & Co"


def test_repeated_headings_units_and_totals_are_not_data():
    sheet = read(as_csv([TABLE[0], ["-", "(points)"], TABLE[1], TABLE[0], TABLE[2], ["Total", 15]]))
    assert [row.number for row in sheet.rows] == [3, 5]
    assert sheet.notes == ["Row 2 was left out, as it holds units.", "Row 6 was left out, as it holds totals."]


def test_the_likelier_of_two_headings_wins_and_the_other_is_mentioned():
    sheet = read(b"Team,Name,Score (best)\nx,A,1\n")
    assert (sheet.rows[0].text("name"), sheet.notes) == ("A", ["Columns left out: “Team”."])


def test_a_title_that_could_be_a_heading_is_still_a_title():
    assert [row.text("name") for row in read_sheet(b"Teams\n\nName\nA\n", COLUMNS[:1], "teams").rows] == ["A"]


def test_two_likely_worksheets_are_asked_about():
    data = saved(workbook(Spring=TABLE[:2], Autumn=[TABLE[0], TABLE[2]]))
    question = refusal(data)
    assert isinstance(question, Question)
    assert list(question.choices) == ["Spring", "Autumn"]
    assert values(data, "autumn") == READ[1:]
    with pytest.raises(Refusal, match="no worksheet “Winter”"):
        read(data, "Winter")


def test_hidden_and_blank_worksheets_are_passed_over():
    book = workbook(Blank=TABLE[:1], Data=TABLE, Old=TABLE[:2])
    book["Old"].sheet_state = "hidden"
    assert values(saved(book)) == READ


def test_a_formula_reads_as_its_saved_value_and_is_a_fault_without_one():
    data = as_xlsx([TABLE[0], ["=1+1", "=SUM(C1:C9)"]])
    [row] = read(data).rows
    assert row.text("name") == "=1+1"
    with pytest.raises(BadCell, match="formula that was saved without its value"):
        row.text("high_score")
    assert values(with_worksheet_edit(data, b"C9)</f><v />", b"C9)</f><v>7</v>")) == [("=1+1", 7)]


def test_a_worksheet_that_misstates_its_size_reads_whole():
    assert values(with_worksheet_edit(as_xlsx(TABLE), b'ref="A1:B3"', b'ref="A1:A1"')) == READ


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    book = workbook(Data=TABLE)
    book["Data"]["XFD1048576"] = "x"
    assert values(saved(book)) == READ


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "The file is empty."),
        (b"name,score\n", "no scores below the headings in row 1"),
        (b"Title\nname,other\nA,1\n", "Row 2 has no column “high_score”"),
        (b"A,1\nB,2\n", "needs a row naming: name, high_score"),
        (b"name,score,Score\nA,1,2\n", "two columns for “high_score”"),
        (b"name,score\nA,1,\nB,1,200\n", "Row 3: There are more cells than headings"),
        (b'name,score\nA,1\n"B,2\nC,3\n', "Row 3 has a quotation mark that is never closed"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "old Excel file (xls)"),
        (b"%PDF-1.7\n", "This is a PDF. Save the table as plain xlsx or CSV."),
        (b"<html><table>", "a web page"),
        (b'{"name": "A"}', "This is JSON"),
        (packed({"mimetype": "x", "content.xml": "<a/>"}), "(ods). Save the table as xlsx or CSV."),
        (as_xlsx(TABLE)[:-200], "The workbook is damaged"),
        (with_worksheet_edit(as_xlsx(TABLE), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(data, words):
    assert words in refusal(data).detail


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: bytes(limits.MOST_BYTES + 1), "2 MB"),
        (lambda: b"name,score\n" + b"A,1\n" * (limits.MOST_ROWS + 1), "2,000 rows"),
        (lambda: b"name,score\n" + b"1," * (limits.MOST_CELLS + 1), "100,000 cells"),
        (lambda: packed(parts_of(as_xlsx(TABLE)) | {"x": bytes(limits.MOST_UNPACKED_BYTES)}), "unpack to 16 MB"),
        (lambda: with_worksheet_edit(as_xlsx(TABLE), b"</row>", b"<c/>" * 300_000 + b"</row>"), "100,000 cells"),
        (lambda: saved(workbook(**{f"S{number}": [] for number in range(51)})), "50 worksheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_oversized_file_is_refused_at_the_stated_limit(make, words):
    refused = refusal(make())
    assert isinstance(refused, TooLarge)
    assert words in refused.detail


def test_a_sheet_at_the_row_limit_is_read():
    assert len(read(b"name,score\n" + b"A,1\n" * limits.MOST_ROWS).rows) == limits.MOST_ROWS


def test_strict_open_xml_is_read_with_its_dates():
    assert values(as_strict_xlsx(TABLE)) == READ
    [row] = read(as_strict_xlsx([TABLE[0], ["A", datetime(2026, 3, 21, 19, 30)]])).rows
    assert row.cells["high_score"] == datetime(2026, 3, 21, 19, 30)


def test_an_ods_file_is_read():
    assert values(as_ods(TABLE)) == READ


@pytest.mark.parametrize(("rows", "columns"), [(400, 300), (50_000, 1_000)], ids=["many cells", "gigabytes"])
def test_a_tiny_ods_file_that_repeats_a_cell_without_end_is_too_large(rows, columns):
    repeated = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="float" '
        f'office:value="1" table:number-columns-repeated="{columns}"/></table:table-row>'
    )
    assert isinstance(refusal(as_ods(TABLE, repeated)), TooLarge)


def test_the_reader_of_ods_files_is_held_to_its_memory(monkeypatch):
    far_apart = (
        '<table:table-row table:number-rows-repeated="2000"><table:table-cell/></table:table-row><table:table-row>'
        '<table:table-cell table:number-columns-repeated="500"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    assert values(as_ods(TABLE, far_apart)) == READ
    monkeypatch.setattr("core.spreadsheets.calamine_reader.MOST_READER_MEMORY", 40 * limits.MEGABYTE)
    assert values(as_ods(TABLE)) == READ
    assert isinstance(refusal(as_ods(TABLE, far_apart)), TooLarge)
