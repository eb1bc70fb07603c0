"""A league's all-time table, its awards and its recap."""

import pytest

from leagues.maths.games import Game
from leagues.services import entries, points, seasons, withdrawals
from players.maths.awards import awards


@pytest.fixture
def read(api):
    return lambda club, route: api().get(f"/api/v1/leagues/{club.league.pk}/{route}").json()


def given(games, ranks):
    return {award.kind: (award.winners, award.feat) for award in awards(games, ranks)}


def test_each_award_goes_to_whoever_earned_it():
    games = [
        Game(1, 2, "blue", 5, 4),
        Game(3, 4, "blue", 1, 0),
        Game(3, 1, "red", 0, 2),
        Game(4, 2, "red", 0, 6),
        Game(1, 4, "red", 0, 1),
        Game(2, 3, "draw", 1, 1),
    ]
    assert given(games, {1: 1, 2: 2, 3: 3, 4: 4}) == {
        "most_kills": ([2], "11 kills"),
        "best_defence": ([3], "1.0 kills suffered a game"),
        "longest_run": ([1], "2 wins in a row"),
        "biggest_win": ([2], "Won 6–0"),
        "giant_killer": ([4], "Beat a team 3 places above"),
    }


def test_no_award_is_given_for_nothing_or_to_everyone():
    assert given([], {}) == {}
    assert given([Game(1, 2, "blue")], {1: 1, 2: 2}) == {}
    all_alike = [Game(1, 2, "blue", 1, 0), Game(2, 3, "blue", 1, 0), Game(3, 1, "blue", 1, 0)]
    assert given(all_alike, {1: 1, 2: 1, 3: 1}) == {}


def test_the_all_time_table_follows_players_and_paper_teams_from_season_to_season(rivals, read):
    club = rivals(names="P")
    club.beat("Aces", "Bats")
    wrong = club.beat("Aces", "P")
    seasons.end_stage(club.organiser, club.season)
    seasons.open_next_season(club.organiser, club.league)
    entries.add_team(club.organiser, club.season, "Yet to play")
    club.draw("P", "Bats")
    points.adjust_points(club.organiser, club["P"], 0.5, "Brought cake")

    def table():
        keys = ("rank", "name", "seasons", "titles", "points", "played")
        return [tuple(row[key] for key in keys) for row in read(club, "all-time/")["results"]]

    assert table() == [(1, "owner", 1, 1, 6, 2), (2, "P", 2, 0, 1.5, 2), (3, "opponent", 2, 0, 1, 2)]
    club.correct(wrong, winner="red")
    assert table() == [(1, "P", 2, 1, 4.5, 2), (2, "owner", 1, 0, 3, 2), (3, "opponent", 2, 0, 1, 2)]


def test_the_play_offs_outrank_the_table_in_a_recap(club, read, browse):
    club = club("ABCD", format="round_robin", playoff_teams=2, start=True)
    club.play_out()
    assert read(club, "recap/")["champions"] == []
    club.beat("B", "A", blue_kills=4, red_kills=1)
    recap = read(club, "recap/")
    assert [(place["rank"], place["entrant"]["name"]) for place in recap["places"]] == list(enumerate("BACD", 1))
    assert recap["places"][0]["record"] == {"wins": 3, "draws": 0, "losses": 1}
    assert (recap["finished"], recap["games"], recap["kills"]) == (True, 7, 5)
    assert recap["road"][-1] | {"opponent": None} == {"mark": "W", "opponent": None, "kills": 4, "kills_against": 1}
    assert "/recap/?season=1" in browse().get(club.league.get_absolute_url()).text


def test_beaten_semi_finalists_share_third_place(club, read):
    club = club("ABCD", format="knockout", start=True)
    club.play_out()
    assert [place["rank"] for place in read(club, "recap/")["places"]] == [1, 2, 3, 3]


def test_forfeits_and_annulled_games_win_no_award(club, read):
    club = club("ABCD", format="round_robin", start=True)
    club.beat("D", "C", blue_kills=9)
    club.forfeit("B", "A")
    club.forfeit("C", "A")
    assert {award["winners"][0]["name"] for award in read(club, "recap/")["awards"]} == {"D"}
    withdrawals.withdraw(club.organiser, club["D"], annul=True)
    assert read(club, "recap/")["awards"] == []


def test_an_award_reaches_its_players_page_when_the_season_ends(owner, rivals, profile):
    club = rivals()
    club.beat("Aces", "Bats", blue_kills=3, red_kills=1)
    assert profile(owner)["awards"] == []
    seasons.end_stage(club.organiser, club.season)
    assert [award["kind"] for award in profile(owner)["awards"]] == ["most_kills", "best_defence", "biggest_win"]


def test_a_shared_link_keeps_to_its_season_and_names_stay_text(club, browse):
    club = club(["<b>x</b>", "東京ゾンビ"])
    recap = f"/leagues/{club.league.pk}/recap/"
    assert "begins with the season’s first result" in browse().get(recap).text
    club.beat("<b>x</b>", "東京ゾンビ", blue_kills=2)
    seasons.end_stage(club.organiser, club.season)
    link = browse().get(recap).context["link"]
    seasons.open_next_season(club.organiser, club.league)
    assert "Season 1 champion" in browse().get(link).text
    for address in (link, f"/leagues/{club.league.pk}/all-time/"):
        page = browse().get(address).text
        assert "&lt;b&gt;x&lt;/b&gt;" in page and "<b>x</b>" not in page
