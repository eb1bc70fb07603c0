"""The log that everyone in a league can read."""

from accounts.models import User
from core.names import clean_name
from leagues.models import Entry, LogEntry, Season

LONGEST_REASON = 200


def note(season: Season, by: User | None, text: str, about: User | None = None) -> None:
    """With no `by`, the season did it by itself."""
    LogEntry.objects.create(season=season, by=by, automatic=by is None, text=text, about=about)


def clean_reason(reason: str, required: bool = False) -> str:
    return clean_name(reason, "The reason", LONGEST_REASON) if required or reason.strip() else ""


def because(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""


def verdict(blue: Entry | str, red: Entry | str, winner: str, blue_kills: int = 0, red_kills: int = 0) -> str:
    """A result in words, such as "Ravens beat Wolves (kills 4–2)"."""
    if winner == "red":
        blue, red, blue_kills, red_kills = red, blue, red_kills, blue_kills
    if winner == "neither":
        return f"{blue} and {red} both forfeited"
    score = f" (kills {blue_kills}–{red_kills})" if blue_kills or red_kills else ""
    return f"{blue} {'drew with' if winner == 'draw' else 'beat'} {red}{score}"
