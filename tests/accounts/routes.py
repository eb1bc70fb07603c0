from tests.support.roles import ANYONE, API, NOBODY, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/accounts/(first-admin|stop-emails)/<key>/", NOBODY, NOBODY),
    ("/accounts/(login|logout|signup|inactive|password/reset)/.*|/api/v1/auth/.*", ANYONE, ANYONE),
    (f"{API}/accounts?/.*", USERS, USERS),
]
