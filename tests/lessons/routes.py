from lessons.queries import lessons_of
from lessons.services import start_lesson
from tests.support.roles import ANYONE, NOBODY, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("(/api/v1)?/lessons/", ANYONE, NOBODY),
    ("/api/v1/lessons/<game>/<lesson>/", NOBODY, USERS),
    ("/lessons/<game>/(next|<lesson>)/", NOBODY, ANYONE),
    ("/api/v1/matches/<code>/tip/", ANYONE, NOBODY),
]


def furnish(world):
    lesson = lessons_of("arena")[0]
    return {"<lesson>": lesson.slug, "<code>/tip": start_lesson(world.users["owner"], "arena", lesson).code}
