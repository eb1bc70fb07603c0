from games.boards.pictures import Artist, Stamp, Tile, TileRows
from games.rules.basics import SIDES, Json
from games.rules.paperfield.field import BASE, BASE_LANDS, BRIDGE, CHURCH, HOUSE, LAND_SIZE, LANDS, RIVER
from games.rules.paperfield.tables import CONSTRUCTION_DICE, DICE, check_tables

DIE_COLOURS = {"construction": "yellow", "movement": "green", "firing": "grey", "damage": "red"}


def _land(key: str, name: str, note: str, twin: str = "", single: bool = False) -> Tile:
    art = {
        HOUSE: ["house"],
        BASE: [f"base-{BASE_LANDS.get(key)}"],
        RIVER: ["river"],
        BRIDGE: ["river", "bridge"],
    }
    ground = Stamp("lands/plain" if RIVER in "".join(LANDS[key]) else f"lands/{key}", size=LAND_SIZE)
    marks = [(x, y, mark) for y, row in enumerate(LANDS[key]) for x, mark in enumerate(row)]
    standing = [Stamp(drawing, x, y) for x, y, mark in marks for drawing in art.get(mark, [])]
    # The church is one drawing, which covers this box and the one below it.
    church = [Stamp("church", x, y, size=2) for x, y, mark in marks if mark == CHURCH][:1]
    return Tile(key, name, note, (ground, *standing, *church), twin, single)


class PaperfieldArtist(Artist):
    tiles = (
        _land("plain", "Plain", "Open ground"),
        _land("hamlet", "Hamlet", "Houses block sight"),
        _land("river", "River", "Needs a bridge"),
        _land("bridge", "Bridge", "One way across"),
        _land("town", "Town", "One, in the centre", single=True),
        _land("blue-base", "Blue base", "At one end", twin="red-base"),
        _land("red-base", "Red base", "At the other end", twin="blue-base"),
    )
    tile_word = "land"
    squares_per_tile = LAND_SIZE
    ground_colour = "#e3e9bf"
    token_tables = {"units": "unit"}

    def rows(self, layout: Json) -> TileRows:
        return layout["lands"]

    def counter_art(self, key: str) -> str:
        return f"units/{key.rpartition('-')[0]}-blue"

    def summary(self, tables: Json, layout: Json) -> str:
        counts = ((unit.name.lower(), layout["force"].get(unit.slug)) for unit in check_tables(tables).units)
        force = ", ".join(f"{name}\xa0×\xa0{count}" for name, count in counts if count)
        return f"{super().summary(tables, layout)} Each side has: {force}."

    def page_context(self, tables: Json, layout: Json) -> Json:
        numbers = check_tables(tables)
        return {
            "sides": SIDES,
            "units": numbers.units,
            "any_retired": any(unit.retired for unit in numbers.units),
            "structures": numbers.structures,
            "dice": [(numbers.die(name), DIE_COLOURS[name]) for name in DICE],
            "construction_dice": CONSTRUCTION_DICE,
            "force": [unit for unit in numbers.units for _ in range(layout["force"].get(unit.slug, 0))],
        }


ARTIST = PaperfieldArtist()
