"""How a league's tables differ from the site's, in words for its members."""

from typing import NamedTuple

from games.rules.basics import Json
from games.tables.base import Edits
from games.tables.current import current_rows, tables_of
from games.tables.overlay import BAN, Overlay
from games.tables.validation import Change, Difference


class Differing(NamedTuple):
    table: str
    row: str
    name: str
    # "banned", "absent" if the site has added it since the league pinned its tables, or else empty.
    status: str
    # In each, `before` is the site's value and `after` is the league's.
    cells: list[Difference]


def differences(game: str, pinned: Json | None, own: Edits) -> list[Differing]:
    if not (pinned or own):
        return []
    site, overlay = current_rows(game), Overlay(game, pinned, own)
    bans, found = overlay.rows, []
    for table in tables_of(game).values():
        for key, theirs in site[table.key].items():
            ours = overlay.in_force[table.key].get(key)
            if ours is None:
                if table.retirement and not theirs.get(BAN):
                    found.append(Differing(table.key, key, table.name_of(key, theirs), "absent", []))
            elif bans[table.key][key].get(BAN):
                found.append(Differing(table.key, key, table.name_of(key, ours), "banned", []))
            elif cells := Change(table, key, theirs, ours).differences:
                found.append(Differing(table.key, key, table.name_of(key, ours), "", cells))
    return found
