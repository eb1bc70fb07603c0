"""Bouts decided without playing them, for tests of what follows."""

from campaigns.queries.progress import progress_of
from campaigns.services.bouts import start_bout
from matches.play.commands import Resign
from matches.play.referee import perform
from teams.models import Team
from tests.support.matches import resign


def win(campaign, opponent="", **more):
    match = start_bout(campaign.team.owner, campaign, opponent, **more)
    perform(Resign(match.pk, None))
    match.refresh_from_db()
    return match


def lose(campaign, opponent="", **more):
    match = start_bout(campaign.team.owner, campaign, opponent, **more)
    resign(match, campaign.team.owner)
    return match


def money(campaign):
    return Team.objects.get(pk=campaign.team_id).money


def next_up(campaign):
    rung = progress_of(campaign).next
    return rung and rung.opponent.slug
