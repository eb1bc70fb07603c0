"""An organiser's own prices, statistics and bans."""

import pytest

from games.rules.registry import rulebook
from games.services import save_board
from games.tables.current import current_rows, current_tables, printed_rows
from games.tables.editing import apply_edits
from leagues.services import entries, online, seasons
from leagues.services.create import configure, create_league
from leagues.services.next_season import open_next_season
from leagues.services.previews import preview
from leagues.services.taking_back import take_back
from leagues.sheets.season import import_season
from matches.services.seating import ready
from tabletop.queries.rules import Opened
from tabletop.services.sheets import open_fixture_sheet
from teams.models import tables_for
from teams.services import shop
from teams.services.create import create_team
from tests.leagues.club import confirmation, refused
from tests.support.pages import words
from tests.workbench.grid import fill_in
from workbench.services.league_tables import edit_tables, restore_tables

BANNED = {"retired": True}


def change(league, table="weapons", **rows):
    return edit_tables(league.organiser, league.season, {table: rows})


def weapons(season):
    return {weapon["slug"]: weapon for weapon in tables_for("arena", season.circuit)["weapons"]}


def route(league, end=""):
    return f"/api/v1/leagues/{league.league.pk}/tables/{end}"


def desk(league, end=""):
    return f"/leagues/{league.league.pk}/desk/tables/{end}"


def fielded(match, side):
    return {slug for counter in match.setup.data[side] for slug in counter["gear"]}


@pytest.fixture
def pair(club):
    """Two players who have started a double round robin."""
    league = club(format="double_round_robin", gear_loan=0)
    for name in "AB":
        league.join(name)
    league.start()
    return league


def test_an_edit_reaches_its_league_and_nothing_else(pair, api, owner, marines):
    other = create_league(owner, "Other", "arena")
    edits = {"weapons": {"rifle": {"price": 70, "effects": "pierce 1"}}, "counters": {"marines-1": {"hp": 40}}}
    answer = api(owner).patch(route(pair), {"edits": edits})
    assert [each["row"] for each in answer.json()["changes"]] == ["rifle", "marines-1"]
    assert shop.buy(pair.player("A"), pair["A"].team, "rifle").price_paid == 70
    assert shop.buy(owner, marines, "rifle").price_paid == 90
    assert tables_for("arena", other.season.circuit) == current_tables("arena")
    assert current_rows("arena") == printed_rows("arena")
    setup = pair.begin_online("A", "B").setup.data
    assert next(weapon for weapon in setup["weapons"] if weapon["slug"] == "rifle")["effects"] == "pierce 1"
    assert setup["blue"][0]["hp"] == 40


def test_a_running_match_keeps_its_tables(pair, client):
    pair.buy("A", "rifle")
    match = pair.begin_online("A", "B")
    before = match.setup.data
    change(pair, rifle=BANNED, bazooka={"splash_roll": 6})
    match.setup.refresh_from_db()
    assert match.setup.data == before
    page = words(client.get(f"/games/arena/rules/?match={match.code}"))
    assert "Rifle" in page
    assert "On a 4 or more" in page
    with refused("shop_shut"):
        shop.give_back(pair.player("A"), pair["A"].team, pair["A"].team.equipment.get().pk)


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ({"weapons": {"rifle": {"range": 0}, "sword": {"price": 5}}}, "A gun needs a range"),
        ({"weapons": {"rifle": {"price": "cheap"}}}, "whole number"),
        ({"weapons": {"rifle": {"name": "Musket"}}}, "can change a name"),
        ({"weapons": {"spork": {"name": "Spork"}}}, "can add one"),
        ({"weapons": {"rifle": {"effects": "flying 3"}}}, "flying"),
        ({"weapons": {"rifle": {"retired": "yes"}}}, "true or false"),
        ({"rosters": {"marines": BANNED, "zombies": BANNED}}, "last one on offer cannot be banned"),
        ({"spells": {"fire": {"price": 1}}}, "no table called"),
    ],
)
def test_nonsense_is_refused_whole(club, api, owner, edits, says):
    league = club()
    answer = api(owner).patch(route(league), {"edits": edits})
    assert answer.status_code == 400
    assert says in answer.json()["detail"]
    assert league.season.circuit.own_edits == {}


