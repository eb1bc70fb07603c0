"""The board that a round is played on, where an organiser has chosen one for it."""

from contextlib import suppress

from core.refusals import Refusal
from games.queries.boards import find_board
from games.queries.options import check_bans, check_pinned, resolve_options
from games.rules.basics import Json
from games.rules.rulebook import Board
from leagues.models import Round, Season


def options_on(season: Season, board: str) -> Json:
    """The season's options on another board, or a refusal that says why they do not go together."""
    league = season.league
    options = resolve_options(league.game, season.options | {league.rulebook.board_word: board})
    check_pinned(league.game, options, season.circuit.tables)
    check_bans(league.game, options, season.circuit.own_edits)
    return options


def options_for(season: Season, round: Round | None) -> Json:
    """If the season's settings have since come to rule out the round's board, its games go on the season's own."""
    if round and round.board:
        with suppress(Refusal):
            return options_on(season, round.board)
    return season.options


def board_for(season: Season, round: Round | None) -> Board:
    league = season.league
    return find_board(league.game, options_for(season, round)[league.rulebook.board_word])
