from moderation.models import Kind
from moderation.queries.reportable import find_reportable
from moderation.services.complaints import report
from moderation.services.site import invite
from tests.support.roles import ADMIN, ANYONE, API, MEMBERS, NOBODY, ORGANISER, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/api/v1/leagues/<pk>/", MEMBERS, ORGANISER | ADMIN),
    (r"/about/|/site\.webmanifest", ANYONE, NOBODY),
    ("/report/match/<code>/", MEMBERS, NOBODY),
    ("/report/.*", USERS, USERS),
    ("/api/v1/site/", ANYONE, ADMIN),
    ("/api/v1/site/reports/", ADMIN, USERS),
    (f"{API}/site/words/.*", USERS, USERS),
    (f"{API}/site/.*", ADMIN, ADMIN),
]


def furnish(world):
    team, reporter = world.keys["teams/<pk>"], world.users["opponent"]
    return {
        "things/<kind>": "team",
        "report/<kind>": "team",
        "<thing>": team,
        "<complaint>": report(reporter, find_reportable(reporter, Kind.TEAM, str(team))).pk,
        "invitations/<invitation>": invite(world.users["admin"]).pk,
    }
