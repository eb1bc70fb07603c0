"""Paperfield as the site sees it before a game."""

from collections.abc import Mapping, Sequence
from random import Random

from games.rules.basics import SIDES, Json, Level, Side
from games.rules.options import RuleSet, read_options
from games.rules.paperfield import computer
from games.rules.paperfield.boards import BOARDS, check_layout, check_units
from games.rules.paperfield.game import Paperfield
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import ROUND_LIMIT, Setup, muster, unit_key, with_nicknames
from games.rules.paperfield.state import FieldState
from games.rules.paperfield.tables import Tables, check_tables
from games.rules.paperfield.winning_chances import FieldForecaster
from games.rules.protocol import Action
from games.rules.rulebook import Lineup, Nameable, Rulebook


class PaperfieldRulebook(Rulebook):
    slug = "paperfield"
    name = "Paperfield"
    author = "PaulEstudios"
    blurb = "Tanks and guns race for a town. Roll to build, move and fire, and get most of your force inside first."
    version = 1
    options = (ROUND_LIMIT,)
    presets = {"as_printed": {"round_limit": None}}
    board_word = "field"
    boards = BOARDS
    forecaster = FieldForecaster()
    levels = tuple(computer.PLAYERS)
    rule_sets = (
        RuleSet(
            slug="classic",
            name="Classic",
            blurb=f"As printed, except that the town is counted after {ROUND_LIMIT.default} rounds.",
            options={},
        ),
        RuleSet(
            slug="as_printed",
            name="As printed",
            blurb="The author's rules, with no round limit.",
            options=presets["as_printed"],
        ),
    )

    def nameable(self, tables: Json, roster: str) -> Sequence[Nameable]:
        """As many of each unit as the largest force on a shipped field has, and at least one."""
        return [
            Nameable(unit_key(unit.slug, number), f"{unit.name} {number}")
            for unit in check_tables(tables).units
            for number in range(1, max(1, *(board.layout["force"].get(unit.slug, 0) for board in BOARDS)) + 1)
        ]

    def printed_tables(self) -> Json:
        return Tables().as_json()

    def check_board(self, layout: object) -> None:
        check_layout(layout)

    def check_pieces(self, layout: Json, tables: Json, new: bool = False) -> None:
        check_units(layout["force"], check_tables(tables), new)

    def check_options(self, options: Json, layout: Json) -> None:
        """Any round limit suits any field."""

    def compose(self, options: Json, layout: Json, tables: Json, lineups: Mapping[Side, Lineup]) -> Json:
        ground = check_layout(layout)
        self.check_pieces(layout, tables)
        nicknames = {side: lineups.get(side, Lineup()).nicknames for side in SIDES}
        return {
            "field": ground.lands,
            **read_options(self.options, {key: value for key, value in options.items() if key != self.board_word}),
            **{side: with_nicknames(muster(side, ground.force), nicknames[side]) for side in SIDES},
            **check_tables(tables).as_json(),
        }

    def open(self, setup: object) -> Paperfield:
        return self.open_version(setup, self.version)

    def open_version(self, setup: object, version: int) -> Paperfield:
        return Paperfield(Setup(setup, version))

    def computer_actions(self, game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
        return computer.choose(Position(game.setup, state), level, random)
