import json

import pytest
from django.urls import reverse

from games.models import Board
from games.queries.boards import boards_for
from games.rules.registry import GAMES, rulebook
from games.services import save_board
from games.tables.editing import apply_edits

pytestmark = pytest.mark.django_db

MAP = ["b....o...", "....#....", "B...#...R", "....#....", "...o....r"]
LANE = [["red-base"], ["town"], ["blue-base"]]


def editor(game):
    return reverse(f"{game}:board_editor")


def drawn(rows, force=None, **fields):
    counts = {f"force-{slug}": count for slug, count in (force or {}).items()}
    return counts | {"name": "Mine", "tiles": json.dumps([list(row) for row in rows]), **fields}


@pytest.fixture
def maker(client, owner):
    client.force_login(owner)
    return client


@pytest.mark.parametrize("game", GAMES)
def test_every_starting_point_opens_as_playable(client, game):
    for start in ["", *(board.slug for board in rulebook(game).boards)]:
        assert "<strong>Playable." in client.get(editor(game), {"from": start}).text


def test_starting_from_a_field_brings_its_force(client):
    form = client.get(editor("paperfield"), {"from": "the-road"}).context["form"]
    assert (form["force-artillery"].value(), len(json.loads(form["tiles"].value()))) == (2, 7)


def test_a_copy_says_which_retired_units_it_leaves_out(client, admin_user):
    assert "leaves out" not in client.get(editor("paperfield"), {"from": "the-road"}).text
    apply_edits(admin_user, "paperfield", {"units": {"artillery": {"retired": True}}})
    page = client.get(editor("paperfield"), {"from": "the-road"}).text
    assert "leaves out: Artillery\xa0×\xa02." in page
    assert "<strong>Playable." in page
    assert "leaves out" not in client.get(editor("paperfield")).text


def test_a_unit_retired_while_drawing_is_not_dropped_in_silence(maker, admin_user):
    apply_edits(admin_user, "paperfield", {"units": {"artillery": {"retired": True}}})
    page = maker.post(editor("paperfield"), drawn(LANE, force={"tank": 1, "artillery": 3}))
    assert "Artillery has been retired" in page.text
    assert not Board.objects.exists()


@pytest.mark.parametrize("game", GAMES)
def test_no_board_takes_a_shipped_ones_name(api, owner, game):
    shipped = rulebook(game).boards[-1]
    answer = api(owner).post(f"/api/v1/games/{game}/boards/", {"name": shipped.name.upper(), "layout": shipped.layout})
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_name")
    assert f"called {shipped.name}." in answer.json()["detail"]
    assert not Board.objects.exists()


def test_the_size_limits_are_stated(client):
    assert "From 5 to 40 squares each way" in client.get(editor("arena")).text
    assert "From 1 to 9 lands each way" in client.get(editor("paperfield")).text


def test_a_saved_map_is_offered_to_its_maker_alone(maker, owner, outsider):
    page = maker.post(editor("arena"), drawn(MAP, public="on"), follow=True)
    board = Board.objects.get()
    assert board.layout == {"rows": MAP}
    assert f"?game=arena&amp;map={board.slug}" in page.text
    assert board.slug in maker.get(editor("arena")).text
    assert boards_for("arena", owner)[-1].slug == board.slug
    assert board.slug not in [each.slug for each in boards_for("arena", outsider)]


def test_staff_can_offer_a_map_to_everyone_and_send_it_to_the_lab(admin_client):
    page = admin_client.post(editor("arena"), drawn(MAP, public="on"), follow=True)
    board = Board.objects.get()
    assert board.public
    assert reverse("workbench:board", args=["arena", board.slug]) in page.text


def test_a_field_is_saved_with_its_force(maker):
    maker.post(editor("paperfield"), drawn(LANE, force={"tank": 1, "artillery": 3}))
    force = {"tank": 1, "assault-gun": 0, "artillery": 3, "rocket-truck": 0}
    assert Board.objects.get().layout == {"lands": LANE, "force": force}


@pytest.mark.parametrize(
    ("game", "fields", "reason"),
    [
        ("paperfield", drawn([["red-base"], ["plain"], ["blue-base"]], force={"tank": 1}), "has no town"),
        (
            "paperfield",
            drawn([LANE[0], ["river"], LANE[1], ["bridge"], LANE[2]], force={"tank": 1}),
            "no way to the town",
        ),
        ("paperfield", drawn(LANE), "force is empty"),
        ("paperfield", drawn(LANE, force={"tank": "9" * 30}), "Tank: Ensure this value is less"),
        ("paperfield", drawn([["plain"] * 10], force={"tank": 1}), "9 lands wide"),
        ("arena", drawn([row[:4] + "#" + row[5:] for row in MAP]), "Walls cut"),
        ("paperfield", drawn(LANE, force={"tank": 1}, name="the  road"), "already has a field called The Road"),
        ("arena", drawn(MAP, name="  "), "Give it a name"),
        ("arena", drawn(MAP, name="\u202eMine"), "control characters"),
    ],
)
def test_a_refusal_gives_the_reason_and_keeps_the_work(maker, game, fields, reason):
    page = maker.post(editor(game), fields)
    assert reason in page.text
    assert page.context["form"]["tiles"].value() == fields["tiles"]
    assert not Board.objects.exists()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("tiles", ["", "{", "[]", "[[]]", "[[1]]", '[["\\u0000"]]', "\0", "[" * 9000, "." * 30000])
def test_nonsense_in_place_of_a_drawing_is_refused(maker, game, tiles):
    assert "Not playable yet" in maker.post(editor(game), {"name": "Mine", "tiles": tiles, "force-tank": 1}).text


def test_checking_needs_no_account_or_name_and_saves_nothing(client):
    assert "room for 2 orbs" in client.post(editor("arena"), drawn(MAP, name="", check=1)).text
    assert not Board.objects.exists()


def test_the_builder_warns_of_a_base_beside_the_town(client):
    assert "win in one turn" in client.post(editor("paperfield"), drawn(LANE, force={"tank": 1}, check=1)).text
    assert "win in one turn" not in client.get(editor("paperfield")).text


def test_saving_needs_an_account(client):
    assert client.post(editor("arena"), drawn(MAP)).url.startswith(reverse("account_login"))
    assert not Board.objects.exists()


def test_only_its_maker_can_take_a_board_off_their_list(client, owner, outsider):
    board = save_board(owner, "arena", "<i>Mine</i>", {"rows": MAP})
    shelve = reverse("games:shelve", args=["arena", board.slug])
    client.force_login(outsider)
    assert client.post(shelve).status_code == 404

    client.force_login(owner)
    page = client.post(shelve, follow=True)
    assert "<i>Mine" not in page.text
    assert len(boards_for("arena", owner)) == len(rulebook("arena").boards)
    client.post(shelve, {"restore": ""})
    assert len(boards_for("arena", owner)) == len(rulebook("arena").boards) + 1
