"""What a private league leaves on teams and matches. `test_every_route.py` looks for leaks on every route."""

from importlib import import_module

import pytest
from django.apps import apps
from rest_framework.authtoken.models import Token

from core.refusals import Missing
from leagues.services import create, money, withdrawals
from leagues.services.next_season import open_next_season
from leagues.services.seasons import end_stage
from matches.live.admission import admit
from matches.services.seating import open_match
from teams.models import LedgerEntry
from teams.services.create import create_team
from teams.services.ledger import post
from tests.leagues.club import Club
from tests.support.matches import resign, start_match

FOLDED = "Dealings in a private league"


@pytest.fixture
def club(owner):
    club = Club(owner, public=False, fresh_teams_only=False)
    for name in ("Ants", "Bees", "Crabs"):
        club.join(name, invitation=club.league.invitation)
    return club


def fine(club, name, reason="Loaded dice"):
    return money.adjust_money(club.organiser, club[name], -20, reason)


def ledger(client, team):
    rows = client.get(f"/api/v1/teams/{team.pk}/ledger/").json()["results"]
    return [(row["note"], row["amount"], row["balance"]) for row in rows]


def test_a_stranger_gets_one_row_for_each_run_of_private_ones_and_the_ledger_adds_up(club, api, outsider):
    team = club["Ants"].team
    club.beat("Ants", "Bees")
    fine(club, "Ants")
    club.buy("Ants", "rifle")
    fine(club, "Ants")
    expected = [("Starting money", 350, 350), (FOLDED, 330, 680), ("Bought: Rifle", -90, 590), (FOLDED, -20, 570)]
    for client in (api(), api(outsider)):
        assert ledger(client, team) == expected
        assert client.get(f"/api/v1/teams/{team.pk}/").json()["money"] == 570
        page = client.get(team.get_absolute_url())
        assert [(row.note, row.amount, row.balance) for row in page.context["ledger"]] == expected[::-1]
        assert "shown only to that league’s members" in page.text
        assert f"{FOLDED},330,680" in client.get(f"/teams/{team.pk}/export.csv").getvalue().decode()


@pytest.mark.parametrize("public", [False, True])
def test_a_league_and_all_that_it_left_behind_open_to_the_same_people(club, api, outsider, admin_user, public):
    """Ants play on, Bees leave, Crabs are replaced and Ducks are removed. Then the league may turn public."""
    club.join("Ducks", invitation=club.league.invitation)
    people = {name: club.player(name) for name in ("Ants", "Bees", "Crabs", "Ducks")}
    people |= {"organiser": club.organiser, "stranger": outsider, "admin": admin_user, "nobody": None}
    club.draw("Crabs", "Ducks")
    match, team, circuit = club.win_online("Ants", "Bees"), club["Bees"].team, club.season.circuit_id
    fine(club, "Bees")
    withdrawals.withdraw(people["Bees"], club["Bees"])
    withdrawals.replace(club.organiser, club["Crabs"], name="Paper Crabs")
    withdrawals.withdraw(club.organiser, club["Ducks"])
    paper = club["Paper Crabs"].team
    create.configure(club.organiser, club.league, public=public)
    for name, user in people.items():
        client = api(user)
        sheet = client.get(team.get_absolute_url()).text
        seen = {
            "league": client.get(club.league.get_absolute_url()).status_code == 200,
            "match": client.get(match.get_absolute_url()).status_code == 200,
            "socket": may_connect(match, user),
            "list": match.code in client.get("/api/v1/matches/").text,
            "tables": client.get(f"/games/arena/rules/?circuit={circuit}").status_code == 200,
            "paper team": client.get(paper.get_absolute_url()).status_code == 200,
            "reason": "Loaded dice" in sheet,
            "replay": match.code in sheet,
        }
        welcome = public or name in ("Ants", "Bees", "Crabs", "organiser")
        assert seen == dict.fromkeys(seen, welcome), name


def may_connect(match, user):
    headers = {"authorization": f"Token {Token.objects.get_or_create(user=user)[0].key}"} if user else {}
    try:
        return admit(match.code, headers) == (match.pk, user and user.pk)
    except Missing:
        return False


def test_a_removed_player_keeps_their_own_games_and_ledger_but_sees_no_others(club, api):
    player, team = club.player("Ants"), club["Ants"].team
    own, others = club.win_online("Ants", "Bees"), club.begin_online("Bees", "Crabs")
    fine(club, "Ants")
    withdrawals.withdraw(club.organiser, club["Ants"])
    client = api(player)
    sheet = client.get(team.get_absolute_url()).text
    assert all(text in sheet for text in ("Loaded dice", "Won from Bees", own.code))
    assert client.get(own.get_absolute_url()).status_code == 200
    assert others.code not in client.get("/play/").text
    club.take_back()
    assert others.code in client.get("/play/").text


def test_a_correction_that_reaches_an_outsiders_team_does_not_say_why(club, api, zombies):
    team, result = club["Ants"].team, club.beat("Ants", "Bees")
    withdrawals.withdraw(team.owner, club["Ants"])
    team.refresh_from_db()
    resign(start_match(team, zombies), team.owner)
    club.correct(result, "Bees were robbed", winner="red")
    assert ledger(api(zombies.owner), zombies)[1:] == [("Won from Ants", 700, 1050), (FOLDED, -600, 450)]
    assert "Bees were robbed" in str(ledger(api(team.owner), zombies))


def test_whoever_tries_a_stale_challenge_is_not_told_where_its_team_went(club, api, marines, zombies):
    challenge = open_match(zombies.owner, zombies)
    club.join("", zombies.owner, team=zombies, invitation=club.league.invitation)
    answer = api(marines.owner).post(f"/api/v1/matches/{challenge.code}/join/", {"team": marines.pk})
    assert answer.json()["detail"].startswith("Shamblers plays for stakes only in its league.")


def test_a_reason_stays_hidden_when_its_season_is_taken_back(club, api):
    team = club["Ants"].team
    end_stage(club.organiser, club.season)
    open_next_season(club.organiser, club.league, "carry")
    fine(club, "Ants")
    club.take_back()
    club.take_back()
    assert club.season.number == 1
    assert ledger(api(), team) == [("Starting money", 350, 350), (FOLDED, 0, 350)]


def test_stored_fines_are_given_to_the_season_that_made_them(club, outsider):
    travelled = club["Ants"].team
    fines = [fine(club, name) for name in ("Ants", "Bees", "Crabs")]
    withdrawals.withdraw(travelled.owner, club["Ants"])
    withdrawals.replace(club.organiser, club["Bees"], name="Paper Bees")
    later = Club(outsider, fresh_teams_only=False)
    later.join("", travelled.owner, team=travelled)
    fines.append(fine(later, "Ants"))
    fines.append(post(create_team(outsider, "Stray", "arena"), "fine", -5, "Fine: Late"))
    LedgerEntry.objects.update(circuit=None)

    import_module("leagues.migrations.0004_place_rulings").place_rulings(apps, None)
    placed = [LedgerEntry.objects.get(pk=row.pk).circuit_id for row in fines]
    assert placed == [club.season.circuit_id] * 3 + [later.season.circuit_id, None]
