from campaigns.services.campaigns import start_campaign
from tests.support.roles import ANYONE, API, NOBODY, OWNER, USERS

POLICY = [
    ("/api/v1/campaigns/", USERS, USERS),
    (f"{API}/campaigns/<pk>/bouts/", NOBODY, OWNER),
    (f"{API}/campaigns/<pk>/", OWNER, NOBODY),
    ("/campaigns/<game>/", ANYONE, NOBODY),
    ("/campaigns/<game>/(new|play)/", ANYONE, ANYONE),
]


def furnish(world):
    return {"campaigns/<pk>": start_campaign(world.users["owner"], "arena").pk}
