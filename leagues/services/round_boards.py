"""Choosing a map or field for one round."""

from accounts.models import User
from games.queries.options import require_board_shown
from leagues.models import Round
from leagues.queries.round_boards import board_for, options_on
from leagues.services.locking import organising, require_running, reread
from leagues.services.log import note
from matches.services.seating import cancel, lock_match


def set_board(user: User, round: Round, board: str) -> None:
    """With no `board`, the round goes back to the season's own. Games that have begun keep the one they are on."""
    season = round.season
    with organising(user, season):
        require_running(season)
        if reread(round).board == board:
            return
        if board:
            require_board_shown(season.league.game, options_on(season, board))
        round.board = board
        round.save(update_fields=["board"])
        chosen, word = board_for(season, round), season.league.rulebook.board_word
        again = ""
        for fixture in round.fixtures.filter(result=None).order_by("match"):
            match = fixture.match and lock_match(fixture.match)
            if match and match.waiting and match.options[word] != chosen.slug:
                cancel(match)
                again = " Players who were getting ready must press Play again."
        note(season, user, f"Set the {word} of {round} to {chosen.name}.{again}")
