"""The visitors in `tests/paperworlds/test_every_route.py`, for each app's `routes.POLICY` to name."""

ANYONE = {"owner", "opponent", "organiser", "stranger", "anonymous", "admin"}
USERS = ANYONE - {"anonymous"}
OWNER, OPPONENT, ORGANISER, ADMIN = {"owner"}, {"opponent"}, {"organiser"}, {"admin"}
PLAYERS = OWNER | OPPONENT
MEMBERS = PLAYERS | ORGANISER
NOBODY = set()
API, LEAGUE = "(/api/v1)?", "(/api/v1)?/leagues/<pk>"
