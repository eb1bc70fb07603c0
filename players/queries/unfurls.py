"""What a link says when it is pasted into a chat.

Everyone in the chat will see it, so each of these goes by what a stranger may know, whoever is asking, and answers
None for anything private. They are on the path of their pages, so the costly figures are left to the picture.
"""

from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import User
from leagues.models import League, Season
from matches.models import Match
from matches.queries.results import standing_winner
from players.queries.addresses import player_url, recap_url
from players.queries.teams import known_teams
from teams.access import NOBODY, may_see_circuit, may_see_team
from teams.models import Team

LONGEST_DESCRIPTION = 200


class Unfurl(NamedTuple):
    title: str
    description: str
    # Chat services keep a picture by its address, so this ends with a `v` that changes when the picture may have.
    picture: str
    # The page to link to, if not the one that was asked for.
    page: str = ""


def league_unfurl(league: League, season: Season) -> Unfurl | None:
    if not league.open_to_all:
        return None
    standing = f"{league.rulebook.name}, {season}. {season.get_format_display()}, {season.get_stage_display().lower()}."
    description = Truncator(" ".join(f"{standing} {league.description}".split())).chars(LONGEST_DESCRIPTION)
    picture = reverse("players:league_picture", args=[league.pk])
    return Unfurl(league.name, description, f"{picture}?season={season.number}&v={season.revision}")


def recap_unfurl(league: League, season: Season) -> Unfurl | None:
    if not league.open_to_all:
        return None
    champions = " and ".join(entry.name for entry in season.entries.filter(champion=True).select_related("team"))
    crowned = f"{champions} won the title. " if champions else ""
    description = f"{crowned}The standings, awards and numbers of a season of {league.rulebook.name}."
    picture = f"{reverse('players:recap_picture', args=[league.pk])}?season={season.number}&v={season.revision}"
    return Unfurl(f"{league.name}: {season} recap", description, picture, recap_url(season))


def team_unfurl(team: Team) -> Unfurl | None:
    if not is_public(team):
        return None
    played_by = f", played by {team.owner}" if team.owner else ""
    picture = reverse("players:team_picture", args=[team.pk])
    return Unfurl(team.name, f"A team in {team.rulebook.name}{played_by}.", f"{picture}?v={_today()}")


def match_unfurl(match: Match) -> Unfurl | None:
    if not may_see_circuit(NOBODY, match.circuit_id):
        return None
    title = f"{match} challenges {match.invited or 'you'}" if match.status == Match.Status.OPEN else str(match)
    description = f"{match.rulebook.name}. {match_standing(match)}. {' · '.join(match.summary)}"
    picture = reverse("players:match_picture", args=[match.code])
    return Unfurl(title, description, f"{picture}?v={match.status}-{standing_winner(match)}")


def player_unfurl(player: User) -> Unfurl:
    picture = player_url(player.username, "player_picture")
    return Unfurl(player.username, "Their teams, honours and ratings.", f"{picture}?v={_today()}")


def is_public(team: Team) -> bool:
    # Fetched again, because a team that is being shown may have had its private league taken off.
    stored = known_teams(NOBODY).filter(pk=team.pk).first()
    return stored is not None and may_see_team(NOBODY, stored)


def match_standing(match: Match) -> str:
    if match.status != Match.Status.FINISHED:
        words = {"open": "A seat is open", "preparing": "About to start", "live": "Under way"}
        return words.get(match.status, "Called off")
    verdicts = {"blue": "Blue won", "red": "Red won", "draw": "Drawn", "neither": "Both sides forfeited"}
    return verdicts.get(standing_winner(match) or "", "Voided")


def _today() -> str:
    return f"{timezone.now():%Y%m%d}"
