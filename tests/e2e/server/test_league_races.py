"""Requests that arrive together at a real server, whose background work also runs."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.site import wait_until


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request[0].request("POST", *request[1:]), requests))


def league_of(organiser, players=(), **settings):
    base = f"leagues/{organiser.post('leagues/', {'name': 'Race', 'format': 'round_robin', **settings})['id']}/"
    return base, [player.post(f"{base}entries/", {"name": player.username})["id"] for player in players]


def test_a_fixture_gets_one_match_and_one_result_however_many_ask_at_once(site):
    organiser, blue, red = (site.player() for _ in range(3))
    base, (one, other) = league_of(organiser, [blue, red], game="arena")
    organiser.post(f"{base}start/")
    fixture = f"{base}fixtures/{organiser.get(f'{base}fixtures/')['results'][0]['id']}/"
    started = together(*[(player, f"{fixture}play/") for player in (blue, red, blue, red)])
    assert len({response.json()["match"] for response in started}) == 1

    game = {"blue": one, "red": other, "winner": "blue"}
    report = blue.post(f"{base}reports/", game)["id"]
    settled = together(
        (red, f"{base}reports/{report}/confirm/"),
        (organiser, f"{base}results/", game),
        (organiser, f"{fixture}forfeit/", {"absent": "red"}),
    )
    first, *others = sorted(response.status_code for response in settled)
    assert (first, set(others) <= {404, 409}) == (201, True)
    assert [row["money"] for row in organiser.get(f"{base}standings/")["results"]] == [700, 100]


def test_two_computers_play_their_season_out_with_nobody_watching(site):
    organiser = site.player()
    base, _ = league_of(organiser, game="arena", options={"map": "pit", "round_limit": 2})
    for name in ("Cogs", "Sprockets"):
        organiser.post(f"{base}kept-teams/", {"name": name, "computer": "easy"})
    organiser.post(f"{base}start/")
    wait_until(lambda: organiser.get(base)["stage"] == "finished", "the computers have finished", 240)
    assert [result["kind"] for result in organiser.get(f"{base}results/")["results"]] == ["online"]