def test_a_preview_saves_nothing_and_a_stale_edit_is_refused(pair, api, owner):
    pair.buy("A", "rifle")
    body = {"edits": {"weapons": {"rifle": BANNED}}, "seen": {"weapons": {"rifle": {"price": 90}}}}
    [sentence] = api(owner).patch(route(pair), body | {"preview": True}).json()["consequences"]
    assert "owned by A" in sentence
    assert "rifle" in weapons(pair.season)
    change(pair, rifle={"price": 95})
    assert api(owner).patch(route(pair), body).status_code == 409


@pytest.mark.parametrize(("pinned", "strength"), [(False, 6), (True, 4)])
def test_other_cells_follow_the_site_unless_pinned(club, edit, pinned, strength):
    league = club(pin_tables=pinned)
    change(league, rifle={"price": 70})
    edit("rifle", price=100, strength=6)
    rifle = weapons(league.season)["rifle"]
    assert (rifle["price"], rifle["strength"]) == (70, strength)


def test_an_edit_that_no_longer_fits_the_site_is_set_aside(club, edit, browse, owner):
    league = club()
    change(league, bazooka={"splash_radius": 3}, sword={"price": 5})
    edit("bazooka", special="")
    assert (weapons(league.season)["bazooka"]["splash_radius"], weapons(league.season)["sword"]["price"]) == (0, 5)
    assert "no longer fit them: Bazooka" in words(browse(owner).get(desk(league)))


def test_banned_gear_stays_at_home_and_is_refunded_at_what_was_paid(pair, api, browse):
    pair.buy("A", "rifle", "sword")
    pair.draw("A", "B")
    change(pair, rifle={"price": 300} | BANNED)
    player, team = pair.player("A"), pair["A"].team
    with refused("banned"):
        shop.buy(player, team, "rifle")
    owned = api(player).get(f"/api/v1/teams/{team.pk}/").json()["equipment"]
    assert [(item["returnable"], item["banned"]) for item in owned] == [(True, True), (False, False)]
    assert "Banned in this league" in words(browse(player).get(f"/teams/{team.pk}/shop/"))
    front = words(browse(player).get(f"/leagues/{pair.league.pk}/"))
    assert "banned your Rifle. Banned gear stays at home. Return it in the shop for $90." in front
    assert fielded(match := pair.win_online("A", "B"), "blue") | fielded(match, "red") == {"sword"}


def test_returning_banned_gear_pays_once_and_outlasts_a_correction(pair):
    pair.buy("A", "rifle")
    game = pair.draw("A", "B")
    pair.correct(game, "Entered early", void=True)
    change(pair, rifle={"price": 300} | BANNED)
    player, team = pair.player("A"), pair["A"].team
    rifle = team.equipment.get().pk
    shop.give_back(player, team, rifle)
    with refused("no_such_equipment"):
        shop.give_back(player, team, rifle)
    game.refresh_from_db()
    pair.correct(game, "It was played", void=False)
    assert (pair.money()["A"], team.owned().count()) == (350, 0)


def test_only_its_owners_are_told_of_a_ban_and_of_its_end(pair, api, owner):
    def news(name):
        return [each.text.partition(".")[0] for each in pair.player(name).unread_announcements.order_by("pk")]

    pair.buy("A", "rifle")
    change(pair, sniper=BANNED, rifle={"price": 70})
    assert not pair.league.announcements.exists()
    change(pair, rifle=BANNED)
    change(pair, rifle={"price": 60})
    assert news("A") == ["Now banned: Rifle"]
    preview(pair.season, lambda: restore_tables(owner, pair.season))
    assert len(news("A")) == 1
    restore_tables(owner, pair.season)
    take_back(owner, pair.season.acts.latest("pk"))
    assert news("A") == ["Now banned: Rifle", "No longer banned: Rifle", "Now banned: Rifle"]
    assert news("B") == []


