"""An edit reaches the shop and the next match, and nothing that has already happened."""

import pytest

from games.rules.record import Replay, read_record
from games.tables.current import current_rows
from games.tables.editing import apply_edits
from matches.services.quick_play import play_computer, ready_kit_team
from matches.services.seating import ready
from teams.queries.audit import faults
from teams.services.shop import buy
from tests.support.matches import resign, start_match


def rifle_in(setup):
    return next((row["strength"], row["range"]) for row in setup["weapons"] if row["slug"] == "rifle")


def test_a_price_cut_leaves_receipts_alone_and_an_old_page_asks_again(api, edit, owner, marines):
    buy(owner, marines, "rifle")
    edit("rifle", price=70)
    purchases = f"/api/v1/teams/{marines.pk}/purchases/"
    assert api(owner).post(purchases, {"weapon": "rifle", "price": 90}).json()["code"] == "price_changed"
    team = api(owner).post(purchases, {"weapon": "rifle", "price": 70}).json()
    assert (team["money"], [item["price_paid"] for item in team["equipment"]]) == (190, [90, 70])
    assert not list(faults())


def test_a_match_and_its_replay_keep_the_rifle_they_started_with(api, edit, owner, opponent, marines, zombies):
    buy(owner, marines, "rifle")
    match = start_match(marines, zombies)
    edit("rifle", strength=3, range=5)
    resign(match, opponent)
    record = read_record(api(owner).get(f"/api/v1/matches/{match.code}/record/").content)
    assert rifle_in(record.setup) == (4, 6)
    assert Replay(record).final_state().outcome.winner == "blue"
    assert rifle_in(start_match(marines, zombies).setup.data) == (3, 5)


def test_a_retired_weapon_leaves_the_shop_and_stays_with_its_owner(api, edit, owner, marines, zombies):
    buy(owner, marines, "rifle")
    edit("rifle", retired=True)
    assert api(owner).post(f"/api/v1/teams/{marines.pk}/purchases/", {"weapon": "rifle"}).json()["code"] == "retired"
    assert ["rifle"] in [piece["gear"] for piece in start_match(marines, zombies).setup.data["blue"]]


@pytest.mark.parametrize("cells", [{"retired": True}, {"price": 100_000}, {"price": 1}])
def test_a_newcomer_can_start_a_match_whatever_the_shop_holds(admin_user, owner, cells):
    apply_edits(admin_user, "arena", {"weapons": dict.fromkeys(current_rows("arena")["weapons"], cells)})
    match = play_computer(owner, ready_kit_team(owner, "arena", "Late Comers"), "hard")
    assert ready(owner, match).status == "live"
