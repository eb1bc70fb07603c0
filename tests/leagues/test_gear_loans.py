"""The poorer side of a league match borrows gear for it."""

import pytest

from leagues.services import create, entries, online
from matches.queries.loans import describe_loans
from matches.services import loans
from matches.services.seating import ready
from teams.queries.loans import Pick, Wishes
from teams.services.loadouts import save_loadout
from tests.support.matches import resign


@pytest.fixture
def pairing(club):
    """A, as Blue, owns $280 of gear and B a $40 Pistol."""

    def arrange(**settings):
        league = club(**{"format": "round_robin", "gear_loan": 100} | settings)
        for name in "AB":
            league.join(name)
        league.start()
        league.buy("A", "sniper", "rifle")
        league.buy("B", "pistol")
        return league, online.play_fixture(league.player("A"), league.fixture("A", "B"))

    return arrange


def gear(match, side):
    return [piece["gear"] for piece in match.setup.data[side]]


def worth(match, side):
    prices = {weapon["slug"]: weapon["price"] for weapon in match.setup.data["weapons"]}
    return sum(prices[slug] for carried in gear(match, side) for slug in carried)


def begin(league, match):
    ready(league.player("B"), match)
    return ready(league.player("A"), match)


def only(league, name, weapon):
    return [[league[name].team.equipment.get(weapon__slug=weapon).pk]]


@pytest.mark.parametrize(("percent", "fielded"), [(0, 40), (50, 160), (100, 280)])
def test_the_poorer_side_is_lent_its_share_of_the_difference(pairing, percent, fielded):
    match = begin(*pairing(gear_loan=percent))
    assert (worth(match, "blue"), worth(match, "red")) == (280, fielded)
    assert [phrase for phrase in match.summary if "borrows" in phrase] == [
        f"Red borrows ${fielded - 40} of gear"
    ] * bool(percent)


def test_a_loan_is_never_kept_and_never_in_the_ledger(pairing):
    league, match = pairing()
    team = league["B"].team
    rows = team.ledger.count()
    match = begin(league, match)
    assert team.ledger.count() == rows
    resign(match, league.player("A"))
    team.refresh_from_db()
    assert ([str(item) for item in team.owned()], team.money) == (["Pistol"], 310 + 70)
    assert [item for carried in team.loadout for item in carried] == [team.owned().get().pk]


def test_picks_go_to_the_counters_named(pairing):
    league, match = pairing()
    loans.set_wishes(league.player("B"), match, Wishes((Pick("bazooka", 6), Pick("sword", 6)), fill=False))
    match = begin(league, match)
    assert (gear(match, "red")[5][-2:], worth(match, "red")) == (["bazooka", "sword"], 270)


def test_a_pick_for_nobody_goes_to_the_best_shot_who_has_no_gun(pairing):
    league, match = pairing()
    loans.set_wishes(league.player("B"), match, Wishes((Pick("sniper"),), fill=False))
    pieces = begin(league, match).setup.data["red"]
    assert [(piece["accuracy"], piece["gear"]) for piece in pieces if "sniper" in piece["gear"]] == [(5, ["sniper"])]


@pytest.mark.parametrize(
    ("picks", "code"),
    [
        ([Pick("ray-gun")], "over_allowance"),
        ([Pick("sniper"), Pick("rifle")], "over_allowance"),
        ([Pick("trebuchet")], "no_such_weapon"),
        ([Pick("sword", 0)], "bad_loan"),
        ([Pick("sword", 7)], "bad_loan"),
        ([Pick("cudgel", 1)] * 5, "bad_loan"),
    ],
)
def test_a_pick_that_cannot_be_lent_is_refused_and_changes_nothing(pairing, refused, picks, code):
    league, match = pairing()
    before = describe_loans(match)
    with refused(code):
        loans.set_wishes(league.player("B"), match, Wishes(tuple(picks)))
    assert describe_loans(match) == before


def test_only_the_poorer_player_borrows_and_only_before_the_start(pairing, refused, outsider):
    league, match = pairing()
    with refused("over_allowance"):
        loans.add_pick(league.player("A"), match, Pick("cudgel"))
    with refused("not_a_player"):
        loans.add_pick(outsider, match, Pick("cudgel"))
    begin(league, match)
    with refused("already_started"):
        loans.add_pick(league.player("B"), match, Pick("cudgel"))


def test_a_league_without_loans_lends_nothing(pairing, refused):
    league, match = pairing(gear_loan=0)
    with refused("no_loans"):
        loans.add_pick(league.player("B"), match, Pick("cudgel"))
    assert describe_loans(match) == {"blue": None, "red": None}


