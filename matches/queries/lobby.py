"""A match as one line of the lobby, from its reader's point of view."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from django.urls import reverse

from matches.clocks import TimeControl
from matches.models import DECLINED, Match
from matches.queries.results import standing_winner

Status = Match.Status


class Row(NamedTuple):
    match: Match
    standing: str
    action: str
    waits_for_you: bool = False

    @property
    def url(self) -> str:
        return reverse("lobby:seat" if self.match.waiting else "matches:detail", args=[self.match.code])

    @property
    def deadline(self) -> datetime | None:
        """Only a deadline that is days away is worth a place in a list."""
        if self.match.status != Status.LIVE or not TimeControl.of(self.match.clock).over_days:
            return None
        return datetime.fromtimestamp((self.match.deadline_ms or 0) / 1000, UTC)


def rows_for(matches: Iterable[Match], user_id: int | None) -> list[Row]:
    return [_row(match, user_id) for match in matches]


def _row(match: Match, user_id: int | None) -> Row:
    mine = [seat for seat in match.seats.all() if user_id and seat.user_id == user_id]
    if not mine:
        return Row(match, "", "Join" if match.status == Status.OPEN else "Watch")
    match match.status:
        case Status.OPEN if getattr(match, "on_hold", False):
            return Row(match, "On hold until this team's other staked match is over", "Open")
        case Status.OPEN if match.invited_id:
            return Row(match, f"Waiting for {match.invited} to answer", "Open")
        case Status.OPEN:
            return Row(match, "Waiting for an opponent", "Open")
        case Status.PREPARING if all(seat.ready for seat in mine):
            return Row(match, "Waiting for them to get ready", "Open")
        case Status.PREPARING:
            return Row(match, "Waiting for you to get ready", "Get ready", waits_for_you=True)
        case Status.LIVE if any(seat.side == match.turn for seat in mine):
            return Row(match, "Your move", "Play", waits_for_you=True)
        case Status.LIVE:
            return Row(match, "Their move", "Open")
        case Status.CANCELLED if match.reason == DECLINED:
            return Row(match, "Declined", "Open")
        case Status.CANCELLED:
            return Row(match, "Called off at no cost, as a player never came", "Open")
    return Row(match, _verdict(match, [seat.side for seat in mine]), "Replay")


def _verdict(match: Match, own_sides: list[str]) -> str:
    winner = standing_winner(match)
    if winner is None:
        return "Voided"
    if winner == "draw":
        words = "Drawn"
    elif winner == "neither":
        words = "Both sides forfeited"
    elif len(own_sides) > 1:
        words = f"{winner.capitalize()} won"
    else:
        words = "You won" if winner in own_sides else "You lost"
    return words if winner == match.winner else f"{words}, after a correction"
