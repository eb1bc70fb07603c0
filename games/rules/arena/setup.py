"""Reads a record's `setup`, which nobody has vouched for, into everything that stays fixed in a game."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.rules.arena import printed
from games.rules.arena.armoury import check_carried
from games.rules.arena.terrain import Terrain, terrain_of
from games.rules.basics import SIDES, Side, Square, read
from games.rules.effects.base import Body, Effect
from games.rules.effects.notation import in_order
from games.rules.errors import Illegal, Malformed
from games.rules.gear import Weapon
from games.rules.geometry import square_name

MOST_PIECES = 64
MOST_ORBS = 64
MOST_WEAPONS = 500
MOST_ROUNDS = 10_000
MOST_NUMBER = 9_999
WEAPON_NUMBERS = ("strength", "range", "defence", "accuracy_bonus", "splash_radius", "splash_roll", "splash_reduction")

Mode = Literal["flag", "orbs"]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Statistic = Annotated[int, Meta(ge=0, le=MOST_NUMBER)]


class WrittenPiece(Struct, frozen=True):
    """Whatever is left out comes from the same place in the side's printed roster."""

    id: Name | None = None
    name: Name | None = None
    nickname: Name | None = None
    roster: Name | None = None
    hp: Annotated[int, Meta(ge=1, le=MOST_NUMBER)] | None = None
    speed: Statistic | None = None
    accuracy: Statistic | None = None
    combat: Statistic | None = None
    gear: tuple[str, ...] = ()
    at: Square | UnsetType | None = UNSET


WrittenSide = Annotated[tuple[WrittenPiece, ...], Meta(max_length=MOST_PIECES)]


class WrittenSetup(Struct, frozen=True):
    mode: Mode = "flag"
    map: tuple[str, ...] = printed.COLOSSEUM
    orbs: Annotated[tuple[Square, ...], Meta(max_length=MOST_ORBS)] | None = None
    open_flag: bool = True
    round_limit: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = printed.ROUND_LIMIT
    half_health: bool = False
    return_fire: bool = False
    hold_it: bool = False
    slow_return: bool = False
    orb_points: Annotated[int, Meta(ge=1, le=MOST_NUMBER)] | None = None
    initiative: bool = False
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)] = printed.WEAPONS
    blue: WrittenSide = (WrittenPiece(),) * len(printed.MARINES.counters)
    red: WrittenSide = (WrittenPiece(),) * len(printed.ZOMBIES.counters)


class Fighter(Struct, frozen=True, kw_only=True):
    """What never changes about a counter. `number` is its place in a state's `pieces`."""

    number: int
    id: str
    side: Side
    name: str
    # Its name in a sentence, which says whose it is when both sides have one of that name.
    label: str
    # Its name in the roster, and its player's own name for it, if any. `name` then also gives its side and number.
    printed_name: str
    nickname: str
    roster: str
    index: int
    # With what its gear adds. `hp` is what it starts and returns with, so already halved under A27.
    hp: int
    speed: int
    accuracy: int
    combat: int
    armour: int
    gear: tuple[str, ...]
    # The effects of its gear that is not a weapon.
    worn: tuple[Effect, ...]
    guns: tuple[Weapon, ...]
    # Ends with bare hands, so it is never empty.
    hands: tuple[Weapon, ...]
    # The best strength and defence among its `hands`, and the longest range among its `guns`.
    attack: int
    defence: int
    reach: int
    # The nearest and furthest that each of its guns can fire.
    ranges: tuple[tuple[int, int], ...]


class Setup:
    def __init__(self, data: object, rules_version: int = 1) -> None:
        # A rule that changes asks this, and keeps its old form for the games that began under it.
        self.rules_version = rules_version
        written = read(data, WrittenSetup, "The setup")
        self.mode = written.mode
        self.open_flag = written.open_flag
        self.round_limit = written.round_limit
        self.half_health = written.half_health
        self.return_fire = written.return_fire
        self.hold_it = written.hold_it
        self.slow_return = written.slow_return
        self.orb_points = written.orb_points if self.mode == "orbs" else None
        self.initiative = written.initiative and self.mode == "orbs"
        self.terrain = terrain_of(written.map)
        self.orbs = _read_orbs(written, self.terrain)
        # Where scored orbs return (A31). A map with no gold squares uses one of the squares that they started on.
        self.orb_centre = self.terrain.most_central(self.terrain.gold or self.orbs) if self.orb_points else None
        self.weapons = _read_weapons(written.weapons)
        self.fighters = _read_fighters(written, self.weapons)
        # A game in which nothing carried can act at the end of a round does not stop to ask.
        self.has_effects = any(self.weapons[slug].effects for fighter in self.fighters for slug in fighter.gear)
        self.by_id = {fighter.id: fighter for fighter in self.fighters}
        if len(self.by_id) < len(self.fighters):
            raise Malformed("Two of the setup's pieces have the same id.")
        blues = len(written.blue)
        # Each side's part of `fighters`, and of a state's `pieces`.
        self.span: dict[Side, slice] = {"blue": slice(0, blues), "red": slice(blues, None)}
        self.team = {side: self.fighters[self.span[side]] for side in SIDES}
        # None when the players deploy.
        self.position = self._read_position(written.blue + written.red)

    @property
    def wins_at_once(self) -> bool:
        """Whether a delivery can end the game in the middle of a round."""
        return not self.hold_it and not self.orb_points

    @property
    def flag_must_be_held(self) -> bool:
        return self.mode == "flag" and self.hold_it

    def _read_position(self, pieces: Sequence[WrittenPiece]) -> list[Square | None] | None:
        squares = [piece.at for piece in pieces if piece.at is not UNSET]
        if len(squares) < len(pieces):
            return None
        holders: dict[Square, Side] = {}
        for fighter, at in zip(self.fighters, squares, strict=True):
            if at and not self.terrain.is_floor(at):
                raise Malformed(f"The setup puts {fighter.label} in a wall or off the map.")
            if at and holders.setdefault(at, fighter.side) != fighter.side:
                raise Malformed(f"The setup puts counters of both sides on {square_name(at)}.")
        return squares