def test_a_loan_shrinks_when_the_richer_side_leaves_gear_behind_at_the_last_moment(pairing):
    league, match = pairing()
    loans.add_pick(league.player("B"), match, Pick("sniper"))
    ready(league.player("B"), match)
    match = ready(league.player("A"), match, {"blue": only(league, "A", "rifle")})
    assert (worth(match, "blue"), worth(match, "red")) == (90, 90)


def test_hiding_gear_until_the_opponent_is_ready_gains_nothing(pairing):
    league, match = pairing()
    save_loadout(league.player("A"), league["A"].team, [])
    assert describe_loans(match)["red"]["allowance"] == 0
    ready(league.player("B"), match)
    match = ready(league.player("A"), match, {"blue": only(league, "A", "sniper")})
    assert (worth(match, "blue"), worth(match, "red")) == (190, 190)


@pytest.mark.parametrize(("shown", "pick", "brought"), [("rifle", "sword", "sniper"), ("sniper", "rifle", "rifle")])
def test_a_late_change_of_gear_cannot_strand_a_player_who_wanted_only_their_picks(pairing, shown, pick, brought):
    league, match = pairing()
    save_loadout(league.player("A"), league["A"].team, only(league, "A", shown))
    loans.set_wishes(league.player("B"), match, Wishes((Pick(pick),), fill=False))
    ready(league.player("B"), match)
    assert describe_loans(match)["red"]["fill"] is False
    match = ready(league.player("A"), match, {"blue": only(league, "A", brought)})
    assert worth(match, "red") == worth(match, "blue")


def test_getting_ready_with_picks_that_no_longer_fit_is_refused_until_one_is_given_back(pairing, refused):
    league, match = pairing()
    for weapon in ("plasma-gun", "rifle", "sword"):
        loans.add_pick(league.player("B"), match, Pick(weapon))
    ready(league.player("A"), match, {"blue": only(league, "A", "sniper")})
    with refused("loan_changed"):
        ready(league.player("B"), match)
    assert not league["B"].team.at_stake
    loans.remove_pick(league.player("B"), match, Pick("sword"))
    loans.remove_pick(league.player("B"), match, Pick("rifle"))
    assert any("plasma-gun" in carried for carried in gear(ready(league.player("B"), match), "red"))


def test_a_loan_stays_under_the_gear_cap(pairing):
    match = begin(*pairing(gear_cap=200))
    assert 40 < worth(match, "red") <= worth(match, "blue") <= 200


def test_a_computer_team_borrows(club):
    league = club(format="round_robin", gear_loan=100)
    league.join("A")
    entries.add_team(league.organiser, league.season, "B", computer="easy")
    league.start()
    league.buy("A", "ray-gun", "rifle")
    match = ready(league.player("A"), online.play_fixture(league.player("A"), league.fixture("A", "B")))
    made = describe_loans(match)["red"]
    assert made["fielded"] < worth(match, "red") == made["fielded"] + made["worth"] <= 340


def test_the_api_chooses_a_loan_and_shows_it_to_the_opponent_even_after_the_start(pairing, api):
    league, match = pairing()
    route = f"/api/v1/matches/{match.code}/loan/"
    body = {"picks": [{"weapon": "sniper", "counter": 2}], "fill": False}
    assert api(league.player("B")).post(route, body, format="json").status_code == 200
    borrowed = [{"weapon": "sniper", "counter": 2, "picked": True}]
    expected = body | {"fielded": 40, "allowance": 240, "worth": 190, "borrowed": borrowed}
    assert api(league.player("A")).get(route).json()["red"] == expected
    begin(league, match)
    create.configure(league.organiser, league.league, gear_loan=0)
    assert api(league.player("A")).get(route).json()["red"] == expected


def test_the_page_borrows_and_a_stale_page_is_told_why_it_cannot(pairing, browse):
    league, match = pairing()
    page, poorer, richer = f"/play/{match.code}/", browse(league.player("B")), browse(league.player("A"))
    poorer.post(page, {"loan": "add", "weapon": "bazooka", "counter": ""})
    seen = richer.get(page).text
    assert ("Bazooka" in seen, "Give back" in seen) == (True, False)
    version = poorer.get(page).context["version"]
    save_loadout(league.player("A"), league["A"].team, only(league, "A", "rifle"))
    assert poorer.get(page).context["version"] != version
    stale = poorer.post(page, {"loan": "add", "weapon": "sword"}).text
    assert "That would make $230, and B may borrow $50." in stale
    assert "Your pick of Bazooka no longer fits" in stale


def test_a_paper_fixture_says_how_much_may_be_borrowed(club, api, owner):
    league = club("AB", format="round_robin", gear_loan=50, start=True)
    league.buy("A", "sniper")
    route = f"/leagues/{league.league.pk}/fixtures/{league.fixture('A', 'B').pk}/"
    assert "B may borrow <strong>$95</strong>" in api(owner).get(route).text
    assert api(owner).get(f"/api/v1{route}loan/").json()["red"]["allowance"] == 95
