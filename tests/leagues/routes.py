from tests.support.roles import ANYONE, API, LEAGUE, MEMBERS, NOBODY, OPPONENT, ORGANISER, OWNER, PLAYERS, USERS

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    (f"{API}/leagues/(new/)?", ANYONE, USERS),
    ("/leagues/(join|calendar)/<key>.*", ANYONE, USERS),
    (f"{LEAGUE}/(desk/.*|acts/.*|webhooks/.*|pairings/.*|files/(results|teams|season)/)", ORGANISER, ORGANISER),
    (f"{LEAGUE}/(enter/|entries/|challenges?/|reports/|results/new/|fixtures/<fixture>/(play/)?)", MEMBERS, MEMBERS),
    (f"{LEAGUE}/fixtures/<fixture>/comments/.*", MEMBERS, MEMBERS),
    (f"{LEAGUE}/fixtures/<fixture>/times/.*", MEMBERS, PLAYERS),
    (f"{LEAGUE}/reports/<report>/dispute/", OPPONENT, OPPONENT),
    (f"{LEAGUE}/reports/<report>/accept-dispute/", NOBODY, OWNER | ORGANISER),
    (f"{LEAGUE}/announcements/<announcement>/read/", NOBODY, MEMBERS),
    (f"{LEAGUE}/leave/", MEMBERS, PLAYERS),
    (f"{LEAGUE}/entries/<entry>/withdraw/", NOBODY, OWNER | ORGANISER),
    (f"{LEAGUE}/reports/<report>/confirm/", NOBODY, OPPONENT | ORGANISER),
    (f"{LEAGUE}/reports/<report>/.*", MEMBERS, MEMBERS),
    (f"{LEAGUE}/.*", MEMBERS, ORGANISER),
]
