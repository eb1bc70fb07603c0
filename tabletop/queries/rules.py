"""A sheet's rules and gear. Until play begins they follow the league and the teams, and then they are fixed."""

from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from games.queries.boards import find_board
from games.rules.basics import SIDES, Json, Side
from games.rules.gear import GearTables
from games.rules.registry import rulebooks
from games.rules.rulebook import Lineup, Rulebook
from games.rules.status_sheet import StatusSheet
from leagues.queries.round_boards import options_for
from tabletop.models import Sheet
from tabletop.queries.gear import Gear, LeagueGear, OpenGear
from teams.models import tables_for


@cache
def sheet_class(game: str) -> type[StatusSheet[Any]] | None:
    module = f"games.{game}.status_sheet"
    return import_module(module).SHEET if find_spec(module) else None


def games_with_sheets() -> list[Rulebook]:
    return [book for book in rulebooks() if sheet_class(book.slug)]


class Opened:
    """A sheet with its rules bound to it. Make a new one after the sheet's gear or setup has changed."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.book = sheet.rulebook
        self.begun = sheet.setup is not None

    @cached_property
    def options(self) -> Json:
        season, fixture = self.sheet.season, self.sheet.fixture
        if self.begun or season is None:
            return self.sheet.options
        return options_for(season, fixture.round if fixture else None)

    @cached_property
    def tables(self) -> Json:
        return tables_for(self.sheet.game, self.sheet.season.circuit if self.sheet.season else None)

    @cached_property
    def gear_tables(self) -> GearTables:
        return GearTables.of(self.tables)

    @cached_property
    def gear(self) -> Gear | None:
        """None in a game with no weapons."""
        if not self.book.armoury:
            return None
        return (LeagueGear if self.sheet.season else OpenGear)(self.sheet, self.gear_tables)

    @cached_property
    def setup(self) -> Json:
        if self.sheet.setup is not None:
            return self.sheet.setup
        options = dict(self.options)
        board = find_board(self.book.slug, options.pop(self.book.board_word, self.book.boards[0].slug))
        lineups = {side: self._lineup(side) for side in SIDES}
        return self.book.compose(options, board.layout, self.tables, lineups)

    def _lineup(self, side: Side) -> Lineup:
        if self.gear:
            return self.gear.lineup(side)
        team = getattr(self.sheet, side)
        return Lineup(nicknames=team.shown_counter_names if team else {})

    @cached_property
    def rules(self) -> StatusSheet[Any]:
        kind = sheet_class(self.book.slug)
        assert kind
        version = self.sheet.rules_version if self.begun else self.book.version
        return kind(self.book.open_version(self.setup, version))

    @cached_property
    def state(self) -> Any:
        return self.rules.load(self.sheet.state) if self.begun else self.rules.start()
