from tests.support.roles import ANYONE, API, LEAGUE, MEMBERS, NOBODY, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    (f"{API}/players/<username>/(picture.png)?", ANYONE, NOBODY),
    (f"{API}/players/<username>/(block|unblock|challenge)/", NOBODY, USERS),
    ("/api/v1/account/(blocks|challenges)/", USERS, NOBODY),
    ("/api/v1/teams/<pk>/honours/|/teams/<pk>/picture.png", ANYONE, NOBODY),
    (f"{LEAGUE}/(all-time|recap)/", MEMBERS, NOBODY),
    ("/leagues/<pk>/(recap/)?picture.png|/matches/<code>/picture.png", ANYONE, NOBODY),
]
