"""What a counter may carry (A1), what a team starts with (A23), and how computer players shop and equip."""

from collections.abc import Sequence
from itertools import combinations

from games.rules.arena import expansion, printed
from games.rules.arena.outfitting import share_out, shared_effect, shopping_list
from games.rules.basics import Level
from games.rules.errors import Illegal
from games.rules.gear import Armoury, Counter, GearTables, Loadout, Roster, Weapon

SPARES = 3


def check_carried(name: str, gear: Sequence[Weapon]) -> None:
    """Gear that is not a weapon takes the place of a spare."""
    if len(gear) - len({weapon.kind for weapon in gear} - {"gear"}) > SPARES:
        spares = "spares or pieces of gear" if any(weapon.kind == "gear" for weapon in gear) else "spares"
        raise Illegal(f"{name} has too much to carry. The most is one hand weapon, one gun and {SPARES} {spares}.")


class ArenaArmoury(Armoury):
    starting_money = 350
    losers_grant = 100
    most_carried = SPARES + 2
    kits = printed.KITS
    expansions = (expansion.SURPLUS_STORE,)

    def check_gear(self, counter: Counter, gear: Sequence[Weapon]) -> None:
        check_carried(counter.name, gear)
        for first, second in combinations([item for item in gear if item.kind == "gear"], 2):
            if shared := shared_effect(first, second):
                raise Illegal(f"{counter.name} already has {shared.name} from the {first.name}, and two do not add up.")

    def share_out(self, roster: Roster, owned: Sequence[Weapon]) -> Loadout:
        return share_out(roster, owned, SPARES)

    def shopping_list(self, tables: GearTables, owned: Sequence[Weapon], money: int, level: Level) -> list[str]:
        return shopping_list(tables, owned, money, level, SPARES)
