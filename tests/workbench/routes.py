from tests.support.roles import ADMIN, API
from workbench.models import LeagueEdit
from workbench.services.league_tables import edit_tables

# The route, who may read it, and who may write to it. The first that matches applies.
POLICY = [
    (f"{API}/workbench/.*", ADMIN, ADMIN),
    ("/api/v1/games/<game>/(pack/.*|art/<table>/.*)", ADMIN, ADMIN),
]


def furnish(world):
    league = world.league
    edit_tables(world.users["organiser"], league.season, {"weapons": {"sword": {"price": 35}}})
    edit = f"history/weapons/{LeagueEdit.objects.get().pk}"
    edits = {f"<pk>/{at}/history/<table>/<revision>": f"{league.pk}/{at}/{edit}" for at in ("tables", "desk/tables")}
    return edits | {"<expansion>": "surplus-store"}
