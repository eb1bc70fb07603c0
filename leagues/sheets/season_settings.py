"""The worksheet that holds a season's settings and stage, one to a row."""

import hashlib
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec
from django.utils import timezone
from msgspec import Meta, Struct

from core.refusals import Refusal
from core.spreadsheets.writer import Value, Worksheet
from core.time_zones import time_zones
from games.queries.options import check_bans, resolve_options
from games.rules.basics import Json
from games.tables.base import Edits
from games.tables.overlay import Overlay, without_bans
from leagues.maths.standings import FORMULA
from leagues.models import Season
from leagues.queries.round_boards import options_on
from leagues.services.settings import MONEY, SEASON_SETTINGS, apply_settings
from leagues.services.whole_season import unsound

TITLE = "Settings"
# Raise it when the worksheets change, and go on reading the earlier ones.
VERSION = 1
LISTS = ("points", "tiebreaks")
GROUPS = ("options", "clock", "round_boards", "own_tables")
LEAGUE_RULES = ("time_zone", "approve_entries", "fresh_teams_only")


class Settings(Struct, kw_only=True):
    """Only the types are checked here. The values are checked as if an organiser had chosen them."""

    game: str
    stage: Literal["entries", "table", "knockout", "finished"]
    finished_at: datetime | None = None
    table_closed: bool
    formula: Annotated[int, Meta(ge=1, le=FORMULA)]
    format: str
    points: list[float]
    tiebreaks: list[str] = []
    swiss_rounds: int | None = None
    playoff_teams: int
    review_pairings: bool
    days_per_round: int
    at_deadline: Literal["flag", "forfeit"]
    starting_money: int
    losers_grant: int
    purse: int
    gear_cap: int | None = None
    gear_loan: int = 0
    # A digest of the game tables that the season has pinned.
    pinned_tables: str = ""
    time_zone: str
    approve_entries: bool
    fresh_teams_only: bool
    options: dict[str, Any] = {}
    clock: dict[str, Any] = {}
    # By the round's place in the season, from 1. Only the rounds with a board of their own.
    round_boards: dict[str, Any] = {}
    # The league's own cells, each under its table, row and column, as in weapons/rifle/price.
    own_tables: dict[str, Any] = {}


def settings_worksheet(season: Season) -> Worksheet:
    league = season.league
    values: dict[str, Any] = {"workbook_version": VERSION, "exported_from": f"{league.name}, {season}"}
    values |= {"game": league.game, "finished_at": season.finished_at and season.finished_at.astimezone(UTC)}
    values |= {key: getattr(season, key) for key in ("stage", "table_closed", "formula", *SEASON_SETTINGS)}
    values |= {key: getattr(season.circuit, key) for key in MONEY}
    values |= {"pinned_tables": _digest(season.circuit.tables)}
    values |= {key: getattr(league, key) for key in LEAGUE_RULES}
    values["round_boards"] = {place: round.board for place, round in enumerate(season.rounds.all(), 1) if round.board}
    values["own_tables"] = {
        f"{table}/{key}/{column}": value
        for table, rows in season.circuit.own_edits.items()
        for key, cells in rows.items()
        for column, value in cells.items()
    }
    return Worksheet(TITLE, ["setting", "value"], list(_rows(values)))


def require_known_version(rows: list[list[str]]) -> None:
    version = next((row[1] for row in rows if row[0] == "workbook_version" and row[1:]), "")
    if version.isdecimal() and version != str(VERSION):
        raise Refusal("newer_workbook", "This workbook is from a newer release. Ask an admin to upgrade this site.")


def read_settings(rows: list[list[str]]) -> Settings:
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    given: dict[str, Any] = {group: {} for group in GROUPS}
    for key, text, *_ in (row for row in rows[1:] if row[1:] and row[1]):
        group, _, inner = key.partition(": ")
        if group in GROUPS:
            given[group][inner] = _from_text(text)
        elif key in LISTS:
            given[key] = text.split(", ")
        elif key == "finished_at":
            given[key] = f"{text}Z"
        else:
            given[key] = _from_text(text) if types.get(key) is bool else text
    try:
        return msgspec.convert(given, Settings, strict=False)
    except msgspec.ValidationError:
        raise unsound("its settings cannot be read") from None


def take_settings(season: Season, settings: Settings) -> Iterator[str]:
    """Give an empty season these settings and this stage. Yields a sentence for each that this site cannot match."""
    league = season.league
    if settings.time_zone not in time_zones():
        raise unsound("this site does not know its time zone")
    for key in LEAGUE_RULES:
        setattr(league, key, getattr(settings, key))
    league.save()
    given = {key: getattr(settings, key) for key in (*SEASON_SETTINGS, *MONEY)}
    # The workbook's own edits take the place of any that the league had, which might ban a piece of its board.
    season.circuit.own_edits = {}
    try:
        resolve_options(league.game, settings.options)
    except Refusal as refusal:
        del given["options"]
        yield f"The season’s board and game options are not carried, so this league keeps its own. {refusal.detail}"
    apply_settings(season, given | {"pin_tables": bool(settings.pinned_tables)})
    if _digest(season.circuit.tables) != settings.pinned_tables:
        yield "The season had pinned other game tables than this site has now. This site’s are pinned in their place."
    yield from _take_own_tables(season, settings)
    season.stage, season.table_closed, season.formula = settings.stage, settings.table_closed, settings.formula
    season.finished_at = (settings.finished_at or timezone.now()) if season.finished else None
    season.save()


def _take_own_tables(season: Season, settings: Settings) -> Iterator[str]:
    game, circuit = season.league.game, season.circuit
    wanted: Edits = {}
    for place, value in settings.own_tables.items():
        if place.count("/") != 2:
            raise unsound("its settings cannot be read")
        table, key, column = place.split("/")
        wanted.setdefault(table, {}).setdefault(key, {})[column] = value
    circuit.own_edits, left = Overlay(game, circuit.tables, {}).adopted(wanted)
    if left:
        yield f"These of the league’s own edits do not fit this site’s tables, and are left out: {', '.join(left)}."
    try:
        check_bans(game, season.options, circuit.own_edits)
    except Refusal as refusal:
        circuit.own_edits = without_bans(circuit.own_edits)
        yield f"The league’s bans are left out. {refusal.detail}"
    circuit.save(update_fields=["own_edits"])


def take_round_boards(season: Season, settings: Settings) -> Iterator[str]:
    """For a season whose rounds are built. Yields a sentence for each board that this site cannot use."""
    for place, round in enumerate(season.rounds.all(), 1):
        if board := settings.round_boards.get(str(place)):
            try:
                options_on(season, str(board))
            except Refusal as refusal:
                yield f"{round} is played on the season’s board, and not on its own. {refusal.detail}"
            else:
                round.board = str(board)
                round.save(update_fields=["board"])


def _rows(values: dict[str, Any]) -> Iterator[list[Value]]:
    for key, value in values.items():
        if isinstance(value, dict):
            for inner, each in value.items():
                yield [f"{key}: {inner}", _as_text(each)]
        elif key in LISTS:
            yield [key, ", ".join(map(str, value))]
        else:
            yield [key, _as_text(value) if isinstance(value, bool) else value]


def _as_text(value: Any) -> str:
    """Bare, unless it would then be read back as something else."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if value and isinstance(value, str) and _from_text(value) == value else json.dumps(value)


def _from_text(text: str) -> Any:
    try:
        return text == "yes" if text in ("yes", "no") else msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return text


def _digest(tables: Json | None) -> str:
    return hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()[:16] if tables else ""
