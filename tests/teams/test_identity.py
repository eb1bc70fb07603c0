"""A team's crest, motto and names: choosing them, and everywhere that they are shown."""

import csv
import io
from xml.etree import ElementTree

import msgspec
import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from core.crests.design import default_crest, read_crest
from core.crests.parts import CHOICES
from matches.queries.team_games import career_totals
from teams.models import Team
from teams.services.create import create_team
from teams.services.identity import set_identity
from tests.support.matches import act, resign, seen_by_mover, start_match

CREST = {
    "shape": "tower",
    "pattern": "waves",
    "colour": "plum",
    "pattern_colour": "gold",
    "emblem": "anchor",
    "emblem_colour": "cream",
}
CREST_URL = "/teams/crests/tower-waves-plum-gold-anchor-cream.svg"
MOTTO, NAME = '</script><b a="1">Onward', "<i>Pip</i> & co"
FIRST_COUNTER = {"arena": "1", "paperfield": "tank-1"}


def route(team):
    return f"/api/v1/teams/{team.pk}/identity/"


@pytest.fixture(params=FIRST_COUNTER)
def team(request, owner):
    team = create_team(owner, "Tin Hats", request.param)
    set_identity(owner, team, CREST, MOTTO, {FIRST_COUNTER[team.game]: NAME})
    return team


@pytest.fixture
def rival(team, opponent):
    return create_team(opponent, "Shamblers", team.game)


def test_the_api_changes_only_what_it_is_given(api, owner, marines):
    api(owner).patch(route(marines), {"crest": CREST, "motto": " Ever  onward ", "counter_names": {"1": "Pip"}})
    api(owner).patch(route(marines), {"crest": {"emblem": "wolf"}, "counter_names": {"2": "Squeak"}})
    shown = api().get(f"/api/v1/teams/{marines.pk}/").json()
    assert (CREST | {"emblem": "wolf"}).items() <= shown["crest"].items()
    assert (shown["motto"], shown["counter_names"]) == ("Ever onward", {"1": "Pip", "2": "Squeak"})

    cleared = api(owner).patch(route(marines), {"motto": "", "counter_names": {"1": ""}}).json()
    assert (cleared["motto"], cleared["counter_names"]) == ("", {"2": "Squeak"})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"crest": {"colour": "blue"}}, "not a valid choice"),
        ({"crest": {"color": "gold"}}, "only these parts"),
        ({"crest": "shield"}, "dictionary"),
        ({"motto": "x" * 81}, "80 characters"),
        ({"motto": "back\u202ewards"}, "control characters"),
        ({"counter_names": {"7": "Pip"}}, "no counter"),
        ({"counter_names": {"": "Pip"}}, "no counter"),
        ({"counter_names": {"1": "x" * 21}}, "20 characters"),
        ({"counter_names": {"1": "\u200b"}}, "cannot be empty"),
        ({"counter_names": {"1": "Pip", "2": "PIP"}}, "both be called"),
        ({"counter_names": {"1": "Pip (Red 2)"}}, "brackets"),
        ({"counter_names": {"1": "Red 2"}}, "a side's counters"),
        ({"counter_names": ["Pip"]}, "dictionary"),
    ],
)
def test_a_bad_change_is_refused_with_its_reason_and_saves_nothing(api, owner, marines, change, reason):
    before = api().get(route(marines)).json()
    answer = api(owner).patch(route(marines), {"crest": CREST, "motto": "Onward"} | change)
    assert answer.status_code == 400
    assert reason in answer.text
    assert api().get(route(marines)).json() == before


def test_the_page_keeps_what_was_chosen_when_it_refuses_a_name(browse, owner, marines):
    address, form = f"/teams/{marines.pk}/identity/", CREST | {"motto": "Onward", "name-1": "Pip", "name-2": "pip"}
    page = browse(owner).post(address, form).text
    assert "both be called" in page and CREST_URL in page and 'value="Onward"' in page
    assert browse(owner).post(address, form | {"name-2": ""}).status_code == 302
    marines.refresh_from_db()
    assert (marines.crest.url, marines.motto, marines.counter_names) == (CREST_URL, "Onward", {"1": "Pip"})


