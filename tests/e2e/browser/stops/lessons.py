from games.rules.registry import GAMES
from lessons.queries import lessons_of

NOT_PAGES = [r"lessons/<[^/]*>/(next|<[^/]*>)/"]


def add_stops(tour):
    tour.add("stranger", "", "/lessons/")
    lesson = tour.player.post(f"lessons/{GAMES[0]}/{lessons_of(GAMES[0])[0].slug}/")
    tour.add("player", "", f"/matches/{lesson['id']}/")
