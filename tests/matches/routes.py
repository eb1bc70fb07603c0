from tests.support.roles import ANYONE, MEMBERS, NOBODY, OPPONENT, PLAYERS, USERS

# The route, who may read it, and who may write to it. The first that matches applies. The match is in a private league.
POLICY = [
    ("/api/v1/matches/", ANYONE, USERS),
    ("/api/v1/matches/<id>/chat/", PLAYERS, PLAYERS),
    ("/api/v1/matches/<id>/join/", NOBODY, OPPONENT),
    ("/api/v1/matches/<id>/.*|/matches/<code>/|/play/<code>/(leave/)?", MEMBERS, PLAYERS),
    ("/play/clock-fit/", ANYONE, NOBODY),
    ("/play/<code>/join/|/play/(now/|new/)?|/matches/open/|/api/v1/records/frames/", ANYONE, ANYONE),
]
