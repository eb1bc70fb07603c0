"""Whatever the bytes, a reader gives rows or a refusal, and a refused import leaves nothing behind."""

import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.refusals import Refusal
from core.spreadsheets.faults import Faults
from core.spreadsheets.reader import read_sheet
from leagues.sheets.result_rows import COLUMNS, read_games
from leagues.sheets.results import import_results
from leagues.sheets.teams import import_teams
from teams.models import Team
from tests.support.sheets import FORMS, as_csv, as_xlsx, packed, parts_of
from workbench.sheets import preview_weapons

SHEET = [
    ["blue", "red", "winner", "blue_kills", "date", "name", "roster", "price", "ws", "range", "special", "slug"],
    ["Müller", "B", "B", 3, datetime(2027, 3, 21), "Axe", "zombies", "$90", 4, 2, "", ""],
    ["B", "C", "draw", 0, "21/03/2027 7:30 pm", "Rifle", "", 1.0, 4, 6, "+1 Accuracy", "rifle"],
]
PARTS = parts_of(as_xlsx(SHEET))
PIECES = [
    b'"',
    b",",
    b";",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"\x81",
    b"-",
    b"9" * 30,
    b"1e999",
    b"<",
    b"&#0;",
    b"sep=",
    b"/",
]
NEARLY_VALUES = st.one_of(
    st.text(max_size=12),
    st.text("0123456789٣²/-.,:$e+ tz", max_size=25),
    st.sampled_from(
        ["9999-12-31T23:59-23:59", "1e99", "9" * 5000, "2027-01-01 1:00 +99:00", "#REF!", "draw", "ß" * 50]
    ),
)


@st.composite
def mangled(draw, original):
    data = bytearray(original)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data[start : start + draw(st.integers(0, 8))] = draw(st.sampled_from(PIECES) | st.binary(max_size=4))
    return bytes(data)


@st.composite
def with_a_mangled_part(draw):
    name = draw(st.sampled_from(["xl/worksheets/sheet1.xml"] * 5 + sorted(PARTS)))
    return packed(PARTS | {name: draw(mangled(PARTS[name]))})


@st.composite
def with_a_strange_cell(draw):
    row = list(SHEET[1])
    row[draw(st.integers(0, len(row) - 1))] = draw(NEARLY_VALUES)
    return as_csv([SHEET[0], row])


FILES = st.one_of(
    st.sampled_from([save(SHEET) for save in FORMS.values()]).flatmap(mangled),
    with_a_mangled_part(),
    with_a_strange_cell(),
    st.binary(max_size=200),
)
pytestmark = pytest.mark.filterwarnings("ignore:::openpyxl")


@settings(max_examples=200, deadline=None)
@given(FILES)
def test_reading_mangled_bytes_raises_only_a_refusal_that_can_be_shown(data):
    try:
        faults = Faults()
        games = read_games(read_sheet(data, COLUMNS, "results"), UTC, "", faults)
        faults.refuse_if_any()
    except Refusal as refusal:
        assert json.dumps([refusal.detail, refusal.extra], ensure_ascii=False).encode()
    else:
        assert games


@settings(max_examples=30, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=FILES)
def test_previewing_mangled_bytes_raises_only_a_refusal_and_saves_nothing(data, league, owner):
    with suppress(Refusal):
        import_results(owner, league.season, data, preview=True, create_teams=True)
    with suppress(Refusal):
        import_teams(owner, league.season, data, preview=True)
    with suppress(Refusal):
        preview_weapons("arena", data)
    assert not Team.objects.exists()