def _read_orbs(written: WrittenSetup, terrain: Terrain) -> tuple[Square, ...]:
    if written.mode == "flag":
        return ()
    orbs = terrain.orb_squares(min(printed.ORBS, len(terrain.gold))) if written.orbs is None else written.orbs
    if not orbs:
        raise Malformed("Collect the Orbs needs at least one orb.")
    if not all(map(terrain.is_floor, orbs)):
        raise Malformed("The setup puts an orb in a wall or off the map.")
    return tuple(sorted(orbs))


def _read_weapons(table: Sequence[Weapon]) -> dict[str, Weapon]:
    weapons = {weapon.slug: weapon for weapon in table}
    if len(weapons) < len(table):
        raise Malformed("Two of the setup's weapons have the same slug.")
    for weapon in table:
        if not (0 < len(weapon.slug) <= 200 and 0 < len(weapon.name) <= 200):
            raise Malformed("Every weapon needs a slug and a name of 1 to 200 characters.")
        if not 0 <= weapon.price < 2**53:
            raise Malformed(f"The {weapon.name}'s price is out of range.")
        for field in WEAPON_NUMBERS:
            if not 0 <= getattr(weapon, field) <= MOST_NUMBER:
                raise Malformed(f"The {weapon.name}'s {field.replace('_', ' ')} must be from 0 to {MOST_NUMBER}.")
        if (weapon.effects or weapon.kind == "gear") and (fault := next(weapon.effect_faults(), None)):
            raise Malformed(f"The {weapon.name}'s effects make no sense. {fault}")
    return weapons


def _read_fighters(written: WrittenSetup, weapons: dict[str, Weapon]) -> tuple[Fighter, ...]:
    sides = {"blue": written.blue, "red": written.red}
    names = {side: [_name(side, index, piece) for index, piece in enumerate(sides[side])] for side in SIDES}
    shared = set(names["blue"]) & set(names["red"])
    fighters: list[Fighter] = []
    for side in SIDES:
        for index, (piece, name) in enumerate(zip(sides[side], names[side], strict=True)):
            label = f"{side.title()}'s {name}" if name in shared else name
            gear = _read_gear(piece, label, weapons)
            guns = tuple(weapon for weapon in gear if weapon.kind == "gun")
            hands = (*(weapon for weapon in gear if weapon.kind == "hand"), printed.BARE_HANDS)
            worn = _worn(gear)
            body = Body(*_statistics(side, index, piece, label))
            for effect in worn:
                body = effect.equip(body)
            fighters.append(
                Fighter(
                    number=len(fighters),
                    id=piece.id or piece_id(side, index),
                    side=side,
                    name=name,
                    label=label,
                    printed_name=_printed_name(side, index, piece),
                    nickname=piece.nickname or "",
                    roster=piece.roster or printed.ROSTERS[side].slug,
                    index=index,
                    hp=(body.hp + 1) // 2 if written.half_health else body.hp,
                    speed=body.speed,
                    accuracy=body.accuracy,
                    combat=body.combat,
                    armour=body.armour,
                    gear=piece.gear,
                    worn=worn,
                    guns=guns,
                    hands=hands,
                    attack=max(weapon.strength for weapon in hands),
                    defence=max(weapon.defence for weapon in hands),
                    reach=max((gun.range for gun in guns), default=0),
                    ranges=tuple([(gun.attack.nearest, gun.range) for gun in guns]),
                )
            )
    return tuple(fighters)


def _worn(gear: Sequence[Weapon]) -> tuple[Effect, ...]:
    """Two of one effect do not add up: the one with the higher numbers counts."""
    effects = [effect for item in gear if item.kind == "gear" for effect in item.all_effects]
    best = {effect.key: effect for effect in sorted(effects, key=lambda effect: effect.values)}
    return tuple(in_order(best.values()))


def piece_id(side: Side, index: int) -> str:
    return f"{side[0]}{index + 1}"


def _name(side: Side, index: int, piece: WrittenPiece) -> str:
    return f"{piece.nickname} ({side.title()} {index + 1})" if piece.nickname else _printed_name(side, index, piece)


def _printed_name(side: Side, index: int, piece: WrittenPiece) -> str:
    counters = printed.ROSTERS[side].counters
    return piece.name or (counters[index].name if index < len(counters) else f"{side.title()} {index + 1}")


def _statistics(side: Side, index: int, piece: WrittenPiece, label: str) -> list[int]:
    counters = printed.ROSTERS[side].counters
    statistics = []
    for field in ("hp", "speed", "accuracy", "combat"):
        value = getattr(piece, field)
        if value is None and index >= len(counters):
            raise Malformed(f"The setup gives {label} no {field}.")
        statistics.append(getattr(counters[index], field) if value is None else value)
    return statistics


def _read_gear(piece: WrittenPiece, label: str, weapons: dict[str, Weapon]) -> list[Weapon]:
    """Each kind of weapon carried, once."""
    for slug in piece.gear:
        if slug not in weapons:
            raise Malformed(f"{label} carries {slug[:40]!r}, which is not in the weapon table.")
    try:
        check_carried(label, [weapons[slug] for slug in piece.gear])
    except Illegal as error:
        raise Malformed(str(error)) from None
    return [weapons[slug] for slug in dict.fromkeys(piece.gear)]
