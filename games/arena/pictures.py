from math import ceil

from games.arena.phrases import phrases
from games.boards.pictures import Artist, Stamp, Tile, TileRows
from games.models import Roster
from games.rules.arena.armoury import ArenaArmoury
from games.rules.arena.printed import BARE_HANDS
from games.rules.basics import SIDES, Json
from games.rules.effects.catalogue import EFFECTS
from games.rules.gear import GearTables, effects_to_explain

# As many rows as a Letter page holds with three headings, a credit and the legend.
WEAPONS_TO_A_SHEET = 14


class ArenaArtist(Artist):
    tiles = (
        Tile(".", "Floor", "Rubs out"),
        Tile("#", "Wall", "Stops steps and sight", (Stamp("ground/wall"),)),
        Tile("o", "Gold square", "An orb may start here", (Stamp("ground/gold"),)),
        Tile("B", "Blue flag", "Blue’s base", (Stamp("ground/base-blue"),), twin="R", single=True),
        Tile("R", "Red flag", "Red’s base", (Stamp("ground/base-red"),), twin="B", single=True),
        Tile("b", "Blue respawn", "Blue starts around it", (Stamp("ground/respawn-blue"),), twin="r", single=True),
        Tile("r", "Red respawn", "Red starts around it", (Stamp("ground/respawn-red"),), twin="b", single=True),
    )
    tile_word = "square"
    squares_per_tile = 1
    ground_colour = "#f6ecd2"

    def rows(self, layout: Json) -> TileRows:
        return [list(row) for row in layout["rows"]]

    def page_context(self, tables: Json, layout: Json) -> Json:
        gear = GearTables.of(tables)
        return {
            "guns": [weapon for weapon in gear.weapons if weapon.kind == "gun"],
            "hand_weapons": [weapon for weapon in gear.weapons if weapon.kind == "hand"],
            "worn_gear": [weapon for weapon in gear.weapons if weapon.kind == "gear"],
            "weapons_fit_a_sheet": len(gear.weapons) <= WEAPONS_TO_A_SHEET,
            "effects": effects_to_explain(gear.weapons),
            "all_effects": {effect.name: effect.rule for effect in EFFECTS.values()},
            "expansions": [
                (expansion, names)
                for expansion in ArenaArmoury.expansions
                if (names := [weapon.name for weapon in gear.weapons if expansion.includes(weapon)])
            ],
            "bare_hands": BARE_HANDS,
            "rosters": gear.rosters_on_offer,
            "sides": SIDES,
            "orbs": range("".join(layout["rows"]).count("o")),
        }

    def phrases(self, tables: Json) -> dict[str, str]:
        return phrases(GearTables.of(tables))

    def health(self, hp: int, options: Json) -> int:
        return ceil(hp / 2) if options.get("half_health") else hp

    def tables_in(self, setup: Json) -> Json:
        """A setup lists each side's counters rather than the rosters that they came from."""
        fielded = {setup[side][0]["roster"]: setup[side] for side in SIDES}
        names = dict(Roster.objects.filter(slug__in=fielded).values_list("slug", "name"))
        rosters = [{"slug": slug, "name": names.get(slug, "Team"), "counters": team} for slug, team in fielded.items()]
        carried = {slug for side in SIDES for counter in setup[side] for slug in counter["gear"]}
        weapons = [weapon for weapon in setup["weapons"] if not weapon["retired"] or weapon["slug"] in carried]
        return {"weapons": weapons, "rosters": rosters}


ARTIST = ArenaArtist()
