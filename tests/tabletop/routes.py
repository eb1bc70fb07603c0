from tests.support.roles import ANYONE, MEMBERS, NOBODY, USERS

# The sheet is a fixture's, in a private league.
POLICY = [
    ("/at-the-table/", ANYONE, ANYONE),
    ("/api/v1/status-sheets/", USERS, USERS),
    ("/at-the-table/delete/", NOBODY, USERS),
    ("/api/v1/status-sheets/<sheet>/", MEMBERS, NOBODY),
    ("/at-the-table/.*|/api/v1/status-sheets/.*", MEMBERS, MEMBERS),
]
