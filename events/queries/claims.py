"""Which teams can be claimed, and by whom."""

from django.db.models import QuerySet

from accounts.models import User
from core.refusals import Conflict, Forbidden, Refusal
from events.access import event_of, no_such_link
from events.models import ClaimLink
from leagues.access import own_entry
from leagues.models import Entry, Season
from matches.models import Match
from teams.models import Team

STAYING = (Entry.Status.ACTIVE, Entry.Status.PENDING)


def paper_entries(season: Season) -> QuerySet[Entry]:
    return season.entries.filter(status__in=STAYING, team__on_paper=True).select_related("team")


def open_links(season: Season) -> QuerySet[ClaimLink]:
    links = ClaimLink.objects.filter(used_in=None, team__in=paper_entries(season).values("team"))
    return links.select_related("team").order_by("team__name")


def place_of(team: Team) -> Entry:
    """The team's latest entry. A link is dead while its team has been removed, withdrawn or replaced."""
    entry = team.league_entries.select_related("season__league", "team").order_by("pk").last()
    if entry is None or entry.status not in STAYING or (team.on_paper and team.circuit_id != entry.season.circuit_id):
        raise no_such_link()
    return entry


def obstacle(user: User | None, link: ClaimLink, entry: Entry) -> Refusal | None:
    """Why `user` cannot claim the team just now. With no `user`, why nobody can."""
    team, league = link.team, entry.season.league
    if link.used or not team.on_paper:
        return Conflict("already_claimed", "This link has been used. If that was not you, tell the organiser.")
    if team.seats.filter(match__status=Match.Status.LIVE).exists():
        return Conflict("being_played", f"{team} is in a match. Open this link again once that is over.")
    if user and (mine := own_entry(user, entry.season)):
        advice = "A player has one team in a season, so withdraw that one first or ask the organiser."
        return Conflict("already_entered", f"You already have {mine} in {league.name}. {advice}")
    if user and user.is_guest and not event_of(league):
        return Forbidden("guest", "Sign up before you claim a team in a league, so that you can come back to it.")
    return None


def may_go_back_on_paper(entry: Entry) -> bool:
    """Only a team that was claimed this season, or that a guest founded here. An account keeps what it founded."""
    team = entry.team
    if team.owner is None or entry.status not in STAYING or entry.has_left:
        return False
    claimed_here = ClaimLink.objects.filter(team=team, used_in=entry.season_id).exists()
    has_played_online = team.seats.filter(user=team.owner).exclude(match__status=Match.Status.CANCELLED).exists()
    return (claimed_here or (team.owner.is_guest and entry.fresh)) and not has_played_online
