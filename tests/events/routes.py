from tests.support.roles import ANYONE, API, LEAGUE, MEMBERS, NOBODY, ORGANISER, OWNER, PLAYERS, USERS

POLICY = [
    # Whoever holds a secret link may use it, and at an event a page makes them a guest.
    ("/claim/<token>/", ANYONE, ANYONE),
    ("/leagues/join/<key>/event/", ANYONE, ANYONE),
    ("/api/v1/claims/<token>/", ANYONE, USERS),
    (f"{API}/(events|leagues/new/event)/", USERS, USERS),
    (f"{LEAGUE}/event/act/", NOBODY, PLAYERS),
    (f"{LEAGUE}/event/(join|check-ins)/", NOBODY, MEMBERS),
    (f"{LEAGUE}/event/check-ins/<entry>/", NOBODY, OWNER | ORGANISER),
    ("/leagues/<pk>/event/", MEMBERS, MEMBERS),
]
