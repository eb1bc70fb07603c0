from tests.support.roles import ANYONE, API, NOBODY, OWNER, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/accounts/(first-admin|stop-emails|confirm-email)/<key>/", NOBODY, NOBODY),
    ("/accounts/(login|logout|signup|inactive|password/reset)/.*|/api/v1/auth/.*", ANYONE, ANYONE),
    ("/accounts/push-worker.js", ANYONE, NOBODY),
    (f"{API}/accounts?/devices/<device>/.*", NOBODY, OWNER),
    (f"{API}/accounts?/.*", USERS, USERS),
]
