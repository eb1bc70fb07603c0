from tests.support.roles import ADMIN, ANYONE, API, OWNER

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    ("/api/v1/games/<game>/(history|weapons/import).*", ADMIN, ADMIN),
    (f"{API}/games/<game>/boards/<slug>/(shelve/)?", ANYONE, OWNER | ADMIN),
    ("/api/v1/games/<game>/boards/(check/)?|/games/[a-z]+/editor/", ANYONE, ANYONE),
    (f"{API}/(games|weapons|effects)/.*", ANYONE, ADMIN),
]