def test_a_player_who_was_ready_is_not_held_to_new_tables(pair):
    rifle = shop.buy(pair.player("A"), pair["A"].team, "rifle")
    fixture = pair.fixture("A", "B")
    match = online.play_fixture(pair.player("B"), fixture)
    ready(pair.player("A"), match)
    change(pair, rifle=BANNED)
    assert ready(pair.player("B"), match).waiting
    assert "get ready again" in pair.player("A").unread_announcements.get().text
    assert not pair.player("B").unread_announcements.exists()
    fixture.refresh_from_db()
    assert fixture.turned_up("blue")
    assert fixture.turned_up("red")
    shop.give_back(pair.player("A"), pair["A"].team, rifle.pk)
    pair.buy("A", "sniper")
    match = ready(pair.player("A"), match)
    assert "sniper" in fielded(match, "blue") | fielded(match, "red")


@pytest.mark.parametrize(
    ("setting", "held"),
    [({"gear_cap": 10}, False), ({"gear_loan": 35}, False), ({"pin_tables": True}, False), ({"name": "New"}, True)],
    ids=str,
)
def test_only_a_setting_that_changes_what_is_fielded_undoes_being_ready(pair, setting, held):
    match = online.play_fixture(pair.player("B"), pair.fixture("A", "B"))
    ready(pair.player("A"), match)
    configure(pair.organiser, pair.league, **setting)
    assert ready(pair.player("B"), match).waiting != held
    assert pair.player("A").unread_announcements.exists() != held


def test_a_computer_stays_ready_under_new_tables(club):
    league = club()
    league.join("A")
    computer = entries.add_team(league.organiser, league.season, "Tin", computer="easy")
    match = online.challenge(league.player("A"), league.season, league["A"], computer)
    change(league, pistol=BANNED)
    assert not ready(league.player("A"), match).waiting


def test_a_new_price_moves_no_money(pair):
    pair.buy("A", "rifle")
    change(pair, rifle={"price": 300})
    team = pair["A"].team
    assert team.money == 260
    shop.give_back(pair.player("A"), team, team.equipment.get().pk)
    assert pair.money()["A"] == 350


def test_lifting_a_ban_brings_the_gear_back(pair):
    pair.buy("A", "rifle")
    change(pair, rifle=BANNED)
    change(pair, rifle={"retired": False})
    assert pair.season.circuit.own_edits == {}
    assert fielded(pair.begin_online("A", "B"), "blue") == {"rifle"}


def test_the_computer_trades_in_what_is_banned(club):
    league = club("A")
    team = league["A"].team
    league.buy("A", "ray-gun")
    change(league, **{"ray-gun": BANNED})
    shop.shop_as_computer(league["A"].team, "hard")
    assert "ray-gun" not in {item.weapon.slug for item in team.owned()}
    assert sum(item.price_paid for item in team.owned()) > 100


def test_loans_go_by_the_leagues_prices_and_bans(pair, owner):
    configure(owner, pair.league, gear_loan=100)
    pair.buy("A", "sniper", "cudgel")
    others = {slug: BANNED for slug in weapons(pair.season) if slug not in ("cudgel", "ray-gun")}
    change(pair, cudgel={"price": 300}, **{"ray-gun": {"price": 299}}, **others)
    match = pair.begin_online("A", "B")
    assert fielded(match, "blue") == {"cudgel"}
    assert fielded(match, "red") == {"ray-gun"}


def test_a_league_can_ban_every_weapon(pair, browse, owner):
    configure(owner, pair.league, gear_loan=100)
    pair.buy("A", "rifle")
    form = fill_in(browse(owner), desk(pair)) | {f"weapons.{slug}.retired": "on" for slug in weapons(pair.season)}
    proposal = browse(owner).post(desk(pair), form).context["proposal"]
    browse(owner).post(desk(pair), {"proposal": proposal})
    player, team, circuit = browse(pair.player("A")), pair["A"].team, pair.season.circuit_id
    assert "Nothing is on sale" in words(player.get(f"/teams/{team.pk}/shop/"))
    for page in (f"/teams/{team.pk}/", *(f"/games/arena/{end}/?circuit={circuit}" for end in ("rules", "print"))):
        assert player.get(page).status_code == 200
    shop.shop_as_computer(pair["B"].team, "hard")
    assert fielded(match := pair.begin_online("A", "B"), "blue") | fielded(match, "red") == set()


