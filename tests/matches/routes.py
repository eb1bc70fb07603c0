from tests.support.roles import ANYONE, NOBODY, OPPONENT, PLAYERS, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/api/v1/matches/", ANYONE, USERS),
    ("/api/v1/matches/<id>/chat/", PLAYERS, PLAYERS),
    ("/api/v1/matches/<id>/join/", NOBODY, OPPONENT),
    ("/api/v1/matches/<id>/.*|/matches/<code>/|/play/<code>/(leave/)?", ANYONE, PLAYERS),
    ("/play/<code>/join/|/play/(now/|new/)?|/matches/open/|/api/v1/records/frames/", ANYONE, ANYONE),
]