def test_every_part_draws_a_picture_and_an_unknown_one_is_missing(browse):
    crests = {default_crest(0).changed({field: key}) for field, keys in CHOICES.items() for key in keys}
    pictures = {browse().get(crest.url).text for crest in crests if crest.pattern != "plain"}
    assert len(pictures) == len([crest for crest in crests if crest.pattern != "plain"])
    for crest in crests:
        assert ElementTree.fromstring(browse().get(crest.url).text).tag.endswith("svg")
    assert browse().get(CREST_URL.replace("plum", "red")).status_code == 404


def test_new_teams_do_not_look_alike():
    crests = [default_crest(number) for number in range(1, 1001)]
    assert len(set(crests)) == 1000
    assert all(read_crest(crest.code) == crest for crest in crests)


def test_the_sheet_and_the_printed_kit_show_all_three_as_text(browse, team):
    for address in (team.get_absolute_url(), f"/games/{team.game}/print/?team={team.pk}"):
        page = browse().get(address).text
        assert CREST_URL in page and escape(MOTTO) in page and escape(NAME) in page
        assert MOTTO not in page and NAME not in page


def test_a_match_shows_all_three_as_text(browse, team, rival):
    match = start_match(team, rival)
    page = browse().get(match.get_absolute_url())
    scenery = page.context["state"]["scenery"]
    assert scenery["crests"] == {"blue": CREST_URL, "red": rival.crest.url}
    assert [(piece["side"], piece["nickname"]) for piece in scenery["pieces"].values() if piece["nickname"]] == [
        ("blue", NAME)
    ]
    assert escape(MOTTO) in page.text
    assert MOTTO not in page.text and NAME not in page.text


def test_a_rename_leaves_a_live_match_its_log_and_its_record_alone(api, browse, owner, team, rival):
    match = start_match(team, rival)
    set_identity(owner, team, counter_names={FIRST_COUNTER[team.game]: "Squeak"})
    while (state := msgspec.to_builtins(seen_by_mover(match)))["turn"] != "blue":
        act(match, next(action for action in state["legal_actions"] if action["type"] == "end"))
    named = next(key for key, piece in state["scenery"]["pieces"].items() if piece["nickname"])
    act(match, next(action for action in state["legal_actions"] if action.get("piece") == named))
    assert NAME in seen_by_mover(match)["events"][0]["text"]

    resign(match, rival.owner)
    record = api().get(f"/api/v1/matches/{match.code}/record/").content
    opened = browse().post("/matches/open/", {"record": SimpleUploadedFile("match.json", record)}).text
    assert "Pip" in opened and NAME not in opened and "Squeak" not in opened

    resign(start_match(team, rival), rival.owner)
    assert [row["games"] for row in career_totals(team) if "Squeak" in row["name"] or "Pip" in row["name"]] == [2]


def test_a_spreadsheet_holds_them_as_text_and_never_as_formulas(api, owner, team):
    set_identity(owner, team, motto="=1+1", counter_names={FIRST_COUNTER[team.game]: "=A1"})
    book = openpyxl.load_workbook(io.BytesIO(api().get(f"/api/v1/teams/{team.pk}/export.xlsx").getvalue()))
    cells = {cell.value: cell.data_type for sheet in book for row in sheet for cell in row}
    assert (cells["=1+1"], cells["=A1"]) == ("s", "s")
    text = api().get(f"/api/v1/teams/{team.pk}/export.csv").getvalue().decode("utf-8-sig")
    assert {"'=1+1", "'=A1"} <= {cell for row in csv.reader(io.StringIO(text)) for cell in row}


def test_an_account_exports_them(browse, owner, team):
    (exported,) = browse(owner).get("/accounts/export/").json()["teams"]
    assert (exported["crest"], exported["motto"], [*exported["counter_names"].values()]) == (CREST, MOTTO, [NAME])


def test_a_hidden_team_shows_no_motto_and_cannot_change_it(api, browse, owner, team, rival):
    match = start_match(team, rival)
    Team.objects.filter(pk=team.pk).update(hidden=True)
    assert "Onward" not in browse(rival.owner).get(match.get_absolute_url()).text
    assert api(owner).patch(route(team), {"motto": "Again"}).json()["code"] == "hidden"
