"""The Arena before a game: its options, maps and tables, and how they become a setup."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import msgspec

from games.rules.arena import choices, printed
from games.rules.arena.armoury import ArenaArmoury
from games.rules.arena.computer import computer_actions
from games.rules.arena.computer.aiming import best_shot
from games.rules.arena.deployment import default_position
from games.rules.arena.game import Arena
from games.rules.arena.playability import playable_terrain
from games.rules.arena.setup import Setup, piece_id
from games.rules.arena.state import ArenaState
from games.rules.arena.winning_chances import ArenaForecaster
from games.rules.basics import LEVELS, SIDES, Json, Level, Side
from games.rules.errors import Illegal, Malformed
from games.rules.gear import GearTables
from games.rules.options import RuleSet, with_defaults
from games.rules.protocol import Action
from games.rules.rulebook import Board, Lineup, Rulebook


class ArenaRulebook(Rulebook):
    slug = "arena"
    name = "The Arena"
    author = "Tabs_Wargamer"
    blurb = "Marines against Zombies, six a side. Buy weapons, seize the flag or the orbs, and win your rival's money."
    version = 1
    options = choices.OPTIONS
    presets = choices.PRESETS
    cautions = choices.CAUTIONS
    board_word = "map"
    boards = (
        Board("colosseum", "Colosseum", {"rows": list(printed.COLOSSEUM)}),
        Board("pit", "The Pit", {"rows": list(printed.PIT)}),
        Board("sands", "The Sands", {"rows": list(printed.SANDS)}),
        Board("gates", "Three Gates", {"rows": list(printed.GATES)}),
    )
    armoury = ArenaArmoury()
    forecaster = ArenaForecaster()
    levels = LEVELS

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return choices.RULE_SETS

    def printed_tables(self) -> Json:
        return _plain(GearTables(printed.WEAPONS, tuple(printed.ROSTERS.values())))

    def check_board(self, layout: object) -> None:
        playable_terrain(layout)

    def check_options(self, options: Json, layout: Json) -> None:
        gold = len(playable_terrain(layout).gold)
        if options.get("mode") != "orbs":
            return
        if not gold:
            raise Illegal("This map has no gold squares, so it cannot be used for Collect the Orbs.")
        if options.get("orbs", printed.ORBS) > gold:
            raise Illegal(f"Each orb needs a gold square, and this map has {gold}. Choose fewer orbs.")

    def compose(self, options: Json, layout: Json, tables: Json, lineups: Mapping[Side, Lineup]) -> Json:
        values = with_defaults(self.options, options)
        self.check_options(values, layout)
        terrain, gear = playable_terrain(layout), GearTables.of(tables)
        return _plain(
            {
                "mode": values["mode"],
                "map": terrain.rows,
                "orbs": terrain.orb_squares(values["orbs"]) if values["mode"] == "orbs" else [],
                **{option.key: values[option.key] for option in self.options if option.house_rule},
                "weapons": gear.weapons,
                **{side: _pieces(side, lineups.get(side, Lineup()), gear) for side in SIDES},
            }
        )

    def open(self, setup: object) -> Arena:
        return self.open_version(setup, self.version)

    def open_version(self, setup: object, version: int) -> Arena:
        fixed = Setup(setup, version)
        if fixed.position is None:
            default_position(fixed)  # Refuses a map with nowhere to deploy now, rather than at the start.
        return Arena(fixed)

    def computer_actions(self, game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
        return computer_actions(game, state, level, random)

    def best_shot(self, game: Arena, state: ArenaState) -> Action | None:
        return best_shot(game.setup, state) if state.phase == "shoot" and not state.outcome else None


def _pieces(side: Side, lineup: Lineup, tables: GearTables) -> list[Json]:
    roster = tables.roster(lineup.roster or printed.ROSTERS[side].slug)
    if roster is None:
        raise Malformed(f"{side.title()}'s roster is not in the tables.")
    if any(lineup.loadout[len(roster.counters) :]):
        raise Illegal(f"{side.title()} has gear for more counters than the {roster.name} have.")
    return [
        {
            "id": piece_id(side, index),
            "roster": roster.slug,
            **msgspec.structs.asdict(counter),
            **({"nickname": nickname} if (nickname := lineup.nicknames.get(str(index + 1))) else {}),
            "gear": list(lineup.loadout[index]) if index < len(lineup.loadout) else [],
        }
        for index, counter in enumerate(roster.counters)
    ]


def _plain(value: Any) -> Json:
    """As it will read back from a database or a file: lists for tuples, and nothing shared."""
    return msgspec.json.decode(msgspec.json.encode(value))
