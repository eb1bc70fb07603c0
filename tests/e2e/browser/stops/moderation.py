NOT_PAGES = [r"site\.webmanifest"]


def add_stops(tour):
    player, rival = tour.player, tour.rival
    team = player.team("M".ljust(60, "W"))
    league = player.post("leagues/", {"name": "M".ljust(80, "W"), "game": "arena"})
    match = player.start_match(rival, teams=(team, rival.team("O".ljust(60, "W"))), staked=False)
    said = rival.post(f"matches/{match}/chat/", {"text": "W" * 500})
    player.post("site/reports/", {"kind": "chat", "id": said["id"], "reason": "W" * 500})
    rival.post("site/reports/", {"kind": "team", "id": team["id"]})
    tour.add("stranger", "/", "about/")
    tour.add("player", "/", f"report/match/{match}/", f"report/chat/{said['id']}/", "site/words/")
    tour.add("player", "/", f"teams/{team['id']}/archive/", f"leagues/{league['id']}/desk/archive/")
    tour.add("owner", "/site/", "", "things/", f"things/team/{team['id']}/", "log/", "settings/", "invitations/")
