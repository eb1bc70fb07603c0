NOT_PAGES = [r"uploads/.*\.png"]


def add_stops(tour):
    pass
