from core.crests.design import default_crest
from tests.support.roles import ANYONE, API, NOBODY, OWNER, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/teams/(crests/.*)?", ANYONE, NOBODY),
    (f"{API}/teams/(new/)?", USERS, USERS),
    (f"{API}/teams/<pk>/(ledger/|export.*)?|/api/v1/teams/<pk>/(shop|identity)/", ANYONE, OWNER),
    (f"{API}/teams/<pk>/.*", OWNER, OWNER),
]


def furnish(world):
    return {"<design>": default_crest(1).code}
