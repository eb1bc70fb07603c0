NOT_PAGES = [r"site/status/back-up/"]


def add_stops(tour):
    tour.add("owner", "", "/site/status/")