def test_a_game_at_the_table_uses_the_leagues_tables(pair, browse):
    pair.buy("A", "rifle", "sword")
    sheet = open_fixture_sheet(pair.player("A"), pair.fixture("A", "B"))
    change(pair, rifle=BANNED, sword={"strength": 9})
    sheet.refresh_from_db()
    setup = Opened(sheet).setup
    assert {slug for side in ("blue", "red") for counter in setup[side] for slug in counter["gear"]} == {"sword"}
    assert next(weapon for weapon in setup["weapons"] if weapon["slug"] == "sword")["strength"] == 9
    assert f"?circuit={pair.season.circuit_id}" in browse(pair.player("A")).get(sheet.get_absolute_url()).text


def test_a_banned_roster_keeps_newcomers_out_and_members_in(club, outsider):
    league = club(fresh_teams_only=False)
    league.join("A", roster="marines")
    change(league, "rosters", marines=BANNED)
    with refused("no_such_roster"):
        league.join("C", roster="marines")
    with refused("banned"):
        entries.enter(outsider, league.season, team=create_team(outsider, "Late", "arena", "marines"))
    assert league.join("B").team.roster == "zombies"
    assert league.begin_online("A", "B").status == "live"


def test_a_unit_cannot_be_both_banned_and_on_the_leagues_field(club, owner):
    league = club(game="paperfield")
    with refused("banned"):
        change(league, "units", tank=BANNED)
    shipped = rulebook("paperfield").boards[0]
    field = save_board(owner, "paperfield", "Guns only", shipped.layout | {"force": {"artillery": 3}})
    configure(owner, league.league, options={"field": field.slug})
    moved = league.last_act()
    change(league, "units", tank=BANNED)
    with refused("banned"):
        configure(owner, league.league, options={"field": shipped.slug})
    with refused("too_late"):
        league.take_back(moved)


def test_members_see_what_differs_wherever_it_matters(pair, browse, api):
    change(pair, rifle={"price": 70}, sniper=BANNED)
    member, team = browse(pair.player("A")), pair["A"].team
    match = online.play_fixture(pair.player("A"), pair.fixture("A", "B"))
    rules = f"/games/arena/rules/?circuit={pair.season.circuit_id}"
    for page in (f"/leagues/{pair.league.pk}/about/", f"/teams/{team.pk}/shop/", rules, match.get_absolute_url()):
        assert "Rifle: Price $70 (the site has $90) Sniper Banned" in words(member.get(page, follow=True)), page
    assert "Changed the league’s tables: Rifle, Price from $90 to $70; Sniper, banned." in pair.log()
    differing = api(pair.player("A")).get(route(pair)).json()["differences"]
    assert [(row["row"], row["status"]) for row in differing] == [("rifle", ""), ("sniper", "banned")]


def test_the_editor_previews_saves_and_keeps_what_was_typed_over_a_clash(club, browse, owner):
    league, organiser = club(), browse(owner)
    typed = fill_in(organiser, desk(league)) | {"weapons.rifle.price": 70, "name": "Too dear"}
    assert "weapons.rifle.name" not in typed
    faulty = organiser.post(desk(league), typed | {"weapons.sword.strength": 0})
    assert "needs a WS of at least 1" in words(faulty)
    proposal = organiser.post(desk(league), typed).context["proposal"]
    change(league, rifle={"range": 7})
    clash = organiser.post(desk(league), {"proposal": proposal})
    assert "Someone has changed Rifle" in words(clash)
    form = clash.context["form"]
    assert (form["weapons.rifle.price"].value(), form["weapons.rifle.range"].value()) == (70, 7)
    again = {field.name: field.value() or "" for field in form} | {
        name: 0 for name in form.fields if form[name].value() == 0 and form[name].value() is not False
    }
    organiser.post(desk(league), {"proposal": organiser.post(desk(league), again).context["proposal"]})
    assert league.season.circuit.own_edits == {"weapons": {"rifle": {"price": 70, "range": 7}}}
    assert "Too dear" in words(organiser.get(desk(league, "history/")))


