NOT_PAGES = [
    # These give files.
    r"uploads/.*\.png|workbench/.*/pack\.zip",
    # These act on a POST, and lead to another page.
    r"workbench/.*/art/.+|leagues/.*/desk/tables/.*(revert|restore)/",
]


def add_stops(tour):
    organiser = tour.player
    league = organiser.post("leagues/", {"name": "Own".ljust(80, "W"), "game": "arena"})["id"]
    edits = {"weapons": {"rifle": {"price": 70}, "sniper": {"retired": True}}}
    body = {"edits": edits, "reason": "Why".ljust(100, "W")}
    organiser.request("PATCH", f"leagues/{league}/tables/", body).raise_for_status()
    tour.add("player", f"/leagues/{league}/", "about/", "desk/tables/", "desk/tables/history/")
    tour.add("admin", "/workbench/", "arena/art/", "paperfield/art/", "arena/pack/")
