from tests.support.roles import ADMIN, ANYONE

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/admin/log(in|out)/", ANYONE, ANYONE),
    ("/admin/.*", ADMIN, ADMIN),
    ("/(rules/|favicon.ico|healthz|api/v1/(schema/|docs/)?)?", ANYONE, ANYONE),
]