def test_an_edit_can_be_reverted_taken_back_or_dropped_with_the_rest(club, api, owner):
    league, organiser = club(), api(owner)
    change(league, rifle={"price": 70}, sword=BANNED)
    change(league, rifle={"price": 60})
    newest, *older = organiser.get(route(league, "history/")).json()["results"]
    first = next(each for each in older if each["change"]["row"] == "rifle")
    assert organiser.post(route(league, f"history/weapons/{first['id']}/revert/")).status_code == 409
    assert organiser.post(route(league, f"history/weapons/{newest['id']}/revert/")).status_code == 200
    assert weapons(league.season)["rifle"]["price"] == 70
    league.take_back()
    assert weapons(league.season)["rifle"]["price"] == 60
    organiser.post(route(league, "restore/"))
    assert tables_for("arena", league.season.circuit) == current_tables("arena")


def test_going_back_to_the_sites_tables_asks_first(club, browse, owner):
    league, organiser = club(), browse(owner)
    change(league, rifle={"price": 70})
    asked = organiser.post(desk(league, "restore/"))
    assert "Price from $70 to $90" in words(asked)
    assert league.season.circuit.own_edits
    organiser.post(desk(league, "restore/"), confirmation(asked))
    assert league.season.circuit.own_edits == {}


@pytest.mark.django_db(transaction=True)
def test_a_preview_works_under_an_idempotency_key(club, browse, owner):
    league = club("AB")
    change(league, rifle={"price": 70})
    asked = browse(owner).post(desk(league, "restore/"), headers={"Idempotency-Key": "first"})
    assert "Price from $70 to $90" in words(asked)


def test_the_next_season_starts_from_them_and_the_last_keeps_its_own(club, owner):
    league = club("AB", format="round_robin", start=True)
    change(league, rifle={"price": 70}, sniper=BANNED)
    seasons.end_stage(owner, last := league.season)
    with refused("season_over"):
        change(league, rifle={"price": 60})
    open_next_season(owner, league.league)
    assert "sniper" not in weapons(league.season)
    change(league, rifle={"price": 60})
    last.circuit.refresh_from_db()
    assert (weapons(last)["rifle"]["price"], weapons(league.season)["rifle"]["price"]) == (70, 60)


def exported(api, league):
    return api(league.organiser).get(f"/api/v1/leagues/{league.league.pk}/export/season.xlsx").getvalue()


@pytest.mark.parametrize(
    ("game", "edits"),
    [
        ("arena", {"weapons": {"rifle": {"price": 70, "effects": "pierce 1"}, "sniper": BANNED}}),
        ("arena", {"weapons": {"ray-gun": {"special": ""}}, "rosters": {"marines": BANNED}}),
        ("paperfield", {"units": {"tank": {"reach": 3}}, "dice": {"movement": {"faces": ["tool", 1, 2, 3, 4, 5]}}}),
    ],
)
def test_the_season_workbook_carries_them(club, api, owner, game, edits):
    league = club("AB", game=game, format="round_robin", start=True)
    if game == "arena":
        league.buy("A", "sniper")
    edit_tables(owner, league.season, edits)
    copy = create_league(owner, "Copy", game)
    import_season(owner, copy.season, exported(api, league))
    assert copy.season.circuit.own_edits == edits


def test_a_workbook_says_which_edits_do_not_fit_this_site(club, api, owner, admin_user):
    league = club("AB", format="round_robin", start=True)
    change(league, bazooka={"splash_radius": 3}, sword={"price": 5})
    workbook = exported(api, league)
    apply_edits(admin_user, "arena", {"weapons": {"bazooka": {"special": ""}}})
    copy = create_league(owner, "Copy", "arena")
    url = f"/api/v1/leagues/{copy.pk}/season/import/"
    answer = api(owner).post(url, workbook, content_type="application/octet-stream")
    assert "are left out: bazooka" in answer.text
    assert copy.season.circuit.own_edits == {"weapons": {"sword": {"price": 5}}}
