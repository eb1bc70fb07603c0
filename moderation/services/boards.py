"""What the site's owner can do to a board. `acts.moderate` checks who is asking. Games played on it keep its ground."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Board
from games.rules.registry import rulebook
from games.services import clean_board_name
from matches.models import Match
from matches.queries.lists import UNFINISHED
from matches.services.seating import announce_again, cancel_all
from moderation.models import Kind, Original
from moderation.queries.stand_ins import WITH_STAND_INS


def lock(board: Board) -> None:
    Board.objects.select_for_update(no_key=True).values("pk").get(pk=board.pk)


def hide(board: Board) -> None:
    Original.objects.create(kind=Kind.BOARD, thing=board.pk, fields={"name": board.name})
    _take_down(board, "Hidden")


def show(board: Board) -> None:
    board.hidden = False
    _save_as(board, str(_original(board).get()))
    _original(board).delete()


def rename(board: Board, name: str) -> str:
    """A hidden board gets the name when it is shown again."""
    name = clean_board_name(board.game, name)
    if board.hidden:
        _original(board).update(fields={"name": name})
    else:
        _save_as(board, name)
    return name


def reassign(board: Board, heir: User) -> None:
    board.owner = heir
    board.save(update_fields=["owner"])


def delete(board: Board) -> None:
    _original(board).delete()
    board.deleted, board.shelved, board.owner = True, True, None
    _take_down(board, "Deleted")


def _take_down(board: Board, state: str) -> None:
    outside_leagues = _matches_on(board).filter(circuit=None)
    cancel_all(outside_leagues.filter(started_at=None))
    outside_leagues.filter(status=Match.Status.LIVE).update(listed=False)
    board.hidden = True
    _save_as(board, f"{state} {rulebook(board.game).board_word}")


def _save_as(board: Board, name: str) -> None:
    """A match's summary begins with its board's name, unless it started from a set position."""
    board.name = name
    board.save()
    naming_it = _matches_on(board).exclude(kind__in=WITH_STAND_INS)
    matches = list(naming_it.select_for_update(no_key=True).order_by("pk").only("summary"))
    for match in matches:
        match.summary = [name, *match.summary[1:]]
    Match.objects.bulk_update(matches, ["summary"], batch_size=200)
    announce_again(_matches_on(board).filter(status__in=UNFINISHED))


def _matches_on(board: Board) -> QuerySet[Match]:
    return Match.objects.filter(game=board.game, **{f"options__{rulebook(board.game).board_word}": board.slug})


def _original(board: Board) -> QuerySet[Original]:
    return Original.objects.filter(kind=Kind.BOARD, thing=board.pk)
