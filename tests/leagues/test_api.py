import pytest

from leagues.models import League

EURO_2012 = """blue,red,winner,blue_kills,red_kills
POL,GRE,draw,1,1
RUS,CZE,RUS,4,1
GRE,CZE,CZE,1,2
POL,RUS,draw,1,1
CZE,POL,CZE,1,0
GRE,RUS,GRE,1,0
"""


def found(client, **more):
    response = client.post("/api/v1/leagues/", {"name": "Group A", "game": "arena", **more})
    assert response.status_code == 201, response.data
    return f"/api/v1/leagues/{response.data['id']}/"


def import_sheet(client, league, sheet):
    response = client.post(f"{league}results/import/?create_teams=true", sheet.encode(), content_type="text/csv")
    assert response.status_code < 300, response.data


@pytest.mark.parametrize("more", [{}, {"game": "paperfield"}, {"format": "round_robin"}, {"format": "swiss"}])
def test_a_new_league_takes_an_import_and_gives_the_published_standings(api, owner, more):
    league = found(api(owner), **more)
    import_sheet(api(owner), league, EURO_2012)
    rows = api().get(f"{league}standings/").json()["results"]
    assert [(row["rank"], row["name"], row["points"], row["decided_by"]) for row in rows] == [
        (1, "CZE", 6, "points"),
        (2, "GRE", 4, "head_to_head"),
        (3, "RUS", 4, "head_to_head"),
        (4, "POL", 2, "points"),
    ]
    assert [row["money"] for row in rows] == ([0] * 4 if "game" in more else [800, 800, 100, 100])


def test_the_defaults_are_those_documented(api, owner):
    league = api(owner).get(found(api(owner))).json()
    assert (league["format"], league["points"]) == ("open", [3, 1, 0])
    assert league["tiebreaks"] == ["head_to_head", "sonneborn_berger", "wins"]


def test_points_and_tiebreaks_can_be_chosen(api, owner):
    league = found(api(owner), points=[1, 0.5, 0], tiebreaks=[])
    import_sheet(api(owner), league, EURO_2012)
    rows = api().get(f"{league}standings/").json()["results"]
    assert [(row["rank"], row["points"], row["decided_by"]) for row in rows] == [
        (1, 2, "points"),
        (2, 1.5, None),
        (2, 1.5, None),
        (4, 1, "points"),
    ]


def test_bad_settings_get_a_sentence_and_found_nothing(api, owner):
    client = api(owner)
    for bad in [
        {"name": " "},
        {"name": "x" * 81},
        {"name": "a\0b"},
        {"game": "chess"},
        {"format": "ladder"},
        {"points": [3, 1]},
        {"points": [0, 1, 3]},
        {"points": ["nan", 1, 0]},
        {"points": [10**400, 1, 0]},
        {"points": "3/1/0"},
        {"tiebreaks": ["wins", "wins"]},
        {"tiebreaks": ["coin"]},
        {"tiebreaks": [["wins"]]},
        {"time_zone": "../../etc/passwd"},
        {"purse": -1},
        {"starting_money": 10**30},
        {"playoff_teams": 1},
        {"days_per_round": 0},
        {"options": {"map": "moon"}},
        {"clock": {"kind": "live"}},
        {"description": "\x07"},
        {"game": "paperfield", "purse": 150},
    ]:
        response = client.post("/api/v1/leagues/", {"name": "Bad", "game": "arena"} | bad)
        assert (response.status_code, response.data["detail"][-1]) == (400, "."), bad
    assert not League.objects.exists()


def test_absurd_ids_dates_and_seasons_are_refused(club, api, owner):
    league = club("AB", format="round_robin", start=True)
    base, huge, client = f"/api/v1/leagues/{league.league.pk}/", 10**30, api(owner)
    deadline = f"rounds/{league.season.rounds.get().pk}/deadline/"
    for route, body, status in [
        (f"entries/{huge}/approve/", {}, 404),
        ("entries/", {"team": huge}, 404),
        ("results/", {"blue": huge, "red": 1, "winner": "blue"}, 404),
        ("results/", {"blue": league["A"].pk, "red": league["B"].pk, "winner": "red", "red_kills": huge}, 400),
        (deadline, {"deadline": "9999-12-31T23:59-23:00"}, 400),
        (deadline, {"deadline": "0001-01-01T00:00+23:00"}, 400),
    ]:
        assert client.post(base + route, body).status_code == status, route
    assert {client.get(f"{base}standings/", {"season": number}).status_code for number in (huge, "²", "\0")} == {404}


def test_a_whole_season_runs_through_the_api(api, owner, opponent, outsider):
    organiser, blue, red = api(owner), api(opponent), api(outsider)
    league = found(organiser, format="round_robin", playoff_teams=2)

    def read(route):
        return organiser.get(league + route).json()["results"]

    a = blue.post(f"{league}entries/", {"name": "A"}).data["id"]
    b = red.post(f"{league}entries/", {"name": "B", "roster": "zombies"}).data["id"]
    c = organiser.post(f"{league}kept-teams/", {"name": "C"}).data["id"]
    assert organiser.post(f"{league}start/").data["stage"] == "table"
    fixtures = {(f["blue"]["name"], f["red"]["name"]): f["id"] for f in read("fixtures/?unplayed=true")}
    assert [holdup["fixture"]["id"] for holdup in read("holdups/")] == [fixtures["B", "C"]]

    match = blue.post(f"{league}fixtures/{fixtures['A', 'B']}/play/").data["match"]
    for client, step in ((blue, "ready"), (red, "ready"), (red, "resign")):
        assert client.post(f"/api/v1/matches/{match}/{step}/").status_code == 200
    report = red.post(f"{league}reports/", {"blue": b, "red": c, "winner": "blue", "blue_kills": 4}).data["id"]
    result = organiser.post(f"{league}reports/{report}/confirm/").data["id"]
    organiser.post(f"{league}fixtures/{fixtures['C', 'A']}/forfeit/", {"absent": "blue"})
    assert [tie["games"][0]["red"]["name"] for tie in read("bracket/")] == ["B"]

    correction = f"{league}results/{result}/correction/"
    shown = organiser.post(correction, {"winner": "red", "preview": True}).json()
    assert "To be played: A v C (Final)." in shown["consequences"]
    assert organiser.post(correction, {"winner": "red", "expect": shown["digest"]}).json() == shown
    organiser.post(f"{league}results/", {"blue": a, "red": c, "winner": "red"})
    assert [champion["name"] for champion in read("seasons/")[0]["champions"]] == ["C"]
    assert read("money/")[0]["balances"] == [350, 700, 1150, 100]
    assert read("cross-table/")[0]["against"] == {str(b): "W", str(c): "W"}
    assert read("ratings/")[0]["name"] == "C"
    assert organiser.post(f"{league}seasons/", {"teams": "none"}).data["season"] == 2
    assert (read("standings/"), len(read("standings/?season=1"))) == ([], 3)
