NOT_PAGES = [r"workbench/<[^/]*>/expansions/<[^/]*>/(add|retire)/"]


def add_stops(tour):
    tour.add("admin", "/workbench/arena/", "expansions/")
