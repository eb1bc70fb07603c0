from tests.support.roles import MEMBERS

# The route, who may read it, and who may write to it. The first that matches applies. The match is in a private league.
POLICY = [("/api/v1/matches/<id>/review/(play/)?|/matches/<code>/review/(play/)?", MEMBERS, MEMBERS)]
