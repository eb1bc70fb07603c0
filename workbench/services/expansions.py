"""Adding an expansion to a game's tables, or taking it off sale. Both go by way of a draft."""

from accounts.access import require_admin
from accounts.models import User
from core.refusals import Conflict
from games.tables.gear import WEAPONS
from workbench.models import Draft
from workbench.queries.expansions import stock_of
from workbench.services.drafts import start_draft


def draft_adding(user: User, game: str, slug: str) -> Draft:
    """It adds what the tables lack, and puts back on sale what was retired. It alters no other row."""
    require_admin(user)
    stock = stock_of(game, slug)
    edits = {item.weapon.slug: item.cells for item in stock.items if item.state == "absent"}
    edits |= {item.weapon.slug: {"retired": False} for item in stock.items if item.state == "retired"}
    if not edits:
        raise Conflict("nothing_to_add", f"{stock.expansion.name} has nothing that the tables lack.")
    return start_draft(user, game, f"Add {stock.expansion.name}", {WEAPONS.key: edits})


def draft_retiring(user: User, game: str, slug: str) -> Draft:
    require_admin(user)
    stock = stock_of(game, slug)
    edits = {item.weapon.slug: {"retired": True} for item in stock.items if item.state == "on_sale"}
    if not edits:
        raise Conflict("nothing_to_retire", f"Nothing from {stock.expansion.name} is on sale.")
    return start_draft(user, game, f"Retire {stock.expansion.name}", {WEAPONS.key: edits})
