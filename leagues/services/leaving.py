"""What becomes of someone's leagues when they delete their account. Every table and result stays."""

from typing import Any

from accounts.models import User
from leagues.access import leagues_of
from leagues.models import Entry, League, LogEntry, Season
from leagues.services.locking import changing
from leagues.services.log import note
from leagues.services.organisers import label_circuits
from leagues.services.seasons import abandon
from leagues.services.withdrawals import take_out


def leave_all_leagues(user: User) -> None:
    """Withdraw their teams, and hand each league that they alone run to its longest-standing player, or end it."""
    for league in leagues_of(user).order_by("pk"):
        season = league.season
        with changing(season):
            current = season.entries.filter(team__owner=user, left_mark=None)
            for entry in current:
                note(season, None, f"{take_out(season, entry)} Its player closed their account.")
            league.organisers.remove(user)
            league.removed_players.remove(user)
            if not league.organisers.exists():
                _hand_over(league, season, user)
            label_circuits(league)
    LogEntry.objects.filter(by=user).update(by=None)
    LogEntry.objects.filter(about=user).update(about=None)


def export_leagues(user: User) -> list[dict[str, Any]]:
    organised = set(user.organised_leagues.values_list("pk", flat=True))
    return [
        {
            "name": league.name,
            "game": league.game,
            "organiser": league.pk in organised,
            "entries": [
                {"season": entry.season.number, "team": entry.name, "status": entry.status, "champion": entry.champion}
                for entry in Entry.objects.filter(season__league=league, team__owner=user).select_related(
                    "season", "team"
                )
            ],
            "log": [
                {"at": line.created_at.isoformat(), "text": line.text}
                for line in LogEntry.objects.filter(season__league=league, by=user)
            ],
        }
        for league in leagues_of(user)
    ]


def _hand_over(league: League, season: Season, leaver: User) -> None:
    players = season.entrants().filter(team__owner__is_active=True, team__owner__is_guest=False)
    heir = players.exclude(team__owner=leaver).order_by("pk").first()
    if heir and heir.team.owner:
        league.organisers.add(heir.team.owner)
        note(season, None, "The last organiser closed their account, so a player takes over.", about=heir.team.owner)
    elif not season.finished:
        note(season, None, "The last organiser closed their account, and no player is left to take over.")
        abandon(season)
