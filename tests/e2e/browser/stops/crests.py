NOT_PAGES = [r"teams/crests/.*"]


def add_stops(tour):
    for game, counter in (("arena", "1"), ("paperfield", "tank-1")):
        team = tour.player.team(f"Crested {game}", game)["id"]
        looks = {"motto": "W" * 80, "counter_names": {counter: "W" * 20}}
        assert tour.player.request("PATCH", f"teams/{team}/identity/", looks).is_success
        tour.add("player", f"/teams/{team}/", "", "identity/")
    league = tour.player.post("leagues/", {"name": "Crested League", "game": "arena"})["id"]
    tour.add("player", f"/leagues/{league}/", "desk/crest/")
