"""Handing a paper team to its player. The team stays the same row, so its money, gear, record and fixtures go too."""

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.caps import check_cap
from core.refusals import Conflict
from events.access import find_link
from events.models import ClaimLink
from events.queries.claims import STAYING, may_go_back_on_paper, obstacle, paper_entries, place_of
from leagues.access import require_organiser
from leagues.models import Entry, Season
from leagues.services.locking import changing, reread
from leagues.services.log import note
from matches.models import Match
from teams.models import Team
from teams.services.ledger import lock_team


def make_link(user: User, entry: Entry) -> ClaimLink:
    """A link that is already out is given again, so that a printed slip stays good."""
    require_organiser(user, entry.season.league)
    with changing(entry.season):
        team = lock_team(reread(entry).team)
        if not team.on_paper:
            raise Conflict("not_on_paper", f"{entry} is not kept on paper, so there is nothing to claim.")
        if entry.status not in STAYING:
            raise Conflict("not_playing", f"{entry} has withdrawn. Reinstate it first.")
        return ClaimLink.objects.get_or_create(team=team)[0]


def make_links(user: User, season: Season) -> None:
    """One for every paper team that has none."""
    require_organiser(user, season.league)
    with changing(season):
        without = paper_entries(season).filter(team__claim_link=None)
        ClaimLink.objects.bulk_create(ClaimLink(team=entry.team) for entry in without)


def revoke_link(user: User, entry: Entry) -> None:
    require_organiser(user, entry.season.league)
    with changing(entry.season):
        team = lock_team(reread(entry).team)
        if ClaimLink.objects.filter(team=team, used_in__isnull=False).exists():
            raise Conflict("already_claimed", f"{entry} has already been claimed, by {team.owner}.")
        ClaimLink.objects.filter(team=team).delete()


def claim(user: User, token: str) -> Team:
    require_guests_allowed(user)
    season = place_of(find_link(token).team).season
    with changing(season):
        link = find_link(token)
        entry = place_of(link.team)
        if refusal := obstacle(user, link, entry):
            raise refusal
        check_cap("teams", user.teams.all())
        # An organiser may have taken the team's seat in a match against the computer.
        link.team.seats.filter(match__status=Match.Status.PREPARING).update(user=user)
        team = lock_team(link.team)
        team.owner, team.on_paper = user, False
        if entry.has_left:
            # The season is over, and has already let its players' teams go.
            team.circuit = None
        team.save(update_fields=["owner", "on_paper", "circuit"])
        link.used_in = season
        link.save(update_fields=["used_in"])
        season.league.removed_players.remove(user)
        note(season, user, f"Claimed {entry}, which was kept on paper.")
    return team


def put_back_on_paper(user: User, entry: Entry) -> None:
    """For a slip that reached the wrong hands, or a guest who has lost their browser. A new link can then be made."""
    season = entry.season
    require_organiser(user, season.league)
    with changing(season):
        team = lock_team(reread(entry).team)
        if not may_go_back_on_paper(entry):
            raise Conflict(
                "not_from_paper",
                "Only a team that was claimed or is a guest’s can go back on paper, and only until it plays online.",
            )
        note(season, user, f"Put {entry} back on paper, from its player.", about=team.owner)
        team.owner, team.on_paper = None, True
        team.save(update_fields=["owner", "on_paper"])
        ClaimLink.objects.filter(team=team).delete()
