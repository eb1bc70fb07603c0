from games.rules.registry import GAMES

NOT_PAGES = [r"campaigns/<[^/]*>/(bouts|play)/", "campaigns/<slug:game>/"]


def add_stops(tour):
    for game in GAMES:
        campaign = tour.player.post("campaigns/", {"game": game, "name": "C".ljust(60, "W")})
        bout = tour.player.post(f"campaigns/{campaign['id']}/bouts/", {"ready_kit": True})
        tour.player.post(f"matches/{bout['id']}/resign/")
        tour.add("stranger", f"/campaigns/{game}/", "new/")
        tour.add("player", "", campaign["url"])
