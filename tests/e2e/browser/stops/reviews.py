NOT_PAGES = [r"matches/<[^/]*>/review/play/"]


def add_stops(tour):
    teams = tour.player.team("Q".ljust(60, "W")), tour.rival.team("Y".ljust(60, "W"))
    match = tour.player.start_match(tour.rival, teams=teams, staked=False)
    tour.rival.post(f"matches/{match}/resign/")
    tour.add("player", f"/matches/{match}/", "review/")
